"""Phrases that every game shares: verbs that agree, items, counters, clocks and conditions."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from ledger.core.accounts import Account
from ledger.core.actor import Actor
from ledger.core.conditions import EVERY_ACTION, Adjustment, Condition, Until
from ledger.core.dice import Dice, Throw
from ledger.core.events.sessions import SessionStarted
from ledger.core.subjects import Description, Subject
from ledger.core.values import Item, Ref
from ledger.text import counted
from projections.narration.document import Fact
from projections.narration.narrative import Actors, Detail, Quoted, Reference, Thing, Words, detail

_LONGEST_DIAL = 12  # segments
_ADJECTIVE_ENDINGS = ("ed", "ing", "ous", "ible", "less", "ful")
_NOUNS = ("blessing", "speed", "greed", "bleed", "warning", "calling")
_ADJECTIVES = (
    *("afraid", "angry", "asleep", "blind", "bound", "broken", "cold", "deaf", "dizzy", "drunk"),
    *("frozen", "hidden", "hungry", "ill", "lame", "lost", "lucky", "prone", "shaken", "sick"),
    *("slow", "stuck", "thirsty", "weak", "weary", "wet"),
)
_GERUND = re.compile(r"[a-z]*[aeiouy][a-z]*ing\b")


def does(actors: Sequence[Ref], singular: str, plural: str) -> Words:
    """Return the Actors with the verb that agrees: `Mira plays`, or `Guard1 and Guard2 play`."""
    return Actors(actors), f" {singular if len(actors) == 1 else plural}"


def amending(entry: int | None) -> Detail:
    """Return the log's mention of the entry that is corrected, if there is one."""
    return detail(Reference(f" (amends entry {entry})", " (a correction)") if entry else "")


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


def the_item(name: str) -> Thing:
    """Return `the`, for a sentence in which the item leads to its page."""
    return Thing(name, the(name))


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


def session_heading(started: SessionStarted) -> str:
    """Return `Session 2: The price of a boat`."""
    return f"Session {started.session}" + (f": {started.title}" if started.title else "")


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


def balance_of(account: Account) -> str:
    """Return `3`, or `3 of 6` if there is a maximum."""
    maximum = "" if account.maximum is None else f" of {account.maximum:,}"
    return f"{account.balance:,}{maximum}"


def describe_counter(counter: Account) -> str:
    return f"{counter.name} {balance_of(counter)}{' (secret)' if counter.secret else ''}"


def the_clock(clock: Account) -> Words:
    """Return a clock's name as a sentence begins with it."""
    opening = "The secret clock " if clock.secret else "The clock "
    return opening, Thing(clock.name, Quoted(clock.name))


def describe_clock(clock: Account) -> str:
    """Return a clock's name, its dial and its balance."""
    segments = clock.maximum or 0
    dial = "\u25cf" * clock.balance + "\u25cb" * (segments - clock.balance)
    words = [clock.name, *([dial] if segments <= _LONGEST_DIAL else []), balance_of(clock)]
    marks = [mark for mark, holds in (("full", clock.is_full), ("secret", clock.secret)) if holds]
    return " ".join(words) + bracketed(marks)


def until_end(until: Until) -> str:
    return f"until the {until} ends"


def effects_of(condition: Condition) -> list[str]:
    """List what a condition does."""
    effects = [
        f"{each.value:+} to everything"
        if each.name == EVERY_ACTION
        else f"{each.name} {each.value:+}"
        for each in condition.modifiers
    ]
    return ["cannot act", *effects] if condition.no_action else effects


def duration_of(condition: Condition, rounds_ended: int | None = None) -> str | None:
    """Return how long a condition lasts, or with `rounds_ended` what is left of that."""
    if condition.until:
        return until_end(condition.until)
    if condition.rounds is None:
        return None
    if rounds_ended is None:
        return f"for {counted(condition.rounds, 'Round')}"
    return f"{counted(condition.rounds_left(rounds_ended) or 0, 'Round')} left"


def describe_condition(condition: Condition, rounds_ended: int | None = None) -> str:
    marks = [duration_of(condition, rounds_ended), "secret" if condition.secret else None]
    return condition.name + bracketed([*effects_of(condition), *filter(None, marks)])


def describe_adjustment(adjustment: Adjustment) -> str:
    return f"{adjustment.name} {adjustment.change:+} {until_end(adjustment.until)}"


def conditions_fact(actor: Actor, rounds_ended: int) -> Fact:
    """Return the Actor's conditions, and the passing changes to its sheet."""
    conditions = (describe_condition(each, rounds_ended) for each in actor.conditions)
    adjustments = map(describe_adjustment, actor.adjustments)
    return Fact("Conditions", (*conditions, *adjustments), style="notice")


def counters_fact(actor: Actor) -> Fact:
    return Fact("Counters", tuple(map(describe_counter, actor.counters)), ", ")


def items_fact(actor: Actor) -> Fact:
    inventory = () if actor.masked else actor.inventory()
    return Fact("Items", tuple(describe_item(item, quantity) for item, quantity in inventory), ", ")


def secrets_last(descriptions: Iterable[Description]) -> tuple[Description, ...]:
    return tuple(sorted(descriptions, key=lambda each: each.secret))


def name_of(subject: Subject) -> Words:
    """Return what a note or a description is about."""
    return Actors(subject.actors) if subject.actors else Thing(subject.name, subject.name)


def _faces(dice: Dice, faces: tuple[int, ...]) -> str:
    shown = ["-0+"[face + 1] if dice.sides == "F" else str(face) for face in faces]
    dropped = dice.dropped(faces)
    return " ".join(f"({face})" if at in dropped else face for at, face in enumerate(shown))


def describe_faces(throw: Throw) -> str:
    """Return the dice as they fell: `[6 5 (1) 3] + 2`, in which the 1 was dropped."""
    terms = [
        f"{'-' if dice.subtracted else '+'} [{_faces(dice, faces)}]"
        for dice, faces in zip(throw.formula.dice, throw.faces, strict=True)
    ]
    if modifier := throw.formula.modifier:
        terms.append(f"{'+' if modifier > 0 else '-'} {abs(modifier)}")
    return " ".join(terms).removeprefix("+ ")


def is_adjective(condition: str) -> bool:
    """Return whether a condition's name can follow `is`, as far as its spelling tells."""
    word = condition.lower()
    if word.startswith(("on ", "in ", "off ", "off-", "under ")) or word in _ADJECTIVES:
        return True
    return " " not in word and word.endswith(_ADJECTIVE_ENDINGS) and word not in _NOUNS
