"""The reason of a line that moves something. It is marked, so no slip can pass for one."""

from collections.abc import Callable, Mapping
from typing import Any

from ledger.errors import AmbiguousError, MalformedError
from ledger.notation import texts
from ledger.notation.reader import AnyReader
from ledger.notation.words import ANY_OTHER
from ledger.text import excerpt

Clauses = Mapping[str, Callable[[], Any]]


def read_reason(line: AnyReader, **clauses: Callable[[], Any]) -> tuple[str | None, dict[str, Any]]:
    """Read the rest of the line: a reason, in quotes or after `for`, and these clauses.

    Return the reason, and what each clause gave. The record has the reason in quotes alone.
    """
    reasons: list[str] = []

    def reason() -> int | None:
        if reasons:
            return None
        if line.peek() == "for":
            line.take("for")
            _check_holds_no_clause(line, clauses)
        elif not line.coming()[0].quoted:
            raise _left_over(line)
        reasons.append(line.last_text("a reason", *clauses))
        return 0

    before = {word: read for word, read in clauses.items() if word != "amends"}
    found = line.clauses({**before, ANY_OTHER: reason, **clauses})
    return (reasons[0] if reasons else None), found


def read_reason_and_amends(line: AnyReader) -> tuple[str | None, int | None]:
    reason, found = read_reason(line, amends=line.entry)
    return reason, found.get("amends")


def _left_over(line: AnyReader) -> MalformedError:
    words = texts.joined(line.coming())
    return line.malformed(
        f"{excerpt(words)} is left over. If it is the reason, put `for` before it. Give each "
        "change a line of its own, and put a name of several words in quotes."
    )


def _check_holds_no_clause(line: AnyReader, clauses: Clauses) -> None:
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
