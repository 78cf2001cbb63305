"""What resolving would give, worked out from the table that the GM may see."""

from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.games.no_dice.events.outcomes import ActionCancelled, ActionResolved, PauseTaken
from ledger.games.no_dice.rules.actions import Action
from ledger.games.no_dice.rules.resolution import resolve_phases
from ledger.games.no_dice.table import NoDiceTable
from projections.dry_run import dry_run
from projections.games.no_dice.sentences import NARRATOR
from projections.text.fields import event_data
from projections.text.lines import Line, Page, indented, names

RESULTS = (ActionResolved, ActionCancelled, PauseTaken, DamageDealt, DamageHealed)


def describe_unruled(table: NoDiceTable, action: Action) -> str:
    return f"{names(table.actors[member.actor] for member in action.members)}: {action.card.name}"


def provisional_outcomes(table: NoDiceTable) -> Page:
    draft = dry_run(table)
    unruled = [describe_unruled(table, action) for action in resolve_phases(draft)]
    results = [event for event in draft.events if isinstance(event, RESULTS)]
    lines = [line for event in results for line in NARRATOR.short(event)]
    lines += [
        Line(f"{action} needs a ruling on its Difficulty (R2).", "notice") for action in unruled
    ]
    heading = Line("Provisional, as face-down cards may yet change it:", "quiet")
    data = {"events": [event_data(event) for event in results], "needs_ruling": unruled}
    return Page(data, [heading, *indented(lines)])
