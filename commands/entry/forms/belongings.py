"""Forms for money, other counters and the items that change hands, in every game."""

from collections.abc import Iterable, Sequence

from commands.entry.forms.builder import AnyFormBuilder, Forms, clause, quoted
from ledger import limits
from ledger.core.actor import Actor
from ledger.core.rules.items import find_item
from ledger.core.values import Item

FORMS = Forms()
SECTION = "Gear and money"


def item_labels(actors: Iterable[Actor]) -> dict[str, str]:
    """Return a label for each item that any of the Actors holds."""

    def label(item: Item) -> str:
        marks = [
            mark for mark, is_so in (("broken", item.broken), ("secret", item.secret)) if is_so
        ]
        return f"{item.name} ({', '.join(marks)})" if marks else item.name

    return {item.name: label(item) for actor in actors for item in actor.items}


def item_to_set(form: AnyFormBuilder, actors: Sequence[Actor]) -> tuple[str, list[Item]]:
    """Return an item's name and number in the notation, and what each of its holders has so far."""
    known = [item.name for actor in actors for item in actor.items]
    hint = "To change an item, give its name again."
    name = form.name("name", "Item", commas=True, suggestions=known, hint=hint if known else None)
    count = form.number("count", "How many to add", least=1, most=limits.COUNT, optional=True)
    form.refusals_concern("name")
    held = list(filter(None, (find_item(actor, name) for actor in actors)))
    return f"{quoted(name)} x{count}" if count else quoted(name), held


def armor_clause(armor: int | str | None, held: list[Item]) -> str:
    """Return the words that leave an item with this armor, or with none."""
    return clause("armor", armor or (0 if any(item.armor for item in held) else None))


@FORMS.form("counter", "Set a counter", SECTION, "counter")
def _counter(form: AnyFormBuilder) -> None:
    who, actors = form.who("who", "Who")
    known = [each.name for actor in form.cast() for each in actor.counters]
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


@FORMS.form("break", "Break or repair", SECTION, "break", "repair")
def _break(form: AnyFormBuilder) -> None:
    actor = form.actor("who", "Whose", (actor for actor in form.cast() if actor.items))
    if actor and (item := actor.item(form.one("item", "Item", item_labels([actor])))):
        form.say(f"This {'repairs' if item.broken else 'breaks'} it.")
        form.refusals_concern("item")
        form.line("repair" if item.broken else "break", quoted(actor.name), quoted(item.name))
