"""The verbs that read the same in every game."""

import re
from typing import Literal, cast

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.draft import Intent
from ledger.core.rules.actors import FormGroup, Rename, Retire
from ledger.core.rules.corrections import RaiseDispute, SettleDispute, Undo
from ledger.core.rules.items import GiveItem, LoseItem, SetBroken
from ledger.errors import AmbiguousError, rule_refusal
from ledger.notation import conditions, counter_verbs, dice, notebook_verbs
from ledger.notation.lexer import Word
from ledger.notation.names import could_mean
from ledger.notation.phrases import read_quantity, write_quantity_out
from ledger.notation.reader import AnyReader
from ledger.notation.reasons import read_reason
from ledger.notation.texts import has_digit, shown
from ledger.notation.verb import Verbs
from ledger.notation.words import to_number

VERBS = Verbs(notebook_verbs.VERBS | counter_verbs.VERBS | conditions.VERBS | dice.VERBS)
KEYWORDS = frozenset({"amends", "armor", "end", "last", "player", "secret", "to"})
ADDRESS = re.compile(r"[0-9]+(\.[0-9]+){0,2}")


def canonical_address(text: str) -> str:
    return ".".join(str(to_number(part, limits.ENTRY_NUMBER)) for part in text.split("."))


@VERBS.verb("rename ACTOR NAME", "Give an Actor a new name.", "rename Guard1 Osric")
def _rename(line: AnyReader) -> Intent:
    return Rename(line.actor(), line.new_actor_name("the new name"))


@VERBS.verb(
    "retire WHO", "Take Actors off the table for good, and free their names.", "retire Guard"
)
def _retire(line: AnyReader) -> Intent:
    return Retire(line.who(spaces=True).actors)


@VERBS.verb("group NAME WHO", "Name a group, or change who is in it.", "group Pair Guard1,Guard2")
def _group(line: AnyReader) -> Intent:
    return FormGroup(line.new_actor_name("the group's name"), line.who(spaces=True).actors)


def _read_held(line: AnyReader, holders: tuple[Actor, ...]) -> tuple[str, int | None]:
    """ITEM [xN]"""
    items = [item.name for holder in holders for item in holder.items]
    if line.at_number() and (name := line.take_spelling(items)):  # an item called "200 gold"
        line.read_instead([Word(name, quoted=True), *line.coming()])
    write_quantity_out(line)
    counter = holders[0].counter(line.peek())
    if counter and not could_mean(counter.name, items):
        cause = f"{holders[0].name}'s {counter.name} is a counter, and no item"
        raise rule_refusal("E1", cause, "Write: pay WHO NAME N [to ACTOR]")
    return line.item(holders), read_quantity(line)


@VERBS.verb(
    "give ACTOR ITEM [xN] to ACTOR [for REASON]", "Hand an item over.", "give Mira rope to Guard1"
)
def _give(line: AnyReader) -> Intent:
    giver = line.actor()
    item, quantity = _read_held(line, (giver,))
    line.keyword("to")
    return GiveItem(giver, item, line.actor(), quantity, read_reason(line)[0])


@VERBS.verb("lose WHO ITEM [xN] [for REASON]", "Take an item off the sheet.", "lose Mira rope")
def _lose(line: AnyReader) -> Intent:
    actors = line.who().actors
    return LoseItem(actors, *_read_held(line, actors), read_reason(line)[0])


@VERBS.verb("break WHO ITEM", "Break an item: it adds and stops nothing.", "break Mira rope")
def _break(line: AnyReader) -> Intent:
    actors = line.who().actors
    return SetBroken(actors, line.item(actors), broken=True)


@VERBS.verb("repair WHO ITEM", "Mend a broken item.", "repair Mira rope")
def _repair(line: AnyReader) -> Intent:
    actors = line.who().actors
    return SetBroken(actors, line.item(actors), broken=False)


@VERBS.verb(
    "undo [ENTRY | to ENTRY] [REASON]",
    "Strike the latest entry that stands, or all that came after one.",
    'undo "wrong Target"',
)
def _undo(line: AnyReader) -> Intent:
    to = line.entry() if line.flag("to") else None
    only_if = line.entry() if to is None and line.at_number() else None
    return Undo(only_if, to, _read_why_undone(line) if line.more() else None)


def _read_why_undone(line: AnyReader) -> str:
    """Read an undo's reason. In `undo back to 3`, the entry must not become part of it."""
    if line.peek() and (has_digit(line.peek()) or has_digit(line.peek(line.left() - 1))):
        raise AmbiguousError(
            f"{shown(line.coming())} could be a reason, or name an entry. Put a reason that begins "
            "or ends with a number in quotes. To go back to an entry: undo to ENTRY"
        )
    if line.peek():
        line.echo()
    return line.last_text("a reason")


@VERBS.verb(
    "dispute ENTRY-OR-ROUND|last TEXT",
    "Record an objection to an entry, a Round or a Hand.",
    'dispute 1.1.1 "the Dodge came first"',
    for_players=True,
)
def _dispute(line: AnyReader) -> Intent:
    if line.peek() == "last":
        about = str(line.table.entry)  # the latest that stands, as for undo
        line.echo()
    elif ADDRESS.fullmatch(line.peek()):
        about = canonical_address(line.peek())
    else:
        raise line.unexpected("an entry number, an address such as 2.1.3, or last")
    line.take("")
    line.said.append(about)
    return RaiseDispute(about, line.last_text("the objection"))


@VERBS.verb(
    "settle DISPUTE|last upheld|rejected TEXT",
    "Record the verdict on a dispute.",
    'settle last rejected "same Phase, so too late"',
)
def _settle(line: AnyReader) -> Intent:
    dispute = None if line.flag("last") else line.entry()
    verdict = cast("Literal['upheld', 'rejected']", line.keyword("upheld", "rejected"))
    return SettleDispute(dispute, verdict, line.last_text("the reason for the verdict"))
