"""Events that every game shares. Their topics and fields are the stored format."""

from ledger.core.events import actors, corrections, harm, items, sessions

__all__ = ["actors", "corrections", "harm", "items", "sessions"]
