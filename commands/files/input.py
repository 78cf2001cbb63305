"""Reading the file that a command names, or one of the example games."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple

import typer

from ledger.errors import MalformedError
from ledger.notation.files import decode, read_whole

Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250.")
]


def read_bytes(path: str) -> tuple[bytes, str]:
    """Return a file's bytes, and the name that errors call it by."""
    with opened(path) as source:
        return read_whole(source.stream, source.name), source.name


def read_text(path: str, encoding: str | None) -> tuple[str, str]:
    """Return a file's text, and the name that errors call it by."""
    data, name = read_bytes(path)
    return decode(data, name, encoding), name


class Source(NamedTuple):
    """A file that is open for reading."""

    stream: BinaryIO
    name: str  # what errors call it
    size: int  # 0 if it is not known


@contextmanager
def opened(path: str) -> Iterator[Source]:
    """Open a file for reading, or standard input for `-`."""
    if path == "-":
        yield Source(sys.stdin.buffer, "stdin", 0)
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise MalformedError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    with stream:
        yield Source(stream, path, os.fstat(stream.fileno()).st_size)


def examples_folder() -> Path:
    """Return the examples' folder: inside the package, or beside it in a checkout."""
    packaged = Path(__file__).parents[1] / "examples"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "examples"


def example_text(name: str) -> str:
    return (examples_folder() / f"{name}.ledger").read_text(encoding="utf-8")
