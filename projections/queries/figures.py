"""The entries and the figures that statistics, charts and spreadsheets are made from."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.core.event import Event
from ledger.core.events.harm import DamageHealed, DamageMended
from ledger.core.values import Ref
from projections.progress import Progress
from projections.view import View
from projections.visibility import LogEntry, LogFilter


def healing_in(event: Event, rules: int) -> Counter[Ref]:
    """Whoever may not see the sheet knows only what was announced. A rest has no amount."""
    healed = Counter[Ref]()
    if not isinstance(event, DamageHealed | DamageMended):
        return healed
    # Under version 1 of the rules, a `heal` is counted as it was announced.
    if isinstance(event, DamageHealed) and (rules < 2 or event.shifts.value is None):
        if harm := event.harm.value:
            healed.update(dict.fromkeys(harm.actors, harm.amount))
    else:
        for shift in event.shifts.value or ():
            healed[shift.actor] += shift.points
    return +healed


def entries_with(
    view: View, topics: Sequence[str], session: int | None, progress: Progress
) -> Iterator[LogEntry]:
    """Those that stand and hold one of these types of event. A session counts only its play."""
    last = view.extent(session).end
    for logged in view.log(LogFilter(session, types=topics, upto=last, during_session=True)):
        progress(logged.entry.number, last)
        yield logged
