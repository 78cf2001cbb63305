"""The words of the status bar."""

from ledger.text import counted
from projections.games import read_side_of
from projections.seen import Moment


def bar_text(moment: Moment | None, trouble: str | None) -> str:
    """What matters most comes first, as a narrow terminal cuts the end off."""
    parts = [trouble] if trouble else []
    if moment is None:
        return " | ".join(parts)
    table, presenter = moment.table, read_side_of(moment.system).presenter
    session = f"Session {table.session}" if table.in_session else "No session open"
    parts += presenter.glance(table) or [session]
    if moment.open_disputes:
        parts.append(f"{counted(len(moment.open_disputes), 'dispute')} open")
    return " | ".join([*parts, f"entry {moment.entry}", moment.title])
