"""What `ledger doctor` checks, a module for each subject, and what one check finds."""

from typing import Literal

from ledger.core.values import Value


class Check(Value):
    result: Literal["ok", "warning", "fault"]
    found: str
    cure: str | None = None


def ok(found: str) -> Check:
    return Check("ok", found)


def warning(found: str, cure: str) -> Check:
    """Return a check that found a risk: play can go on, and nothing is lost yet."""
    return Check("warning", found, cure)


def fault(found: str, cure: str) -> Check:
    return Check("fault", found, cure)
