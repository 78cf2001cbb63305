"""The files of a folder export, with names that suit Linux, macOS, Windows and Obsidian."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from ledger.text import UNPRINTABLE
from projections.view import View

File = tuple[str, Iterable[str]]  # a path within a folder, with `/`, and the text in chunks
Views = Callable[[str], View]  # one campaign, for the viewer that is named

_LONGEST = 100  # bytes, which leaves room for the rest of a path on Windows
# Paths forbid the first of these, and links the second. The third open code, sums and comments.
_FORBIDDEN = re.compile(r'[/\\:*?"<>|]|[#^\[\]]|[`$%]')
# A dot could hide a file, climb out of its folder, or pass for an extension.
_LOOSE_DOTS = re.compile(r"^[. ]+|\.(?! )|[. ]+$")
_DEVICE = re.compile(r"(?i)^(CON|PRN|AUX|NUL|(?:COM|LPT)[0-9\u00b9\u00b2\u00b3])(?= *\.|$)")


def folded(name: str) -> str:
    """Return a key that is equal for two names that some file system takes for the same."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).upper().casefold())


def safe_stem(name: str) -> str:
    """Return the name without the signs that a path or a link forbids, and cut to length."""
    words = _FORBIDDEN.sub(" ", UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", name))).split()
    short = " ".join(words).encode()[:_LONGEST].decode(errors="ignore")
    stem = " ".join(_LOOSE_DOTS.sub(" ", short).split())
    return _DEVICE.sub(r"\1_", stem) or "Unnamed"


class Stems:
    """Gives each name a stem of its own. The first to ask keeps the plain one."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._asked: Counter[str] = Counter()

    def new(self, name: str) -> str:
        stem = plain = safe_stem(name)
        while folded(stem) in self._taken:
            self._asked[folded(plain)] += 1
            stem = f"{plain} ({self._asked[folded(plain)] + 1})"
        self._taken.add(folded(stem))
        return stem
