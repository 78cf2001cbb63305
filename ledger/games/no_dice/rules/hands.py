"""Beginning, joining, leaving and ending a Hand or a Sequence (H1, H12 to H14, S6)."""

from collections.abc import Iterable
from typing import Literal

from ledger import limits
from ledger.core.actor import Stat, refs
from ledger.core.desk import Intent
from ledger.core.events.sessions import RoundBegan
from ledger.core.rules.actors import bring_on
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import AUDIT_ONLY, GM_ONLY, Sealed
from ledger.core.values import Shift
from ledger.errors import RefusedError, against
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
from ledger.games.no_dice.rules import NoDiceDesk
from ledger.games.no_dice.rules.turns import eligible, open_hand, unrevealed_hand
from ledger.notation.reader import Who


def begin_round(desk: NoDiceDesk) -> None:
    hand = desk.table.open_hand
    desk.emit(RoundBegan(f"{hand.address}.{hand.round}", hand.is_sequence))


def refresh(desk: NoDiceDesk, pools: Iterable[tuple[NoDiceActor, str]]) -> None:
    players: list[Shift] = []
    gms: list[Shift] = []
    unseen: list[Shift] = []
    for actor, name in pools:
        stat = actor.stats.get(name) or Stat(0)
        if stat.spent:
            (players if actor.player else gms).append(Shift(actor.ref, name, stat.spent))
        if stat.unseen:
            unseen.append(Shift(actor.ref, name, stat.unseen))
    desk.emit(
        PoolsRefreshed(
            tuple(players), Sealed(tuple(gms), GM_ONLY), Sealed(tuple(unseen), AUDIT_ONLY)
        )
    )


def close_hand(desk: NoDiceDesk, cause: Literal["passed", "ended", "deserted"]) -> None:
    table, hand = desk.table, desk.table.open_hand
    desk.emit((SequenceEnded if hand.is_sequence else HandEnded)(hand.address, cause))
    unseated = hand.left + hand.owed
    owed = (a for a in table.actors.values() if table.takes_part(a) or a.id in unseated)
    refresh(desk, ((actor, stat) for actor in owed for stat in actor.stats))  # H13


def nobody_played(desk: NoDiceDesk) -> bool:
    table, hand = desk.table, desk.table.open_hand
    if hand.is_sequence or hand.revealed or table.awaited():
        return False
    return not any(actor.has_played for actor in table.participants())


def close_if_all_passed(desk: NoDiceDesk) -> None:
    if nobody_played(desk):
        close_hand(desk, "passed")  # H12


class BeginHand(Intent):
    seats: tuple[NoDiceActor, ...]
    sequence: bool

    def decide(self, desk: NoDiceDesk) -> None:
        if (hand := desk.table.hand) is not None:
            raise against(
                "H1",
                f"{hand.kind} {hand.address} is still open",
                f"Add Actors with `join`, or close it with: end {hand.kind.lower()}",
            )
        if len(self.seats) < 2 and not self.sequence:
            raise against("H1", "A Hand needs two or more Actors", "Name another, or use `try`.")
        limits.enforce(len(self.seats), limits.ACTORS_IN_HAND, "Actors in a Hand")
        ensure_session(desk)
        bring_on(desk, self.seats)
        address = f"{desk.table.session}.{desk.table.hands + 1}"
        desk.emit((SequenceBegan if self.sequence else HandBegan)(address, refs(self.seats)))
        begin_round(desk)


class EndHand(Intent):
    sequence: bool

    def decide(self, desk: NoDiceDesk) -> None:
        rule, kind = ("S6", "Sequence") if self.sequence else ("H14", "Hand")
        if (hand := desk.table.hand) is None:
            raise against(rule, f"No {kind} is open", "There is nothing to end.")
        if hand.kind != kind:
            raise against(rule, f"This is a {hand.kind}", f"Write: end {hand.kind.lower()}")
        close_hand(desk, "ended")


class Join(Intent):
    who: Who[NoDiceActor]

    def decide(self, desk: NoDiceDesk) -> None:
        hand = unrevealed_hand(desk.table, "H14")

        def objection(actor: NoDiceActor) -> RefusedError | None:
            if actor.id in hand.seats:
                return against("H14", f"{actor.name} is already seated", "Play or pass for them.")
            return None

        actors = eligible(self.who, objection)
        limits.enforce(len(hand.seats) + len(actors), limits.ACTORS_IN_HAND, "Actors in a Hand")
        bring_on(desk, actors)
        desk.emit(ActorsJoined(refs(actors)))


class Leave(Intent):
    who: Who[NoDiceActor]

    def decide(self, desk: NoDiceDesk) -> None:
        hand = open_hand(desk.table)

        def objection(actor: NoDiceActor) -> RefusedError | None:
            if actor.id not in hand.seats:
                cause = f"{actor.name} is not in this {hand.kind}"
                return against("H14", cause, "`status` shows who is.")
            return None

        desk.emit(ActorsLeft(refs(eligible(self.who, objection))))
        if desk.table.open_hand.seats:
            close_if_all_passed(desk)
        else:
            close_hand(desk, "deserted")
