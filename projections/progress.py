"""The callback by which long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # done, out of


def no_progress(done: int, total: int) -> None:
    """Report nothing."""
