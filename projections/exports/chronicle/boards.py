"""Pools and Active Cards at moments of a Hand, and the cast at the end."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.actor import Actor, Pool
from ledger.core.events.harm import Harm
from ledger.core.table import AnyTable
from ledger.core.values import collected
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.narration.document import ActorBox, Board, CastList, Fact, PoolShown
from projections.narration.words import (
    conditions_fact,
    counters_fact,
    describe_clock,
    items_fact,
    secrets_last,
)
from projections.view import View


def marks_after_name(actor: Actor) -> tuple[str, ...]:
    """Return the marks that follow the Actor's name: whose it is, and whether it has fallen."""
    marks = {
        f"played by {actor.player}": actor.player,
        "the party's stash": actor.stash,
        "ally": actor.ally,
        "dead" if actor.dead else "out": actor.out,
    }
    return tuple(mark for mark, holds in marks.items() if holds)


def _merged(boxes: Iterable[ActorBox]) -> tuple[ActorBox, ...]:
    """Give Actors who look alike one box."""
    alike = collected((replace(box, names=()), name) for box in boxes for name in box.names)
    return tuple(replace(box, names=tuple(names)) for box, names in alike.items())


class PoolCache:
    """Remembers each Actor's latest pools, which are slow to add up and are wanted often."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[Actor, dict[str, Pool]]] = {}

    def pools(self, actor: Actor) -> dict[str, Pool]:
        """Return `actor.pools()`."""
        latest = self._latest.get(actor.id)
        if latest is None or latest[0] is not actor:
            latest = self._latest[actor.id] = actor, actor.pools()
        return latest[1]


class Boards:
    """Makes the boards of a Hand, each marked with what has changed since the one before."""

    def __init__(self, view: View, chronicler: AnyChronicler, cache: PoolCache) -> None:
        self._view, self._chronicler, self._cache = view, chronicler, cache
        self.begin_hand()

    def begin_hand(self) -> None:
        """Forget the last Hand's damage and pools."""
        self._damage: Counter[str] = Counter()
        self._pools: dict[str, dict[str, Pool]] = {}

    def hurt(self, harm: Harm) -> None:
        """Count damage, which is all that a board shows of a sheet that the viewer may not see."""
        for actor in harm.actors:
            self._damage[actor.id] += harm.amount

    def board(self, table: AnyTable, hand: str, label: str, *, closing: bool = False) -> Board:
        """Return a board of whoever has been in the Hand so far."""
        in_play = (actor.id for actor in self._view.presenter.in_play(table))
        shown = dict.fromkeys([*self._pools, *in_play, *self._damage])
        actors = [table.actors[each] for each in shown if each in table.actors]
        boxes = _merged(self._box(actor, table, self._chronicler.cards(actor)) for actor in actors)
        places = self._view.presenter.PLACES
        return Board(hand, label, boxes, self._chronicler.HAND_WORD, places, closing)

    def cast(self, table: AnyTable) -> CastList:
        """Return every Actor's sheet, the party's first."""
        self.begin_hand()
        actors: list[Actor] = sorted(
            table.actors.values(), key=lambda a: (not a.player, not (a.ally or a.stash), a.dead)
        )
        boxes: list[ActorBox] = []
        others: list[str] = []
        for box in (self._whole_sheet(actor, table) for actor in actors):
            if box.descriptions or box.has_a_sheet:
                boxes.append(box)
            else:
                others += box.names
        return CastList(_merged(boxes), tuple(others), tuple(map(describe_clock, table.clocks)))

    def _box(self, actor: Actor, table: AnyTable, cards: tuple[Fact, ...]) -> ActorBox:
        now = self._cache.pools(actor)
        was, self._pools[actor.id] = self._pools.get(actor.id, now), now
        pools = tuple(PoolShown(stat, pool, was.get(stat) != pool) for stat, pool in now.items())
        conditions = conditions_fact(actor, table.rounds_ended)
        return ActorBox(
            names=(actor.name,),
            standing=marks_after_name(actor),
            pools=None if actor.masked else pools,
            damage_taken=self._damage[actor.id] if actor.masked else 0,
            facts=(*self._chronicler.fate(actor), conditions, *cards),
        )

    def _whole_sheet(self, actor: Actor, table: AnyTable) -> ActorBox:
        box = self._box(actor, table, () if actor.masked else self._chronicler.cards(actor))
        presenter = self._view.presenter
        sheet = () if actor.stash else (*presenter.skills(actor), *presenter.traits(actor))
        facts = (*sheet, *box.facts, items_fact(actor), counters_fact(actor))
        return replace(box, facts=facts, descriptions=secrets_last(actor.descriptions))
