"""From what a GM types (`last`, `14`, `2.1`, `2.1.3`) to entries and Rounds."""

from ledger.errors import DamagedError, MalformedError, RefusedError
from ledger.notation.shared_verbs import ADDRESS, canonical_address
from ledger.text import excerpt
from projections.seen import LogFilter, Logged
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
        return view.logged(int(reference))
    for logged in view.log(LogFilter(types=[k.TOPIC for k in view.presenter.DECISIVE], last=1)):
        return logged
    raise RefusedError("Nothing has been resolved yet. `ledger log` shows what there is.")


def round_began(view: View, address: str) -> int:
    if (began := view.timeline.round_began(address)) is None:
        raise RefusedError(f"Nothing was played at {address}. `ledger log` shows the addresses.")
    return began


def rounds_of(view: View, address: str) -> list[str]:
    """The Round itself, or every Round of a Hand."""
    if address.count(".") == 2:
        return [address]
    round_began(view, f"{address}.1")
    played = (x for x in view.log(LogFilter(address=address)) if x.entry.is_strikable)
    if rounds := list(dict.fromkeys(logged.address for logged in played if logged.address)):
        return rounds
    raise DamagedError(f"The session log has lost {address}. Run `ledger rebuild`.")


def entries_of(view: View, address: str) -> list[Logged]:
    """Those of the Round that stands at the address, and any struck from it."""
    return list(
        view.log(LogFilter(address=address, struck=True, after=round_began(view, address) - 1))
    )
