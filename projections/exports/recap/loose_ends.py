"""What is still open as a session closes."""

from collections.abc import Iterator

from ledger.core.actor import Actor
from ledger.core.events.corrections import DisputeRaised
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.core.values import collected
from ledger.text import counted, join_words
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.exports.chronicle.threads import attending_to
from projections.narration.narrative import Actors, Quoted, Words
from projections.narration.sentences.belongings import clock_stands
from projections.narration.words import describe_adjustment, describe_condition, does, is_adjective
from projections.view import View
from projections.visibility import LogFilter, TableView

_MOST_DISPUTES = 3


def loose_ends(
    view: View, chronicler: AnyChronicler, end: TableView, *, whole: bool
) -> list[Words]:
    """List the contests, clocks, wounds, conditions and disputes that outlast the session."""
    table = end.table
    found: list[Words] = []
    encounters = (chronicler.encounter(attending_to(table, c.address)) for c in table.contests)
    for encounter in filter(None, encounters):
        among = (", with ", Actors(encounter.actors)) if encounter.actors else ""
        played = f" after {counted(encounter.rounds, 'Round')}" if encounter.rounds else ""
        found.append((f"A {encounter.kind} is still in play{played}", among, "."))
    for clock in table.clocks:
        if not clock.is_full:
            found.append(clock_stands(clock))
    return [*found, *_states(chronicler, table), *_disputes(view, end, whole=whole)]


def _states(chronicler: AnyChronicler, table: AnyTable) -> Iterator[Words]:
    party = [actor for actor in table.actors.values() if actor.player and not actor.dead]
    # Fallen foes are seldom retired, and would be listed for ever.
    others = [a for a in table.actors.values() if not a.player and a.known and not a.out]
    alike = collected((_state(chronicler, actor, table), actor.ref) for actor in party + others)
    for (being, having), same in alike.items():
        if being:
            also = f", and {'have' if same[1:] else 'has'} {having}" if having else ""
            yield does(same, "is", "are"), f" {being}{also}."
        elif having:
            yield does(same, "has", "have"), f" {having}."


def _state(chronicler: AnyChronicler, actor: Actor, table: AnyTable) -> tuple[str, str]:
    """Return what the Actor is, and what it has."""
    being, having = [], []
    if actor.player and ((wounds := chronicler.wounds(actor)) or actor.out):
        state = "out" if actor.out else "wounded"
        being.append(f"{state} ({', '.join(wounds)})" if wounds else state)
    being += chronicler.holds_on(actor, table)
    for condition in actor.conditions:
        described = describe_condition(condition, table.rounds_ended)
        if is_adjective(condition.name):
            being.append(described)
        else:
            having.append(f"the condition {described}")
    having += map(describe_adjustment, actor.adjustments)
    return join_words(being), join_words(having)


def _disputes(view: View, end: TableView, *, whole: bool) -> Iterator[Words]:
    numbers = sorted(end.open_disputes)
    told = numbers if whole else numbers[-_MOST_DISPUTES:]
    for logged in view.log(LogFilter(numbers=told)) if told else ():
        if isinstance(raised := logged.entry.events[0], DisputeRaised):
            author = logged.entry.author.value
            whose = "A" if author in (None, GM) else f"{author}'s"
            yield (f"{whose} dispute awaits a verdict: ", Quoted(raised.text))
    if earlier := len(numbers) - len(told):
        yield (f"So {'does' if earlier == 1 else 'do'} {counted(earlier, 'earlier dispute')}.",)
