"""The columns of a No-Dice roster."""

import re

from ledger.errors import MalformedError
from ledger.games.no_dice.stats import SPELLINGS, STAT_NAMES, STATS
from ledger.notation.lexer import quote
from ledger.roster.cells import check_listed_once, listed, narrow, whole_number
from ledger.roster.columns import Cells, RosterFormat, RowReading
from ledger.text import excerpt

_YES, _NO = ("yes", "y", "true", "x", "1", "1.0"), ("no", "n", "false", "0", "0.0")


def _name_and_level(ability: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(.*?) (\d+(?: secret)?)", " ".join(ability.split()), re.I)):
        raise MalformedError(f"The Ability {excerpt(ability)} has no Level. Write it as: blast 3")
    return found[1], narrow(found[2])


def _ability_lines(who: str, cell: str) -> list[str]:
    abilities = [_name_and_level(ability) for ability in listed(cell)]
    check_listed_once((name for name, _ in abilities), "Give it one Level.")
    return [f"ability {who} {quote(name)} {level}" for name, level in abilities]


def _points(cell: str, stat: str) -> str:
    if (points := whole_number(cell, stat)).startswith("-"):
        raise MalformedError(f"The column {stat} holds {points}. Use 0 or more, or nothing.")
    return points


def _read(cells: Cells, who: str) -> RowReading:
    known = cells.known
    words = [f"{stat} {_points(known[stat], stat)}" for stat in STATS if stat in known]
    if (environment := narrow(known.get("environment", "no")).lower()) not in _YES + _NO:
        raise MalformedError(f"The column Environment holds {excerpt(environment)}. Use yes or no.")
    abilities = _ability_lines(who, known.get("abilities", ""))
    return RowReading([*words, "environment"] if environment in _YES else words, abilities)


ROSTER = RosterFormat(
    {
        **SPELLINGS,
        **{f"{name} ({stat})".lower(): stat for stat, name in STAT_NAMES.items()},
        **dict.fromkeys(("environment", "environmental"), "environment"),
        **dict.fromkeys(("abilities", "ability"), "abilities"),
    },
    _read,
)
