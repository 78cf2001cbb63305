"""The columns of a 2d6 roster. Any other column of numbers is a modifier."""

from ledger.errors import MalformedError
from ledger.games.two_d6.notation.sheets import ARMOR
from ledger.games.two_d6.notation.slips import HIT_POINT_NAMES
from ledger.notation.lexer import quote
from ledger.notation.roster_cells import is_number, positive_number, whole_number
from ledger.notation.roster_columns import Cells, RosterFormat
from ledger.text import excerpt


def _armor(cell: str) -> str:
    if cell.lower() in ARMOR:
        return str(ARMOR[cell.lower()])
    if cell.lower() != "none" and not is_number(cell):
        raise MalformedError(f"The column Armor holds {excerpt(cell)}. Use light, medium or heavy.")
    return "0" if cell.lower() == "none" else whole_number(cell, "Armor")


def _read(cells: Cells, who: str) -> tuple[list[str], list[str]]:
    # In lower case, so that a sheet reads the same however its headings are written.
    words = [
        f"{quote(name.lower())} {whole_number(cell, name)}" for name, cell in cells.other.items()
    ]
    if "hp" in cells.known:
        words.append(f"hp {positive_number(cells.known['hp'], 'HP')}")
    armor = _armor(cells.known.get("armor", "none"))
    return words, [f'item {who} "armor" armor {armor}'] if armor.strip("0") else []


ROSTER = RosterFormat(
    {
        **dict.fromkeys(("hp", "hit points", "hitpoints"), "hp"),
        **dict.fromkeys(("armor", "armour"), "armor"),
    },
    _read,
    open_ended=True,
    stand_ins=dict.fromkeys(HIT_POINT_NAMES, "hp"),
)
