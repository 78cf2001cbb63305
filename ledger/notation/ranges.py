"""Ranges of numbered Actors: Bandit1-3, or Bandit1-Bandit3."""

import re
from collections.abc import Collection

from ledger.errors import MalformedError
from ledger.notation.names import match_name
from ledger.text import excerpt, key_of, narrow_numbers

_DASH = re.compile("(?<=[0-9])[-\u2013\u2212]")
_DIGITS = "0123456789"


def range_stem(text: str) -> str | None:
    """What the names of a range begin with, if the text is written as one."""
    return ends[0] if (ends := _ends(text)) else None


def range_length(text: str) -> int:
    """How many names it has if there are no gaps."""
    return int(ends[2]) - int(ends[1]) + 1 if (ends := _ends(text)) else 0


def names_in_range(text: str, names: Collection[str], *, exact: bool) -> list[str] | None:
    """The names from one end to the other, less any gaps. None if the text is no range."""
    if not (ends := _ends(text)):
        return None
    stem, first, last = ends
    by_key = {narrow_numbers(key_of(name)): name for name in names}
    if stem + first not in by_key and not exact:
        stems = {name.rstrip(_DIGITS) for name in names if name[-1] in _DIGITS}
        whole = match_name(stem, sorted(stems), "a name that is numbered", exact=False)
        stem = key_of(whole + "0")[:-1]  # a key would drop the space of "Guard 1"
    if int(first) > int(last):
        raise MalformedError(f"The range {excerpt(text)} runs backwards. Put the lower end first.")
    width = len(first) if first.startswith("0") else 0
    for end in (first, last):
        if (key := stem + end.zfill(width)) not in by_key:
            match_name(key, names, "an Actor", exact=True)  # refuses, with the nearest names
    numbered = {
        int(number): name
        for key, name in by_key.items()
        if (found := re.fullmatch(re.escape(stem) + "([0-9]+)", key))
        if (number := found[1]) == str(int(number)).zfill(width)
    }
    return [numbered[n] for n in sorted(numbered) if int(first) <= n <= int(last)]


def _ends(text: str) -> tuple[str, str, str] | None:
    """The part that the names share, and the digits at each end."""
    key = narrow_numbers(key_of(text))
    if len(key) > 200:  # longer than two names
        return None
    for dash in _DASH.finditer(key):
        left, right = key[: dash.start()], key[dash.end() :]
        stem, again = left.rstrip(_DIGITS), right.rstrip(_DIGITS)
        if stem and again in ("", stem) and again != right:
            return stem, left[len(stem) :], right[len(again) :]
    return None
