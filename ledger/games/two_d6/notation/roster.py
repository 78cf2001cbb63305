"""The columns of a 2d6 roster. Any other column of numbers is a modifier."""

from ledger.errors import MalformedError
from ledger.games.two_d6.notation.sheets import ARMOR
from ledger.notation.lexer import quote
from ledger.notation.roster import Cells, RosterFormat, is_number, whole_number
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
        if (hp := whole_number(cells.known["hp"], "HP")).startswith("-") or not hp.strip("0"):
            raise MalformedError(f"The column HP holds {excerpt(hp)}. Use 1 or more, or nothing.")
        words.append(f"hp {hp}")
    armor = _armor(cells.known.get("armor", "none"))
    return words, [f'item {who} "armor" armor {armor}'] if armor.strip("0") else []


ROSTER = RosterFormat(
    {
        **dict.fromkeys(("hp", "hit points", "hitpoints"), "hp"),
        **dict.fromkeys(("armor", "armour"), "armor"),
    },
    _read,
    open_ended=True,
)
