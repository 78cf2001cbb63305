"""Whom the table is waiting for, and since when."""

from ledger.core.entry import Entry
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from projections.view import View

_LOOK_BACK = 300  # entries, in a Round that never ends


def waiting_since(view: View) -> dict[str, Entry]:
    """Return the players whose turn it is, or else the GM, each with the entry that made it so."""
    with view.reading() as latest:
        table = view.table_view().table
        if table.contest is None:
            return {}
        since: dict[str, Entry] = {}
        for step in view.steps(max(table.turn, latest - _LOOK_BACK, 1), latest):
            since = {who: since.get(who, step.entry) for who in _waited_for(view, step.after.table)}
        return since


def _waited_for(view: View, table: AnyTable) -> list[str]:
    if table.contest is None:
        return []
    return [actor.player for actor in view.presenter.on_turn(table) if actor.player] or [GM]
