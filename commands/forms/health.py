"""Forms for damage and conditions. Each game says what they can apply to."""

from collections.abc import Callable, Mapping

from commands.forms.filling import AnyFilling, Forms, clause, quoted
from ledger.core.actor import Actor
from ledger.core.conditions import EVERY_ACTION

SECTION = "Health"
_UNTIL = {"scene": "The end of the scene", "session": "The end of the session"}

Names = Callable[[AnyFilling, list[Actor]], Mapping[str, str]]  # in the notation, with labels


def health_forms(*, harmed: Names, numbers: Names, modified: Names) -> Forms:
    """Given what damage goes to, what can be raised, and what a condition can change."""
    forms = Forms()

    def harm(form: AnyFilling, verb: str) -> None:
        who, actors = form.who("who", "Who")
        kinds = harmed(form, actors)
        first = next(iter(kinds))
        kind = form.one("kind", "Kind", kinds, first) if len(kinds) > 1 else first
        amount = form.number("amount", "How much", least=1)
        form.refusals_concern("who")
        form.line(verb, who, kind, amount, form.reason())

    forms.form("damage", "Damage", SECTION, "damage")(lambda form: harm(form, "damage"))
    forms.form("heal", "Heal", SECTION, "heal")(lambda form: harm(form, "heal"))
    forms.form("rest", "Rest", SECTION, "rest")(_rest)
    forms.form("condition", "Condition", SECTION, "condition")(lambda f: _condition(f, modified))
    forms.form("lift", "Lift a condition", SECTION, "lift")(_lift)
    forms.form("raise", "Raise or lower", SECTION, "raise", "lower")(lambda f: _raise(f, numbers))
    return forms


def _rest(form: AnyFilling) -> None:
    form.say("All their damage is healed.")
    form.refusals_concern("who")
    form.line("rest", form.who("who", "Who")[0])


def _condition(form: AnyFilling, modified: Names) -> None:
    who, actors = form.who("who", "Who")
    known = (each.name for actor in form.cast() for each in actor.conditions)
    name = form.name("name", "Condition", suggestions=known, hint="Such as stunned or blessed.")
    changes = []
    if by := form.signed("by", "Modifier", optional=True):
        options = {EVERY_ACTION: "Everything", **modified(form, actors)}
        changed = form.several("to", "To", options, [EVERY_ACTION], whole=EVERY_ACTION)
        changes = [f"{each} {by}" for each in changed]
    stops = form.toggle("stops", "They cannot act")
    ends = {"lifted": "You lift it", "rounds": "Some Rounds have passed", **_UNTIL}
    until = form.one("until", "It lasts until", ends, "lifted")
    lasting = clause("until", until if until in _UNTIL else None)
    if until == "rounds":
        lasting = clause("rounds", form.number("rounds", "Rounds", 1, least=1))
    form.refusals_concern("name")
    form.line(
        "condition",
        who,
        quoted(name),
        *changes,
        stops and "no-action",
        lasting,
        form.secret(actors),
    )


def _lift(form: AnyFilling) -> None:
    who, actors = form.who("who", "Who", (actor for actor in form.cast() if actor.conditions))
    held = [each.name for actor in actors for each in actor.conditions]
    form.refusals_concern("name")
    form.line("lift", who, actors and quoted(form.one("name", "Condition", held)))


def _raise(form: AnyFilling, numbers: Names) -> None:
    who, actors = form.who("who", "Who")
    number = form.one("number", "What", numbers(form, actors)) if actors else ""
    verb = form.one("way", "Which way", {"raise": "Raise it", "lower": "Lower it"}, "raise")
    by = form.number("by", "By", 1, least=1)
    until = form.one("until", "Until", {"ever": "For good", **_UNTIL}, "ever")
    form.refusals_concern("by")
    form.line(verb, who, number, by, until in _UNTIL and f"until {until}")
