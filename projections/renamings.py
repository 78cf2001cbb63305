"""The secrets that a player's payment or gift moves aside, under another name (E16)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ledger.core.event import Event, postings_of
from ledger.core.events.counters import CounterChanged
from ledger.core.events.items import RoomMade
from ledger.core.values import Ref


class Renaming(NamedTuple):
    holder: Ref
    kind: Literal["counter", "item"]
    old: str
    new: str


def renamings_in(events: Iterable[Event]) -> Iterator[Renaming]:
    """Yield each renaming that the events' reader may see."""
    for event in events:
        if isinstance(event, RoomMade):
            for each in event.renamings.value or ():
                yield Renaming(each.actor, "item", each.item, each.name)
        for posting in postings_of(event) if isinstance(event, CounterChanged) else ():
            for old, new in pairwise(posting.accounts):
                if old.closed and old.rule == "E16":
                    yield Renaming(posting.actor, "counter", old.name, new.name)
