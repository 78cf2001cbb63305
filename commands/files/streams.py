"""Standard streams that are closed, full, or no longer read."""

import io
import os
import sys
from typing import TYPE_CHECKING, Literal, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Unfailing(io.FileIO):
    """A file that ignores errors in writing."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def _stand_in(mode: Literal["r", "w"]) -> TextIO:
    """Open a stand-in for a closed stream, whose number the database's socket would else get.

    It cannot be written, so that an export to nowhere does not pass for a success.
    """
    return open(os.open(os.devnull, os.O_RDONLY), mode, encoding="utf-8", closefd=False)


def prepare() -> None:
    """Make the standard streams safe to use, whatever they are connected to."""
    sys.stdin = sys.stdin or _stand_in("r")
    sys.stdout = sys.stdout or _stand_in("w")
    errors = sys.stderr = sys.stderr or _stand_in("w")
    if not errors.isatty():  # a remark that nobody can read must not stop the work
        raw = _Unfailing(errors.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(raw, errors.encoding, write_through=True)
    # Nor must a character that the terminal lacks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def flush_or_discard() -> None:
    """Flush standard output, and drop what it will not take, or Python would fail as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
