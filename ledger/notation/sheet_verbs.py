"""The verbs `item`, `damage`, `heal`, `rest` and `show`. Each game supplies what differs."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ledger.core.actor import A, Actor, refs
from ledger.core.dice import Formula
from ledger.core.draft import Intent
from ledger.core.events.harm import Harm
from ledger.core.rules.harm import Damage, HarmRules, Heal, TakeRest
from ledger.core.rules.items import AddItem, find_item, find_other_number
from ledger.core.values import Bonus
from ledger.errors import TypingHint
from ledger.notation.dice import THROWN, bring_clauses_forward, say_throw, throw_clause
from ledger.notation.grammar import Maybe, OneOf, Part
from ledger.notation.notebook_verbs import PREPARED_NOTE, at_prepared_note, read_prepared_note
from ledger.notation.phrases import (
    REVISING_CLAUSES,
    TimesReader,
    at_times,
    read_quantity,
    read_reason,
    read_revision,
    write_quantity_out,
)
from ledger.notation.reader import AnyReader, Selection
from ledger.notation.slots import (
    AMENDS,
    ITEM_NAME,
    QUANTITY,
    REASON,
    REVISING,
    Eligible,
    N,
    Number,
    Who,
)
from ledger.notation.verb import DefaultForm, Verb, Verbs
from ledger.notation.words import ANY_OTHER

_POINTS = Number("N|DICE")


def _read_item_name(line: AnyReader, holders: tuple[Actor, ...]) -> str:
    if not line.at_number(1):  # in `mail 2`, the number could be armor or a bonus
        write_quantity_out(line)
    typed, name = line.coming()[:1], line.take_name("the item's name", commas=True)
    is_counted = any(at_times(line, ahead) for ahead in range(line.left()))
    for holder in () if is_counted else holders:
        if other := find_other_number(holder, name):
            doubt = f"{holder.name} already has {other.name}. For one more, write x1 after {name}."
            line.check_meant(typed[0], doubt)
    if not any(find_item(each, name) or find_other_number(each, name) for each in holders):
        secrets = [item.name for holder in holders for item in holder.items if item.secret]
        line.check_new(typed[0], secrets, "item")
    if re.match(r"[0-9][0-9,]* \w", name):
        told = "The number is just part of the name. To have it added up,"
        how = f"{told} write `gain WHO NAME N` for money, or `item WHO NAME xN` for things."
        line.remark(TypingHint(how, on_page=f"{told} give it as the quantity, or as a counter."))
    return line.say_name(name)


def item_verb(
    bonuses: Sequence[Part],
    read_bonus: Callable[[AnyReader], Bonus],
    read_armor: Callable[[AnyReader], int],
    example: str,
) -> Verbs:
    """Return `item`, with a game's own bonuses and armor."""
    arguments = (Who(), ITEM_NAME, QUANTITY, *bonuses, Maybe("armor", N), *REVISING)
    summary = "Put an item on a sheet, or change what you name of it; xN adds that many."
    verbs = Verbs()

    @verbs.verb("item", arguments, summary, example)
    def read(line: AnyReader) -> Intent:
        actors = line.who().actors
        name, quantity = _read_item_name(line, actors), TimesReader(line, read_quantity)
        given: list[Bonus] = []

        def bonus_or_quantity() -> int | None:
            if not line.at_number(1):  # a card may be called x2
                return quantity()
            given.append(read_bonus(line))
            return 0

        found = line.clauses(
            {ANY_OTHER: bonus_or_quantity, "armor": lambda: read_armor(line), **REVISING_CLAUSES}
        )
        revision = read_revision(line, found)
        return AddItem(actors, name, tuple(given), found.get("armor"), quantity.found, revision)

    return verbs


def harm_verbs(
    kind: Part,
    read_points: Callable[[AnyReader], tuple[str, int | Formula]],
    rules: HarmRules[A],
    rest: str,
    examples: tuple[str, str, str],
) -> Verbs:
    """Return `damage`, `heal` and `rest`. `rest` is the last one's summary.

    `read_points` returns what is harmed, as `kind` declares it, and a number or dice.
    """
    verbs, arguments = Verbs(), (Who(), kind, _POINTS, THROWN, REASON, AMENDS)

    @verbs.verb("heal", arguments, "Bring damaged points back.", examples[1])
    @verbs.verb("damage", arguments, "Deal damage outright; no armor applies.", examples[0])
    def read(line: AnyReader) -> Intent:
        actors, (to, points) = refs(line.who().actors), read_points(line)
        intent = Damage if line.verb == "damage" else Heal
        if isinstance(points, int):
            reason, found = read_reason(line, amends=line.entry)
            return intent(
                Harm(actors, to, points, reason=reason, amends=found.get("amends")), rules
            )
        bring_clauses_forward(line, "is", "amends")
        reason, found = read_reason(line, amends=line.entry, **throw_clause(line, points))
        thrown = say_throw(line, found.get("is"))
        harm = Harm(actors, to, 0, reason=reason, amends=found.get("amends"))
        return intent(harm, rules, thrown or points)

    verbs.regular(
        "rest",
        [Who(spaces=True)],
        rest,
        examples[2],
        lambda actors: TakeRest(actors, rules),
        DefaultForm("Rest", "Health", "All their damage is healed."),
    )
    return verbs


def show_verb(intent: Callable[[Selection[Any]], Intent], example: str) -> Verbs:
    unknown = Eligible(spaces=True, among=lambda table, actor: not actor.known)

    def read(line: AnyReader) -> Intent:
        return read_prepared_note(line) if at_prepared_note(line) else intent(unknown.read(line))

    summary = "Make the GM's Actors known to the players, or open a prepared secret note."
    form = DefaultForm("Show to the players", "Cast")
    return Verbs(
        show=Verb("show", OneOf(unknown, PREPARED_NOTE), summary, example, read, form=form)
    )
