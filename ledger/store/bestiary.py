"""The sheets of other campaigns and of retired Actors, for `spawn`."""

from uuid import UUID

from ledger.core.table import AnyTable
from ledger.errors import RefusedError, TypingHint
from ledger.notation.reader import Bestiary
from ledger.store.catalog import Catalog, Listing, find_among
from ledger.store.history import History
from ledger.store.timeline import Timeline
from ledger.text import key_of, series_of


class StoredBestiary(Bestiary):
    """Finds sheets in stored campaigns. With `shared_only`, only in those shared as bestiaries."""

    def __init__(self, history: History, campaign: UUID, *, shared_only: bool) -> None:
        self._history, self._campaign, self._shared_only = history, campaign, shared_only

    def offered(self) -> list[Listing]:
        """Return the other campaigns of this game that a form or a completion may suggest."""
        system = self._history.application.game_played(self._campaign).system
        return [
            each
            for each in self._reachable()
            if each.system == system
            and each.id != self._campaign
            and (each.bestiary or not each.shelved)
        ]

    def _reachable(self) -> list[Listing]:
        listings = Catalog(self._history.db).all()
        if not self._shared_only:
            return listings
        return [each for each in listings if each.bestiary or each.id == self._campaign]

    def _find(self, title: str, *, exact: bool) -> Listing:
        try:
            return find_among(self._reachable(), title, exact=exact)
        except RefusedError as error:
            if not self._shared_only:
                raise
            raise RefusedError(
                f"{error.message} A seat reaches only a campaign that is shared as a bestiary.",
                TypingHint(
                    "Share one on the start page, or with: ledger bestiary NAME",
                    on_page="Share one on the start page.",
                ),
            ) from None

    def campaign(self, title: str, *, exact: bool) -> tuple[str, AnyTable]:
        listing = self._find(title, exact=exact)
        if listing.id == self._campaign:
            raise RefusedError(
                f"{listing.title} is this campaign.", TypingHint("Leave out `from`.")
            )
        other = self._history.current(listing.id)
        if other.system != (own := self._history.application.game_played(self._campaign).system):
            raise RefusedError(
                f"{listing.title} plays {other.system}, and this campaign plays {own}. "
                "Spawn from a campaign of the same game."
            )
        return listing.title, other.table

    def before_retiring(self, name: str) -> AnyTable | None:
        """Return the table just before the named Actor or series last retired, if it did."""
        for entry, actor in reversed(Timeline(self._history.db, self._campaign).retirements()):
            if key_of(name) in (key := key_of(actor.name), series_of(key)):
                return self._history.at(self._campaign, entry - 1).table
        return None
