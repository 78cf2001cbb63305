"""The forms that make and change sheets in every game. Each game supplies its own fields."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from commands.entry.forms.builder import AnyFormBuilder, Forms, clause, phrase, quoted
from ledger import limits
from ledger.core.actor import Actor
from ledger.core.conditions import EVERY_ACTION, Condition
from ledger.core.rules.items import find_item
from ledger.core.secrets import GM
from ledger.core.values import Item
from ledger.notation.spawning import sheets_on

FORMS = Forms()
CAST, GEAR, HEALTH = "Cast", "Gear and money", "Health"
_UNTIL = {"scene": "The end of the scene", "session": "The end of the session"}

Names = Callable[[AnyFormBuilder, list[Actor]], Mapping[str, str]]  # in the notation, with labels
Changes = Iterable[tuple[str, object]]  # to a sheet: the words for what is set, and its value
AskChanges = Callable[[AnyFormBuilder, Any], Changes]  # given the Actor
Traits = tuple[list[str], int | str | None]  # of an item: its bonuses in the notation, its armor
AskTraits = Callable[[AnyFormBuilder, list[Item]], Traits]  # given what each holder has so far


def game_forms(
    *, harmed: Names, numbers: Names, modified: Names, changes: AskChanges, traits: AskTraits
) -> Forms:
    """Return a game's forms, given what it can damage, raise, modify by a condition and edit."""
    forms = Forms()
    forms.form("damage", "Damage", HEALTH, "damage")(partial(_harm, "damage", harmed))
    forms.form("heal", "Heal", HEALTH, "heal")(partial(_harm, "heal", harmed))
    forms.form("condition", "Condition", HEALTH, "condition")(partial(_condition, modified))
    forms.form("raise", "Raise or lower", HEALTH, "raise", "lower")(partial(_raise, numbers))
    forms.form("edit", "Edit an Actor", CAST, "set", "rename")(partial(_edit, changes))
    forms.form("item", "Add or edit an item", GEAR, "item")(partial(_item, traits))
    return forms


def _player(form: AnyFormBuilder, field: str, default: str = "") -> str:
    players, hint = form.table.players, "Leave it empty for one of your own."
    return form.name(field, "Player", default, optional=True, suggestions=players, hint=hint)


def _copies(form: AnyFormBuilder) -> str:
    most, hint = limits.NUMBER, "Several are numbered, and make a group."
    count = form.number("count", "How many", 1, least=1, most=most, hint=hint)
    return f"x{count}" if count and count > 1 else ""


def ask_new_actor(form: AnyFormBuilder) -> tuple[str, str]:
    """Ask for a new Actor. Return its quoted name, and that with its number or its player."""
    name, player = quoted(form.name("name", "Name", commas=True)), _player(form, "player")
    form.refusals_concern("name")
    return name, phrase(name, clause("player", quoted(player)) or _copies(form))


def _edit(ask_changes: AskChanges, form: AnyFormBuilder) -> None:
    """Edit an Actor. Its fields have its id in their names, so what is typed stays with it."""
    if (actor := form.actor("who", "Who")) is None:
        return
    name = form.name(f"{actor.id} name", "Name", actor.name, commas=True)
    player = _player(form, f"{actor.id} player", actor.player or "")
    form.refusals_concern(f"{actor.id} name" if name != actor.name else "who")
    for what, value in ask_changes(form, actor):
        form.line("set", quoted(actor.name), what, value)
    if name != actor.name:
        form.line("rename", quoted(actor.name), quoted(name))
    if player != (actor.player or ""):  # nothing may follow this while a card is face down
        form.line("set", quoted(name), "player", quoted(player) or GM)
    form.require_a_change("who")


@FORMS.form("spawn", "Spawn foes", CAST, "spawn")
def _spawn(form: AnyFormBuilder) -> None:
    others = {each.title: each for each in form.view.others_of_its_game()}
    sources = {"": "This campaign"} | {quoted(title): title for title in others} if others else {}
    source = form.one("from", "From", sources, optional=True)
    if not others:
        form.say("To copy from another campaign, share it as a bestiary on the start page.")
    title = sources[source] if source else None
    table = form.view.of(others[title]).table_view().table if title else form.table
    sheet = form.one("sheet", "A copy of", sheets_on(table))
    count = _copies(form)
    name = form.name("name", "Called", optional=True, commas=True, hint="If not by the same name.")
    form.refusals_concern("name" if name else "sheet")
    form.line("spawn", quoted(sheet), count, clause("as", quoted(name)), clause("from", source))


def item_labels(actors: Iterable[Actor]) -> dict[str, str]:
    """Return a label for each item that any of the Actors holds."""

    def label(item: Item) -> str:
        marks = [
            mark for mark, is_so in (("broken", item.broken), ("secret", item.secret)) if is_so
        ]
        return f"{item.name} ({', '.join(marks)})" if marks else item.name

    return {item.name: label(item) for actor in actors for item in actor.items}


def _item(ask_traits: AskTraits, form: AnyFormBuilder) -> None:
    who, actors = form.who("who", "Who has it", form.nameable("item"))
    known = [item.name for actor in actors for item in actor.items]
    hint = "To change an item, give its name again."
    name = form.name("name", "Item", commas=True, suggestions=known, hint=hint if known else None)
    count = form.number("count", "How many to add", least=1, most=limits.COUNT, optional=True)
    form.refusals_concern("name")
    held = list(filter(None, (find_item(actor, name) for actor in actors)))
    bonuses, armor = ask_traits(form, held)
    armor = clause("armor", armor or (0 if any(item.armor for item in held) else None))
    secret = form.secret(actors, was=any(each.secret for each in held))
    form.line("item", who, quoted(name), count and f"x{count}", *bonuses, armor, secret)


@FORMS.form("counter", "Set a counter", GEAR, "counter")
def _counter(form: AnyFormBuilder) -> None:
    who, actors = form.who("who", "Who", form.nameable("counter"))
    known = [each.name for actor in form.nameable("counter") for each in actor.counters]
    hint = "Such as gold, experience or mana."
    name = form.name("name", "What", next(iter(known), ""), suggestions=known, hint=hint)
    amount = form.number("amount", "How much", most=limits.COUNT)
    form.refusals_concern("amount")
    held = list(filter(None, (actor.counter(name) for actor in actors)))
    old = next(iter(held), None)
    most = form.number("most", "At most", old and old.maximum, most=limits.COUNT, optional=True)
    top = clause("max", "none" if most is None and old else most)
    secret = form.secret(actors, was=any(each.secret for each in held))
    form.line("counter", who, quoted(name), amount, top, secret)


@FORMS.form("break", "Break or repair", GEAR, "break", "repair")
def _break(form: AnyFormBuilder) -> None:
    actor = form.actor("who", "Whose", (actor for actor in form.nameable("break") if actor.items))
    if actor and (item := actor.item(form.one("item", "Item", item_labels([actor])))):
        form.say(f"This {'repairs' if item.broken else 'breaks'} it.")
        form.refusals_concern("item")
        form.line("repair" if item.broken else "break", quoted(actor.name), quoted(item.name))


def _harm(verb: str, harmed: Names, form: AnyFormBuilder) -> None:
    who, actors = form.who("who", "Who")
    kinds = harmed(form, actors)
    first = next(iter(kinds))
    kind = form.one("kind", "Kind", kinds, first) if len(kinds) > 1 else first
    amount = form.number("amount", "How much", least=1)
    form.refusals_concern("who")
    form.line(verb, who, kind, amount, form.reason())


def _condition(modified: Names, form: AnyFormBuilder) -> None:
    """Impose a condition. One that they have is shown whole, and replaced."""
    who, actors = form.who("who", "Who")
    known = (each.name for actor in form.cast for each in actor.conditions)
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


def _raise(numbers: Names, form: AnyFormBuilder) -> None:
    who, actors = form.who("who", "Who")
    number = form.one("number", "What", numbers(form, actors)) if actors else ""
    verb = form.one("way", "Which way", {"raise": "Raise it", "lower": "Lower it"}, "raise")
    by = form.number("by", "By", 1, least=1)
    until = form.one("until", "Until", {"ever": "For good", **_UNTIL}, "ever")
    form.refusals_concern("by")
    form.line(verb, who, number, by, until in _UNTIL and f"until {until}")
