"""Pools and Active Cards at moments of a Hand, and the cast at the end."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.actor import Actor, Pool
from ledger.core.events.harm import Harm
from ledger.core.table import AnyTable
from projections.exports.chronicle.blocks import Board, Cast, PoolShown, Seat
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.narration.sheet_words import (
    describe_clock,
    describe_counter,
    describe_inventory,
    describe_states,
    secrets_last,
)
from projections.view import View


def _standing(actor: Actor) -> tuple[str, ...]:
    played = (f"played by {actor.player}",) if actor.player else ()
    return (*played, "out") if actor.out else played


def _merged(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    alike: dict[Seat, list[str]] = {}
    for seat in seats:
        alike.setdefault(replace(seat, names=()), []).extend(seat.names)
    return tuple(replace(seat, names=tuple(names)) for seat, names in alike.items())


class Boards:
    def __init__(self, view: View, chronicler: AnyChronicler) -> None:
        self._view, self._chronicler = view, chronicler
        self.clear()

    def clear(self) -> None:
        """A new Hand begins."""
        self._damage: Counter[str] = Counter()
        self._pools: dict[str, dict[str, Pool]] = {}

    def hurt(self, harm: Harm) -> None:
        for actor in harm.actors:
            self._damage[actor.id] += harm.amount

    def board(self, table: AnyTable, hand: str, label: str, *, closing: bool = False) -> Board:
        in_play = (actor.id for actor in self._view.presenter.in_play(table))
        shown = dict.fromkeys([*self._pools, *in_play, *self._damage])
        actors = [table.actors[each] for each in shown if each in table.actors]
        seats = _merged(self._seat(actor, table) for actor in actors)
        places = self._view.presenter.PLACES
        return Board(hand, label, seats, self._chronicler.HAND_WORD, places, closing)

    def _seat(self, actor: Actor, table: AnyTable) -> Seat:
        now, was = actor.pools(), self._pools.get(actor.id)
        self._pools[actor.id] = now
        pools = tuple(
            PoolShown(stat, pool, was is not None and was.get(stat) != pool)
            for stat, pool in now.items()
        )
        return Seat(
            names=(actor.name,),
            standing=_standing(actor),
            pools=None if actor.masked else pools,
            damage_taken=self._damage[actor.id] if actor.masked else 0,
            active=self._chronicler.active(actor),
            plays=self._chronicler.plays(actor),
            sheet=(),
            conditions=tuple(describe_states(actor, table.rounds_ended)),
            facts=self._chronicler.plight(actor),
        )

    def _sheet(self, actor: Actor, table: AnyTable) -> Seat:
        seat = replace(self._seat(actor, table), descriptions=secrets_last(actor.descriptions))
        if actor.masked:
            return replace(seat, active=(), plays=())
        sheet = (*self._chronicler.talents(actor), *describe_inventory(actor))
        counters = tuple(map(describe_counter, actor.counters))
        facts = (*self._chronicler.particulars(actor), *seat.facts)
        return replace(seat, sheet=sheet, counters=counters, facts=facts)

    def _is_only_a_name(self, actor: Actor) -> bool:
        told = actor.descriptions or actor.conditions or self._chronicler.plight(actor)
        return actor.masked and not told

    def cast(self, table: AnyTable) -> Cast:
        self.clear()
        everyone = table.actors.values()
        actors: list[Actor] = sorted(everyone, key=lambda actor: actor.player is None)
        bare = {actor.id for actor in actors if self._is_only_a_name(actor)}
        return Cast(
            _merged(self._sheet(actor, table) for actor in actors if actor.id not in bare),
            tuple(actor.name for actor in actors if actor.id in bare),
            tuple(map(describe_clock, table.clocks)),
        )
