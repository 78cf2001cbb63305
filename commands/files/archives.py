"""Opening an archive that a command names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger.errors import MalformedError


class Source(NamedTuple):
    stream: BinaryIO
    name: str  # what errors call it
    size: int  # 0 if it is not known


@contextmanager
def opened(path: str) -> Iterator[Source]:
    if path == "-":
        yield Source(sys.stdin.buffer, "stdin", 0)
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise MalformedError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    with stream:
        yield Source(stream, path, os.fstat(stream.fileno()).st_size)
