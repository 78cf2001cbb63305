"""The statistics as tables, for a terminal or a page."""

from rich.cells import cell_len

from ledger.text import counted
from projections.narration.lines import BLANK, Json, Line

# A figure's heading and format. A game shows those that it has.
_COLUMNS = {
    "attempts": ("Tries", "d"),
    "successes": ("Won", "d"),
    "success_rate": ("Rate", ".0%"),
    "bids": ("Bids", "d"),
    "average_bid": ("Avg bid", ".1f"),
    "rolls": ("Rolls", "d"),
    "average_roll": ("Avg roll", ".1f"),
    "damage_dealt": ("Dealt", "d"),
    "damage_taken": ("Taken", "d"),
    "healed": ("Healed", "d"),
}
_NAME_WIDTH = 20
_BAR_WIDTH = 40


def _cells(heading: str, rows: list[tuple[str, Json]]) -> list[list[str]]:
    shown = {name: column for name, column in _COLUMNS.items() if name in rows[0][1]}
    table = [[heading, *(title for title, _ in shown.values())]]
    for label, row in rows:
        cells = ("-" if row[n] is None else format(row[n], form) for n, (_, form) in shown.items())
        table.append([label, *cells])
    return table


def stats_tables(data: Json) -> list[list[list[str]]]:
    """Return the tables by Actor and by session, with headings first and labels in front."""
    if not data["actors"]:
        return []
    actors = [(f"{a['name']} (retired)" if a["retired"] else a["name"], a) for a in data["actors"]]
    sessions = [(str(each["session"] or "between"), each["total"]) for each in data["sessions"]]
    if len(sessions) > 1:
        sessions.append(("all", data["total"]))
    return [_cells("Actor", actors), _cells("Session", sessions)]


def _table(rows: list[list[str]]) -> list[Line]:
    labels, cells = [row[0] for row in rows], [row[1:] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    room = max(cell_len(label) for label in labels if cell_len(label) <= _NAME_WIDTH)
    lines = []
    for label, row in zip(labels, cells, strict=True):
        if cell_len(label) > room:  # cut short, two names could look alike
            lines.append(Line(label))
            label = ""
        figures = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
        text = f"{label}{' ' * (room - cell_len(label))}  {figures}"
        lines.append(Line(text, "plain" if lines else "heading"))
    return lines


def _dice_lines(dice: Json) -> list[Line]:
    most = max(max(each["rolled"], each["expected"]) for each in dice["spread"])
    scale = min(4, _BAR_WIDTH / most)
    lines = [Line("Roll  Rolled  Expected", "heading")]
    for each in dice["spread"]:
        bar, mark = "\u2588" * round(each["rolled"] * scale), round(each["expected"] * scale)
        bar = f"{bar[:mark].ljust(mark)}|{bar[mark:]}"
        lines.append(
            Line(f"{each['natural']:>4}  {each['rolled']:>6}  {each['expected']:>8.1f}  {bar}")
        )
    rolls = f"{counted(dice['rolls'], 'roll')}, {dice['by_ledger']:,} by the ledger"
    return [*lines, Line(f"{rolls}. The | marks what fair dice would average.", "quiet")]


def stats_lines(data: Json) -> list[Line]:
    extent = "" if data["session"] is None else f", session {data['session']}"
    lines = [Line(f"{data['campaign']}{extent}, seen by {data['viewer']}", "heading"), BLANK]
    if not data["actors"]:
        return [*lines, Line("Nothing has been resolved, rolled or damaged yet.", "quiet")]
    actors, sessions = stats_tables(data)
    lines += [*_table(actors), BLANK, *_table(sessions)]
    if "dice" in data and data["dice"]["rolls"]:
        lines += [BLANK, *_dice_lines(data["dice"])]
    return lines
