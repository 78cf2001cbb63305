"""From what a GM types (`last`, `14`, `2.1`, `2.1.3`) to entries and Rounds."""

from ledger.errors import MalformedError, RefusedError
from ledger.notation.shared_verbs import ADDRESS, canonical_address
from ledger.store.past import StoredPast
from ledger.text import excerpt
from projections.log_query import logged_where
from projections.reports.log import Logged
from projections.view import View


def checked_reference(text: str) -> str:
    if text.lower() == "last":
        return "last"
    if not ADDRESS.fullmatch(text):
        raise MalformedError(
            f"{excerpt(text)} is not an address. Write a Round such as 2.1.3, a Hand such as 2.1, "
            "an entry number, or last. `ledger log` shows them."
        )
    return canonical_address(text)


def entry_at(view: View, reference: str) -> Logged:
    """An entry by its number, or for `last` the latest that stands and decided something."""
    if reference != "last":
        view.check_entry(int(reference))
        return logged_where(view, "entry = %s", int(reference))[0]
    topics = [kind.TOPIC for kind in view.presenter.DECISIVE]
    where = "topics && %s::text[] AND struck_by IS NULL ORDER BY entry DESC LIMIT 1"
    if not (found := logged_where(view, where, topics)):
        raise RefusedError("Nothing has been resolved yet. `ledger log` shows what there is.")
    return found[0]


def round_began(view: View, address: str) -> int:
    began = StoredPast(view.db, view.id).round_began(address, before=view.latest_entry() + 1)
    if began is None:
        raise RefusedError(f"Nothing was played at {address}. `ledger log` shows the addresses.")
    return began


def rounds_of(view: View, address: str) -> list[str]:
    """The Round itself, or every Round of a Hand."""
    if address.count(".") == 2:
        return [address]
    round_began(view, f"{address}.1")
    rows = view.db.rows(
        "SELECT DISTINCT round FROM session_log WHERE campaign_id = %s AND hand = %s "
        "AND struck_by IS NULL AND NOT topics && '{EntriesStruck}' ORDER BY round",
        view.id,
        address,
    )
    return [f"{address}.{number}" for (number,) in rows]


def entries_of(view: View, address: str) -> list[Logged]:
    """All entries that ever had the address, struck ones too."""
    hand, _, number = address.rpartition(".")
    return logged_where(view, "hand = %s AND round = %s ORDER BY entry", hand, int(number))
