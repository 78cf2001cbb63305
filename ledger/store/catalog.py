"""Campaigns' titles. They are labels outside the chain, so they can change."""

from uuid import UUID

from ledger.core.values import Value
from ledger.errors import RefusedError
from ledger.notation.lexer import check_storable
from ledger.notation.words import checked_name, match_name
from ledger.store.database import Database
from ledger.text import key_of

_SELECT = "SELECT campaign_id, title, system, shelved FROM campaigns"


class Listing(Value):
    """A campaign, as the list of campaigns shows it."""

    id: UUID
    title: str
    system: str
    shelved: bool = False


def checked_title(title: str) -> str:
    return checked_name(check_storable(title), commas=True)


class Catalog:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Listing]:
        return [Listing(*row) for row in self._db.rows(f"{_SELECT} ORDER BY title_key")]

    def with_id(self, campaign: UUID) -> Listing | None:
        row = self._db.row(f"{_SELECT} WHERE campaign_id = %s", campaign)
        return Listing(*row) if row else None

    def titled(self, title: str) -> Listing | None:
        row = self._db.row(f"{_SELECT} WHERE title_key = %s", key_of(check_storable(title)))
        return Listing(*row) if row else None

    def find(self, campaign: UUID | str, *, exact: bool = True) -> Listing:
        """By id or title. Unless `exact`, the unique start of a title will do."""
        if found := self.titled(campaign) if isinstance(campaign, str) else self.with_id(campaign):
            return found
        listings = self.all()
        by_id = next((each for each in listings if str(each.id) == str(campaign).lower()), None)
        if not (by_id or listings):
            raise RefusedError("There are no campaigns yet. Start one with: ledger new NAME")
        titles = {listing.title: listing for listing in listings}
        return by_id or titles[match_name(str(campaign), titles, "a campaign", exact=exact)]

    def _check_free(self, title: str, but: UUID | None = None) -> None:
        other = self.titled(title)
        if other is not None and other.id != but:
            raise RefusedError(
                f"There is already a {'shelved ' if other.shelved else ''}campaign called "
                f"{other.title}. Choose another name, or go on with it: ledger use NAME"
            )

    def add(self, listing: Listing) -> None:
        self._check_free(listing.title)
        self._db.execute(
            "INSERT INTO campaigns (campaign_id, title, title_key, system, shelved) "
            "VALUES (%s, %s, %s, %s, %s)",
            (listing.id, listing.title, key_of(listing.title), listing.system, listing.shelved),
        )

    def change(self, listing: Listing) -> None:
        self._check_free(listing.title, but=listing.id)
        self._db.execute(
            "UPDATE campaigns SET title = %s, title_key = %s, shelved = %s WHERE campaign_id = %s",
            (listing.title, key_of(listing.title), listing.shelved, listing.id),
        )
