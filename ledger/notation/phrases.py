"""Reading the pieces that many verbs share: quantities, counts, reasons and secrecy."""

import re
from collections.abc import Callable, Container
from typing import Any

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.rules.revisions import Revision
from ledger.errors import AmbiguousError
from ledger.notation import texts
from ledger.notation.lexer import Word
from ledger.notation.reader import AnyReader
from ledger.notation.words import ANY_OTHER, to_number
from ledger.text import excerpt

_TIMES = re.compile("[x\u00d7]([0-9]+)")
_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}(,[0-9]{3})+")
_QUANTITY = re.compile("[x\u00d7]?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)")
_MOST_WORDS = 6  # in a new name that has no quotes
REVISING_CLAUSES = dict.fromkeys(("secret", "open", "replace"))


def at_times(line: AnyReader, ahead: int = 0) -> bool:
    return bool(_TIMES.fullmatch(line.peek(ahead)))


def _read_times(line: AnyReader, limit: int, what: str) -> int | None:
    if not (found := _TIMES.fullmatch(line.peek())):
        return None
    line.take("xN")
    if (times := to_number(found[1], limit)) == 0:
        raise line.malformed(f"x0 makes no {what}.")
    line.said.append(f"x{times}")
    return times


def read_copies(line: AnyReader) -> int | None:
    """Read the N of an `xN` that comes next, if one does."""
    return _read_times(line, limits.NUMBER, "Actors")


def read_quantity(line: AnyReader) -> int | None:
    return _read_times(line, limits.COUNT, "items")


class TimesReader:
    """Reads the one `xN` that may stand among a line's clauses, and sorts it first."""

    def __init__(self, line: AnyReader, read: Callable[[AnyReader], int | None]) -> None:
        self._line = line
        self._read = read
        self.found: int | None = None

    def __call__(self) -> int | None:
        if self.found or not at_times(self._line):
            return None
        self.found = self._read(self._line)
        return -1


def write_quantity_out(line: AnyReader) -> None:
    """Rewrite `3 arrows`, `x3 arrows` and `arrows 3` as `arrows x3`. An item may be called 3."""
    if line.left() < 2 or line.at_number(2) or line.peek(1) in ("armor", "secret", "to"):
        return
    first, second, *rest = line.coming()
    if found := _QUANTITY.fullmatch(line.peek(1)):
        name = first
    elif found := _QUANTITY.fullmatch(line.peek()):
        name = second
    else:
        return
    words = [name, Word(f"x{found[1].replace(',', '')}")]
    if name is second or not _TIMES.fullmatch(line.peek(1)):
        line.read_instead([*words, *rest])
        line.echo()


def at_count(line: AnyReader, ahead: int = 0) -> bool:
    return line.at_number(ahead) or bool(_THOUSANDS.fullmatch(line.peek(ahead)))


def read_count(line: AnyReader, what: str) -> int:
    """Read a number that may be large, and so may be written as 1,500."""
    if _THOUSANDS.fullmatch(typed := line.peek()):
        line.read_instead([Word(typed.replace(",", "")), *line.coming()[1:]])
    return line.number(what, limits.COUNT)


def join_name(line: AnyReader, ends: Callable[[int], bool]) -> None:
    """Make one word of a name that has no quotes, if `ends` says where it stops."""
    for length in range(1, min(line.left(), _MOST_WORDS + 1)):
        if not line.peek(length - 1):
            return
        if ends(length):
            words = line.coming()
            if length > 1:
                if "secret" in map(line.peek, range(length)):
                    raise AmbiguousError(
                        "`secret` could be part of the name, or ask for secrecy. Put the name in "
                        "quotes. For a secret, end the `counter` or `clock` line with: secret"
                    )
                name = Word(" ".join(word.text for word in words[:length]))
                line.read_instead([name, *words[length:]])
                line.echo()
            return


def check_positive(line: AnyReader, amount: int) -> int:
    if amount == 0:
        raise line.malformed("The number must be 1 or more.")
    return amount


def read_reason(line: AnyReader, **clauses: Callable[[], Any]) -> tuple[str | None, dict[str, Any]]:
    """Read the rest of the line: a reason, in quotes or after `for`, and these clauses.

    Return the reason, and what each clause gave. The record has the reason in quotes alone.
    """
    reasons: list[str] = []

    def reason() -> int | None:
        if reasons:
            return None
        if line.skip("for"):
            _check_holds_no_clause(line, clauses)
        elif not line.coming()[0].quoted:
            raise line.malformed(
                f"{excerpt(texts.joined(line.coming()))} is left over. If it is the reason, put "
                "`for` before it. Give each change a line of its own, and put a name of several "
                "words in quotes."
            )
        reasons.append(line.last_text("a reason", *clauses))
        return 0

    before = {word: read for word, read in clauses.items() if word != "amends"}
    found = line.clauses({**before, ANY_OTHER: reason, **clauses})
    return (reasons[0] if reasons else None), found


def _check_holds_no_clause(line: AnyReader, clauses: Container[str]) -> None:
    """Refuse `for 2` and `for the toll to Pim`, in which the line's own words would be lost."""
    if line.left() == 1 and line.at_number():
        raise line.malformed(f"`for {line.peek()}` could be an amount, and no reason.")
    words = line.coming()
    for at in range(len(words) - 1) if "to" in clauses else ():
        if line.peek(at) == "to" and line.could_name(words[at + 1 :]):
            raise AmbiguousError(
                f"`{texts.joined(words[at : at + 2])}` could say who is paid, or be part of the "
                "reason. Put it before `for`, or put the reason in quotes."
            )


def read_secrecy(line: AnyReader, found: Container[str]) -> bool | None:
    """Return whether the clauses that were found ask for secrecy, or None if they do not say."""
    if "secret" in found and "open" in found:
        raise line.malformed("It cannot be both secret and open.")
    return True if "secret" in found else False if "open" in found else None


def read_revision(line: AnyReader, found: Container[str]) -> Revision:
    """Return how the line revises an earlier one (E10). Before version 3, it began afresh."""
    return Revision(read_secrecy(line, found), "replace" in found or line.rules < 3)


def read_own_actor(line: AnyReader) -> Actor:
    """Read one of the author's Actors, whose name of several words needs no quotes."""
    line.quote_spelling(line.names(), but_last=1)
    actor: Actor = line.own_actor()
    return actor
