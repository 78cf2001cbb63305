"""Every point that an Actor's pools gained or lost, and the event that moved it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.actor import Actor
from ledger.core.table import AnyTable
from ledger.store.entries import Step
from projections.games import read_side_of
from projections.reports.log import numbered
from projections.reports.pools import PoolChange, changes_of
from projections.runner import Progress, no_progress
from projections.session_log import place_of
from projections.text.lines import Json, Line, Page, indented
from projections.text.narrator import SEALED
from projections.view import View


def _seen(table: AnyTable, actor_id: str, viewer: str) -> Actor | None:
    actor: Actor | None = table.actors.get(actor_id)
    return actor and actor.seen_by(viewer)


def _movements(
    step: Step, actor_id: str, viewer: str
) -> Iterator[tuple[str, str, list[PoolChange]]]:
    narrator = read_side_of(step.after.system).narrator
    table = replace(step.before.table, entry=step.entry.number)
    for event in step.entry.events:
        was, table = _seen(table, actor_id, viewer), event.apply(table)
        now = _seen(table, actor_id, viewer)
        if now is not None and (changes := list(changes_of(was, now))):
            told = " ".join(line.text for line in narrator.short(event.seen_by(viewer)))
            yield event.TOPIC, told or SEALED.text, changes


def pool_history(view: View, actor: Actor, upto: int, progress: Progress = no_progress) -> Page:
    """The story that stood just after `upto`: its movements add up to the pools of that moment."""
    found: list[tuple[int, Json, list[Line]]] = []
    if actor.masked:
        return Page([], [Line("This sheet's history is the GM's secret.", "quiet")])
    arrived = int(actor.id.partition(".")[0])
    for step in view.history.steps_between(view.id, arrived, upto):
        number, (_, address) = step.entry.number, place_of(step)
        progress(number - arrived, upto - arrived)
        if not step.entry.events[0].STRIKABLE:
            while found and found[-1][0] > step.after.table.entry:
                found.pop()
        elif step.before.table.actors.get(actor.id) is not step.after.table.actors.get(actor.id):
            for topic, told, changes in _movements(step, actor.id, view.viewer):
                data = {"entry": number, "address": address, "type": topic, "text": told}
                moves = [Line(f"{change.stat}: {change.text()}") for change in changes]
                lines = numbered([Line(told, "quiet"), *indented(moves)], number, address or "")
                found.append((number, data | {"changes": [c.data() for c in changes]}, lines))
    return Page([data for _, data, _ in found], [line for *_, lines in found for line in lines])
