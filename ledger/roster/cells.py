"""Reading and checking one cell of a roster: a number, a player or a list of items."""

import re
from collections.abc import Callable, Iterable

from ledger.errors import MalformedError
from ledger.notation.lexer import as_one_word, quote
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
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
_TIMES = re.compile(rf"[x\u00d7]({_NUMBER})|({_NUMBER})[x\u00d7]", re.IGNORECASE)
_BONUS = re.compile(r"[+\-\u2212][0-9]+")
_QUOTED_NAME = re.compile(r'["\u201c\u201e](.+)["\u201c\u201d](.*)')
_TRAITS_IN_BRACKETS = re.compile(
    r"\((secret|armou?r [0-9]+|[x\u00d7] ?[0-9]+|(?:\w+ )?[+\-\u2212][0-9]+)\)", re.IGNORECASE
)
_LIKE_SECRET = re.compile(r"\([^()]*\b(secret|hidden|private)\b[^()]*\)|^secret$", re.IGNORECASE)
# After one of these, a number is a size: `50 ft rope` is one rope.
_MEASURES = {
    *("ft", "foot", "feet", "in", "inch", "yd", "yard", "m", "meter", "metre", "cm", "mm"),
    *("lb", "pound", "oz", "kg", "g", "l", "liter", "litre", "gallon"),
    *("hand", "handed", "person", "man", "sided", "gauge"),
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


def item_lines(who: str, cell: str) -> list[str]:
    """Return an `item` line for each item that the cell lists."""
    items = listed(cell)
    if len(items) > len(listed(cell.replace(",", " "))) > 1:
        raise MalformedError(
            f"In {excerpt(cell)}, a comma could part two items, or be part of a name. Part all "
            "items in the same way, and put a name's comma in brackets: rope (silk, long); torch"
        )
    read = [_name_and_clauses(" ".join(item.split())) for item in items]
    check_listed_once((name for name, _ in read), "List it once, with a quantity such as x2.")
    return [" ".join(["item", who, quote(name), *map(as_one_word, rest)]) for name, rest in read]


def _name_and_clauses(item: str) -> tuple[str, list[str]]:
    """Split `2 grappling hook climb +2` into its name and the words that end its line."""
    if quoted := _QUOTED_NAME.fullmatch(item):
        return quoted[1], narrow(quoted[2]).split()
    words, quantity = _without_quantity(_TRAITS_IN_BRACKETS.sub(r" \1 ", item).split())
    plain = [narrow(word).lower().replace("armour", "armor") for word in words]
    at = len(words)
    while at > 1:
        if plain[at - 1] == "secret":
            at -= 1
        elif at > 2 and (_BONUS.fullmatch(plain[at - 1]) or plain[at - 2] == "armor"):
            at -= 2
        else:
            break
    _check_name(item, plain[:at])
    return " ".join(words[:at]), [*quantity, *plain[at:]]


def _without_quantity(words: list[str]) -> tuple[list[str], list[str]]:
    """Take out `x20`, `x 20` or `20x` wherever it stands, and the 20 of `20 arrows`."""
    rest: list[str] = []
    numbers: list[str] = []
    for word in words:
        if rest and len(words) > 2 and (found := _TIMES.fullmatch(narrow(rest[-1] + word))):
            rest.pop()
        else:
            found = _TIMES.fullmatch(narrow(word)) if len(words) > 1 else None
        if found:
            numbers.append(found[1] or found[2])
        else:
            rest.append(word)
    is_counted = len(rest) > 1 and re.fullmatch(_NUMBER, narrow(rest[0]))
    if is_counted and rest[1].lower().rstrip(".").removesuffix("s") not in _MEASURES:
        numbers.append(narrow(rest.pop(0)))
    if len(numbers) > 1 or not rest:
        raise MalformedError(
            f"The item {excerpt(' '.join(words))} needs one name and at most one quantity, as "
            "in: arrows x20"
        )
    return rest, [f"x{number.replace(',', '')}" for number in numbers]


def _check_name(item: str, words: list[str]) -> None:
    """Refuse a name that holds what was probably meant to count, or to keep the item secret."""
    last = words[-1].strip("()")
    if any(_BONUS.search(word) and not re.match(r"\w+-", word) for word in words):
        cause = "has a bonus that is for nothing"
        way_out = (
            "In No-Dice, name its card: sword strike +1. In 2d6, where every useful item adds "
            "+1, leave it out."
        )
    elif is_number(last):
        cause = "ends in a number that could mean several things"
        way_out = f"Write x{last} for a quantity, `armor {last}`, or a card and +{last}."
    elif _LIKE_SECRET.search(" ".join(words)):
        cause = "could be meant as a secret"
        way_out = "For that, put the word after its name: dagger secret."
    else:
        return
    raise MalformedError(
        f"The item {excerpt(item)} {cause}. {way_out} If it is all a name, put it in quotes."
    )
