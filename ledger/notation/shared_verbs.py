"""The verbs that read the same in every game."""

import re
from functools import partial

from ledger import limits
from ledger.core.draft import Intent
from ledger.core.rules.corrections import RaiseDispute, Redo, SettleDispute, Undo
from ledger.core.rules.house_rules import SetPace
from ledger.core.rules.items import SetBroken
from ledger.errors import AmbiguousError
from ledger.notation import (
    cast_verbs,
    condition_verbs,
    contest_verbs,
    counter_verbs,
    dice,
    item_verbs,
    notebook_verbs,
)
from ledger.notation.amending import SUPPOSED, read_quoted_lines
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.reader import AnyReader
from ledger.notation.slots import (
    ENTRY,
    WORKING_ITEM,
    HeldItem,
    Number,
    Text,
    Who,
)
from ledger.notation.texts import has_digit, shown
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import to_number

VERBS = Verbs(notebook_verbs.VERBS | counter_verbs.VERBS | item_verbs.VERBS)
VERBS |= condition_verbs.VERBS | dice.VERBS | contest_verbs.VERBS | cast_verbs.VERBS
KEYWORDS = frozenset({"amends", "armor", "end", "last", "player", "secret", "to"})
DISPUTE = Number("DISPUTE", reader=ENTRY.reader)
ADDRESS = re.compile(r"[0-9]+(\.[0-9]+){0,2}")


def canonical_address(text: str) -> str:
    return ".".join(str(to_number(part, limits.ENTRY_NUMBER)) for part in text.split("."))


_BROKEN = HeldItem(
    names=lambda table, actors: [i.name for actor in actors for i in actor.items if i.broken]
)
VERBS.regular(
    "break",
    [Who(), WORKING_ITEM],
    "Break an item: it adds and stops nothing.",
    "break Mira rope",
    partial(SetBroken, broken=True),
)
VERBS.regular(
    "repair",
    [Who(), _BROKEN],
    "Mend a broken item.",
    "repair Mira rope",
    partial(SetBroken, broken=False),
)
VERBS.regular(
    "pace",
    [OneOf("live", "post")],
    "Play in one sitting, or by post over days.",
    "pace post",
    SetPace,
    DefaultForm("Live or by post", "Story", "By post, the log shows times, and turns are timed."),
)


@VERBS.verb(
    "undo",
    [Maybe(ENTRY), Maybe("to", ENTRY), Maybe(Text("REASON"))],
    "Strike the latest entry that stands, or all that came after one.",
    'undo "wrong Target"',
)
def _undo(line: AnyReader) -> Intent:
    only_if = line.entry() if line.at_number() else None
    may_name_target = only_if is None or line.at_number(1)  # a reason may follow, as in `to retry`
    to = line.entry() if may_name_target and line.flag("to") else None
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


VERBS.regular("redo", [], "Bring back all that the latest undo struck.", "redo", Redo)


@VERBS.verb(
    "dispute",
    [OneOf(Number("ENTRY-OR-ROUND"), "last"), Text(), Maybe("whatif", SUPPOSED)],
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
    if line.rules < 3 or line.peek() or line.peek(1) != "whatif":
        return RaiseDispute(about, line.last_text("the objection"))
    text = line.text("the objection")
    line.keyword("whatif")
    return RaiseDispute(about, text, tuple(read_quoted_lines(line)) or ("none",))


VERBS.regular(
    "settle",
    [OneOf(DISPUTE, "last"), OneOf("upheld", "rejected"), Text(what="the reason for the verdict")],
    "Record the verdict on a dispute.",
    'settle last rejected "same Phase, so too late"',
    lambda dispute, *verdict: SettleDispute(None if dispute == "last" else dispute, *verdict),
)
