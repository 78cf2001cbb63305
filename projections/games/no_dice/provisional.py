"""Provisional results: what resolving would give, from the table that the GM may see."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.core.values import Ref
from ledger.games.no_dice.events.outcomes import ActionCancelled, ActionResolved, PauseTaken
from ledger.games.no_dice.rules.actions import Action
from ledger.games.no_dice.rules.resolution import resolve_phases
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome
from projections.disputes.dry_run import dry_run
from projections.games.no_dice.alike import gather
from projections.games.no_dice.sentences import NARRATOR
from projections.narration.lines import Line, Page, indented, names
from projections.narration.narrator import log_lines
from projections.narration.render.json import event_data
from projections.narration.sentences.harm import tell_back_in_action, tell_out

RESULTS = (ActionResolved, ActionCancelled, PauseTaken, DamageDealt, DamageHealed)
_HEADING = Line("Provisional, as face-down cards may yet change it:", "quiet")


def describe_unruled(table: NoDiceTable, action: Action) -> str:
    return f"{names(action.actors_on(table))}: {action.card.name}"


def _dry_results(table: NoDiceTable) -> tuple[list[Event], list[Action]]:
    """Return the results, and the Actions that need a ruling."""
    draft = dry_run(table)
    unruled = resolve_phases(draft)
    return [event for event in draft.events if isinstance(event, RESULTS)], unruled


def _needs_ruling(action: str) -> Line:
    return Line(f"{action} needs a ruling on its Difficulty.", "notice")


def provisional_outcomes(table: NoDiceTable) -> Page:
    results, actions = _dry_results(table)
    unruled = [describe_unruled(table, action) for action in actions]
    lines = [line for event in results for line in NARRATOR.lines(event)]
    data = {"events": [event_data(event) for event in results], "needs_ruling": unruled}
    return Page(data, [_HEADING, *indented([*lines, *map(_needs_ruling, unruled)])])


def provisional_lines(table: NoDiceTable, earlier: NoDiceTable | None) -> list[Line]:
    """Return the results, or only the changes since an earlier table with the same cards."""
    results, unruled = _dry_results(table)
    known = _dry_results(earlier)[0] if earlier else []
    told = {tuple(_result_lines(event)) for event in known}
    fresh = (event for event in results if tuple(_result_lines(event)) not in told)
    actions = gather(event for event in fresh if not isinstance(event, DamageDealt | DamageHealed))
    lines = [line for event in actions for line in _result_lines(event)]
    lines += _out_lines(table, _toggled(results), _toggled(known))
    if earlier is None:
        heading = _HEADING
    elif lines:
        heading = Line("That changes these provisional results:", "quiet")
    elif table.hand and earlier.hand and table.hand.rulings != earlier.hand.rulings:
        heading = Line("The provisional results are as they were.", "quiet")
    else:  # only a ruling is expected to change them
        return []
    # What still keeps the Round from being resolved is worth repeating.
    lines += [_needs_ruling(describe_unruled(table, action)) for action in unruled]
    return [heading, *indented(lines)]


def _result_lines(event: Event) -> list[Line]:
    lines = NARRATOR.lines(event)
    if isinstance(event, ActionResolved):
        lines[0] = replace(lines[0], text=lines[0].text + _amounts(event.outcome))
    return lines


def _amounts(outcome: Outcome) -> str:
    each = " each" if len(outcome.targets) > 1 else ""
    amounts = (("Damage", outcome.damage), ("Healing", outcome.healing))
    return "".join(f" {label} {t.value}{each}." for label, t in amounts if t and t.value)


def _toggled(results: list[Event]) -> set[Ref]:
    """Return the Actors who would end the Round out instead of in, or the reverse."""
    toggled: set[Ref] = set()
    for event in results:
        if isinstance(event, DamageDealt | DamageHealed) and (harm := event.harm.value):
            toggled ^= set(harm.toggled)
    return toggled


def _out_lines(table: NoDiceTable, toggled: set[Ref], known: set[Ref]) -> list[Line]:
    changed = [actor for actor in table.actors.values() if actor.ref in toggled ^ known]
    out = tuple(actor.ref for actor in changed if actor.out != (actor.ref in toggled))
    back = tuple(actor.ref for actor in changed if actor.ref not in out)
    return log_lines([*tell_out(out), *tell_back_in_action(back)])
