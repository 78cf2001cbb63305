"""Sentences for what every game keeps between fights: counters, clocks, stores and conditions."""

from functools import singledispatch

from ledger.core.accounts import Account
from ledger.core.event import Event
from ledger.core.events import conditions, counters, descriptions, items, rolls, stashes
from ledger.core.events.counters import CounterBalance
from ledger.core.secrets import EVERYONE, GM_ONLY
from ledger.core.values import Ref, grouped
from ledger.text import counted, join_words
from projections.narration.amendment_sentences import tell_amendment, tell_attachment, tell_balances
from projections.narration.lines import quoted
from projections.narration.narrative import (
    Actors,
    Aside,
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
    log,
    record,
    say,
    spell,
)
from projections.narration.words import (
    amending,
    balance_of,
    bracketed,
    describe_faces,
    does,
    duration_of,
    effects_of,
    in_secret,
    is_adjective,
    name_of,
    number_of,
    the_clock,
    the_item,
    traits_of,
    until_end,
)


@singledispatch
def tell(event: Event) -> Telling:
    """Yield the sentences of an event that needs nothing of its game."""
    raise NotImplementedError(f"no sentence for {event.TOPIC}")


tell.register(tell_amendment)
tell.register(tell_attachment)
tell.register(tell_balances)


def _alike_tallies(change: counters.CounterChange | None) -> list[tuple[list[Ref], CounterBalance]]:
    """Return each different tally once, with the Actors who share it."""
    alike = grouped(change.tallies if change else (), lambda each: (each.change, each.counter))
    return [([each.actor for each in same], same[0]) for same in alike.values()]


def _now(balances: list[str]) -> Detail:
    """Return `, and now has 8`, or `, and now have 8, 19 and 3`."""
    shown = balances[:1] if len(set(balances)) == 1 else balances
    return detail(f", and now {'has' if len(balances) == 1 else 'have'} {join_words(shown)}")


@tell.register
def _(event: counters.CounterSet) -> Telling:
    for who, tally in _alike_tallies(event.counting.value):
        counter, was = tally.counter, tally.counter.balance - tally.change
        has = does(who, "has", "each have"), f" {balance_of(counter)} {counter.name}"
        instead = f", in place of {was:,}" if was and tally.change else ""
        yield record(in_secret(counter.secret), has, detail(instead), ".")


@tell.register
def _(event: counters.CounterRemoved) -> Telling:
    for who, tally in _alike_tallies(event.counting.value):
        counts = does(who, "no longer counts", "no longer count")
        yield record(in_secret(tally.counter.secret), counts, f" {tally.counter.name}.")


@tell.register
def _(event: counters.CounterGained | counters.CounterPaid) -> Telling:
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
def _(event: stashes.StashAdded) -> Telling:
    yield record("The party has a new stash: ", event.stash, ".")


@tell.register
def _(event: items.EverythingGiven) -> Telling:
    if giver := event.giver.value:
        yield log(giver, " hands over every item.")


@tell.register
def _(event: counters.ClockSet) -> Telling:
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
def _(event: counters.ClockRemoved) -> Telling:
    if clock := event.clock.value:
        yield say(the_clock(clock), " is put away", detail(f", at {balance_of(clock)}"), ".")


@tell.register
def _(event: counters.ClockTicked) -> Telling:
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
def _(event: items.QuantityGained) -> Telling:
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
def _(event: items.QuantityLost) -> Telling:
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


@tell.register
def _(event: conditions.ConditionImposed) -> Telling:
    if (change := event.affliction.value) is None:
        return
    who, condition = change.actors, change.condition
    if is_adjective(condition.name):
        state = does(who, "is", "are"), f" {condition.name}"
    else:
        state = does(who, "comes", "come"), f" under the condition {quoted(condition.name)}"
    lasting = f" {duration}" if (duration := duration_of(condition)) else ""
    effects = bracketed(effects_of(condition))
    yield say(in_secret(condition.secret), state, f"{lasting}{effects}.", style="notice")


@tell.register
def _(event: conditions.ConditionEnded) -> Telling:
    if (change := event.affliction.value) is None:
        return
    name, until = change.condition.name, change.condition.until
    state = f" no longer {name}" if is_adjective(name) else f" free of the condition {quoted(name)}"
    why: Words = ()
    if isinstance(event, conditions.ConditionExpired):
        why = f", as the {until} ends" if until else detail(", as it has run out")
    opening = in_secret(change.condition.secret)
    yield say(opening, does(change.actors, "is", "are"), state, why, ".", style="notice")


@tell.register
def _(event: conditions.SheetAdjusted) -> Telling:
    if (adjusting := event.adjusting.value) is None:
        return
    who = Actors(adjusting.actors)
    how = f"{'rises' if adjusting.change > 0 else 'falls'} by {abs(adjusting.change)}"
    lasting = f", {until_end(adjusting.until)}" if adjusting.until else ""
    whose = (who, "'s") if len(who.refs) == 1 else ("For each of ", who, ",")
    yield say(whose, f" {adjusting.name} {how}{lasting}.")


@tell.register
def _(event: conditions.AdjustmentExpired) -> Telling:
    if adjusting := event.adjusting.value:
        change = Actors(adjusting.actors), f"'s {adjusting.change:+} to {adjusting.name}"
        yield say(change, f" wears off, as the {adjusting.until} ends.", style="notice")


@tell.register
def _(event: descriptions.Described) -> Telling:
    if (portrait := event.portrait.value) is None:
        return
    name, text = name_of(portrait.subject), portrait.text
    if event.portrait.audience == GM_ONLY and not portrait.secret:
        # The story tells it when the players learn of it.
        yield record("The GM's description of ", name, ": ", Quoted(text))
        return
    label = ("The secret of ", name) if portrait.secret else name
    yield log(label, ": ", Quoted(text))
    yield Aside("secret" if portrait.secret else "description", spell(label, "chronicle"), text)


@tell.register
def _(event: rolls.DiceThrown) -> Telling:
    if (roll := event.roll.value) is None:
        return
    throw, opening = roll.throw, in_secret(event.roll.audience != EVERYONE)
    how = describe_faces(throw) if throw.faces else "thrown at the table"
    total = str(throw.total)
    if throw.formula.counts_successes:
        total = counted(throw.total, "success", "successes")
    who = (roll.actor, " rolls") if roll.actor else f"{'the' if opening else 'The'} dice come up"
    result = who, f" {total} on {throw.formula}", detail(f" ({how})")
    purpose = (", for ", Quoted(roll.purpose)) if roll.purpose else ()
    verdict = "a success" if roll.succeeds else "a failure"
    against = "" if roll.against is None else f", against {roll.against}: {verdict}"
    rank = Rank.EVENT if purpose else Rank.DETAIL if roll.actor and against else None
    yield say(opening, result, purpose, against, ".", rank=rank)
