"""Whether the database answers, keeps what it is given, and can open each campaign."""

import os
from collections.abc import Iterator

from commands.current_campaign import open_ledger
from commands.doctor import Check, fault, ok, warning
from ledger.errors import DamagedError
from ledger.postgres.cluster import Cluster
from ledger.postgres.connection import URL_SETTING, connect_to_url
from ledger.service import Ledger
from ledger.store.connect import own_url, schema_of
from ledger.text import counted
from projections.view import View

STALLED_SECONDS = 5


def open_if_made() -> Ledger | None:
    """Open the database if it is set up. This starts the private Postgres, and creates nothing."""
    if own := own_url():
        with connect_to_url(own) as connection:
            is_made = schema_of(connection) is not None
    else:
        is_made = os.path.lexists(Cluster.at_home().data)
    return open_ledger() if is_made else None


def unusable(cause: str) -> Check:
    if own_url():
        return fault(cause, f"Mend that, or unset {URL_SETTING} to use the private Postgres.")
    return fault(
        cause,
        f"Mend that if you can. If the database is damaged, rename {Cluster.at_home().folder}, "
        "keep it, and bring the campaigns back from their backups: ledger db restore",
    )


def check_database(ledger: Ledger | None) -> Iterator[Check]:
    what = f"The database in {URL_SETTING}" if own_url() else "The private Postgres"
    if ledger is None:
        yield ok(f"{what} is not set up. The first command does that.")
        return
    listings = ledger.campaigns(shelved=True)
    yield ok(f"{what} answers, and has {counted(len(listings), 'campaign')}.")
    if ledger.db.setting("fsync") != "on":
        found = "The server has fsync off, so a power cut could lose entries."
        yield warning(found, "Set `fsync = on` in its postgresql.conf, and reload it.")
    for backend in ledger.db.stalled_writers(STALLED_SECONDS):
        yield fault(
            "A command has stopped in the middle of writing, and holds its campaign.",
            "Resume it or end it. If you cannot find it, run this in psql: "
            f"SELECT pg_terminate_backend({backend})",
        )
    for listing in listings:
        try:
            View(ledger, listing).players()
        except DamagedError as error:
            cure = f"For the place and the cure: ledger verify --campaign {listing.id}"
            yield fault(f"{listing.title} cannot be opened. {error}", cure)
