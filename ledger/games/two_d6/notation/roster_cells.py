"""What the cells of a 2d6 roster say: scores, sizes, skills and armor."""

import re

from ledger.errors import MalformedError
from ledger.games.two_d6.notation.sheets import ARMOR
from ledger.games.two_d6.scores import SIZES
from ledger.notation.lexer import quote
from ledger.roster.cells import is_number, is_signed, listed, narrow, positive_number, whole_number
from ledger.roster.columns import name_in
from ledger.text import excerpt, join_words

_DICE = re.compile(r"[0-9]*d[0-9]+(?:[kd][hl]?[0-9]*)?(?:[+\-\u2212\u2013][0-9]+)?")
_WITH_MODIFIER = re.compile(r"([0-9]+)\([+\-\u2212\u2013]?[0-9]\)")  # 11 (+2)
_WITH_DICE = re.compile(rf"([0-9]+)\({_DICE.pattern}\)")  # 9 (2d8)
_LEVEL = re.compile(r"(?<![^\s(:=])([+\-\u2212]?[0-9]+)(?![^\s).])")


def plain_score(cell: str) -> str | None:
    """Dice, or a score with its modifier beside it. Neither could be a modifier."""
    text = "".join(narrow(cell).lower().split())
    if found := _WITH_MODIFIER.fullmatch(text):
        return found[1]
    return text if _DICE.fullmatch(text) else None


def score_in(cell: str, column: str) -> str:
    if score := plain_score(cell):
        return score
    if is_signed(cell) or not is_number(cell):
        raise MalformedError(
            f"The column {column} holds {excerpt(cell)}, and this sheet has scores. Write the "
            "score with no sign, such as 9, or dice such as 2d6."
        )
    return whole_number(cell, column)


def hit_points_in(cell: str) -> str:
    """Read `9`, or `9 (2d8)` as a bestiary prints it."""
    found = _WITH_DICE.fullmatch("".join(narrow(cell).lower().split()))
    return positive_number(found[1] if found else cell, "HP")


def size_in(cell: str) -> str:
    if (size := "-".join(narrow(cell).lower().replace("_", " ").split())) not in SIZES:
        raise MalformedError(
            f"The column Size holds {excerpt(cell)}. Use {join_words(SIZES, 'or')}, or nothing "
            "for a character."
        )
    return size


def skill(name: str, level: str) -> str:
    # In lower case, so that a sheet reads the same however its headings are written.
    return f"{quote(name.lower())} {int(whole_number(level, name)):+}"


def skills_in(cell: str) -> list[str]:
    """`sword 3, stealth 2`, also as `Sword: 3` or `sword (3)`, and with no commas."""
    skills: list[str] = []
    for part in listed(cell):
        *pieces, rest = (piece.strip(" \t\u00a0():=.") for piece in _LEVEL.split(narrow(part)))
        if rest or not pieces or not all(pieces):
            raise MalformedError(
                f"The column Skills holds {excerpt(part)}. Write each skill and then its level, "
                "as in: sword 3, stealth 2"
            )
        skills += map(skill, map(name_in, pieces[::2]), pieces[1::2])
    return skills


def armor_in(cell: str) -> str:
    if (word := narrow(cell).lower()) in ARMOR:
        return str(ARMOR[word])
    if word != "none" and not is_number(cell):
        raise MalformedError(f"The column Armor holds {excerpt(cell)}. Use light, medium or heavy.")
    return "0" if word == "none" else whole_number(cell, "Armor")
