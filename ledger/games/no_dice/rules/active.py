"""Putting Active Cards down, turning them up and dropping them (H2, H11, R8)."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard, Face
from ledger.core.actor import PointsAt, by_audience, place_of, refs
from ledger.core.postings import Place
from ledger.core.rules.contests import refusal_if_set_aside
from ledger.core.rules.items import held_item
from ledger.core.secrets import EVERYONE, Sealed
from ledger.core.values import Item, collected
from ledger.errors import RefusedError, TypingHint, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events.active import (
    CardActivated,
    CardDropped,
    CardOutline,
    CardTurnedUp,
    PlacedCard,
)
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal, bids
from ledger.games.no_dice.rules.actions import stands_together
from ledger.games.no_dice.rules.concealment import show_with_targets
from ledger.games.no_dice.rules.leaving_play import drop
from ledger.games.no_dice.rules.plays import Choice
from ledger.games.no_dice.rules.turns import check_not_revealed, refusal_if_unable
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.reader import Selection
from ledger.text import key_of


def placed_card(actor: NoDiceActor, card: ActiveCard, from_play: int | None = None) -> PlacedCard:
    """Return the card as an event holds it, with a copy of its item if it is one."""
    item = actor.item(card.name) if card.is_item else None
    return PlacedCard(actor.ref, card, item and replace(item, secret=False), from_play)


def _without_secret_cards(table: NoDiceTable, placed: PlacedCard) -> PlacedCard:
    """Return the placed card without any item bonus that would give a secret card away."""
    return replace(placed, item=placed.item and placed.item.not_naming(table.secret_cards))


def put_down(draft: NoDiceDraft, placed: list[PlacedCard], rule: str) -> None:
    """Make one kind of card Active for any number of Actors."""
    card = placed[0].card
    by_id = {each.actor.id: _without_secret_cards(draft.table, each) for each in placed}
    owners = [each.actor for each in placed]
    if card.face != "hidden":
        show_with_targets(draft, owners, card.targets)
    for batch in by_audience(draft.table.present(owners)):
        owner, journal = batch[0].card_audience, NoDiceJournal()
        for actor in batch:
            _post_placing(journal, actor, by_id[actor.id], rule)
        showing = CardOutline(refs(batch), card.name, card.is_item, card.face)
        draft.emit(
            CardActivated(
                Sealed(showing, owner if card.face == "hidden" else EVERYONE),
                Sealed(tuple(by_id[a.id] for a in batch), EVERYONE if card.face == "up" else owner),
                postings=journal.postings(),
            )
        )


def _post_placing(
    journal: NoDiceJournal, actor: NoDiceActor, placed: PlacedCard, rule: str
) -> None:
    card = placed.card
    source: Place = "available"
    if placed.from_play is not None:  # it was played to be maintained
        source, rule = "face-up-play", "H11"
    for each in card.points:
        portion = PointsAt(each.stat, each.points, source, card.name, placed.from_play)
        journal.move(actor, portion, place_of(card), rule)
    journal.add_card(actor, card, rule)


def emit_dropped(
    draft: NoDiceDraft, event: type[CardDropped], showing: Sealed[CardOutline], rule: str
) -> None:
    """Emit the removal of an Active Card from each of its Actors."""
    journal, gone = NoDiceJournal(), showing.open()
    for actor in draft.table.present(gone.actors):
        if card := actor.active_card(gone.name, is_item=gone.is_item):
            drop(draft.table, journal, actor, card, rule)
    draft.emit(event(showing, postings=journal.postings()))


def turn_up(draft: NoDiceDraft, cards: Iterable[tuple[NoDiceActor, ActiveCard]]) -> None:
    """Turn these Active Cards face up, if they are not already (R8)."""
    for owner, card in cards:
        actor = draft.table.actors[owner.id]
        now = actor.active_card(card.name, is_item=card.is_item)
        if now is not None and now.face != "up":
            show_with_targets(draft, [actor.ref], now.targets)
            actor, journal = draft.table.actors[owner.id], NoDiceJournal()
            face_up = replace(now, face="up", masked=False)
            journal.move_off_card(actor, now, "face-up-card", "R8")
            journal.change_card(actor, face_up, "R8")
            placed = _without_secret_cards(draft.table, placed_card(actor, face_up))
            draft.emit(CardTurnedUp(placed, postings=journal.postings()))


def refusal_to_activate(table: NoDiceTable, actor: NoDiceActor) -> RefusedError | None:
    if table.hand and table.takes_part(actor) and actor.id in table.hand.acted:
        return rule_refusal(
            "H2",
            f"{actor.name} has already played or passed in this {table.hand.kind}",
            TypingHint("Play `arm` for an item, or play the card with `maintain`."),
        )
    return refusal_if_set_aside(table, actor)


def _put_item_down(draft: NoDiceDraft, actors: list[NoDiceActor], item: str, face: Face) -> None:
    placed = [placed_card(a, ActiveCard(held_item(a, item).name, True, face)) for a in actors]
    put_down(draft, placed, "H2")


class ActivateItems(NoDiceIntent):
    who: Selection[NoDiceActor]
    items: tuple[str, ...]
    face: Face | None  # None is face up, for an item that is no secret

    def decide(self, draft: NoDiceDraft) -> None:
        check_not_revealed(draft.table, "H2")
        for item in self.items:
            actors = self.who.eligible(partial(self._refusal_for, draft.table, item))
            is_secret = any(held_item(actor, item).secret for actor in actors)
            if is_secret and self.face is None and draft.rules >= 3:
                way_out = TypingHint(
                    "Add `hidden` to keep it so, or `open` to show it to everyone."
                )
                raise rule_refusal("H2", f"{item} is secret", way_out)
            _put_item_down(draft, actors, item, self.face or "up")

    def _refusal_for(
        self, table: NoDiceTable, item: str, actor: NoDiceActor
    ) -> RefusedError | None:
        name = held_item(actor, item, "H5").name
        if actor.active_card(name, is_item=True):
            return rule_refusal("H5", f"{actor.name}'s {name} is already Active", "Drop it first.")
        return refusal_to_activate(table, actor)


def idle_gear(table: NoDiceTable, actor: NoDiceActor) -> list[Item]:
    """Return the armor and weapons on a sheet that are unbroken, and not Active."""
    harmful = [card.name for card in table.cards.values() if card.damage]
    return [
        item
        for item in actor.items
        if not (item.broken or actor.active_card(item.name, is_item=True))
        and (item.armor or any(item.bonus_to(card) > 0 for card in harmful))
    ]


class ActivateGear(NoDiceIntent):
    who: Selection[NoDiceActor]
    face: Face

    def decide(self, draft: NoDiceDraft) -> None:
        table = draft.table
        check_not_revealed(table, "H2")
        able = self.who.eligible(partial(refusal_to_activate, table))
        holders = collected((i.name, a) for a in able for i in idle_gear(table, a) if not i.secret)
        if not holders:
            cause = "They have no armor or weapon to put down, but for any that is secret"
            raise rule_refusal("H5", cause, "Name the item.")
        for name, actors in holders.items():
            _put_item_down(draft, actors, name, self.face)


class ActivateCard(NoDiceIntent):
    who: Selection[NoDiceActor]
    choice: Choice
    face: Face

    def decide(self, draft: NoDiceDraft) -> None:
        table, card = draft.table, self.choice.card
        check_not_revealed(table, "H2")
        actors = self.who.eligible(lambda a: refusal_if_unable(a) or refusal_to_activate(table, a))
        bids.check_maintainable(card)
        bid = bids.checked_bids(card, self.choice.bids)
        in_hand = any(table.is_seated(actor) for actor in actors)
        targets = refs(bids.checked_targets(table, card, self.choice.targets, in_hand=in_hand))
        together = len(actors) > 1 and bool(targets or stands_together(table, card))
        placed = []
        for actor in actors:
            bids.check_card(actor, card, bid[0].points)
            bids.check_funds(actor, bid, draft.author)
            active = ActiveCard(
                card.name,
                face=self.face,
                maintained=True,
                points=bid,
                phase=bids.phase_of(bid),
                targets=targets,
                item=bids.check_item(actor, card, self.choice.item, draft.rules),
                joint=f"{draft.entry}" if together else None,
            )
            placed.append(placed_card(actor, active))
        put_down(draft, placed, "H2")


class Drop(NoDiceIntent):
    who: Selection[NoDiceActor]
    name: str
    is_item: bool

    def _card_of(self, actor: NoDiceActor) -> ActiveCard | None:
        wanted = (key_of(self.name), self.is_item)
        return next((c for c in actor.active if (key_of(c.name), c.is_item) == wanted), None)

    def decide(self, draft: NoDiceDraft) -> None:
        check_not_revealed(draft.table, "H11")

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if self._card_of(actor) is None:
                cause = f"{actor.name} does not have {self.name} Active"
                return rule_refusal("H11", cause, TypingHint("`cards` shows what is."))
            return None

        for batch in by_audience(self.who.eligible(refusal_for)):
            held = (((card.name, card.face), a) for a in batch if (card := self._card_of(a)))
            for (name, face), actors in collected(held).items():
                audience = actors[0].card_audience if face == "hidden" else EVERYONE
                showing = CardOutline(refs(actors), name, self.is_item, face)
                emit_dropped(draft, CardDropped, Sealed(showing, audience), "H11")
