"""Finding the entries and Rounds that `last`, `14`, `2.1` or `2.1.3` refers to."""

from collections.abc import Callable
from textwrap import shorten

from ledger.core.events.sessions import RoundBegan
from ledger.errors import DamagedError, MalformedError, RefusedError, TypingHint
from ledger.notation.shared_verbs import ADDRESS, canonical_address
from ledger.text import excerpt
from projections.games import read_side_of
from projections.narration.narrator import SEALED
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_LONGEST_QUOTE = 90  # characters


def checked_reference(text: str) -> str:
    if text.lower() == "last":
        return "last"
    if not ADDRESS.fullmatch(text):
        raise MalformedError(
            f"{excerpt(text)} is not an address.",
            TypingHint(
                "Write a Round such as 2.1.3, a Hand or a combat such as 2.1, an entry number, "
                "or last. `ledger log` shows them."
            ),
        )
    return canonical_address(text)


def entry_at(view: View, reference: str) -> LogEntry:
    """Return an entry by its number, or for `last` the latest result that the viewer may see."""
    if reference != "last":
        return view.logged(int(reference))

    def is_in_view(logged: LogEntry) -> bool:
        return ends_a_round(view, logged) or has_result(logged)

    topics = [kind.TOPIC for kind in view.presenter.DECISIVE]
    for logged in view.log(LogFilter(types=topics, last=1, keep=is_in_view)):
        return logged
    raise RefusedError(
        "Nothing has been resolved yet.", TypingHint("`ledger log` shows what there is.")
    )


def round_began(view: View, address: str) -> int:
    if (began := view.timeline.round_began(address)) is None:
        raise RefusedError(
            f"Nothing was played at {address}.", TypingHint("`ledger log` shows the addresses.")
        )
    return began


def rounds_of(view: View, address: str) -> list[str]:
    """Return the Round's own address, or that of every Round of a Hand or a combat."""
    if address.count(".") == 2:
        return [address]
    round_began(view, f"{address}.1")
    played = (x for x in view.log(LogFilter(address=address)) if x.entry.is_strikable)
    if rounds := list(dict.fromkeys(logged.address for logged in played if logged.address)):
        return rounds
    raise DamagedError(f"The session log has lost {address}. Run `ledger rebuild`.")


def entries_of(view: View, address: str, began: int | None = None) -> list[LogEntry]:
    """Return the entries of the Round that stands at the address, struck ones included."""
    began = began or round_began(view, address)
    return list(view.log(LogFilter(address=address, struck=True, after=began - 1)))


def results_at(view: View, address: str) -> list[LogEntry]:
    """Return the entries that decided a Round: its resolution, or each of its rolls."""
    if view.presenter.ROUND_AT_ONCE:
        return [_resolution_of(view, address)]
    entries = (logged for each in rounds_of(view, address) for logged in entries_of(view, each))
    if rolls := [logged for logged in entries if has_result(logged) and not logged.struck_by]:
        return rolls
    raise RefusedError(
        f"Nothing was rolled at {address}.", TypingHint(f"`replay {address}` shows it.")
    )


def in_words(view: View, reference: str) -> str:
    """Name a Round, a contest or an entry for a reader who knows no address or number."""
    if "." not in reference:
        logged = view.logged(int(reference))
        if not (logged.address and ends_a_round(view, logged)):
            first = view.read_side.narrator.page_lines(logged.entry.events)[0].text
            told = shorten(first, _LONGEST_QUOTE, placeholder="\u2026").removesuffix(".")
            return "an entry of the log" if first == SEALED.text else f"\u201c{told}\u201d"
        reference = logged.address
    session, _, *number = reference.split(".")
    return f"{f'Round {number[0]}' if number else 'a contest'} in session {session}"


def by_number(view: View, reference: str) -> str:
    """Name an entry for a reader who types its number."""
    return f"entry {reference}"


EntryNamer = Callable[[View, str], str]  # `in_words` or `by_number`


def has_result(logged: LogEntry) -> bool:
    """Return whether the entry has a sum that its viewer may see."""
    return any(map(read_side_of(logged.system).sums_of, logged.entry.events))


def ends_a_round(view: View, logged: LogEntry) -> bool:
    """Return whether the entry resolves a whole Round, which all can see."""
    return any(isinstance(e, view.presenter.DECISIVE) and e.ROUTINE for e in logged.entry.events)


def _resolution_of(view: View, address: str) -> LogEntry:
    if address.count(".") != 2:
        raise RefusedError(f"{address} is a whole Hand. Name one of its Rounds, as in {address}.1")
    for logged in entries_of(view, address):
        ended = any(
            isinstance(event, RoundBegan) and event.address != address
            for event in logged.entry.events
        )
        if ended and not logged.struck_by:
            return logged
    raise RefusedError(
        f"Round {address} has not been resolved.", TypingHint(f"`replay {address}` shows it.")
    )
