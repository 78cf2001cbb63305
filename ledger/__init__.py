"""The write side: the rules of the games, the notation, and the event store."""

from typing import TYPE_CHECKING, Any

from ledger.errors import (
    AmbiguousError,
    DamagedError,
    ExpectationError,
    ForbiddenError,
    LedgerError,
    LimitError,
    MalformedError,
    NoDatabaseError,
    RefusedError,
)

if TYPE_CHECKING:
    from ledger.service import Ledger, Recorded

__all__ = [
    "AmbiguousError",
    "DamagedError",
    "ExpectationError",
    "ForbiddenError",
    "Ledger",
    "LedgerError",
    "LimitError",
    "MalformedError",
    "NoDatabaseError",
    "Recorded",
    "RefusedError",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` does not load the database driver.
    if name in ("Ledger", "Recorded"):
        from ledger import service

        return getattr(service, name)
    raise AttributeError(name)
