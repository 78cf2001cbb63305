"""What a 2d6 what-if can suppose, and the forms of rolls filled in from a recorded line."""

from msgspec.structs import asdict

from commands.entry.forms.builder import Fill, quoted
from commands.entry.forms.recorded import Answers
from commands.games.two_d6.roll_forms import SITUATIONS, additions, ask_gear
from commands.games.two_d6.sheet_forms import TwoD6FormBuilder
from ledger.core.draft import Intent
from ledger.games.two_d6.events.checks import DiceRolled
from ledger.games.two_d6.rules.checks import CastSpell, Check, Oppose
from ledger.games.two_d6.rules.rolling import UNSKILLED, Attempt
from ledger.games.two_d6.table import TwoD6Table
from projections.disputes.versions import PastEntry
from projections.games.two_d6.words import modifiers_named


def _side(attempt: Attempt, whose: str = "") -> Answers:
    return {
        "foe" if whose else "who": attempt.actor,
        f"{whose}modifiers": [each.name for each in attempt.modifiers],
        f"{whose}gear": attempt.items,
        f"{whose}situation": f"{attempt.situation:+}",
    }


def answers(intent: Intent) -> Answers | None:
    """Return what the form of a roll would have been told. After a tie, the last dice count."""
    match intent:
        case Check(attempt, roll):
            own = _side(attempt) | {"dice": roll and roll.natural}
        case CastSpell(attempt, spell, roll):
            own = _side(attempt) | Answers(dice=roll and roll.natural, **asdict(spell))
        case Oppose(first, second, (*_, (mine, theirs))):
            own = _side(first) | _side(second, "their ")
            own |= {"dice": mine and mine.natural, "their dice": theirs and theirs.natural}
        case _:
            return None
    return own | Answers(purpose=intent.purpose, secret=intent.secret)


def _supposed_roll(form: TwoD6FormBuilder) -> None:
    """Suppose a change to one Actor's rolls. What is left alone stays as it was."""
    events = (event for each in form.decided for event in each.entry.events)
    results = (event.result.value for event in events if isinstance(event, DiceRolled))
    sides = [side for result in results if result for side in result.sides]
    rollers = form.table.present({side.actor.id: side.actor for side in sides}.values())
    first = rollers[0].name if rollers and len(form.decided) == 1 else None
    if (actor := form.actor("actor", "For", rollers, default=first)) is None:
        return
    name, own = quoted(actor.name), actor.id
    situation = form.one(f"{own} situation", "Another situation", SITUATIONS, optional=True)
    seen = [each for side in sides if side.actor.id == own for each in modifiers_named(side)]
    options = [*(each.name for each in actor.check_modifiers), *seen, UNSKILLED.name]
    modifiers = form.several(f"{own} modifiers", "Other modifiers", options, optional=True)
    gear = ask_gear(form, [actor], f"{own} gear", "With this gear instead")
    for item in ask_gear(form, [actor], f"{own} lost", "Without"):
        form.line("break", name, quoted(item))
    if changes := additions(modifiers, situation, gear):
        form.line(name, changes)
    form.require_a_change("actor")


FILLS: dict[str, Fill] = {"roll": _supposed_roll}


def titles(past: PastEntry[TwoD6Table]) -> dict[str, str]:
    """Return what can be supposed of rolls, by its form in `FILLS` or the GM's menu."""
    return {
        "roll": "Other modifiers",
        "item": "Armor or an item",
        "break": "Broken or mended",
        "edit": "Other scores",
        "condition": "A condition",
        "lift": "A condition lifted",
    }
