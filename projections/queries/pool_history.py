"""Every point that an Actor's pools gained or lost, read from the events' postings."""

from ledger.core.actor import EMPTY_POOL, Actor, Pool
from ledger.core.event import Event, postings_of
from ledger.core.events.actors import PlayerSet
from ledger.core.postings import Transfer
from projections.narration.lines import Json, Line, Page, indented, plain
from projections.narration.narrator import SEALED, log_lines
from projections.narration.words import bracketed
from projections.progress import Progress, no_progress
from projections.queries.log import numbered
from projections.queries.pools import PoolChange, changes_of
from projections.view import View
from projections.visibility import SeenStep


def _transfers(event: Event, actor: Actor) -> list[Transfer]:
    return [t for each in postings_of(event) if each.actor.id == actor.id for t in each.transfers]


def _pools_after(
    pools: dict[str, Pool], event: Event, step: SeenStep, actor: Actor
) -> dict[str, Pool]:
    if isinstance(event, PlayerSet):  # no point moves, but the viewer may see more or fewer
        seen = step.after.table.actors.get(actor.id)
        return seen.pools() if seen else {}
    after = dict(pools)
    for transfer in _transfers(event, actor):
        after[transfer.stat] = after.get(transfer.stat, EMPTY_POOL).after(transfer)
    return after


def _move_line(change: PoolChange, transfers: list[Transfer]) -> Line:
    rules = dict.fromkeys(each.rule for each in transfers if each.stat == change.stat)
    return Line(f"{change.stat}: {change.text()}{bracketed(list(rules))}")


def pool_history(view: View, actor: Actor, upto: int, progress: Progress = no_progress) -> Page:
    """List the Actor's movements of points that stood just after entry `upto`."""
    if actor.masked:
        return Page([], [Line("This sheet's history is the GM's secret.", "quiet")])
    data: list[Json] = []
    lines: list[Line] = []
    pools: dict[str, Pool] = {}
    arrived = actor.arrived_in
    undos = view.timeline.undos(arrived, upto)
    for step in view.steps(arrived, upto):
        number = step.entry.number
        progress(number - arrived, upto - arrived)
        if not step.entry.is_strikable or undos.striking(number):
            continue
        for event in step.entry.events:
            before, pools = pools, _pools_after(pools, event, step, actor)
            if pools == before:
                continue
            named = step.after.table.actors.get(actor.id, actor)  # as it was called at the time
            if changes := list(changes_of(named.ref, before, pools)):
                # The changes stand in for whatever the log adds about the postings.
                told = " ".join(
                    x.text for x in log_lines(view.read_side.narrator.tell(event), "json")
                )
                told, transfers = told or SEALED.text, _transfers(event, actor)
                data.append(
                    {"entry": number, "address": step.address, "type": event.TOPIC, "text": told}
                    | {"changes": [c.data() for c in changes], "transfers": plain(transfers)}
                )
                moves = indented(_move_line(change, transfers) for change in changes)
                lines += numbered([Line(told, "quiet"), *moves], number, step.address or "")
    return Page(data, lines)
