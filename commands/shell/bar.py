"""The words of the status bar."""

from ledger.text import counted
from projections.games import read_side_of
from projections.visibility import TableView


def bar_text(table_view: TableView | None, trouble: str | None) -> str:
    """What matters most comes first, as a narrow terminal cuts the end off."""
    parts = [trouble] if trouble else []
    if table_view is None:
        return " | ".join(parts)
    table, presenter = table_view.table, read_side_of(table_view.system).presenter
    session = f"Session {table.session}" if table.in_session else "No session open"
    parts += presenter.glance(table) or [session]
    if table_view.open_disputes:
        parts.append(f"{counted(len(table_view.open_disputes), 'dispute')} open")
    return " | ".join([*parts, f"entry {table_view.entry}", table_view.title])
