"""What one cell of a roster says."""

import re
from collections.abc import Callable, Iterator

from ledger.errors import MalformedError
from ledger.notation.lexer import is_bare, quote
from ledger.text import excerpt, key_of

Remark = Callable[[str], None]

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Not 1.000 or 1,000, which mean 1 in some countries and 1000 in others.
_WHOLE = re.compile(r"'?([+\-\u2212\u2013]?) ?([0-9]+)(?:[.,](?!000$)0+)?")
_TRAIT = re.compile(r"[+\-\u2212][0-9]+")
_COUNTED = re.compile(r"(?P<name>.+) [xX\u00d7](?P<count>[0-9]+)")
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a")
_FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)")
# A comma or a semicolon inside brackets, or a comma in 1,000, parts nothing.
_LISTED = re.compile(r"(?:\([^()\r\n]{0,200}\)|(?<=[0-9]),(?=[0-9]{3}\b)|[^;,|\r\n\uff1b\u3001])+")
_GM_WORDS = {"gm", "dm", "npc", "npcs"}
_NOT_PLAYERS = {
    *("gamemaster", "dungeonmaster", "referee", "ref", "keeper", "narrator", "storyteller"),
    *("monster", "monsters", "enemy", "enemies", "foe", "foes", "creature", "villain", "hostile"),
    *("nonplayer", "nonplayercharacter", "none", "nobody", "noone", "unassigned", "tbd"),
    *("no", "false", "0", ""),
    *_GM_WORDS,
}


def narrow(text: str) -> str:
    """With ASCII for the full-width forms that an East Asian keyboard types."""
    return text.translate(_FULL_WIDTH)


def is_blank(cell: str) -> bool:
    return narrow(cell).lower() in _BLANKS


def check_computed(cell: str, column: str) -> None:
    if _FORMULA_ERROR.fullmatch(cell):
        raise MalformedError(
            f"The column {column} holds {cell}, the error of a formula. Correct the cell."
        )


def is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(narrow(cell)))


def is_signed(cell: str) -> bool:
    return bool((found := _WHOLE.fullmatch(narrow(cell))) and found[1])


def whole_number(cell: str, column: str) -> str:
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
    parts = [part.strip() for part in _LISTED.findall(cell) if part.strip()]
    return [] if [part.lower() for part in parts] == ["none"] else parts


def player_in(cell: str, remark: Remark) -> str | None:
    """None for the GM's own. A player's sheets are public, so `NPC` must not become one."""
    words = re.findall(r"\w+", key_of(narrow(cell)))
    if "".join(words) in _NOT_PLAYERS or _GM_WORDS.intersection(words):
        if words != ["gm"]:
            remark(
                f"{excerpt(cell)} under Player is read as the GM. If it is a player's name, "
                "hand the Actor over: set WHO player NAME"
            )
        return None
    if "".join(words) in ("yes", "true", "pc"):
        remark(f"{excerpt(cell)} under Player is read as the name of one player.")
    return cell


def item_lines(who: str, cell: str, remark: Remark) -> Iterator[str]:
    items, seen = listed(cell), set[str]()
    if ";" in cell and len(items) > len(listed(cell.replace(",", " "))):
        remark(f"In {excerpt(cell)}, the commas part items too.")
    for item in items:
        name, traits = _name_and_traits(item)
        if key_of(name) in seen:
            remark(f"{excerpt(name)} is listed twice, and is one item. Give each its own name.")
        elif " " in name and is_number(name.split()[-1]):
            remark(
                f"All of {excerpt(name)} is read as an item's name, so its number does nothing. "
                "Traits follow the name, as in: mail armor 2"
            )
        elif counted := _COUNTED.fullmatch(name):
            remark(
                f"All of {excerpt(name)} is read as an item's name. To keep count of it, leave it "
                f"out, and then write: item WHO {quote(counted['name'])} x{counted['count']}"
            )
        seen.add(key_of(name))
        yield " ".join(["item", who, quote(name), *traits])


def _name_and_traits(item: str) -> tuple[str, list[str]]:
    """`grappling hook climb +2`: the name runs up to the first trait."""
    words = item.split()
    plain = [narrow(word) if is_number(word) else word for word in words]
    at = len(words)
    while at > 1:
        if plain[at - 1].lower() == "secret":
            at -= 1
        elif at > 2 and (_TRAIT.fullmatch(plain[at - 1]) or plain[at - 2].lower() == "armor"):
            at -= 2
        else:
            break
    return " ".join(words[:at]), [word if is_bare(word) else quote(word) for word in plain[at:]]
