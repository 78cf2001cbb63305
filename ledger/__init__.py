"""The write side: the rules of the games, the notation, and the event store."""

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
