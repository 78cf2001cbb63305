"""The latest Round, try or roll, and what resolving now would give."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from commands.web.page.context import CLEARS_RESULTS, LOOK_BACK, PageContext
from ledger.core.event import Event
from ledger.core.secrets import PUBLIC
from ledger.core.values import Value
from projections.disputes.amended import amended_version, amendments_of
from projections.narration.lines import Line
from projections.narration.sums import Sum
from projections.queries.read_side import AnyReadSide
from projections.view import View
from projections.visibility import LogEntry, LogFilter

V = TypeVar("V")
_FIRST, _LAST = 90, 30  # kept of a long list: the last tell who is out, and what needs a ruling


class Happening(Value):
    """One event that is worth telling, with each of its results term by term."""

    phase: int | None
    lines: list[Line]
    sums: list[Sum]
    secret: bool


class Results(Value):
    """The latest Round, try or roll."""

    entry: int
    address: str | None
    happenings: list[Happening]


class PageResults(Results):
    title: str


def latest_results(page: PageContext) -> PageResults | None:
    latest, told, remark = page.kept(_latest_told)
    if latest is None or not told or _is_of_another_contest(page, latest):
        return None
    if latest.entry.number <= page.table_view.entry - LOOK_BACK:
        return None
    title = page.view.presenter.results_title(latest.entry, latest.address, page.table)
    return PageResults(latest.entry.number, latest.address, told, title + remark)


def _latest_told(page: PageContext) -> tuple[LogEntry | None, list[Happening], str]:
    """Return the entry, its results as they stand, and what its title says of an amendment."""
    if (latest := latest_with_results(page.view, unless_before=CLEARS_RESULTS)) is None:
        return None, [], ""
    events, remark = latest.entry.events, ""
    if version := amended_version(page.view, latest):
        events, remark = version.events, ", as amended"
    elif amendments_of(page.view, latest):
        events = ()  # they no longer stand, and this viewer may not read what does
    told = page_happenings(events, page.view)
    return latest, shortened(told, "The replay", _as_happening), remark


def _as_happening(gap: Line) -> Happening:
    return Happening(None, [gap], [], secret=False)


def _is_of_another_contest(page: PageContext, latest: LogEntry) -> bool:
    now, then = page.table.address, latest.address or ""
    return bool(now and now.rpartition(".")[0] != then.rpartition(".")[0])


def provisional(page: PageContext) -> list[Line]:
    lines = page.view.presenter.provisional_lines(page.table, page.view.viewer)
    return shortened_lines(lines, "The command line")


def latest_with_results(view: View, unless_before: Sequence[str] = ()) -> LogEntry | None:
    """Return the latest entry with a result to tell, unless one of these topics follows it."""
    read_side, decisive = view.read_side, [kind.TOPIC for kind in view.presenter.DECISIVE]
    for logged in _newest_first(view, [*decisive, *unless_before]):
        events = logged.entry.events
        topics = {event.TOPIC for event in events}
        # One event is enough to tell, and a Round can have thousands.
        told = (happenings_of([event], read_side, read_side.narrator.lines) for event in events)
        if topics.intersection(decisive) and any(told):
            return logged
        if topics.intersection(unless_before):
            break
    return None


def _newest_first(view: View, topics: list[str]) -> Iterator[LogEntry]:
    upto, most = view.latest_entry(), 1
    after = upto - LOOK_BACK
    while found := list(view.log(LogFilter(types=topics, last=most, after=after, upto=upto))):
        yield from reversed(found)
        upto, most = found[0].entry.number - 1, most * 8  # those were all secret, so read more


def page_happenings(events: Iterable[Event], view: View) -> list[Happening]:
    """Return the happenings in a page's words, styled by how they went for the viewer."""
    narrator = view.read_side.narrator
    tell = partial(narrator.lines_for_page, sympathies=view.sympathies)
    return happenings_of(narrator.gather(events), view.read_side, tell)


def happenings_of(
    events: Iterable[Event], read_side: AnyReadSide, tell: Callable[[Event], Sequence[Line]]
) -> list[Happening]:
    """Return the events that are worth telling. Damage takes the Phase of its blow.

    A card that turns up belongs to the Phase of the Action that it meets, which comes next.
    """
    happenings: list[Happening] = []
    preludes: list[Happening] = []
    phase = None
    for event in events:
        sums = read_side.sums_of(event)
        phase = sums[0].phase if sums else getattr(event, "phase", phase)
        lines = [line for line in tell(event) if line.style not in ("quiet", "heading")]
        if not lines:
            continue
        public = event.seen_by(PUBLIC) if sums else event
        secret = public != event and not read_side.sums_of(public)
        happening = Happening(phase, lines, sums, secret)
        if isinstance(event, read_side.presenter.PRELUDES):
            preludes.append(happening)
        else:
            happenings += [*(replace(each, phase=phase) for each in preludes), happening]
            preludes.clear()
    return happenings + preludes


def shortened(told: list[V], where: str, as_one: Callable[[Line], V]) -> list[V]:
    """Replace the middle of a very long list with a line that says `where` all of it is."""
    if (left_out := len(told) - _FIRST - _LAST) < 2:
        return told
    gap = Line(f"...and {left_out:,} more here. {where} has them all.", "notice")
    return [*told[:_FIRST], as_one(gap), *told[-_LAST:]]


def shortened_lines(lines: list[Line], where: str) -> list[Line]:
    return shortened(lines, where, lambda gap: gap)
