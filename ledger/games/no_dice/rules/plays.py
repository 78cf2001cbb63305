"""Laying cards face down, passing, and taking them back (H3, H4, H6, S1, S3, S4)."""

from msgspec.structs import replace

from ledger.core.actor import PointsAt, by_audience, by_concealment, refs
from ledger.core.rules.actors import make_known
from ledger.core.rules.concealed_names import check_reason
from ledger.core.rules.contests import refusal_if_set_aside
from ledger.core.secrets import Sealed
from ledger.core.values import Points, Value, collected
from ledger.errors import RefusedError, Suggestion, TypingHint, WayOut, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.plays import ActionsAborted, BidPlaced, PlayWithdrawn, TurnPassed
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal, bids
from ledger.games.no_dice.rules.hands import close_if_all_passed, nobody_played
from ledger.games.no_dice.rules.leaving_play import return_bids
from ledger.games.no_dice.rules.turns import actors_to_act, open_hand, unrevealed_hand
from ledger.games.no_dice.table import Hand, NoDiceTable
from ledger.games.no_dice.values import Play
from ledger.notation.reader import Selection


def _are_companions(one: Card, other: Card) -> bool:
    return one != other and (one.companion or other.companion)


def may_pair(one: Card, other: Card) -> bool:
    """Return whether one play can hold both cards (H3, S3)."""
    return _are_companions(one, other) and PAUSE not in (one.name, other.name)


class Choice(Value):
    """One card of a `play` line, as it was typed."""

    card: Card
    bids: tuple[Points, ...] = ()
    targets: Selection[NoDiceActor] | None = None
    item: str | None = None
    helping: NoDiceActor | None = None
    maintain: bool = False
    refreshes: str | None = None
    purpose: str | None = None


def starting_phase(hand: Hand, actor: NoDiceActor) -> int:
    """Return the Phase that an Actor's next Action is counted from (S1)."""
    if hand.timeline is None:
        return 0
    return max([hand.timeline, *(laid.play.phase for laid in actor.laid)])


class PlayCards(NoDiceIntent):
    who: Selection[NoDiceActor]
    choices: tuple[Choice, ...]

    def decide(self, draft: NoDiceDraft) -> None:
        actors = actors_to_act(draft.table, self.who, bidding=True)
        self._check_pairing()
        plays = [
            play
            for choice in self.choices
            for team in by_concealment(actors)
            for play in _plays_of(draft, team, choice)
        ]
        for actor in actors:
            own = (bid for play in plays if play.actor.id == actor.id for bid in play.bids)
            bids.check_funds(actor, own, draft.author, queued=True)
        make_known(draft, actors)
        for batch in by_audience(draft.table.present(refs(actors))):
            members, journal = {actor.id: actor for actor in batch}, NoDiceJournal()
            theirs = tuple(play for play in plays if play.actor.id in members)
            for member, own_plays in collected((play.actor.id, play) for play in theirs).items():
                _post_bids(journal, members[member], own_plays)
            sealed = Sealed(theirs, batch[0].card_audience)
            draft.emit(BidPlaced(refs(batch), sealed, postings=journal.postings()))

    def _check_pairing(self) -> None:
        cards = [choice.card for choice in self.choices]
        if len(cards) == 1:
            return
        if len(cards) > 2 or not _are_companions(*cards):
            raise rule_refusal(
                "H3",
                "An Actor plays one card, or a companion card such as sneak with one other",
                "Leave a card out.",
            )
        if any(card.name == PAUSE for card in cards):
            raise rule_refusal("S3", "Pause is played alone", "Queue it on a line of its own.")


def _post_bids(journal: NoDiceJournal, actor: NoDiceActor, plays: list[Play]) -> None:
    """Put the bids' points on their plays. Any that wait for a Pause follow at the reveal (S3)."""
    left = {bid.stat: bids.uncommitted(actor, bid.stat) for play in plays for bid in play.bids}
    for play in plays:
        for bid in play.bids:
            points = min(bid.points, left[bid.stat])
            left[bid.stat] -= points
            portion = PointsAt(bid.stat, points, "available", play.card, play.entry)
            journal.move(actor, portion, "face-down-play", "H4")


def _plays_of(draft: NoDiceDraft, actors: list[NoDiceActor], choice: Choice) -> list[Play]:
    table, hand, card = draft.table, draft.table.open_hand, choice.card
    if card.name == PAUSE:
        return [_pause(draft, actor, choice) for actor in actors]
    bid = bids.checked_bids(card, choice.bids)
    targets = refs(bids.checked_targets(table, card, choice.targets, in_hand=True))
    if choice.maintain:
        bids.check_maintainable(card)
    _check_helping(table, actors, choice.helping)
    check_reason(draft, choice.purpose, shown_with=refs(actors))
    plays = []
    for actor in actors:
        bids.check_card(actor, card, bid[0].points)
        play = Play(
            actor.ref,
            draft.entry,
            card.name,
            starting_phase(hand, actor) + bids.phase_of(bid),
            bid,
            targets,
            bids.check_item(actor, card, choice.item, draft.rules),
            choice.helping.ref if choice.helping else None,
            choice.maintain,
            purpose=choice.purpose,
        )
        plays.append(play)
    slowest = max(play.phase for play in plays)
    return [replace(play, phase=slowest) for play in plays] if targets else plays  # R6


def _pause(draft: NoDiceDraft, actor: NoDiceActor, choice: Choice) -> Play:
    hand = draft.table.open_hand
    if not hand.is_sequence:
        raise rule_refusal("H6", "Pause may not be played in a Hand", "Pass, or play another card.")
    if choice.bids or choice.refreshes is None:
        raise rule_refusal(
            "S3", "Pause takes one Stat and no bid", TypingHint("Write: play ACTOR pause STAT")
        )
    if choice.refreshes not in actor.stats:
        cause = f"{actor.name} has no {choice.refreshes} to get back"
        raise rule_refusal("S3", cause, "Name a Stat on the sheet.")
    due = starting_phase(hand, actor) + 1
    return Play(actor.ref, draft.entry, PAUSE, due, refreshes=choice.refreshes)


def _check_helping(
    table: NoDiceTable, actors: list[NoDiceActor], helped: NoDiceActor | None
) -> None:
    if helped is None:
        return
    if not table.takes_part(helped) or any(actor.id == helped.id for actor in actors):
        cause = f"{helped.name} is not another Actor in this {table.open_hand.kind}"
        raise rule_refusal("R6", cause, TypingHint("Help someone who is, or leave out `helping`."))
    if helped.concealed != actors[0].concealed:
        cause = "A concealed Actor acts together only with others who are concealed"
        raise rule_refusal("H17", cause, TypingHint("Leave out `helping`, or use `show` first."))


def _rounds_only(table: NoDiceTable, way_out: WayOut) -> None:
    if open_hand(table).is_sequence:
        raise rule_refusal("S1", "A Sequence has no Rounds or turns", way_out)


class Pass(NoDiceIntent):
    who: Selection[NoDiceActor] | None  # None for everyone who has yet to act

    def decide(self, draft: NoDiceDraft) -> None:
        table = draft.table
        _rounds_only(
            table, Suggestion("Queue an Action with {}, or move on with {}.", "play", "reveal")
        )
        unrevealed_hand(table, "H7")
        if self.who is not None:
            actors = actors_to_act(table, self.who)
        else:
            actors = table.yet_to_act() + (table.concealed_to_act() if draft.rules >= 3 else [])
        if actors:
            make_known(draft, actors)
            for batch in by_concealment(actors):
                draft.emit(TurnPassed(refs(batch)))
        elif not nobody_played(draft):
            raise rule_refusal(
                "H3", "Everyone has already played or passed", Suggestion("Next: {}", "reveal")
            )
        close_if_all_passed(draft)


class Withdraw(NoDiceIntent):
    who: Selection[NoDiceActor]

    def decide(self, draft: NoDiceDraft) -> None:
        _rounds_only(draft.table, Suggestion("Take waiting Actions back with: {}", "abort ACTOR"))
        hand = unrevealed_hand(draft.table, "H4")

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if not (actor.has_played or actor.id in hand.passed):
                cause = f"{actor.name} has not played or passed in this Round"
                return rule_refusal("H4", cause, "There is nothing to withdraw.")
            return refusal_if_set_aside(draft.table, actor)

        for batch in by_concealment(self.who.eligible(refusal_for)):
            journal = NoDiceJournal()
            for actor in batch:
                return_bids(journal, actor, "H4")
            draft.emit(PlayWithdrawn(refs(batch), postings=journal.postings()))
        close_if_all_passed(draft)


class Abort(NoDiceIntent):
    actor: NoDiceActor

    def decide(self, draft: NoDiceDraft) -> None:
        if refusal := refusal_if_set_aside(draft.table, self.actor):
            raise refusal
        if not open_hand(draft.table).is_sequence:
            raise rule_refusal(
                "S4",
                "Only a Sequence has Actions to abort",
                Suggestion("In a Hand, use {}.", "withdraw"),
            )
        unrevealed_hand(draft.table, "S4")
        if not self.actor.has_played:
            cause = f"{self.actor.name} has no Action waiting"
            raise rule_refusal("S4", cause, "There is nothing to abort.")
        journal = NoDiceJournal()
        return_bids(journal, self.actor, "S4")
        draft.emit(ActionsAborted(self.actor.ref, postings=journal.postings()))
