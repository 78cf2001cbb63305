"""Phrases that the sentences of every game share."""

import re
from collections.abc import Sequence
from datetime import date

from ledger.core.values import Item, Ref
from projections.narration.narrative import Actors, Detail, Words, detail, text_of

_GERUND = re.compile(r"[a-z]*[aeiouy][a-z]*ing\b")


def does(actors: Sequence[Ref], singular: str, plural: str) -> Words:
    """Return the Actors with the verb that agrees: `Mira plays`, or `Guard1 and Guard2 play`."""
    return Actors(actors), f" {singular if len(actors) == 1 else plural}"


def does_text(actors: Sequence[Ref], singular: str, plural: str) -> str:
    """Return `does` as the plain text of a recap."""
    return text_of(does(actors, singular, plural), "recap")


def amending(entry: int | None) -> Detail:
    """Return the log's mention of the entry that is corrected, if there is one."""
    return detail(f" (amends entry {entry})" if entry else "")


def in_secret(secret: bool) -> str:
    """Return the opening that marks a sentence as secret."""
    return "In secret, " if secret else ""


def is_activity(purpose: str) -> bool:
    """Return whether a purpose can follow `succeeds at`, as `picking the lock` can."""
    return _GERUND.match(purpose) is not None


def bracketed(words: Sequence[str]) -> str:
    """Return the words in brackets, or nothing if there are none."""
    return f" ({', '.join(words)})" if words else ""


def the(item: str) -> str:
    """Return an item with its article: `the dagger`, but `Excalibur` and `a lucky coin`."""
    bare = not item[:1].islower() or item.startswith(("a ", "an ", "the "))
    return item if bare else f"the {item}"


def quantity_of(item: str, quantity: int) -> str:
    """Return `arrows x12`, for a list. A name has no sure plural, so it is left as typed."""
    return f"{item} x{quantity:,}"


def number_of(item: str, quantity: int) -> str:
    """Return `12 arrows`, `one of the arrows` or `one salve`, for a sentence."""
    if item[:1].isdigit() or item.startswith(("a ", "an ", "the ")):
        return quantity_of(item, quantity)
    if quantity != 1:
        return f"{quantity:,} {item}"
    noun = item.partition(" of ")[0]
    is_plural = noun.endswith("s") and not noun.endswith(("ss", "us"))
    return f"one of the {item}" if is_plural else f"one {item}"


def long_date(day: date) -> str:
    """Return a date such as `Friday 17 May 2024`."""
    return f"{day:%A} {day.day} {day:%B %Y}"


def traits_of(item: Item, *, mark_secret: bool = False) -> str:
    """Return an item's bonuses, armor and state, in brackets."""
    traits = [f"{bonus.name} {bonus.value:+}" for bonus in item.bonuses]
    traits += [f"armor {item.armor}"] if item.armor else []
    traits += ["broken"] if item.broken else []
    return bracketed([*traits, "secret"] if item.secret and mark_secret else traits)


def describe_item(item: Item, quantity: int = 1) -> str:
    """Return an item as a sheet lists it."""
    name = item.name if quantity == 1 else quantity_of(item.name, quantity)
    return name + traits_of(item, mark_secret=True)
