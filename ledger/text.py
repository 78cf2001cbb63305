"""Comparing, listing and safely showing the words that users type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'"))
_FULL_WIDTH = str.maketrans(
    {chr(ord(plain) + 0xFEE0): plain for plain in "0123456789+-.?"} | {"\uff58": "x"}
)
# Controls, line separators and direction overrides: each can forge or hide output.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
TAB = 4  # columns, where a tab is shown as spaces
NUMBERED = re.compile(r"(.*[^0-9])([1-9][0-9]*)")


def tidy(name: str) -> str:
    """Return the one spelling of a name, however a keyboard composed it."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_APOSTROPHES).split())


def key_of(name: str) -> str:
    """Return the key that names are compared by, which ignores case and spacing."""
    if name.isascii():  # the same key, several times sooner
        return " ".join(name.lower().split())
    return unicodedata.normalize("NFC", tidy(name).casefold())


def series_of(name: str) -> str:
    """Return `Watch` for `Watch7`. A name with no number is a series of its own."""
    return found[1] if (found := NUMBERED.fullmatch(name)) else name


def narrow_numbers(word: str) -> str:
    """Return the word with ASCII digits and signs in place of full-width ones."""
    if word.isascii():
        return word
    # A Japanese keyboard's minus key gives the long-vowel mark.
    return re.sub("^\u30fc(?=[0-9])", "-", word.translate(_FULL_WIDTH))


def _escape(control: str) -> str:
    return "\\n" if control == "\n" else f"\\u{ord(control):04x}"


def escape_controls(text: str, but: str = "") -> str:
    """Return the text with its controls written out, other than those in `but`."""
    return UNPRINTABLE.sub(lambda found: found[0] if found[0] in but else _escape(found[0]), text)


def lines_of(text: str) -> list[str]:
    """Split a user's text into its lines, and write out every control but the tab."""
    return [escape_controls(line, but="\t") for line in text.splitlines() or [""]]


def excerpt(text: str, length: int = 40) -> str:
    """Return a user's text quoted, escaped and shortened, for an error message."""
    return '"' + escape_controls(text if len(text) <= length else text[:length] + "...") + '"'


def join_words(names: Iterable[str], last: str = "and") -> str:
    words = list(names)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def join_first(names: Sequence[str], most: int, last: str = "and") -> str:
    """Join at most so many names, and say how many more there are."""
    more = [f"{len(names) - most:,} more"] if names[most:] else []
    return join_words([*names[:most], *more], last)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def nearest(word: str, names: Iterable[str]) -> list[str]:
    """Return up to four names that begin with the word or resemble it."""
    by_key = {key_of(name): name for name in names}
    key = key_of(word[:100])
    starting = [other for other in by_key if other.startswith(key)]
    close = dict.fromkeys(starting[:4] + get_close_matches(key, by_key, n=3))
    return [by_key[other] for other in close][:4]
