"""Sentences for an amendment, and for the differences that a what-if makes."""

from ledger.core.balances import BalanceChange
from ledger.core.events.amendments import BalancesAmended, EntriesAmended, WhatIfAttached
from ledger.text import join_words
from projections.narration.narrative import Quoted, Reference, Telling, Words, log, record, say
from projections.narration.words import does, in_secret


def difference_in(change: BalanceChange) -> Words:
    """Return a phrase such as `450 fewer gold for Mira`."""
    balance, size = change.balance, abs(change.amount)
    more = "more" if change.amount > 0 else "less" if balance.kind == "damage" else "fewer"
    if balance.kind == "clock":
        return f"{size} {more} {'segment' if size == 1 else 'segments'} of {balance.name}"
    what = {"damage": f"{balance.name} damage", "spent": f"spent {balance.name}"}
    return f"{size:,} {more} ", what.get(balance.kind, balance.name), " for ", change.holder


def tell_amendment(event: EntriesAmended) -> Telling:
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


def tell_attachment(event: WhatIfAttached) -> Telling:
    """Say what a dispute asks the GM to suppose."""
    for place, line in enumerate(event.lines.value or ()):
        yield log(
            Reference(("What if: ", Quoted(line)), "" if place else "A what-if goes with it.")
        )


def tell_balances(event: BalancesAmended) -> Telling:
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
