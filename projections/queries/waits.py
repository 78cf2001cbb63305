"""Which players the table is waiting for, and since when."""

from ledger.core.entry import Entry
from projections.view import View

_LOOK_BACK = 300  # entries, in a Round that never ends


def waiting_since(gms_view: View) -> dict[str, Entry]:
    """Return the players whose turn it is, each with the entry that made it so.

    Any other view passes over a play that was undone, and so misses the turn coming back.
    """
    since: dict[str, Entry] = {}
    with gms_view.reading() as latest:
        table, on_turn = gms_view.table_view().table, gms_view.presenter.on_turn
        if table.contest:
            for step in gms_view.steps(max(table.turn, latest - _LOOK_BACK, 1), latest):
                players = (actor.player for actor in on_turn(step.after.table) if actor.player)
                since = {player: since.get(player, step.entry) for player in players}
    return since
