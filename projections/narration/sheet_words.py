"""Counters, clocks, conditions and dice in a few words."""

from collections.abc import Iterable

from ledger.core.accounts import Account
from ledger.core.actor import Actor
from ledger.core.conditions import EVERY_ACTION, Adjustment, Condition, Until
from ledger.core.dice import Dice, Throw
from ledger.core.subjects import Description, Subject
from ledger.text import counted
from projections.narration.document import Fact
from projections.narration.narrative import Actors, Quoted, Words
from projections.narration.words import bracketed, describe_item

_LONGEST_DIAL = 12  # segments
_ADJECTIVE_ENDINGS = ("ed", "ing", "ous", "ible", "less", "ful")
_NOUNS = ("blessing", "speed", "greed", "bleed", "warning", "calling")
_ADJECTIVES = (
    *("afraid", "angry", "asleep", "blind", "bound", "broken", "cold", "deaf", "dizzy", "drunk"),
    *("frozen", "hidden", "hungry", "ill", "lame", "lost", "lucky", "prone", "shaken", "sick"),
    *("slow", "stuck", "thirsty", "weak", "weary", "wet"),
)


def balance_of(account: Account) -> str:
    """Return `3`, or `3 of 6` if there is a maximum."""
    maximum = "" if account.maximum is None else f" of {account.maximum:,}"
    return f"{account.balance:,}{maximum}"


def describe_counter(counter: Account) -> str:
    return f"{counter.name} {balance_of(counter)}{' (secret)' if counter.secret else ''}"


def the_clock(clock: Account) -> Words:
    """Return a clock's name as a sentence begins with it."""
    return "The secret clock " if clock.secret else "The clock ", Quoted(clock.name)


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
    return Actors(subject.actors) if subject.actors else subject.name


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
