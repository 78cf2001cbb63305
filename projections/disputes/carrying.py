"""Carrying an amendment's difference forward, from its entry to today.

Two histories are followed side by side: the one that stands, with every amendment so far in the
place of its entry, and the same with the new one too. What they differ by today is what is owed.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.accounts import CAMPAIGN
from ledger.core.actor import Actor, Stat
from ledger.core.balances import BalanceChange, Balances, balances_of, changes_between
from ledger.core.event import Event, actors_named, postings_of
from ledger.core.events.amendments import EntriesAmended
from ledger.core.events.harm import ActorsRested
from ledger.core.rules.counters import Gain, TickClock
from ledger.core.rules.harm import HarmRules
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value, ids_of
from ledger.games import game_of
from ledger.intents import read_line
from ledger.notation.lexer import split
from projections.disputes.amended import amended_versions
from projections.disputes.twins import Happening, Move, Twin
from projections.disputes.versions import Recovery, Version
from projections.view import View
from projections.visibility import LogFilter, SeenStep


class LaterChange(Value):
    """An entry that changed the difference in one holder's balances."""

    entry: int
    cause: str | None  # what absorbed it. With none, a balance stopped at 0 or at its maximum
    was: list[BalanceChange]
    left: list[BalanceChange]

    @property
    def absorbed(self) -> list[BalanceChange]:
        return _less(self.was, self.left)


class Carried(Value):
    then: list[BalanceChange]  # the difference just after the amended entries
    since: list[LaterChange]
    today: dict[Ref, tuple[Balances, Balances]]  # of each holder who differs: standing, amended
    gone: list[Ref]  # who left the table while they still differed


def _holders_in(events: Sequence[Event]) -> dict[str, Ref]:
    posted = (posting.actor for event in events for posting in postings_of(event))
    return {ref.id: ref for ref in (*sorted(actors_named(events), key=str), *posted)}


def _standing_versions(view: View, first: int) -> dict[int, Version]:
    """Return the amended entries whose difference could still be on its way at this entry."""
    while True:
        later = view.log(LogFilter(types=[EntriesAmended.TOPIC], corrections=True, after=first))
        earliest = min((e for each in later for e in each.entry.amended_entries()), default=first)
        if earliest >= first:
            return {n: each for n, each in amended_versions(view, first - 1).items() if each}
        first = earliest


class _Histories:
    """One holder's balances in the standing history and in the amended one."""

    def __init__(self, holder: Ref, table: AnyTable, harm: HarmRules[Actor]) -> None:
        self.standing, self.amended = Twin(holder, table, harm), Twin(holder, table, harm)
        # By entry, what a line with `amends` would move if it made the very same correction.
        self.owed: dict[int, list[BalanceChange]] = {}

    def difference(self) -> list[BalanceChange]:
        old, new = self.standing.balances(), self.amended.balances()
        return list(changes_between(self.standing.holder, old, new))


class _Carrier:
    def __init__(self, view: View, new: Sequence[Version]) -> None:
        self.view, self.game = view, game_of(view.listing.system)
        self.new = {version.entry.number: version for version in new}
        self.standing = _standing_versions(view, min(self.new))
        old = (self.standing[entry] for entry in self.new if entry in self.standing)
        events = [e for each in (*old, *new) for e in (*each.entry.events, *each.events)]
        self.holders = _holders_in(events)
        self.histories: dict[str, _Histories] = {}
        self.then: list[BalanceChange] = []
        self.since: list[LaterChange] = []
        self.gone: list[Ref] = []

    def carry(self) -> Carried:
        first = min(self.new | self.standing)
        undos = self.view.timeline.undos(first)
        for step in self.view.steps(first, self.view.latest_entry()):
            if step.entry.is_strikable and not undos.striking(step.entry.number):
                self._follow(step)
            if not self.holders:
                break
        today = {
            self.holders[holder]: (each.standing.balances(), each.amended.balances())
            for holder, each in self.histories.items()
            if holder in self.holders and each.difference()
        }
        return Carried(self.then, self.since, today, self.gone)

    def _follow(self, step: SeenStep) -> None:
        number, first = step.entry.number, step.entry.events[0]
        named = _holders_in(step.entry.events).keys()
        if isinstance(first, EntriesAmended) and {*first.amended_entries()} & self.standing.keys():
            for holder in named & self.holders.keys():  # it took effect in its entries' place
                self._histories_of(holder, step)
            return
        old, new = self.standing.get(number), self.new.get(number)
        real = list(self._happenings(step, step.entry.events))
        absorbed = (holder for _, recovery in real if recovery for holder in recovery.actors)
        touched = self.holders.keys() if old or new else self.holders.keys() & {*named, *absorbed}
        if not touched:
            return
        standing = self._move(step, old, real)
        amended = self._move(step, new, real) if new else standing
        for holder in [holder for holder in self.holders if holder in touched]:
            if (histories := self._histories_of(holder, step)) is None:
                continue
            if not _is_in_view(holder, step.after.table):
                self.gone += [self.holders[holder]] if histories.difference() else []
                del self.holders[holder]
                continue
            self._follow_holder(histories, step, standing, amended)
            if number >= max(self.new) and not histories.difference():
                del self.holders[holder]  # nothing that follows can part them again

    def _histories_of(self, holder: str, step: SeenStep) -> _Histories | None:
        """Return a holder's histories, unless the viewer cannot see its sheet at this step."""
        table = step.before.table
        if not _is_in_view(holder, table):
            return None
        if holder not in self.histories:
            self.histories[holder] = _Histories(self.holders[holder], table, self.game.harm)
        return self.histories[holder]

    def _follow_holder(
        self, histories: _Histories, step: SeenStep, standing: Move, amended: Move
    ) -> None:
        number, was = step.entry.number, histories.difference()
        cause = histories.standing.follow(standing)
        if _is_the_same_correction(step, histories):
            cause = "a correction by hand"
        else:
            histories.amended.follow(amended)
        left = histories.difference()
        if number in self.new:
            histories.owed[number] = _less(left, was)
            self.then += histories.owed[number]
        elif _less(left, was):
            self.since.append(LaterChange(number, cause, was, left))

    def _happenings(self, step: SeenStep, events: Sequence[Event]) -> Iterator[Happening]:
        for event in events:
            if isinstance(event, ActorsRested) and (rest := event.rest.value):
                yield Happening(event, Recovery("a rest", ids_of(rest.actors), _rested))
            else:
                yield Happening(event, self.view.read_side.recovery(event, step.before.table))

    def _move(self, step: SeenStep, version: Version | None, real: list[Happening]) -> Move:
        before, after = step.before.table, step.after.table
        if version is None:
            return Move(
                before, after, before, real, after, self._asked(step, step.entry.line.value)
            )
        happenings = list(self._happenings(step, version.events))
        if not (version.is_plain and version.end):
            return Move(before, after, version.start, happenings, after)
        line = version.supposed[0] if len(version.supposed) == 1 else None
        return Move(before, after, before, happenings, version.end, self._asked(step, line))

    def _asked(self, step: SeenStep, line: str | None) -> int | None:
        """Return the amount of a gain or a tick. Its event has only what there was room for."""
        if not line or not line.startswith(("gain ", "tick ")):
            return None
        intent, _ = read_line(self.game, step.before.table, split(line), rules=step.entry.rules)
        assert isinstance(intent, Gain | TickClock)
        return intent.amount if isinstance(intent, Gain) else intent.change


def _is_in_view(holder: str, table: AnyTable) -> bool:
    return holder == CAMPAIGN.id or (holder in table.actors and not table.actors[holder].masked)


def _rested(name: str, twin: Stat, real: Stat) -> Stat:
    return Stat(twin.maximum, twin.spent)


def _less(changes: list[BalanceChange], others: list[BalanceChange]) -> list[BalanceChange]:
    """Return the changes that remain when the others are taken away from them."""

    def as_balances(each: list[BalanceChange]) -> Balances:
        return {c.balance.key: replace(c.balance, amount=c.amount) for c in each}

    if not (changes or others):
        return []
    holder = (changes or others)[0].holder
    return [
        c for c in changes_between(holder, as_balances(others), as_balances(changes)) if c.amount
    ]


def _is_the_same_correction(step: SeenStep, histories: _Histories) -> bool:
    """Return whether a line with `amends` moved just what the new amendment would have then."""
    holder = histories.standing.holder
    for entry in step.entry.amended_entries():
        old, new = (balances_of(each.table, holder.id) for each in (step.before, step.after))
        moved = {(c.balance.key, c.amount) for c in changes_between(holder, old, new)}
        owed = histories.owed.get(entry, [])
        if moved and moved <= {(c.balance.key, c.amount) for c in owed}:
            histories.owed[entry] = [c for c in owed if (c.balance.key, c.amount) not in moved]
            return True
    return False


def carry_forward(view: View, versions: Sequence[Version]) -> Carried:
    """Return what these versions of their entries change: then, since and today."""
    return _Carrier(view, versions).carry() if versions else Carried([], [], {}, [])
