"""The `explain` and `replay` commands: the sums behind an entry, or behind a whole Round."""

from collections.abc import Iterable, Iterator

from msgspec import to_builtins

from ledger.core.actor import Actor
from ledger.core.event import Event, actors_named
from ledger.core.events.contests import ContestResumed
from ledger.core.events.sessions import RoundBegan, SceneSet
from ledger.core.table import AnyTable
from ledger.core.values import Value
from projections.disputes.amended import amended_version, before_and_after, is_a_result
from projections.disputes.references import (
    checked_reference,
    entries_of,
    entry_at,
    results_at,
    round_began,
    rounds_of,
)
from projections.disputes.verdicts import Dispute, disputes_about
from projections.games import read_side_of
from projections.narration.lines import BLANK, Json, Line, Page, indented
from projections.narration.narrator import log_lines
from projections.narration.sums import sum_lines
from projections.queries.log import entry_data, entry_lines, marks_of
from projections.queries.pools import legend
from projections.queries.read_side import AnyReadSide
from projections.queries.status import actor_lines, status_data
from projections.view import View
from projections.visibility import LogEntry, TableView


def worked_lines(events: Iterable[Event], read_side: AnyReadSide) -> list[Line]:
    """Return each sum in full, with the other events as sentences between them."""
    lines: list[Line] = []
    for event in read_side.narrator.gather(events):
        sums = read_side.sums_of(event)
        for worked in sums:
            lines += sum_lines(worked)
        if sums:
            lines += indented(log_lines(read_side.narrator.afterword(event)))
        elif not isinstance(event, RoundBegan):
            lines += indented(read_side.narrator.lines(event))
    return lines


class Amended(Value):
    """How an entry stands after its amendments."""

    sentences: list[str] = []  # for the results that they change
    lines: list[Line] = []  # with every sum


def as_amended(view: View, logged: LogEntry) -> Amended:
    if (version := amended_version(view, logged)) is None:
        return Amended()
    sentences = before_and_after(view, version)[1]
    results = [event for event in version.events if version.is_plain or is_a_result(view, event)]
    heading = Line(f"As amended by entry {logged.amended_by[-1]}:", "notice")
    worked = worked_lines(results, view.read_side) or indented(map(Line, sentences))
    return Amended(sentences, [BLANK, heading, *worked])


def explained_data(logged: LogEntry, amended: Amended) -> Json:
    sums_of = read_side_of(logged.system).sums_of
    sums = [worked for event in logged.entry.events for worked in sums_of(event)]
    return entry_data(logged) | {"sums": to_builtins(sums), "amended": amended.sentences}


def explain_page(view: View, typed: str) -> Page:
    reference = checked_reference(typed)
    with view.reading():
        if "." not in reference:
            return _entry_page(view, entry_at(view, reference))
        pages = [_entry_page(view, logged) for logged in results_at(view, reference)]
    if view.presenter.ROUND_AT_ONCE:
        return pages[0]
    lines = [line for page in pages for line in (BLANK, *page.lines)]
    return Page({"address": reference, "entries": [page.data for page in pages]}, lines[1:])


def _entry_page(view: View, logged: LogEntry) -> Page:
    entry, disputes = logged.entry, disputes_about(view, [str(logged.entry.number)])
    place = f", in {logged.address}" if logged.address else ""
    typed = f": {entry.line.value}" if entry.line.value else ""
    lines = [Line(f"Entry {entry.number}{place}{typed}", "heading")]
    lines += [
        *marks_of(logged),
        BLANK,
        *(worked_lines(entry.events, view.read_side) or logged.brief_story()),
    ]
    amended = as_amended(view, logged)
    lines += [*amended.lines, *(line for each in disputes for line in (BLANK, *each.lines()))]
    data = explained_data(logged, amended) | {"disputes": [each.data() for each in disputes]}
    return Page(data, lines)


# Stands in a replay's lines wherever `--step` waits.
PAUSE = Line("", "quiet")


class RoundReplay(Value):
    address: str
    before: TableView
    entries: list[LogEntry]  # those that stand
    after: TableView
    cast: list[str]  # ids of the Actors that it concerns
    disputes: list[Dispute]
    amended: dict[int, Amended]  # by entry

    def actors(self, table_view: TableView) -> list[Actor]:
        return [
            table_view.table.actors[each] for each in self.cast if each in table_view.table.actors
        ]

    def data(self) -> Json:
        return {
            "address": self.address,
            "before": status_data(self.before, self.actors(self.before)),
            "entries": [explained_data(x, self.amended[x.entry.number]) for x in self.entries],
            "after": status_data(self.after, self.actors(self.after)),
            "disputes": [dispute.data() for dispute in self.disputes],
        }

    def lines(self) -> Iterator[Line]:
        read_side = read_side_of(self.before.system)
        yield Line(f"Replay of {self.address}, as {self.before.viewer}", "heading")
        yield from self._table("The table before", self.before)
        yield BLANK
        for logged in self.entries:
            phases = by_phase(logged.entry.events, read_side)
            if phases:
                yield Line(
                    f"{logged.entry.line.value or 'The result'}:",
                    lead=f"{logged.entry.number:>4}  ",
                )
            else:
                yield from entry_lines(logged, addresses=False)
            for events in phases:
                yield PAUSE
                yield from worked_lines(events, read_side)
            yield from indented(marks_of(logged)) if phases and logged.amended_by else ()
            yield from self.amended[logged.entry.number].lines
        yield from self._table("The table after", self.after)
        for dispute in self.disputes:
            yield from (BLANK, *dispute.lines())

    def _table(self, title: str, table_view: TableView) -> Iterator[Line]:
        yield from (BLANK, Line(f"{title} (entry {table_view.entry})", "notice"))
        yield from indented(actor_lines(table_view, self.actors(table_view)))


def by_phase(events: tuple[Event, ...], read_side: AnyReadSide) -> list[list[Event]]:
    """Split an entry's events where a new Phase begins. Return nothing if it has no sum."""
    phases: list[list[Event]] = [[]]
    seen: set[int | None] = set()
    for event in events:
        for worked in read_side.sums_of(event):
            if seen and worked.phase not in seen:
                # What led up to this Phase came just before its first sum.
                cut = len(phases[-1])
                while cut and isinstance(phases[-1][cut - 1], read_side.presenter.PRELUDES):
                    cut -= 1
                phases[-1:] = [phases[-1][:cut], phases[-1][cut:]]
            seen.add(worked.phase)
        phases[-1].append(event)
    return phases if seen else []


def _is_scene_elsewhere(logged: LogEntry, table: AnyTable) -> bool:
    """Return whether the entry sets a scene for others than those in the table's contest."""
    members = table.contest.members if table.contest else ()
    scenes = (event for event in logged.entry.events if isinstance(event, SceneSet))
    return any(each.actors and all(a.id not in members for a in each.actors) for each in scenes)


def replay_round(view: View, address: str) -> RoundReplay:
    """Return the replay of one Round. Call it inside `view.reading()`."""
    began = round_began(view, address)
    ever = entries_of(view, address, began)
    before = view.table_view(began)
    entries = [x for x in ever if not (x.struck_by or _is_scene_elsewhere(x, before.table))]
    if entries and any(isinstance(event, ContestResumed) for event in entries[0].entry.events):
        before = view.table_view(entries[0].entry.number)  # much may have changed while it waited
    last = max((x.entry.number for x in entries if x.entry.is_strikable), default=began)
    after = view.table_view(last)
    named = {ref.id for logged in entries for ref in actors_named(logged.entry.events)}
    cast = [actor.id for actor in view.presenter.in_play(before.table)]
    cast += [each for each in after.table.actors if each in named and each not in cast]
    subjects = [address, address.rpartition(".")[0], *(str(x.entry.number) for x in ever)]
    disputes = [dispute for dispute in disputes_about(view, subjects) if not dispute.undone]
    amended = {logged.entry.number: as_amended(view, logged) for logged in entries}
    return RoundReplay(address, before, entries, after, cast, disputes, amended)


def replay_entry(view: View, logged: LogEntry) -> RoundReplay:
    """Return the replay of an entry that is undone or in no Round. Call it while reading."""
    number = logged.entry.number
    before, after = view.table_view(max(number - 1, 1)), view.table_view(number)
    cast = list(dict.fromkeys(ref.id for ref in actors_named(logged.entry.events)))
    disputes, amended = disputes_about(view, [str(number)]), {number: as_amended(view, logged)}
    return RoundReplay(str(number), before, [logged], after, cast, disputes, amended)


def replay_page(view: View, typed: str) -> Page:
    address = checked_reference(typed)
    with view.reading():
        if "." not in address:
            logged = entry_at(view, address)
            address = logged.address if logged.address and not logged.struck_by else ""
        rounds = [replay_round(view, each) for each in rounds_of(view, address)] if address else []
    if not rounds:  # a try or a check is in no Round
        return explain_page(view, str(logged.entry.number))
    lines: list[Line] = []
    for replay in rounds:
        lines += [*([PAUSE] if lines else []), *replay.lines()]
    data = {"address": address, "viewer": view.viewer, "rounds": [each.data() for each in rounds]}
    return Page(data, [*lines, BLANK, legend(view.presenter.PLACES)])
