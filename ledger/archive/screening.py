"""What an archive may hold: JSON that every reader, and Postgres, takes to mean the same."""

import json
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from ledger.limits import ENTRY_NUMBER
from ledger.store.chain import is_part

DEPTH = 32
# With every digit a 0, and a colon for all that can come before a number, a long one is one text.
_OUTLINE = bytes.maketrans(b"123456789,[-", b"000000000:::")
_LONG_NUMBER = b":" + b"0" * len(str(ENTRY_NUMBER))


class UnfitError(Exception):
    """A line's fault, in words that follow "This line", and quote no value: it may be secret."""


def no_fractions(text: str) -> None:
    raise UnfitError("holds a number that is not a whole one")


def check_names_once(line: bytes) -> None:
    """Refuse two members with one name, as readers disagree on which counts."""

    def once(members: list[tuple[str, object]]) -> None:
        if len({name for name, _ in members}) < len(members):
            raise UnfitError("names one member twice")

    json.loads(line, object_pairs_hook=once, parse_int=len)


@lru_cache(maxsize=1)
def check_time(text: str) -> None:
    """Refuse a time that Postgres would not give back letter for letter, as its text is hashed."""
    try:
        time = datetime.fromisoformat(text).replace(tzinfo=UTC)
        is_valid = 1900 <= time.year < 9999 and time.isoformat(timespec="microseconds") == text
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UnfitError("has a time that is not one like 2024-05-17T19:30:00.000000+00:00")


def check_state(state: Any, encoded: bytes) -> None:
    """Refuse an event's state unless Postgres and every JSON reader would keep it unchanged."""
    if type(state) is not dict:
        raise UnfitError("has a state that is not an object")
    # Every backup is screened. A look at its bytes clears most states, far faster than a walk.
    if encoded.count(b"{") + encoded.count(b"[") > DEPTH:
        _check_depth(state)
    has_long_number = _LONG_NUMBER in encoded.translate(_OUTLINE)
    if has_long_number or b"\\u0000" in encoded or not encoded.isascii():
        _check_value(state)
    for member in state.values():
        if is_part(member) and len(member) > 1:
            audience = member.get("audience")
            if type(audience) is not list or any(type(each) is not str for each in audience):
                raise UnfitError("has a sealed part whose audience is not a list of viewers")


def _check_depth(state: Any) -> None:
    level = [state]
    for _ in range(DEPTH):
        level = [
            each
            for value in level
            for each in (value.values() if type(value) is dict else value)
            if type(each) is dict or type(each) is list
        ]
        if not level:
            return
    raise UnfitError("is nested too deeply")


def _check_value(value: Any) -> None:
    kind = type(value)
    if kind is str and "\0" in value:
        raise UnfitError("holds a NUL character")
    if kind is int and abs(value) > ENTRY_NUMBER:
        raise UnfitError("holds a number that is too large")
    if kind is dict or kind is list:
        if kind is dict and not all(name.isascii() and "\0" not in name for name in value):
            raise UnfitError("has a member whose name is not plain ASCII")
        for each in value.values() if kind is dict else value:
            _check_value(each)
