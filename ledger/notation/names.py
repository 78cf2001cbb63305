"""What may be a name, and which names a typed word or a range such as Bandit1-3 means."""

import re
from collections.abc import Collection, Iterable
from string import digits

from ledger import limits
from ledger.core.secrets import RESERVED_NAMES
from ledger.errors import AmbiguousError, MalformedError, RefusedError
from ledger.similarity import folded
from ledger.text import (
    UNPRINTABLE,
    excerpt,
    join_first,
    join_words,
    key_of,
    narrow_numbers,
    nearest,
    tidy,
)

ARTICLES = ("a", "an", "the")
_DASH = re.compile("(?<=[0-9])[-\u2013\u2212]")


def checked_name(text: str, *, commas: bool = False) -> str:
    name = tidy(text)
    limits.enforce(len(name), limits.NAME_CHARACTERS, "characters in a name")
    if not name:
        raise MalformedError("A name cannot be empty.")
    if UNPRINTABLE.search(name):
        raise MalformedError(f"The name {excerpt(name)} holds a control character. Remove it.")
    if "," in name and not commas:
        raise MalformedError(f"The name {excerpt(name)} holds a comma, which joins names. Drop it.")
    if key_of(name) in RESERVED_NAMES:
        raise RefusedError(f"{name} is a viewer, so it cannot be a name. Choose another.")
    return name


def beginning_with(text: str, names: Iterable[str]) -> list[str]:
    key = key_of(text)
    return [name for name in names if key and key_of(name).startswith(key)]


def with_word(text: str, names: Iterable[str], *, whole: bool) -> list[str]:
    """Return the names of which the text is a later word, or else the start of one."""
    key = key_of(text)
    # A number is far more often a slip than the 2 of "Guard 2".
    if not key[:1].isalpha() or len(key) > limits.NAME_CHARACTERS:
        return []
    word = re.compile(r"(?<=[^\w'])" + re.escape(key) + (r"(?!\w)" if whole else ""))
    return [name for name in names if word.search(key_of(name))]


def could_mean(text: str, names: list[str]) -> list[str]:
    if len(begun := beginning_with(text, names)) == 1:
        return begun
    found = begun + with_word(text, names, whole=True) or with_word(text, names, whole=False)
    if not begun:  # the group "Red Guard Post" stands for its members, "Red Guard Post1" and so on
        stems = set(found)
        found = [
            name for name in found if (stem := name.rstrip(digits)) == name or stem not in stems
        ]
    if not found and (narrow := narrow_numbers(text)) != text:
        return [name for name in names if key_of(name) == key_of(narrow)]
    if not found and text.isascii() and text[:1].isalpha():  # Zoe, for Zoë
        return [name for name in names if f" {folded(text)}" in f" {folded(name)}"]
    return list(dict.fromkeys(found))


def match_name(
    text: str, names: Iterable[str], what: str, *, exact: bool, rule: str | None = None
) -> str:
    """Return the name that the text means.

    That is itself; or outside a file the only name that it begins; or failing that, the only
    one that has it as a word.
    """
    key, by_key = key_of(text), {key_of(name): name for name in names}
    if key in by_key:
        return by_key[key]
    known = list(by_key.values())
    meant = [] if exact else could_mean(text, known)
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise AmbiguousError(
            f"{excerpt(text)} could be {join_first(meant, 6, 'or')}. Type more of the name."
        )
    raise no_such_name(text, known, what, rule)


def no_such_name(text: str, known: list[str], what: str, rule: str | None) -> RefusedError:
    if close := with_word(text, known, whole=True)[:4] or nearest(text, known):
        way_out = f"Did you mean {join_words(close, 'or')}?"
    elif known:
        way_out = f"Choose from {', '.join(known[:14])}{', ...' if len(known) > 14 else '.'}"
    else:
        way_out = "There is none to choose from yet."
    cited = f" ({rule})" if rule else ""
    refusal = RefusedError(f"{excerpt(text)} is not {what}{cited}. {way_out}", rule=rule)
    refusal.unknown_name = text
    return refusal


def range_stem(text: str) -> str | None:
    """Return what the names of a range begin with, if the text is written as one."""
    return ends[0] if (ends := _ends(text)) else None


def range_length(text: str) -> int:
    """Return how many names it has if there are no gaps."""
    return int(ends[2]) - int(ends[1]) + 1 if (ends := _ends(text)) else 0


def names_in_range(text: str, names: Collection[str], *, exact: bool) -> list[str] | None:
    """Return the names from one end to the other, less any gaps, or None for no range."""
    if not (ends := _ends(text)):
        return None
    stem, first, last = ends
    by_key = {narrow_numbers(key_of(name)): name for name in names}
    if stem + first not in by_key and not exact:
        stems = {name.rstrip(digits) for name in names if name[-1] in digits}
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
    """Return the part that the names share, and the digits at each end."""
    key = narrow_numbers(key_of(text))
    if len(key) > 200:  # longer than two names
        return None
    for dash in _DASH.finditer(key):
        left, right = key[: dash.start()], key[dash.end() :]
        stem, again = left.rstrip(digits), right.rstrip(digits)
        if stem and again in ("", stem) and again != right:
            return stem, left[len(stem) :], right[len(again) :]
    return None
