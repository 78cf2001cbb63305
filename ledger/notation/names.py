"""What may be a name, and which name a typed word means."""

import re
from collections.abc import Iterable
from string import digits

from ledger import limits
from ledger.core.secrets import RESERVED_NAMES
from ledger.errors import AmbiguousError, MalformedError, RefusedError
from ledger.similarity import folded
from ledger.text import UNPRINTABLE, excerpt, join_words, key_of, narrow_numbers, nearest, tidy

ARTICLES = ("a", "an", "the")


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
    """The names of which the text is a later word, or else the start of one."""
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
    """The name that the text means.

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
        more = [f"{len(meant) - 6} more"] if len(meant) > 6 else []
        raise AmbiguousError(
            f"{excerpt(text)} could be {join_words(meant[:6] + more, 'or')}. Type more of the name."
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
    return RefusedError(f"{excerpt(text)} is not {what}{cited}. {way_out}", rule=rule)
