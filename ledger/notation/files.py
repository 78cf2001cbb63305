"""Reading a text file: its bytes, their decoding, and its numbered lines."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LimitError, MalformedError, TypingHint
from ledger.text import excerpt

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class SourceLine(Value):
    text: str
    place: str | None = None  # FILE:LINE, for errors
    newest: int = 0  # if any, its WHO is a group that stands for just so many of its last members


def read_whole(stream: BinaryIO, name: str) -> bytes:
    """Read a stream, stopping at the size limit, as a pipe does not tell its size."""
    data = bytearray()
    while chunk := stream.read(limits.MIB):
        data += chunk
        if len(data) > limits.TEXT_FILE_MIB * limits.MIB:
            raise LimitError(
                f"The limit is {limits.TEXT_FILE_MIB} MiB in a file, and this is larger. Check "
                "that it is the right file, or split it."
            ).at(name)
    return bytes(data)


def decode(
    data: bytes, name: str, encoding: str | None = None, advice: str = "Save it as UTF-8 text"
) -> str:
    """Return a file's text, by its byte-order mark, else by `encoding`, else as UTF-8."""
    encoding = encoding or "utf-8"
    try:
        "a".encode(encoding)  # Python also has codecs that are not for text, such as hex
        fallback = webencodings.Encoding(encoding, codecs.lookup(encoding))
        text: str = webencodings.decode(data, fallback, errors="strict")[0]
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        tried = encoding if error.encoding == "charmap" else error.encoding
        raise _not_text(name, before, f"is not valid {tried.upper()}", advice) from None
    except (LookupError, ValueError):
        raise MalformedError(
            f"{excerpt(encoding)} is not an encoding. Name one such as utf-8, cp1252 or cp1250."
        ) from None
    if "\x00" in text:
        raise _not_text(name, text.partition("\x00")[0], "holds a zero byte", advice)
    return text


def _not_text(name: str, before: str, fault: str, advice: str) -> MalformedError:
    line = len(re.split(r"\r\n?|\n", before))
    return MalformedError(
        f"Line {line} {fault}, so the file is in another encoding or is not plain text. {advice}, "
        "or name its encoding.",
        TypingHint(
            "Windows needs --encoding cp1252 for Western European languages, "
            "and cp1250 for Central European ones."
        ),
    ).at(f"{name}:{line}")


class SourceLines(Value):
    """A file's lines that are not blank. Only among these can a comment choose the rules."""

    text: str
    name: str

    def __iter__(self) -> Iterator[SourceLine]:
        for number, line in enumerate(_LINE.finditer(self.text.removesuffix("\x1a")), 1):
            if line[1].strip():
                yield SourceLine(line[1], f"{self.name}:{number}")
