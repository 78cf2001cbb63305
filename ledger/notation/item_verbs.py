"""The verbs that hand items over and take them away, and `stash`."""

from ledger.core.actor import Actor
from ledger.core.draft import Intent
from ledger.core.rules.items import GiveEverything, GiveItem, LoseItem
from ledger.core.rules.stashes import AddStash
from ledger.core.secrets import GM
from ledger.errors import rule_refusal
from ledger.notation.grammar import OneOf
from ledger.notation.lexer import Word
from ledger.notation.names import could_mean
from ledger.notation.phrases import at_times, write_quantity_out
from ledger.notation.reader import AnyReader
from ledger.notation.slots import ITEM, QUANTITY, REASON, ActorName, HeldItem, OneActor, Who
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()
VERBS.regular(
    "stash",
    [ActorName(what="the stash's name")],
    "Make a purse, cart or chest that belongs to the whole party.",
    "stash Cart",
    AddStash,
    DefaultForm(
        "New stash", "Gear and money", "Every player sees it, and may put in and take out."
    ),
)


def _read_held(line: AnyReader, holders: tuple[Actor, ...]) -> str:
    """Read an item that may have a quantity on either side of it, and leave that to come next."""
    items = [item.name for holder in holders for item in holder.items]
    if line.at_number():  # an item called "200 gold"
        line.quote_spelling(items)
    write_quantity_out(line)
    counter = holders[0].counter(line.peek())
    if counter and not could_mean(counter.name, items):
        cause = f"{holders[0].name}'s {counter.name} is a counter, and no item"
        raise rule_refusal("E1", cause, "Write: pay WHO NAME N [to ACTOR]")
    return line.item(holders)


def _read_gift(line: AnyReader, givers: tuple[Actor, ...]) -> str:
    """Read the item that is given.

    A player's gift is always counted, or its events would show whether the receiver had one (E16).
    """
    item = _read_held(line, givers)
    if line.author != GM and not at_times(line) and givers[0].quantity(item) == 1:
        line.read_instead([Word("x1"), *line.coming()])
    return item


def _give(
    giver: Actor, what: tuple[str, int | None] | str, receiver: Actor, reason: str | None
) -> Intent:
    if isinstance(what, str):
        return GiveEverything(giver, receiver, reason)
    item, quantity = what
    return GiveItem(giver, item, receiver, quantity, reason)


VERBS.regular(
    "give",
    [
        OneActor(label="From", having=ITEM),
        OneOf([HeldItem(reader=_read_gift), QUANTITY], "all"),
        "to",
        OneActor(field="to", label="To"),
        REASON,
    ],
    "Hand over an item, or all of them.",
    "give Mira rope to Guard1",
    _give,
    DefaultForm("Give an item", "Gear and money"),
    for_players=True,
)
VERBS.regular(
    "lose",
    [Who(having=ITEM), HeldItem(reader=_read_held), QUANTITY, REASON],
    "Take an item off the sheet.",
    "lose Mira rope",
    LoseItem,
    DefaultForm("Lose or use up", "Gear and money"),
    for_players=True,
)
