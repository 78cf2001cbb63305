"""Ranges of numbered Actors: Bandit1-3, or Bandit1-Bandit3."""

import re
from collections.abc import Collection

from ledger.errors import MalformedError
from ledger.notation.words import match_name
from ledger.text import excerpt, key_of

_DASH = re.compile("(?<=[0-9])[-\u2013\u2212]")
_DIGITS = "0123456789"


def is_range(text: str) -> bool:
    return _ends(key_of(text)) is not None


def names_in_range(text: str, names: Collection[str], *, exact: bool) -> list[str] | None:
    """The names from one end to the other, less any gaps. None if the text is no range."""
    if not (ends := _ends(key_of(text))):
        return None
    stem, first, last = ends
    by_key = {key_of(name): name for name in names}
    if stem + first not in by_key and not exact:
        stems = {name.rstrip(_DIGITS) for name in names if name[-1] in _DIGITS}
        whole = match_name(stem, sorted(stems), "a name that is numbered", exact=False)
        stem = key_of(whole + "0")[:-1]  # a key would drop the space of "Guard 1"
    if int(first) > int(last):
        raise MalformedError(f"The range {excerpt(text)} runs backwards. Put the lower end first.")
    width = len(first) if first.startswith("0") else 0
    for end in (first, last):
        match_name(stem + end.zfill(width), names, "an Actor", exact=True)
    numbered = {
        int(number): name
        for key, name in by_key.items()
        if (found := re.fullmatch(re.escape(stem) + "([0-9]+)", key))
        if (number := found[1]) == str(int(number)).zfill(width)
    }
    return [numbered[n] for n in sorted(numbered) if int(first) <= n <= int(last)]


def _ends(key: str) -> tuple[str, str, str] | None:
    """The part that the names share, and the digits at each end."""
    if len(key) > 200:  # longer than two names
        return None
    for dash in _DASH.finditer(key):
        left, right = key[: dash.start()], key[dash.end() :]
        stem, again = left.rstrip(_DIGITS), right.rstrip(_DIGITS)
        if stem and again in ("", stem) and again != right:
            return stem, left[len(stem) :], right[len(again) :]
    return None
