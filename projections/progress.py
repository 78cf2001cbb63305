"""How long work tells whoever is waiting how far it has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # done, out of


def no_progress(done: int, total: int) -> None:
    """For callers with nobody to tell."""
