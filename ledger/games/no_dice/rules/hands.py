"""Beginning, joining, leaving and ending a Hand or a Sequence (H1, H12 to H14, S6)."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from ledger import limits
from ledger.core.actor import PointsAt, Stat, by_concealment, refs
from ledger.core.events.sessions import RoundBegan
from ledger.core.rules.actors import make_known
from ledger.core.rules.contests import (
    check_none_waits,
    make_way_for,
    refusal_if_in_a_contest,
    refusal_if_set_aside,
    remark_on_those_set_aside,
)
from ledger.core.rules.sessions import ensure_session
from ledger.core.rules.sides import side_to_join
from ledger.core.secrets import AUDIT_ONLY, GM_ONLY, Sealed
from ledger.core.values import Shift, grouped
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events.hands import (
    ActorsJoined,
    ActorsLeft,
    HandBegan,
    HandEnded,
    SequenceBegan,
    SequenceEnded,
)
from ledger.games.no_dice.events.points import PoolsRefreshed
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.leaving_play import clear_round_cards
from ledger.games.no_dice.rules.turns import open_hand, unrevealed_hand
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.reader import Selection


def begin_round(draft: NoDiceDraft) -> None:
    hand = draft.table.open_hand
    draft.emit(RoundBegan(hand.round_address, hand.is_sequence))


def refreshed(
    journal: NoDiceJournal, pools: Iterable[tuple[NoDiceActor, str]], rule: str
) -> PoolsRefreshed:
    """Post the spent points of these pools as available again, and return the event."""
    players: list[Shift] = []
    gms: list[Shift] = []
    unseen: list[Shift] = []
    for actor, name in pools:
        stat = actor.stats.get(name) or Stat(0)
        journal.move(actor, PointsAt(name, stat.spent, "spent"), "available", rule)
        journal.move(actor, PointsAt(name, stat.unseen, "unseen"), "available", rule)
        if stat.spent:
            (players if actor.player else gms).append(Shift(actor.ref, name, stat.spent))
        if stat.unseen:
            unseen.append(Shift(actor.ref, name, stat.unseen))
    return PoolsRefreshed(
        tuple(players),
        Sealed(tuple(gms), GM_ONLY),
        Sealed(tuple(unseen), AUDIT_ONLY),
        postings=journal.postings(),
    )


def refreshed_at_end(table: NoDiceTable) -> list[NoDiceActor]:
    """Return the Actors whose pools the end of the Hand in play refreshes (H13, E11)."""
    unseated = table.open_hand.left + table.open_hand.owed
    took_part = (a for a in table.not_set_aside() if table.takes_part(a) or a.id in unseated)
    # The environment takes part in every contest, and waits for the last in which it has played.
    busy = {each for other in table.set_aside for each in other.acted}
    return [actor for actor in took_part if not (actor.environment and actor.id in busy)]


def close_hand(draft: NoDiceDraft, cause: Literal["passed", "ended", "deserted"]) -> None:
    """End the Hand or Sequence, and refresh the pools of all who took part (H13)."""
    table, hand, journal = draft.table, draft.table.open_hand, NoDiceJournal()
    for actor in table.not_set_aside():
        clear_round_cards(journal, actor, "S6" if hand.is_sequence else "H14")
    ended = SequenceEnded if hand.is_sequence else HandEnded
    draft.emit(ended(hand.address, cause, postings=journal.postings()))
    due = refreshed_at_end(table)
    pools = ((actor, stat) for actor in due for stat in actor.stats)
    draft.emit(refreshed(NoDiceJournal(), pools, "H13"))
    remark_on_those_set_aside(draft)


def nobody_played(draft: NoDiceDraft) -> bool:
    """Return whether the Round is complete with nothing but passes (H12)."""
    table, hand = draft.table, draft.table.open_hand
    if hand.is_sequence or hand.revealed or table.yet_to_act() or table.concealed_awaited():
        return False
    return not any(actor.has_played for actor in table.participants())


def close_if_all_passed(draft: NoDiceDraft) -> None:
    if nobody_played(draft):
        close_hand(draft, "passed")  # H12


class BeginHand(NoDiceIntent):
    seats: tuple[NoDiceActor, ...]
    sequence: bool
    sides: tuple[tuple[NoDiceActor, ...], ...] = ()  # two, if the line says `vs`

    def decide(self, draft: NoDiceDraft) -> None:
        make_way_for(draft, self.seats)
        if len(self.seats) < 2 and not self.sequence:
            raise rule_refusal(
                "H1",
                "A Hand needs two or more Actors",
                Suggestion("Name another, or use {}.", "try"),
            )
        limits.enforce(len(self.seats), limits.ACTORS_IN_HAND, "Actors in a Hand")
        in_the_open, *concealed = by_concealment(self.seats)
        if in_the_open[0].concealed:
            cause = "Everyone named is concealed"
            raise rule_refusal("H17", cause, "Seat someone whom the players can see, too.")
        open_sides = tuple(refs(a for a in side if not a.concealed) for side in self.sides)
        if not all(open_sides):
            cause = "A side that is wholly concealed would show that somebody is hiding"
            raise rule_refusal("H17", cause, TypingHint("Leave out `vs`."))
        ensure_session(draft)
        make_known(draft, self.seats)
        address = f"{draft.table.session}.{draft.table.hands + 1}"
        began = SequenceBegan if self.sequence else HandBegan
        draft.emit(began(address, refs(in_the_open), open_sides))
        side_of = {actor.id: at for at, side in enumerate(self.sides) for actor in side}
        for side, batch in grouped(chain(*concealed), lambda a: side_of.get(a.id)).items():
            draft.emit(ActorsJoined(refs(batch), side))
        begin_round(draft)


class EndHand(NoDiceIntent):
    sequence: bool

    def decide(self, draft: NoDiceDraft) -> None:
        rule, kind = ("S6", "Sequence") if self.sequence else ("H14", "Hand")
        check_none_waits(draft.table)
        if (hand := draft.table.hand) is None:
            raise rule_refusal(rule, f"No {kind} is open", "There is nothing to end.")
        if hand.kind != kind:
            raise rule_refusal(
                rule, f"This is a {hand.kind}", TypingHint(f"Write: end {hand.kind.lower()}")
            )
        close_hand(draft, "ended")


class Join(NoDiceIntent):
    who: Selection[NoDiceActor]
    beside: NoDiceActor | None = None

    def decide(self, draft: NoDiceDraft) -> None:
        hand = unrevealed_hand(draft.table, "H14")

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if actor.id in hand.seats:
                return rule_refusal(
                    "H14", f"{actor.name} is already seated", "Play or pass for them."
                )
            return refusal_if_in_a_contest(draft.table, actor)

        actors = self.who.eligible(refusal_for)
        limits.enforce(len(hand.seats) + len(actors), limits.ACTORS_IN_HAND, "Actors in a Hand")
        has_side = hand.sides or self.beside
        side = side_to_join(draft.table, hand, actors, self.beside) if has_side else None
        make_known(draft, actors)
        for batch in by_concealment(actors):
            draft.emit(ActorsJoined(refs(batch), side))


class Leave(NoDiceIntent):
    who: Selection[NoDiceActor]

    def decide(self, draft: NoDiceDraft) -> None:
        hand = open_hand(draft.table)

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if refusal := refusal_if_set_aside(draft.table, actor):
                return refusal
            if actor.id not in hand.seats:
                cause = f"{actor.name} is not in this {hand.kind}"
                return refusal_if_set_aside(draft.table, actor) or rule_refusal(
                    "H14", cause, TypingHint("`status` shows who is.")
                )
            return None

        for batch in by_concealment(self.who.eligible(refusal_for)):
            journal = NoDiceJournal()
            for actor in batch:
                clear_round_cards(journal, actor, "H14")
            draft.emit(ActorsLeft(refs(batch), died=batch[0].dead, postings=journal.postings()))
        if any(not actor.concealed for actor in draft.table.seated()):
            close_if_all_passed(draft)
        else:
            close_hand(draft, "deserted")
