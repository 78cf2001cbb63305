"""Refusing names that differ, but that nobody could tell apart on a screen."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import filterfalse

from ledger.errors import MalformedError, RefusedError
from ledger.text import key_of

# These draw nothing, though Unicode does not class them as formatting characters.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# These do show: a joiner within Arabic, an Indic script or an emoji, and the tags of a flag.
_JOINABLE = "[\u0600-\u0dff\u2190-\u2bff\U0001f000-\U0001faff]"
_SHAPING = re.compile(
    f"((?<={_JOINABLE})[\u200c\u200d](?={_JOINABLE})|(?<=\U0001f3f4)[\U000e0020-\U000e007f]+)"
)


def _visible(name: str) -> str:
    """Return the name without the characters that draw nothing."""
    pieces = _SHAPING.split(_BLANKS.sub("", name))
    pieces[::2] = [
        "".join(each for each in piece if unicodedata.category(each) != "Cf")
        for piece in pieces[::2]
    ]
    return " ".join("".join(pieces).split())


@cache
def _prototypes() -> dict[int, str]:
    """Map each of Unicode's confusable characters to the one that stands for its kind."""
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte, so only if needed

    # The library lists each pair both ways, and wraps right-to-left letters in marks.
    alike = {
        character.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for character, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(alike.get(text, ())), -len(text), text

    return {
        ord(character): min(character, *others, key=rank)
        for character, others in alike.items()
        if len(character) == 1
    }


def _skeleton(name: str) -> str:
    """Return the name's UTS #39 skeleton, which names that look the same share."""
    decomposed = unicodedata.normalize("NFD", _visible(name))
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


@lru_cache(maxsize=32_768)
def looks_of(name: str) -> tuple[str, str]:
    """Return two keys, one of which is shared by any name that looks like this one."""
    # Case never matters in a name. But in lower case, a word that is wholly Cyrillic or Greek
    # can resemble a Latin one that it looks nothing like as written.
    has_latin = re.search("[A-Za-z]", name)
    lower = _skeleton(key_of(name)) if has_latin else _visible(key_of(name))
    return f"as written {_skeleton(name)}", f"lower {lower}"


def _spelled_out(name: str) -> str:
    return "".join(each if each.isascii() else f"<U+{ord(each):04X}>" for each in name)


def check_visible(name: str) -> None:
    if not name.isascii() and not _visible(name):
        raise MalformedError(
            f"The name {_spelled_out(name)} shows nothing. Choose one that can be read."
        )


def check_distinct(names: Iterable[str], others: list[str]) -> None:
    """Refuse a name that looks like one in use. Two plain ASCII names always pass."""
    unusual = list(filterfalse(str.isascii, others))
    by_looks: dict[bool, dict[str, str]] = {}  # for plain names and for the rest, built if needed
    for name in names:
        if not (rivals := unusual if name.isascii() else others):
            continue
        if name.isascii() not in by_looks:
            by_looks[name.isascii()] = {look: other for other in rivals for look in looks_of(other)}
        for look in looks_of(name):
            if other := by_looks[name.isascii()].get(look):
                raise RefusedError(
                    f"The name {_spelled_out(name)} looks the same as {_spelled_out(other)}, "
                    "which is in use. Choose a name that can be told apart from it."
                )
