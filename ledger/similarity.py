"""Matching names that differ only by their accents, or by a typing slip."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from string import digits

from ledger.text import key_of

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode takes these apart neither by decomposition nor by name.
_SPELLED_OUT = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ŋ": "n", "ə": "e", "\u0138": "k"}
_MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS |OPEN |BARRED )?([A-Z])(?: WITH .+)?")


@cache
def _plain(letter: str) -> str:
    marked = _MARKED_LETTER.fullmatch(unicodedata.name(letter, ""))
    return marked[1].lower() if marked else _SPELLED_OUT.get(letter, letter)


def folded(text: str) -> str:
    """Return the text in lower case, with plain letters, spaces and apostrophes."""
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", key_of(text)).casefold()
        text = "".join(map(_plain, _ACCENTS.sub("", apart)))
    return " ".join(text.lower().split())


def mistaken_for(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that the text could be a slip for. There are none if it is one of them."""
    names = list(names)
    if key_of(text) in map(key_of, names):
        return []
    key, by_key = folded(text), {folded(name): name for name in names}
    # "Guard 2" is no slip for "Guard 1".
    rivals = [each for each in by_key if each == key or each.rstrip(digits) != key.rstrip(digits)]
    alike = [each for each in rivals if _one_holds_the_other(key, each)]
    alike = alike or get_close_matches(key, rivals, cutoff=0.75)
    alike = alike or [each for each in rivals if get_close_matches(key, each.split(), cutoff=0.85)]
    return [by_key[each] for each in alike]


def _one_holds_the_other(one: str, other: str) -> bool:
    """Return whether one name has all the words of the other, as `The alarm` and `alarm` do."""
    fewer, more = sorted((set(one.split()), set(other.split())), key=len)
    return fewer <= more
