"""Text files, in whatever encoding an editor or a spreadsheet saved them."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LimitError, MalformedError
from ledger.notation import code_pages
from ledger.text import excerpt

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_MIB = 2**20
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class SourceLine(Value):
    text: str
    place: str | None = None  # FILE:LINE, for errors
    newest: int = 0  # if any, its WHO is a group that stands for just so many of its last members


def read_whole(stream: BinaryIO, name: str) -> bytes:
    """It reads no further than the limit, as a pipe or a device does not tell its size."""
    data = bytearray()
    while chunk := stream.read(_MIB):
        data += chunk
        if len(data) > limits.TEXT_FILE_MIB * _MIB:
            raise LimitError(
                f"The limit is {limits.TEXT_FILE_MIB} MiB in a file, and this is larger. Check "
                "that it is the right file, or split it."
            ).at(name)
    return bytes(data)


def decode(
    data: bytes,
    name: str,
    encoding: str | None = None,
    remark: Callable[[str], None] | None = None,
) -> str:
    """A guess at the encoding could change a name, so it is told to `remark`."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise MalformedError(
            "This is a workbook or a document, not text. Save it as plain text or CSV."
        ).at(name)
    if encoding := encoding or _unicode_encoding(data):
        return _decode_as(data, name, encoding)
    guesses = code_pages.likeliest(data)
    text = _decode_as(data, name, guesses[0])
    if remark:
        remark(f"{name} {code_pages.assumption(data, guesses)}")
    return text


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        with suppress(UnicodeError):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise MalformedError(
            f"This line is not valid {encoding.removesuffix('-sig').upper()}. Save the file as "
            "UTF-8, or name its encoding with --encoding."
        ).at(f"{name}:{line}") from None
    except (LookupError, ValueError):
        raise MalformedError(
            f"{excerpt(encoding)} is not an encoding. Name one such as utf-8, cp1252 or cp1250."
        ) from None


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    valid = data.decode("utf-8", "ignore")
    stray = len(data) - len(valid.encode())
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    # A few stray bytes among good UTF-8 are damage, not a sign of another encoding.
    return None if stray > accented else "utf-8"


class SourceLines(Value):
    """A text's lines that are not blank. They are cut out anew for each pass, and never kept."""

    text: str
    name: str

    def __iter__(self) -> Iterator[SourceLine]:
        for number, line in enumerate(_LINE.finditer(self.text), 1):
            if line[1].strip():
                yield SourceLine(line[1], f"{self.name}:{number}")


def source_lines(text: str, name: str) -> SourceLines:
    return SourceLines(text.removesuffix("\x1a"), name)
