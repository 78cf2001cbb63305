"""Reading what a command is given: a file, a text on standard input, or an example game."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger import limits
from ledger.errors import MalformedError
from ledger.notation.files import decode, read_whole
from ledger.notation.lexer import quote

_CLAUSES = ("about", "to", "secret", "open", "amends")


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


def place_of_dash(words: list[str]) -> int | None:
    """Return where a `-` stands for a line's whole text. One within a text is only a dash."""
    verb, *rest = (word.lower() for word in words)
    if verb not in ("note", "describe") or "-" not in rest:
        return None
    at = rest.index("-")
    following = rest[at + 1] if rest[at + 1 :] else None
    ends_text = following is None or following in _CLAUSES
    if verb == "note":
        is_text = at == 0 or (rest[0] in _CLAUSES and ends_text)
    else:
        is_text = at > 0 and ends_text and len(rest) <= at + 2
    return at + 1 if is_text else None


def no_file_refusal() -> MalformedError:
    return MalformedError(
        "`-` stands for the text of a file, given on the command line: ledger note - < FILE. For "
        "a text that begins or ends with a dash, use quotes."
    )


def piped_text(encoding: str | None) -> str:
    """Return the text on standard input, as one quoted word of the notation."""
    if sys.stdin is None or sys.stdin.isatty():
        raise no_file_refusal()
    text = re.sub(r"\r\n?", "\n", read_text("-", encoding)[0]).removesuffix("\x1a").rstrip()
    if not text:
        raise no_file_refusal()
    limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
    return quote(text)
