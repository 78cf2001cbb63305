"""Reading and checking one cell of a roster."""

import re
from collections.abc import Callable, Iterable

from ledger.errors import MalformedError
from ledger.text import excerpt, key_of

Remark = Callable[[str], None]

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Not 1.000 or 1,000, which mean 1 in some countries and 1000 in others.
_WHOLE = re.compile(r"'?([+\-\u2212\u2013]?) ?([0-9]+)(?:[.,](?!000$)0+)?")
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)|Err:[0-9]{3}")
# As a workbook gives them: 2026-03-01, 2026-03-01 05:00:00, 03:10:00 and 1 day, 6:00:00.
_DATE_OR_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|.*[0-9]:[0-9]{2}:[0-9]{2}")
# A comma or a semicolon inside brackets, or a comma in 1,000, parts nothing.
_LISTED = re.compile(r"(?:\([^()\r\n]{0,200}\)|(?<=[0-9]),(?=[0-9]{3}\b)|[^;,|\r\n\uff1b\u3001])+")
_GM_WORDS = {"gm", "dm", "npc", "npcs"}
_YES = ("yes", "y", "true", "x", "1", "pc")
_NOT_PLAYERS = {
    *("gamemaster", "dungeonmaster", "referee", "ref", "keeper", "narrator", "storyteller"),
    *("monster", "monsters", "enemy", "enemies", "foe", "foes", "creature", "villain", "hostile"),
    *("nonplayer", "nonplayercharacter", "none", "nobody", "noone", "unassigned", "tbd"),
    *("no", "n", "false", "0", ""),
    *_GM_WORDS,
}


def narrow(text: str) -> str:
    """Return the text with ASCII in place of an East Asian keyboard's full-width forms."""
    return text.translate(_FULL_WIDTH)


def is_blank(cell: str) -> bool:
    return narrow(cell).lower() in _BLANKS


def check_as_typed(cell: str, column: str) -> None:
    """Refuse what a spreadsheet has put in the place of what was typed."""
    if _DATE_OR_TIME.fullmatch(cell):
        raise MalformedError(
            f"The column {column} holds {excerpt(cell)}, which the spreadsheet took for a date or "
            "a time. Format the cell as text, and type it again."
        )
    if _FORMULA_ERROR.fullmatch(cell):
        raise MalformedError(
            f"The column {column} holds {cell}, the error of a formula. Correct the cell."
        )


def is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(narrow(cell)))


def is_signed(cell: str) -> bool:
    return bool((found := _WHOLE.fullmatch(narrow(cell))) and found[1])


def whole_number(cell: str, column: str) -> str:
    """Return the cell's whole number as the notation writes it, or refuse the cell."""
    if not (found := _WHOLE.fullmatch(narrow(cell))):
        raise MalformedError(
            f"The column {column} holds {excerpt(cell)}, which is not a whole number. Correct "
            "the cell, or leave it empty."
        )
    return ("-" if found[1] not in ("", "+") else "") + found[2]


def positive_number(cell: str, column: str) -> str:
    if (number := whole_number(cell, column)).startswith("-") or not number.strip("0"):
        raise MalformedError(
            f"The column {column} holds {excerpt(number)}. Use 1 or more, or nothing."
        )
    return number


def listed(cell: str) -> list[str]:
    """Split a cell into the things that it lists."""
    parts = [part.strip() for part in _LISTED.findall(cell) if part.strip()]
    return [] if [part.lower() for part in parts] == ["none"] else parts


def check_listed_once(names: Iterable[str], way_out: str) -> None:
    seen: set[str] = set()
    for name in names:
        if key_of(name) in seen:
            raise MalformedError(f"{excerpt(name)} is listed twice. {way_out}")
        seen.add(key_of(name))


def player_in(cell: str, remark: Remark) -> str | None:
    """Return the player, or None for the GM. A player's sheets are public, so `NPC` is none."""
    words = re.findall(r"\w+", key_of(narrow(cell)))
    if "".join(words) in _NOT_PLAYERS or _GM_WORDS.intersection(words):
        if words != ["gm"]:
            remark(f"{excerpt(cell)} under Player is read as the GM.")
        return None
    if "".join(words) in _YES:
        raise MalformedError(
            f"The column Player holds {excerpt(cell)}, which does not say who plays. Write the "
            "player's name, or nothing for the GM's own."
        )
    return cell
