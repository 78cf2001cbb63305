"""Sentences for undos, disputes and amendments, and for the difference that a what-if makes."""

from ledger.core.balances import BalanceChange
from ledger.core.events import corrections
from ledger.core.events.amendments import BalancesAmended, EntriesAmended, WhatIfAttached
from ledger.text import join_words
from projections.narration.narrative import (
    Quoted,
    Reason,
    Reference,
    Telling,
    Words,
    log,
    record,
    say,
)
from projections.narration.sentences.base import Wording, tell
from projections.narration.words import does, in_secret

# A chronicle words undos, disputes and verdicts itself, as it links them to other entries.


@tell.register
def _(event: corrections.EntriesStruck, game: Wording) -> Telling:
    undo = "Undo", Reference(f", back to just after entry {event.to}")
    yield log(undo, Reason(event.reason), ".", style="notice")
    if event.seen:
        seen = "The first try was seen: cards had been turned up, or dice rolled."
        yield log(seen, style="notice")


@tell.register
def _(event: corrections.EntriesRestored, game: Wording) -> Telling:
    yield log(
        "Redo: all that ",
        Reference(f"entry {event.undo} undid", "was undone"),
        " stands again.",
        style="notice",
    )


@tell.register
def _(event: corrections.DisputeRaised, game: Wording) -> Telling:
    about = event.about if "." in event.about else f"entry {event.about}"
    yield log("Dispute", Reference(f" about {about}"), ": ", Quoted(event.text), style="notice")


@tell.register
def _(event: corrections.DisputeSettled, game: Wording) -> Telling:
    yield log(
        Reference(f"Dispute {event.dispute}", "The dispute"),
        f" is {event.verdict}: ",
        Quoted(event.text),
        style="notice",
    )


def difference_in(change: BalanceChange) -> Words:
    """Return a phrase such as `450 fewer gold for Mira`."""
    balance, size = change.balance, abs(change.amount)
    more = "more" if change.amount > 0 else "less" if balance.kind == "damage" else "fewer"
    if balance.kind == "clock":
        return f"{size} {more} {'segment' if size == 1 else 'segments'} of {balance.name}"
    what = {"damage": f"{balance.name} damage", "spent": f"spent {balance.name}"}
    return f"{size:,} {more} ", what.get(balance.kind, balance.name), " for ", change.holder


@tell.register
def _(event: EntriesAmended, game: Wording) -> Telling:
    """Say which entries are amended, and by what lines."""
    if not (entries := event.entries.value):
        return
    which = f"{'Entry' if len(entries) == 1 else 'Entries'} {join_words(map(str, entries))}"
    amended = f"{which} {'is' if len(entries) == 1 else 'are'} amended."
    yield record(Reference(amended, "The GM amends the record."), style="notice")
    supposed = event.supposed.value or ()
    for line in dict.fromkeys(line for lines in supposed for line in lines):
        yield log(Reference(("It stands as if: ", Quoted(line))))
    for entry in (entry for entry, lines in zip(entries, supposed, strict=False) if not lines):
        yield log(Reference(f"Entry {entry} stands as if it had never been recorded."))


@tell.register
def _(event: WhatIfAttached, game: Wording) -> Telling:
    """Say what a dispute asks the GM to suppose."""
    for place, line in enumerate(event.lines.value or ()):
        yield log(
            Reference(("What if: ", Quoted(line)), "" if place else "A what-if goes with it.")
        )


@tell.register
def _(event: BalancesAmended, game: Wording) -> Telling:
    """Say what an amendment changes today."""
    for change in (each for each in event.changes.value or () if each.amount):
        opening = in_secret(change.balance.secret)
        leaving = f", {'making' if change.amount > 0 else 'leaving'} {change.balance.amount:,}"
        leaving += {"damage": " damage", "spent": " spent"}.get(change.balance.kind, "")
        yield say(opening, difference_in(change), leaving, ".", style="notice")
    if fallen := event.fallen.value:
        yield say(does(fallen, "is", "are"), " out.", style="bad")
    if risen := event.risen.value:
        yield say(does(risen, "is", "are"), " no longer out.", style="good")
