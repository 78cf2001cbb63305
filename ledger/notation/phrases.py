"""Pieces of lines that the verbs of more than one game contain."""

import re

from ledger.notation.reader import AnyReader
from ledger.notation.words import ANY_OTHER, to_number


def read_copies(line: AnyReader) -> int | None:
    """The N of an `xN` that comes next, if one does."""
    if not (found := re.fullmatch("[x\u00d7]([0-9]+)", line.peek())):
        return None
    line.take("xN")
    if (copies := to_number(found[1])) == 0:
        raise line.malformed("x0 makes no Actors.")
    line.said.append(f"x{copies}")
    return copies


def read_reason(line: AnyReader) -> tuple[str | None, int | None]:
    """[REASON] [amends ENTRY], in either order."""
    reasons: list[str] = []

    def reason() -> int | None:
        if reasons:
            return None
        reasons.append(line.last_text("a reason", "amends", is_reason=True))
        return 0

    found = line.clauses({ANY_OTHER: reason, "amends": line.entry})
    return (reasons[0] if reasons else None), found.get("amends")


def check_positive(line: AnyReader, amount: int) -> int:
    if amount == 0:
        raise line.malformed("The number must be 1 or more.")
    return amount
