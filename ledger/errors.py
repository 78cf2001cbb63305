"""Everything that can go wrong, sorted by what the caller should do about it."""

from dataclasses import dataclass
from typing import ClassVar, Self


class Suggestion:
    """A way out that is a line to send. A page names that line's form or button instead.

    Each `{}` in the advice stands for one of the lines. Pass users' names by keyword, and never
    inside the advice, so that they are not read as part of the pattern.
    """

    def __init__(self, advice: str, *lines: str, **names: str) -> None:
        self.advice, self.lines, self.names = advice, lines, names

    def __str__(self) -> str:
        shown = [f"`{line}`" for line in self.lines]
        if self.advice.endswith("{}"):
            shown[-1] = self.lines[-1]  # bare, so that it can be copied
        return self.advice.format(*shown, **self.names)


@dataclass(frozen=True)
class TypingHint:
    """A way out for someone who types. A page shows `on_page`, which may name a form's field."""

    text: str
    on_page: str = ""

    def __str__(self) -> str:
        return self.text


WayOut = str | Suggestion | TypingHint  # a plain text is advice that suits everyone
Remark = str | TypingHint  # what the sender is told of a line that was recorded


class LedgerError(Exception):
    """A fault that is fit to show to the user: its cause, its rule and its ways out."""

    exit_status: ClassVar[int] = 1
    kind: ClassVar[str] = "refused"

    def __init__(self, cause: str, *ways_out: WayOut, rule: str | None = None) -> None:
        self.cause, self.ways_out, self.rule = cause, ways_out, rule
        self.message = " ".join([cause, *map(str, ways_out)])
        self.place: str | None = None
        self.unknown_name: str | None = None  # if the fault is that nothing has this name
        self.further: list[LedgerError] = []  # the later faults of the same file
        super().__init__(self.message)

    @property
    def uncited_cause(self) -> str:
        """The cause without its rule's id, for a page."""
        return self.cause.replace(f" ({self.rule})", "")

    def at(self, place: str | None) -> Self:
        """Name the file and line that caused the fault."""
        self.place = self.place or place
        return self

    def lines(self) -> list[str]:
        """Return a line for this fault, and one for each further one."""
        faults = (self, *self.further)
        return [f"{each.place}: {each.message}" if each.place else each.message for each in faults]

    def __str__(self) -> str:
        return "\n".join(self.lines())


class RefusedError(LedgerError):
    """The line was understood, and is not allowed. Nothing was recorded."""


class AmbiguousError(RefusedError):
    kind = "ambiguous"


class LimitError(RefusedError):
    kind = "limit"


class ForbiddenError(RefusedError):
    """The line is not this author's to send."""

    kind = "forbidden"


class ExpectationError(RefusedError):
    kind = "expectation"


class MalformedError(LedgerError):
    """The line or file could not be read. Nothing was recorded."""

    exit_status = 2
    kind = "malformed"


class DamagedError(LedgerError):
    """What is stored is not what the ledger wrote."""

    kind = "damaged"


class NoDatabaseError(LedgerError):
    """Postgres cannot be reached or used."""

    exit_status = 3
    kind = "no-database"


def rule_refusal(rule: str, cause: str, *ways_out: WayOut) -> RefusedError:
    return RefusedError(f"{cause} ({rule}).", *ways_out, rule=rule)
