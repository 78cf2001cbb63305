"""The baseline: `eventsourcing.postgres` as it comes, with the ledger's events and its fold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from psycopg.conninfo import conninfo_to_dict

from ledger.campaign import Campaign
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.table import AnyTable
from ledger.games import game_of
from ledger.store.chain import EventRow

_TOPICS = {kind.TOPIC: kind for kind in game_of("no-dice").events}


def stock_application(url: str) -> Application[UUID]:
    given = conninfo_to_dict(url)
    names = ("dbname", "host", "port", "user", "password")
    settings = {f"POSTGRES_{name.upper()}": str(given.get(name, "")) for name in names}
    return Application({"PERSISTENCE_MODULE": "eventsourcing.postgres", **settings})


@dataclass
class Fold:
    """The stock repository's aggregate. It is told in advance where the undos go back to."""

    campaign: Campaign
    undo_targets: set[int]
    tables: dict[int, AnyTable] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    wanted: int = 0
    rules: int = 0


@dataclass
class Happened:
    """A stored row, as a domain event that the stock mapper can write and read."""

    originator_id: UUID
    originator_version: int
    entry: int
    topic: str
    time: str
    state: dict[str, Any]
    hash: str

    @staticmethod
    def of(row: EventRow) -> "Happened":
        return Happened(**msgspec.structs.asdict(row) | {"state": msgspec.json.decode(row.state)})

    def mutate(self, fold: Fold) -> Fold:
        fold.events.append(msgspec.convert(self.state, _TOPICS[self.topic]))
        fold.wanted = self.state.get("events", fold.wanted)
        fold.rules = self.state.get("rules", fold.rules)
        if len(fold.events) == fold.wanted:
            restore = fold.tables.__getitem__
            events = tuple(fold.events)
            entry = Entry(self.entry, self.time, events, Sealed(), Sealed(), fold.rules, self.hash)
            fold.campaign = fold.campaign.apply(entry, restore)
            fold.events = []
            if self.entry in fold.undo_targets:
                fold.tables[self.entry] = fold.campaign.table
        return fold


def put_rows(stock: Application[UUID], rows: Iterable[EventRow]) -> None:
    events = map(Happened.of, rows)
    while batch := list(islice(events, 1_000)):
        stock.events.put(batch)
