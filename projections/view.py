"""One campaign as one viewer may see it. Nothing reaches an output except through here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from ledger.campaign import Campaign
from ledger.core.actor import Actor
from ledger.core.rules.corrections import check_entry
from ledger.core.secrets import GM, RESERVED_NAMES
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.notation.words import match_name
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.entries import Entry
from projections.games import read_side_of
from projections.runner import caught_up
from projections.stored import table as stored_table


class Moment(Value):
    """The campaign just after one entry, less what the viewer may not see."""

    title: str
    system: str
    viewer: str
    entry: int
    turn: str
    table: AnyTable
    open_disputes: tuple[int, ...]

    @staticmethod
    def of(campaign: Campaign, title: str, viewer: str) -> "Moment":
        table = campaign.table.seen_by(viewer)
        heading = (title, campaign.system, viewer, campaign.entry, campaign.turn)
        return Moment(*heading, table, campaign.open_disputes)

    def actor(self, name: str) -> Actor:
        actors: dict[str, Actor] = {actor.name: actor for actor in self.table.actors.values()}
        return actors[match_name(name, actors, "an Actor", exact=False)]


class View:
    def __init__(self, ledger: Ledger, campaign: Listing | UUID | str, viewer: str = GM) -> None:
        self.history, self.db = ledger.history, ledger.db
        self.listing = campaign if isinstance(campaign, Listing) else ledger.catalog.find(campaign)
        self.id = self.listing.id
        self.read_side = read_side_of(self.listing.system)
        self.presenter = self.read_side.presenter
        self.viewer = viewer.lower()
        if self.viewer not in RESERVED_NAMES:
            with self.reading():
                viewers = [*stored_table.players(self.db, self.id), *RESERVED_NAMES]
            self.viewer = match_name(viewer, viewers, "a viewer", exact=True)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever is read inside is of one moment."""
        with caught_up(self.history, self.id):
            yield

    def seen(self, campaign: Campaign) -> Moment:
        return Moment.of(campaign, self.listing.title, self.viewer)

    def moment(self, at: int | None = None) -> Moment:
        """Now, from the projections; or just after an entry, from a snapshot and its tail."""
        if at is not None:
            self.check_entry(at)
            return self.seen(self.history.at(self.id, at))
        with self.reading():
            return self.seen(stored_table.load(self.db, self.id))

    def latest_entry(self) -> int:
        return self.history.head(self.id)[1]

    def check_entry(self, entry: int) -> None:
        check_entry(entry, self.latest_entry())

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        return [entry.seen_by(self.viewer) for entry in self.history.entries(self.id, numbers)]
