"""Everything that can go wrong, sorted by what the caller should do about it."""

from typing import ClassVar, Self


class LedgerError(Exception):
    """A fault with a message that is fit to show to the user."""

    exit_status: ClassVar[int] = 1
    kind: ClassVar[str] = "refused"

    def __init__(self, message: str, *, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.place: str | None = None

    def at(self, place: str | None) -> Self:
        """Name the file and line that caused the fault."""
        self.place = self.place or place
        return self

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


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


def rule_refusal(rule: str, cause: str, way_out: str) -> RefusedError:
    return RefusedError(f"{cause} ({rule}). {way_out}", rule=rule)
