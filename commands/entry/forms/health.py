"""Forms for damage and conditions. Each game says what they can apply to."""

from collections.abc import Callable, Mapping

from commands.entry.forms.builder import AnyFormBuilder, Forms, clause, quoted
from ledger.core.actor import Actor
from ledger.core.conditions import EVERY_ACTION, Condition

SECTION = "Health"
_UNTIL = {"scene": "The end of the scene", "session": "The end of the session"}

Names = Callable[[AnyFormBuilder, list[Actor]], Mapping[str, str]]  # in the notation, with labels


def health_forms(*, harmed: Names, numbers: Names, modified: Names) -> Forms:
    """Return the forms, given what can be damaged, raised, and changed by a condition."""
    forms = Forms()

    def harm(form: AnyFormBuilder, verb: str) -> None:
        who, actors = form.who("who", "Who")
        kinds = harmed(form, actors)
        first = next(iter(kinds))
        kind = form.one("kind", "Kind", kinds, first) if len(kinds) > 1 else first
        amount = form.number("amount", "How much", least=1)
        form.refusals_concern("who")
        form.line(verb, who, kind, amount, form.reason())

    forms.form("damage", "Damage", SECTION, "damage")(lambda form: harm(form, "damage"))
    forms.form("heal", "Heal", SECTION, "heal")(lambda form: harm(form, "heal"))
    forms.form("condition", "Condition", SECTION, "condition")(lambda f: _condition(f, modified))
    forms.form("raise", "Raise or lower", SECTION, "raise", "lower")(lambda f: _raise(f, numbers))
    return forms


def _condition(form: AnyFormBuilder, modified: Names) -> None:
    """Impose a condition. One that they have is shown whole, and replaced."""
    who, actors = form.who("who", "Who")
    known = (each.name for actor in form.cast() for each in actor.conditions)
    name = form.name("name", "Condition", suggestions=known, hint="Such as stunned or blessed.")
    held = list(filter(None, (actor.condition(name) for actor in actors)))
    old = held[0] if held else Condition(name)
    changes = _modifiers(form, old, {EVERY_ACTION: "Everything", **modified(form, actors)})
    stops = form.toggle("stops", "They cannot act", default=old.no_action)
    lasting = _duration(form, old)
    secret = form.secret(actors, was=any(each.secret for each in held))
    form.refusals_concern("name")
    form.line(
        *("condition", who, quoted(name), *changes, stops and "no-action", lasting),
        *(secret, bool(held) and "replace"),
    )


def _modifiers(form: AnyFormBuilder, old: Condition, options: Mapping[str, str]) -> list[str]:
    changes: dict[str, str | None] = {}
    for each in old.modifiers:
        what = each.name if each.name in options else quoted(each.name)
        label = f"Now, to {options.get(what, each.name)}"
        changes[what] = form.signed(f"has {what}", label, each.value, optional=True)
    if by := form.signed("by", "Modifier", optional=True):
        changed = form.several("to", "To", options, [EVERY_ACTION], whole=EVERY_ACTION)
        changes |= dict.fromkeys(changed, by)
    return [clause(what, change) for what, change in changes.items()]


def _duration(form: AnyFormBuilder, old: Condition) -> str:
    ends = {"lifted": "You lift it", "rounds": "Some Rounds have passed", **_UNTIL}
    left = old.rounds_left(form.table.rounds_ended)
    until = form.one("until", "It lasts until", ends, "rounds" if left else old.until or "lifted")
    if until == "rounds":
        return clause("rounds", form.number("rounds", "Rounds", left or 1, least=1))
    return clause("until", until if until in _UNTIL else None)


def _raise(form: AnyFormBuilder, numbers: Names) -> None:
    who, actors = form.who("who", "Who")
    number = form.one("number", "What", numbers(form, actors)) if actors else ""
    verb = form.one("way", "Which way", {"raise": "Raise it", "lower": "Lower it"}, "raise")
    by = form.number("by", "By", 1, least=1)
    until = form.one("until", "Until", {"ever": "For good", **_UNTIL}, "ever")
    form.refusals_concern("by")
    form.line(verb, who, number, by, until in _UNTIL and f"until {until}")
