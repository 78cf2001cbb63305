"""The latest Round, try or roll, and what resolving now would give."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from commands.web.page.reading import Reading
from commands.web.page.shortening import shortened, shortened_lines
from ledger.core.event import Event
from ledger.core.events.sessions import SceneSet, SessionEnded
from ledger.core.secrets import PUBLIC
from ledger.core.values import Value
from projections.narration.fields import event_data
from projections.narration.lines import Json, Line
from projections.narration.sums import Sum
from projections.queries.read_side import AnyReadSide
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_LOOK_BACK = 500  # entries
_FIRST_TRIED = 3  # only if these are all secret are more read


class Happening(Value):
    """One event that is worth telling, with each of its results term by term."""

    phase: int | None
    lines: list[Line]
    sums: list[Sum]
    secret: bool


def results(reading: Reading) -> Json | None:
    view = reading.view
    if (latest := latest_with_results(view)) is None or _is_stale(reading, latest):
        return None
    happenings = brief_happenings(latest.entry.events, view.read_side)
    return {
        "entry": latest.entry.number,
        "address": latest.address,
        "title": view.presenter.results_title(latest.entry, latest.address, reading.table),
        "happenings": shortened(
            happenings, "The replay", lambda gap: Happening(None, [gap], [], False)
        ),
    }


def _is_stale(reading: Reading, latest: LogEntry) -> bool:
    """Another Hand has begun since, or another scene, or the session is over."""
    now, then = reading.table.address, latest.address or ""
    if now and now.rpartition(".")[0] != then.rpartition(".")[0]:
        return True
    breaks = LogFilter(
        types=[SceneSet.TOPIC, SessionEnded.TOPIC], after=latest.entry.number, last=1
    )
    return any(reading.view.log(breaks))


def provisional(reading: Reading) -> list[Line]:
    lines = reading.view.presenter.provisional_lines(reading.table, reading.view.viewer)
    return shortened_lines(lines, "`ledger status`")


def latest_with_results(view: View) -> LogEntry | None:
    for logged in _newest_first(view):
        # One event is enough to tell, and a Round can have thousands.
        if any(happenings_of([event], view.read_side) for event in logged.entry.events):
            return logged
    return None


def _newest_first(view: View) -> Iterator[LogEntry]:
    topics = [kind.TOPIC for kind in view.presenter.DECISIVE]
    after = view.latest_entry() - _LOOK_BACK
    newest = list(view.log(LogFilter(types=topics, last=_FIRST_TRIED, after=after)))
    yield from reversed(newest)
    if len(newest) == _FIRST_TRIED:
        older = LogFilter(types=topics, after=after, upto=newest[0].entry.number - 1)
        yield from reversed(list(view.log(older)))


def brief_happenings(events: Iterable[Event], read_side: AnyReadSide) -> list[Happening]:
    return happenings_of(read_side.narrator.gather(events), read_side)


def happenings_of(events: Iterable[Event], read_side: AnyReadSide) -> list[Happening]:
    """Each event that is worth telling. Damage has no Phase of its own, and follows its blow.

    A card that turns up belongs to the Phase of the Action that it meets, which comes next.
    """
    happenings: list[Happening] = []
    preludes: list[Happening] = []
    phase = None
    for event in events:
        sums = read_side.sums_of(event)
        phase = sums[0].phase if sums else event_data(event).get("phase", phase)
        told = read_side.narrator.lines(event)
        lines = [line for line in told if line.style not in ("quiet", "heading")]
        if not lines:
            continue
        secret = bool(sums) and not read_side.sums_of(event.seen_by(PUBLIC))
        happening = Happening(phase, lines, sums, secret)
        if isinstance(event, read_side.presenter.PRELUDES):
            preludes.append(happening)
        else:
            happenings += [*(replace(each, phase=phase) for each in preludes), happening]
            preludes.clear()
    return happenings + preludes
