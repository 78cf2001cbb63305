"""The sheets that `spawn` can copy."""

from collections.abc import Callable, Mapping

from ledger.errors import DamagedError
from ledger.notation.spawning import sheets_on
from projections.view import View

Bestiaries = Callable[[], Mapping[str, list[str]]]  # by a campaign's title: its sheets
_MOST_READ = 20  # each campaign has to be opened


def sheets_elsewhere(view: View) -> dict[str, list[str]]:
    """Return the sheets of each other campaign that this viewer can spawn from."""
    others = view.others_of_its_game()
    sheets: dict[str, list[str]] = {listing.title: [] for listing in others}
    for listing in others[:_MOST_READ]:
        try:
            sheets[listing.title] = sheets_on(view.of(listing).table_view().table)
        except DamagedError:
            continue  # `spawn` will say so, if it is asked for that one
    return sheets
