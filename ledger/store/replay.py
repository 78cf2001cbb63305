"""The one loop that turns stored events into the campaign, entry by entry."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from ledger import format_1
from ledger.campaign import Campaign, Step
from ledger.core.entry import CampaignEvent, Entry
from ledger.core.event import PostingEvent
from ledger.core.table import AnyTable
from ledger.errors import DamagedError
from ledger.store.timeline import Undos


def entries_in(events: Iterable[CampaignEvent]) -> Iterator[Entry]:
    for number, group in groupby(events, attrgetter("entry")):
        first, *_ = stored = list(group)
        if (heading := first.heading) is None:
            raise DamagedError(f"Entry {number} has lost its first event. Run `ledger verify`.")
        own = tuple([each.event for each in stored])
        line, author, rules = heading.line, heading.author, heading.rules
        yield Entry(number, first.time, own, line, author, rules, stored[-1].hash)


def replay(
    start: Campaign,
    events: Iterable[CampaignEvent],
    undos: Undos,
    earlier_table: Callable[[int], AnyTable],
) -> Iterator[Step]:
    """Yield every entry after `start`, struck or not.

    It holds just those past tables that an undo or a redo to come puts back. `earlier_table` is
    asked for any from before the start.
    """
    last_wanted = {to: entry for entry, to in undos.targets.items()}
    tables = {start.entry: start.table}

    def table_after(entry: int) -> AnyTable:
        if entry < start.entry and entry not in tables:
            tables[entry] = earlier_table(entry)
        return tables[entry]

    before = start
    for entry in entries_in(events):
        try:
            entry = _with_postings(entry, before.table, table_after)
            after = before.apply(entry, table_after)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            raise DamagedError(
                f"Entry {entry.number} does not fit the table before it. Run `ledger verify`."
            ) from error
        if entry.number in last_wanted:
            tables[entry.number] = after.table
        elif last_wanted.get(after.table.entry) == entry.number:
            tables.pop(after.table.entry, None)
        yield Step(entry, before, after)
        before = after


def _with_postings(entry: Entry, table: AnyTable, table_after: Callable[[int], AnyTable]) -> Entry:
    """Return the entry, with postings added if it is of format 1."""
    for event in entry.events:
        if isinstance(event, PostingEvent) and event.postings.value is None:
            return format_1.with_postings(entry, table, table_after)
    return entry
