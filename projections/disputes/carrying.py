"""Carrying an amendment's difference forward, from its entry to today.

Two histories are followed side by side: the one that stands, with every amendment so far in the
place of its entry, and the same with the new one too. What they differ by today is what is owed.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.accounts import CAMPAIGN
from ledger.core.actor import Actor, Stat
from ledger.core.balances import BalanceChange, BalanceKey, Balances, changes_between
from ledger.core.entry import Entry
from ledger.core.event import Event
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
from projections.disputes.twins import AmendedHistory, Happening, Move, Twin, holders_in, renamed
from projections.disputes.versions import Recovery, Version
from projections.view import View
from projections.visibility import LogFilter, SeenStep

_VersionMove = tuple[Version, Move] | None  # None where an entry stands as it was played


class LaterChange(Value):
    """An entry that changed the difference in one holder's balances."""

    entry: int
    cause: str | None  # what absorbed it. With none, a balance stopped at 0 or at its maximum
    was: list[BalanceChange]
    left: list[BalanceChange]
    left_over: int  # of the entry's own change, as the amended balance had no room for it

    @property
    def absorbed(self) -> list[BalanceChange]:
        return _less(self.was, self.left)


class Carried(Value):
    then: list[BalanceChange]  # the difference just after the amended entries
    since: list[LaterChange]
    today: dict[Ref, tuple[Balances, Balances]]  # of each holder who differs: standing, amended
    gone: list[Ref]  # who left the table while they still differed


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
        self.holder = holder
        self.standing, self.amended = (AmendedHistory(Twin(holder, table, harm)) for _ in range(2))

    def balances(self) -> tuple[Balances, Balances]:
        return self.standing.twin.balances(), self.amended.twin.balances()

    def difference(self) -> list[BalanceChange]:
        return list(changes_between(self.holder, *self.balances()))


class _Carrier:
    def __init__(self, view: View, new: Sequence[Version]) -> None:
        self.view, self.game = view, game_of(view.listing.system)
        self.new = {version.entry.number: version for version in new}
        self.standing = _standing_versions(view, min(self.new))
        old = (self.standing[entry] for entry in self.new if entry in self.standing)
        events = [e for each in (*old, *new) for e in (*each.entry.events, *each.events)]
        self.holders = holders_in(events)
        # Until the last of their corrections, the two histories can part again.
        self.last = max(max((n, *view.logged(n).amended_by)) for n in self.new)
        self.histories: dict[str, _Histories] = {}
        self.then: dict[Ref, list[BalanceChange]] = {}
        self.since: list[LaterChange] = []

    def carry(self) -> Carried:
        first = min(self.new | self.standing)
        undos = self.view.timeline.undos(first)
        for step in self.view.steps(first, self.view.latest_entry()):
            if step.entry.is_strikable and not undos.striking(step.entry.number):
                self._follow(step)
            if not self.holders:
                break
        differing = {
            self.holders[holder]: each.balances()
            for holder, each in self.histories.items()
            if holder in self.holders and each.difference()
        }
        table = self.view.table_view().table
        today = {ref: each for ref, each in differing.items() if _is_in_view(ref.id, table)}
        gone = [ref for ref in differing if ref not in today]
        then = [change for changes in self.then.values() for change in _less(changes, [])]
        return Carried(then, self.since, today, gone)

    def _follow(self, step: SeenStep) -> None:
        number, first = step.entry.number, step.entry.events[0]
        named = holders_in(step.entry.events).keys()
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
        played = self._move(step, None, real)
        standing = (old, self._move(step, old, real)) if old else None
        amended = (new, self._move(step, new, real)) if new else standing
        for holder in [holder for holder in self.holders if holder in touched]:
            if (histories := self._histories_of(holder, step)) is None:
                continue
            if holder != CAMPAIGN.id and holder not in step.after.table.actors:
                continue  # it may yet return from retirement, with the sheet that it left
            if not _is_in_view(holder, step.after.table):
                del self.holders[holder]
                continue
            self._follow_holder(histories, step.entry, played, standing, amended)
            if number >= self.last and not histories.difference():
                del self.holders[holder]

    def _histories_of(self, holder: str, step: SeenStep) -> _Histories | None:
        """Return a holder's histories, unless the viewer cannot see its sheet at this step."""
        table = step.before.table
        if not _is_in_view(holder, table):
            return None
        if holder not in self.histories:
            self.histories[holder] = _Histories(self.holders[holder], table, self.game.harm)
        return self.histories[holder]

    def _follow_holder(
        self, histories: _Histories, entry: Entry, played: Move, *versions: _VersionMove
    ) -> None:
        before = [renamed(histories.holder, each, played) for each in histories.balances()]
        was = list(changes_between(histories.holder, *before))
        causes = [
            history.follow(entry, played, version)
            for history, version in zip(
                (histories.standing, histories.amended), versions, strict=True
            )
        ]
        left = histories.difference()
        if entry.number in self.new:
            self.then.setdefault(histories.holder, []).extend(_less(left, was))
        elif _less(left, was):
            standing, amended = (
                sum(abs(change.amount) for change in changes_between(histories.holder, old, new))
                for old, new in zip(before, histories.balances(), strict=True)
            )
            cause = causes[1] or causes[0]
            left_over = 0 if cause else max(standing - amended, 0)
            self.since.append(LaterChange(entry.number, cause, was, left, left_over))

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
    """Return one holder's net changes, less the others."""
    net: dict[BalanceKey, BalanceChange] = {}
    for change in (*changes, *(replace(each, amount=-each.amount) for each in others)):
        so_far = net[change.balance.key].amount if change.balance.key in net else 0
        net[change.balance.key] = replace(change, amount=so_far + change.amount)
    return [change for change in net.values() if change.amount]


def carry_forward(view: View, versions: Sequence[Version]) -> Carried:
    """Return what these versions of their entries change: then, since and today."""
    return _Carrier(view, versions).carry() if versions else Carried([], [], {}, [])
