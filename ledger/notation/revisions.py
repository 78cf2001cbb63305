"""The words `secret`, `open` and `replace`, which end a line that may be a repeated one (E10)."""

from collections.abc import Container

from ledger.core.rules.revisions import Revision
from ledger.notation.reader import AnyReader

REVISING_CLAUSES = dict.fromkeys(("secret", "open", "replace"))


def read_secrecy(line: AnyReader, found: Container[str]) -> bool | None:
    """Return whether the clauses that were found ask for secrecy, or None if they do not say."""
    if "secret" in found and "open" in found:
        raise line.malformed("It cannot be both secret and open.")
    return True if "secret" in found else False if "open" in found else None


def read_revision(
    line: AnyReader, found: Container[str], secret_cards: tuple[str, ...] = ()
) -> Revision:
    """Before version 3 of the rules, a repeated line always began afresh."""
    return Revision(read_secrecy(line, found), "replace" in found or line.rules < 3, secret_cards)
