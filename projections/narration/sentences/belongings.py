"""Sentences for items, counters, clocks and stashes."""

from ledger.core.accounts import Account
from ledger.core.event import Event
from ledger.core.events import counters, items, stashes
from ledger.core.events.counters import CounterBalance
from ledger.core.values import Ref, grouped
from ledger.text import counted, join_words
from projections.narration.narrative import (
    Actors,
    Concern,
    Detail,
    Quoted,
    Rank,
    Reason,
    Sentence,
    Telling,
    Thing,
    Words,
    detail,
    figures,
    log,
    record,
    say,
)
from projections.narration.sentences.base import Wording, tell
from projections.narration.words import (
    amending,
    balance_of,
    does,
    in_secret,
    number_of,
    the_clock,
    the_item,
    traits_of,
)
from projections.renamings import renamings_in


@tell.register
def _(event: items.ItemGained, game: Wording) -> Telling:
    if (holding := event.holding.value) is None:
        return
    who, item, opening = holding.actors, holding.item, in_secret(holding.item.secret)
    what = " ", the_item(item.name), figures(traits_of(item))
    if holding.giver:
        yield gift(opening, does(who, "gets", "each get"), what, " from ", holding.giver, ".")
    else:
        yield record(opening, does(who, "carries", "each carry"), what, ".")


@tell.register
def _(event: items.ItemLost, game: Wording) -> Telling:
    if fate := event.fate.value:
        loses = item_lost(fate.actors, the_item(fate.item), fate.receiver)
        yield gift(loses, Reason(fate.reason), ".")


@tell.register
def _(event: items.ItemConditionChanged, game: Wording) -> Telling:
    if fate := event.fate.value:
        verbs = ("breaks", "break") if event.BROKEN else ("has repaired", "have repaired")
        yield say(does(fate.actors, *verbs), " ", the_item(fate.item), ".")


def _alike_tallies(change: counters.CounterChange | None) -> list[tuple[list[Ref], CounterBalance]]:
    """Return each different tally once, with the Actors who share it."""
    alike = grouped(change.tallies if change else (), lambda each: (each.change, each.counter))
    return [([each.actor for each in same], same[0]) for same in alike.values()]


def _renamings(event: Event) -> Telling:
    for holder, _, old, new in renamings_in([event]):
        yield log(in_secret(True), holder, f"'s own {old} is now called {new}.")


def _now(balances: list[str]) -> Detail:
    """Return `, and now has 8`, or `, and now have 8, 19 and 3`."""
    shown = balances[:1] if len(set(balances)) == 1 else balances
    return detail(f", and now {'has' if len(balances) == 1 else 'have'} {join_words(shown)}")


@tell.register
def _(event: counters.CounterSet, game: Wording) -> Telling:
    yield from _renamings(event)  # the log tells a payment's receiving half as one of these
    for who, tally in _alike_tallies(event.counting.value):
        counter, was = tally.counter, tally.counter.balance - tally.change
        has = does(who, "has", "each have"), f" {balance_of(counter)} {counter.name}"
        instead = f", in place of {was:,}" if was and tally.change else ""
        yield record(in_secret(counter.secret), has, detail(instead), ".")


@tell.register
def _(event: counters.CounterRemoved, game: Wording) -> Telling:
    for who, tally in _alike_tallies(event.counting.value):
        counts = does(who, "no longer counts", "no longer count")
        yield record(in_secret(tally.counter.secret), counts, f" {tally.counter.name}.")


@tell.register
def _(event: counters.CounterGained | counters.CounterPaid, game: Wording) -> Telling:
    yield from _renamings(event)
    if (counting := event.counting.value) is None:
        return
    # A bargain or a sharing out is part of the story. A recap leaves other sums to its gains.
    rank = Rank.DETAIL if counting.reason and not counting.amends else None
    concern: Concern = "dealings"
    if isinstance(event, counters.CounterShared):
        verbs, preposition = ("shares out", "each share out"), " among "
        rank, concern = Rank.NOTE, "party"
    elif isinstance(event, counters.CounterPaid):
        verbs, preposition = ("pays", "each pay"), " to "
    else:
        verbs = ("receives", "each receive") if counting.others else ("gains", "each gain")
        preposition = " from "
    other = (preposition, Actors(counting.others)) if counting.others else ()
    why = amending(counting.amends), Reason(counting.reason), "."
    alike = grouped(counting.tallies, lambda t: (t.change, t.counter.name, t.counter.secret))
    for same in alike.values():
        change, counter = same[0].change, same[0].counter
        deed = does([each.actor for each in same], *verbs), f" {abs(change):,} {counter.name}"
        now = _now([balance_of(each.counter) for each in same])
        words = in_secret(counter.secret), deed, other, now, why
        yield say(words, rank=rank, concern=concern) if change else log(words)


@tell.register
def _(event: stashes.StashAdded, game: Wording) -> Telling:
    yield record("The party has a new stash: ", event.stash, ".")


@tell.register
def _(event: items.EverythingGiven, game: Wording) -> Telling:
    if giver := event.giver.value:
        yield log(giver, " hands over every item.")


@tell.register
def _(event: counters.ClockSet, game: Wording) -> Telling:
    if (clock := event.clock.value) and clock.balance:
        yield say(clock_stands(clock), style="notice")
    elif clock:
        kind, segments = "secret clock" if clock.secret else "clock", clock.maximum or 0
        starts = f"A {kind} of {counted(segments, 'segment')} starts: "
        yield say(starts, Thing(clock.name, Quoted(clock.name)), ".", style="notice")


def clock_stands(clock: Account) -> Words:
    """Say how far a clock has come."""
    return the_clock(clock), f" stands at {balance_of(clock)}."


@tell.register
def _(event: counters.ClockRemoved, game: Wording) -> Telling:
    if clock := event.clock.value:
        yield say(the_clock(clock), " is put away", detail(f", at {balance_of(clock)}"), ".")


@tell.register
def _(event: counters.ClockTicked, game: Wording) -> Telling:
    if (tick := event.tick.value) is None:
        return
    clock, why = tick.clock, (Reason(tick.reason), ".")
    moves = f" {'moves on' if tick.change > 0 else 'goes back'} to {balance_of(clock)}"
    if clock.is_full:
        fills = detail(f"{moves}, and"), " is full"
        yield say(the_clock(clock), fills, why, style="bad", rank=Rank.VITAL)
    else:
        yield say(the_clock(clock), moves, why, style="notice")


def _totals(lot: items.ItemQuantity) -> Detail:
    return _now([f"{total:,}" for total in lot.totals])


def gift(*words: Words) -> Sentence:
    """Make the sentence for an item that changes hands.

    A recap has it, as a prize that is won and handed on nets to nothing among the gains.
    """
    return say(*words, rank=Rank.NOTE, concern="dealings")


@tell.register
def _(event: items.QuantityGained, game: Wording) -> Telling:
    if (lot := event.lot.value) is None:
        return
    item, opening = lot.item, in_secret(lot.item.secret)
    traits = detail(traits_of(item))
    if not lot.quantity:  # all that is left to say of a gift, after the giver's sentence
        total = number_of(item.name, lot.totals[0])
        yield log(opening, does(lot.actors, "has", "each have"), f" {total}", traits, ".")
    else:
        now = () if set(lot.totals) == {lot.quantity} else _totals(lot)
        these = " ", Thing(item.name, number_of(item.name, lot.quantity)), traits
        gets = opening, does(lot.actors, "gets", "each get"), these
        yield gift(gets, " from ", lot.other, now, ".") if lot.other else record(gets, now, ".")


@tell.register
def _(event: items.RoomMade, game: Wording) -> Telling:
    yield from _renamings(event)


@tell.register
def _(event: items.QuantityLost, game: Wording) -> Telling:
    if lot := event.lot.value:
        what, left = Thing(lot.item.name, number_of(lot.item.name, lot.quantity)), [_totals(lot)]
        if lot.other and lot.quantity == 1 and lot.totals == (0,):  # a gift of the only one
            what, left = the_item(lot.item.name), []
        loses = item_lost(lot.actors, what, lot.other)
        yield gift(in_secret(lot.item.secret), loses, *left, Reason(lot.reason), ".")


def item_lost(who: tuple[Ref, ...], what: Thing, receiver: Ref | None) -> Words:
    """Say that Actors give something away, or part with it."""
    if receiver:
        return does(who, "gives", "each give"), " ", what, " to ", receiver
    return does(who, "parts", "each part"), " with ", what
