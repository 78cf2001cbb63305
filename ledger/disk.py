"""Writing and renaming files so that they outlast a power cut and a virus scanner."""

import errno
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ledger.errors import RefusedError

_IN_USE = (errno.EACCES, errno.EPERM, errno.EBUSY)
_PAUSES_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


def rename(source: Path, target: Path) -> None:
    """Rename a file or a folder, replacing any file of that name.

    It is tried for a few seconds, as a virus scanner or a syncing program may be holding either.
    """
    for pause in _PAUSES_SECONDS:
        try:
            source.replace(target)
            return
        except OSError as error:
            if error.errno not in _IN_USE:
                raise
        time.sleep(pause)
    source.replace(target)


def write_new(path: Path, chunks: Iterable[str], mode: int) -> None:
    """Create a file, and flush it to the disk."""
    with open(path, "x", encoding="utf-8", newline="", opener=partial(os.open, mode=mode)) as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def flush_folder(path: Path) -> None:
    with suppress(OSError):  # not every system can flush a folder
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def refusing_write_errors(path: str) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the path."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise RefusedError(f"Cannot write {path}: {cause}.") from None
