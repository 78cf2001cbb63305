"""Reading the text file that a command was given."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ledger.errors import MalformedError
from ledger.notation.files import decode, read_whole

Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250.")
]


def read_bytes(path: str) -> tuple[bytes, str]:
    """Return a file's bytes, and the name that errors call it by."""
    name = "stdin" if path == "-" else path
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
            return read_whole(stream, name), name
    except OSError as error:
        raise MalformedError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: str, encoding: str | None) -> tuple[str, str]:
    """Return a file's text, and the name that errors call it by."""
    data, name = read_bytes(path)
    return decode(data, name, encoding), name
