"""Making again, from the events alone, all that `verify` compares with them."""

from msgspec.structs import replace

from ledger.seats.register import SeatRegister
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.recorders import Head
from projections import runner
from projections.progress import Progress, no_progress


def rebuild(ledger: Ledger, listing: Listing, progress: Progress = no_progress) -> Head:
    """Rebuild the copies in one transaction, so that an interruption leaves the old ones."""
    history, seats = ledger.history, SeatRegister(ledger.db)
    with ledger.db.writing(listing.id):
        runner.rebuild(history, listing.id, progress)
        ledger.catalog.change(replace(listing, system=history.current(listing.id).system))
        seats.index_tokens(seats.seating(listing.id))
        return history.head(listing.id)
