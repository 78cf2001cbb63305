"""Phrases that the sentences of every game share."""

from collections.abc import Sequence
from datetime import date

from ledger.core.secrets import EVERYONE, Audience
from ledger.core.values import Item
from projections.narration.brief import is_brief
from projections.narration.lines import Named, names

_MOST_NAMED = 8


def few(actors: Sequence[Named]) -> Sequence[Named]:
    """The log names everyone. The narrative names a few of a crowd, and counts the rest."""
    if len(actors) <= _MOST_NAMED or is_brief():  # a range is short already
        return actors
    return [*actors[: _MOST_NAMED - 2], f"{len(actors) - _MOST_NAMED + 2:,} others"]


def some_of(actors: Sequence[Named]) -> str:
    return names(few(actors))


def does(actors: Sequence[Named], singular: str, plural: str) -> str:
    """`Mira plays`, or `Guard1 and Guard2 play`."""
    return f"{names(actors)} {singular if len(actors) == 1 else plural}"


def amending(entry: int | None) -> str:
    return f" (amends entry {entry})" if entry else ""


def in_secret(audience: Audience) -> str:
    return "" if audience == EVERYONE else "In secret, "


def bracketed(words: Sequence[str]) -> str:
    return f" ({', '.join(words)})" if words else ""


def the(item: str) -> str:
    """`the dagger`, but `Excalibur` and `a lucky coin`."""
    bare = not item[:1].islower() or item.startswith(("a ", "an ", "the "))
    return item if bare else f"the {item}"


def quantity_of(item: str, quantity: int) -> str:
    """A name has no sure plural, so it is left as it was typed."""
    return f"{item} x{quantity:,}"


def gives(giver: str, what: str, receiver: str) -> str:
    """`Vell gives Odo the rope`, but two names cannot stand side by side."""
    if what[:1].islower():
        return f"{giver} gives {receiver} {what}"
    return f"{giver} gives {what} to {receiver}"


def number_of(item: str, quantity: int) -> str:
    """For a sentence: `12 arrows`, `one of the arrows`, `one salve`."""
    if item[:1].isdigit() or item.startswith(("a ", "an ", "the ")):
        return quantity_of(item, quantity)
    if quantity != 1:
        return f"{quantity:,} {item}"
    noun = item.partition(" of ")[0]
    is_plural = noun.endswith("s") and not noun.endswith(("ss", "us"))
    return f"one of the {item}" if is_plural else f"one {item}"


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _condition(item: Item) -> list[str]:
    armor = [f"armor {item.armor}"] if item.armor else []
    return [*armor, "broken"] if item.broken else armor


def traits_of(item: Item) -> str:
    traits = [f"{bonus.name} {bonus.value:+}" for bonus in item.bonuses] + _condition(item)
    return bracketed([*traits, "secret"] if item.secret else traits)


def describe_item(item: Item, quantity: int = 1) -> str:
    return (item.name if quantity == 1 else quantity_of(item.name, quantity)) + traits_of(item)


def narrate_item(item: Item) -> str:
    traits = [f"{bonus.value:+} to {bonus.name}" for bonus in item.bonuses] + _condition(item)
    return the(item.name) + bracketed(traits)
