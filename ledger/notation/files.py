"""Text files, in whatever encoding an editor or a spreadsheet saved them."""

import codecs
import re

from ledger.core.values import Value
from ledger.errors import MalformedError
from ledger.text import excerpt

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class SourceLine(Value):
    text: str
    place: str | None = None  # FILE:LINE, for errors


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Decode by fixed rules. A detector's guess could quietly change a name."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise MalformedError(
            "This is a workbook or a document, not text. Save it as plain text or CSV."
        ).at(name)
    encoding = encoding or _encoding_of(data)
    try:
        return data.decode(encoding)
    except LookupError:
        raise MalformedError(
            f"{excerpt(encoding)} is not an encoding. Name one such as utf-8, cp1252 or cp1250."
        ) from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise MalformedError(
            f"This line is not valid {encoding.removesuffix('-sig').upper()}, as the rest of the "
            "file is. Save the file as UTF-8."
        ).at(f"{name}:{line}") from None


def _encoding_of(data: bytes) -> str:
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
    return "cp1252" if stray > accented else "utf-8"


def source_lines(text: str, name: str) -> list[SourceLine]:
    lines = re.split(r"\r\n|\n|\r", text.removesuffix("\x1a"))
    return [SourceLine(line, f"{name}:{n}") for n, line in enumerate(lines, 1) if line.strip()]
