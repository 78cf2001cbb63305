"""Campaigns' titles. They are labels outside the chain, so they can change."""

from uuid import UUID

import sqlalchemy as sa

from ledger.core.values import Value
from ledger.errors import RefusedError, TypingHint
from ledger.notation.lexer import check_storable
from ledger.notation.names import checked_name, match_name
from ledger.store.database import Database
from ledger.store.schema import campaigns
from ledger.text import key_of


class Listing(Value):
    """A campaign, as the list of campaigns shows it."""

    id: UUID
    title: str
    system: str
    shelved: bool = False
    bestiary: bool = False  # the GM's seat of any other campaign may spawn from it


def checked_title(title: str) -> str:
    return checked_name(check_storable(title), commas=True)


def find_among(listings: list[Listing], campaign: str, *, exact: bool) -> Listing:
    """Return the one with this id or title. Unless `exact`, the unique start of a title will do."""
    by_id = next((each for each in listings if str(each.id) == campaign.lower()), None)
    titles = {listing.title: listing for listing in listings}
    return by_id or titles[match_name(campaign, titles, "a campaign", exact=exact)]


_LISTINGS = sa.select(
    *campaigns.c["campaign_id", "title", "system", "shelved", "bestiary"]
).order_by(campaigns.c.title_key)
_WITH_ID = _LISTINGS.where(campaigns.c.campaign_id == sa.bindparam("wanted"))
_TITLED = _LISTINGS.where(campaigns.c.title_key == sa.bindparam("wanted"))


class Catalog:
    """Reads and writes the list of campaigns."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Listing]:
        return [Listing(*row) for row in self._db.execute(_LISTINGS)]

    def _one(self, query: sa.Executable, wanted: UUID | str) -> Listing | None:
        rows = self._db.execute(query, wanted=wanted)
        return Listing(*rows[0]) if rows else None

    def with_id(self, campaign: UUID) -> Listing | None:
        return self._one(_WITH_ID, campaign)

    def titled(self, title: str) -> Listing | None:
        return self._one(_TITLED, key_of(check_storable(title)))

    def find(self, campaign: UUID | str, *, exact: bool = True) -> Listing:
        """Return the campaign with this id or title."""
        if found := self.titled(campaign) if isinstance(campaign, str) else self.with_id(campaign):
            return found
        if not (listings := self.all()):
            raise RefusedError(
                "There are no campaigns yet.", TypingHint("Start one with: ledger new NAME")
            )
        return find_among(listings, str(campaign), exact=exact)

    def _check_free(self, title: str, but: UUID | None = None) -> None:
        other = self.titled(title)
        if other is not None and other.id != but:
            raise RefusedError(
                f"There is already a {'shelved ' if other.shelved else ''}campaign called "
                f"{other.title}.",
                TypingHint(
                    "Choose another name, or go on with it: ledger use NAME",
                    on_page="Choose another name.",
                ),
            )

    def add(self, listing: Listing) -> None:
        self._check_free(listing.title)
        self._db.execute(campaigns.insert().values(campaign_id=listing.id, **_columns(listing)))

    def change(self, listing: Listing) -> None:
        self._check_free(listing.title, but=listing.id)
        row = campaigns.update().where(campaigns.c.campaign_id == listing.id)
        self._db.execute(row.values(**_columns(listing)))


def _columns(listing: Listing) -> dict[str, object]:
    title = {"title": listing.title, "title_key": key_of(listing.title)}
    marks = {"shelved": listing.shelved, "bestiary": listing.bestiary}
    return {**title, "system": listing.system, **marks}
