"""Audiences, and the sealed parts of events."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from ledger.core.values import Value
from ledger.errors import DamagedError

GM = "gm"
PUBLIC = "public"
ALL = "all"
RESERVED_NAMES = (GM, PUBLIC, ALL)

Audience = tuple[str, ...]
EVERYONE: Audience = (PUBLIC,)
GM_ONLY: Audience = (GM,)
AUDIT_ONLY: Audience = ()

V = TypeVar("V", covariant=True)


class Sealed(Value, Generic[V]):
    """A part of an event that only its audience may see. Redacted, it has no value."""

    value: V | None = None
    audience: Audience = AUDIT_ONLY

    def __repr__(self) -> str:
        """Show only a public value, so that printing an entry gives no secret away."""
        return f"Sealed({self.value!r})" if self.audience == EVERYONE else "Sealed(...)"

    def open(self) -> V:
        """Return the value, which must not have been redacted."""
        if self.value is None:
            raise DamagedError("A sealed part of an event is missing. Run `ledger verify`.")
        return self.value

    def seen_by(self, viewer: str) -> "Sealed[V]":
        return self if may_see(viewer, self.audience) else Sealed()


def may_see(viewer: str, audience: Iterable[str]) -> bool:
    """Return whether the viewer is in the audience. The viewer `all` sees everything."""
    return viewer == ALL or any(member in (viewer, PUBLIC) for member in audience)


def gm_and(viewer: str) -> Audience:
    """Return the audience of the GM and this viewer."""
    return GM_ONLY if viewer == GM else (GM, viewer)


def common_audience(first: Audience, second: Audience) -> Audience:
    """Return the viewers who are in both audiences."""
    if first == EVERYONE:
        return second
    return tuple(viewer for viewer in first if may_see(viewer, second))
