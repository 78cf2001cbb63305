"""The events of a campaign's life between fights, each in both voices."""

from functools import singledispatch

from ledger.core.event import Event
from ledger.core.events import conditions, counters, descriptions, harm, items, rolls
from ledger.core.events.counters import CounterBalance
from ledger.core.secrets import GM_ONLY
from ledger.core.values import Ref
from ledger.text import counted, join_words
from projections.narration.lines import Line, because, names, quoted
from projections.narration.narrative import Aside, Quoted, for_reason, record, say
from projections.narration.narrator import Telling
from projections.narration.sheet_words import (
    balance_of,
    describe_condition,
    describe_faces,
    duration_of,
    effects_of,
    is_adjective,
    name_of,
    the_clock,
    until_end,
)
from projections.narration.words import (
    amending,
    bracketed,
    does,
    few,
    gives,
    in_secret,
    number_of,
    some_of,
    traits_of,
)


@singledispatch
def tell(event: Event) -> Telling:
    raise NotImplementedError(f"no sentence for {event.TOPIC}")


def _alike(tallies: tuple[CounterBalance, ...]) -> list[tuple[list[Ref], CounterBalance]]:
    groups: dict[object, tuple[list[Ref], CounterBalance]] = {}
    for tally in tallies:
        groups.setdefault((tally.change, tally.counter), ([], tally))[0].append(tally.actor)
    return list(groups.values())


def _now(balances: list[str]) -> str:
    """`, and now has 8`, or `, and now have 8, 19 and 3`."""
    shown = balances[:1] if len(set(balances)) == 1 else balances
    return f", and now {'has' if len(balances) == 1 else 'have'} {join_words(shown)}"


def _secretly(secret: bool) -> str:
    return "In secret, " if secret else ""


@tell.register
def _(event: counters.CounterSet) -> Telling:
    for who, tally in _alike(counting.tallies) if (counting := event.counting.value) else ():
        counter, was = tally.counter, tally.counter.balance - tally.change
        has = f"{balance_of(counter)} {counter.name}"
        instead = f", in place of {was:,}" if was and tally.change else ""
        yield Line(f"{_secretly(counter.secret)}{does(who, 'has', 'each have')} {has}{instead}.")
        yield record(f"{_secretly(counter.secret)}{does(few(who), 'has', 'each have')} {has}.")


@tell.register
def _(event: counters.CounterRemoved) -> Telling:
    for who, tally in _alike(counting.tallies) if (counting := event.counting.value) else ():
        counts = does(few(who), "no longer counts", "no longer count")
        text = f"{_secretly(tally.counter.secret)}{counts} {tally.counter.name}."
        yield Line(text)
        yield record(text)


@tell.register
def _(event: counters.CounterGained | counters.CounterPaid) -> Telling:
    if (counting := event.counting.value) is None:
        return
    others, why = counting.others, amending(counting.amends) + because(counting.reason)
    if isinstance(event, counters.CounterPaid):
        verbs, other = ("pays", "each pay"), f" to {some_of(others)}" if others else ""
    elif others:
        verbs, other = ("receives", "each receive"), f" from {some_of(others)}"
    else:
        verbs, other = ("gains", "each gain"), ""
    alike: dict[object, list[CounterBalance]] = {}
    for each in counting.tallies:
        alike.setdefault((each.change, each.counter.name, each.counter.secret), []).append(each)
    for same in alike.values():
        who, tally = [each.actor for each in same], same[0]
        opening = _secretly(tally.counter.secret)
        amount = f"{abs(tally.change):,} {tally.counter.name}{other}"
        now = _now([balance_of(each.counter) for each in same])
        yield Line(f"{opening}{does(who, *verbs)} {amount}{now}{why}.")
        if tally.change:
            yield say(f"{opening}{does(few(who), *verbs)} {amount}", *for_reason(counting.reason))


@tell.register
def _(event: counters.ClockSet) -> Telling:
    if clock := event.clock.value:
        label = the_clock(clock)
        yield Line(f"{label} {quoted(clock.name)} stands at {balance_of(clock)}.", "notice")
        if clock.balance:
            yield say(f"{label} ", Quoted(clock.name), f" stands at {balance_of(clock)}.")
        else:
            segments = counted(clock.maximum or 0, "segment")
            starts = f"A {'secret ' if clock.secret else ''}clock of {segments} starts: "
            yield say(starts, Quoted(clock.name), ".")


@tell.register
def _(event: counters.ClockRemoved) -> Telling:
    if clock := event.clock.value:
        yield Line(f"{the_clock(clock)} {quoted(clock.name)} is put away, at {balance_of(clock)}.")
        yield say(f"{the_clock(clock)} ", Quoted(clock.name), " no longer matters.")


@tell.register
def _(event: counters.ClockTicked) -> Telling:
    if (tick := event.tick.value) is None:
        return
    clock = tick.clock
    label = the_clock(clock)
    moves = f"{'moves on' if tick.change > 0 else 'goes back'} to {balance_of(clock)}"
    yield Line(f"{label} {quoted(clock.name)} {moves}{because(tick.reason)}.", "notice")
    if clock.is_full:
        yield Line(f"{quoted(clock.name)} is full.", "bad")
    told = " is full" if clock.is_full else f" {moves}"
    yield say(f"{label} ", Quoted(clock.name), told, *for_reason(tick.reason))


def _totals(lot: items.ItemQuantity) -> str:
    return _now([f"{total:,}" for total in lot.totals])


@tell.register
def _(event: items.QuantityGained) -> Telling:
    if (lot := event.lot.value) is None:
        return
    if not lot.quantity:  # all that the brief log has left to say of a gift
        total = number_of(lot.item.name, lot.totals[0]) + traits_of(lot.item)
        yield Line(f"{does(lot.actors, 'has', 'each have')} {total}.")
        return
    giver = f" from {lot.other.name}" if lot.other else ""
    these = number_of(lot.item.name, lot.quantity)
    gets = f"{does(lot.actors, 'gets', 'each get')} {these}{traits_of(lot.item)}"
    yield Line(f"{gets}{giver}{'' if set(lot.totals) == {lot.quantity} else _totals(lot)}.")
    secretly = ", in secret" if lot.item.secret else ""
    if lot.other:
        yield say(f"{gives(lot.other.name, these, some_of(lot.actors))}{secretly}.")
    else:
        yield record(f"{does(few(lot.actors), 'gets', 'each get')} {these}{secretly}.")


@tell.register
def _(event: items.QuantityLost) -> Telling:
    if (lot := event.lot.value) is None:
        return
    these = number_of(lot.item.name, lot.quantity)
    if lot.other:
        logged = f"{names(lot.actors)} gives {these} to {lot.other.name}"
        told = gives(some_of(lot.actors), these, lot.other.name)
    else:
        opening = _secretly(lot.item.secret)
        logged = f"{opening}{does(lot.actors, 'parts', 'each part')} with {these}"
        told = f"{opening}{does(few(lot.actors), 'parts', 'each part')} with {these}"
    yield Line(f"{logged}{_totals(lot)}{because(lot.reason)}.")
    yield say(told, *for_reason(lot.reason))


@tell.register
def _(event: harm.ActorsRested) -> Telling:
    if (rest := event.rest.value) is None:
        return
    yield Line(f"{does(rest.actors, 'rests, and is', 'rest, and are')} free of damage.", "good")
    yield say(f"{does(few(rest.actors), 'rests', 'rest')}.")
    if rest.toggled:
        yield Line(f"{does(rest.toggled, 'is', 'are')} no longer out.", "good")
        yield say(f"{does(few(rest.toggled), 'is', 'are')} no longer out.")


@tell.register
def _(event: conditions.ConditionImposed) -> Telling:
    if (affliction := event.affliction.value) is None:
        return
    who, condition = affliction.actors, affliction.condition
    yield Line(
        f"{does(who, 'has', 'have')} the condition {describe_condition(condition)}.", "notice"
    )
    lasting = f" {duration}" if (duration := duration_of(condition)) else ""
    state = _being(who, condition.name, "is", "are", "comes under", "come under")
    yield say(f"{_secretly(condition.secret)}{state}{lasting}{bracketed(effects_of(condition))}.")


def _being(who: tuple[Ref, ...], name: str, *verbs: str) -> str:
    """`Mira is stunned`, but `Mira comes under the Curse of Ash`."""
    if is_adjective(name):
        return f"{does(few(who), *verbs[:2])} {name}"
    return f"{does(few(who), *verbs[2:])} the condition {quoted(name)}"


@tell.register
def _(event: conditions.ConditionEnded) -> Telling:
    if (affliction := event.affliction.value) is None:
        return
    who, condition = affliction.actors, affliction.condition
    how = "has run out" if isinstance(event, conditions.ConditionExpired) else "is lifted"
    kind = "secret condition" if condition.secret else "condition"
    yield Line(f"{names(who)}: the {kind} {condition.name} {how}.", "notice")
    state = _being(
        who, condition.name, "is no longer", "are no longer", "is free of", "are free of"
    )
    ran_out = condition.until if isinstance(event, conditions.ConditionExpired) else None
    when = f", as the {ran_out} ends" if ran_out else ""
    yield say(f"{_secretly(condition.secret)}{state}{when}.")


@tell.register
def _(event: conditions.SheetAdjusted) -> Telling:
    if (adjusting := event.adjusting.value) is None:
        return
    who, amount = adjusting.actors, abs(adjusting.change)
    how = f"{'rises' if adjusting.change > 0 else 'falls'} by {amount}"
    lasting = f", {until_end(adjusting.until)}" if adjusting.until else ""
    yield Line(f"{names(who)}: {adjusting.name} {how}{lasting}.")
    whose = f"{some_of(who)}'s" if len(who) == 1 else f"For each of {some_of(who)},"
    yield say(f"{whose} {adjusting.name} {how}{lasting}.")


@tell.register
def _(event: conditions.AdjustmentExpired) -> Telling:
    if adjusting := event.adjusting.value:
        change = f"{adjusting.change:+} to {adjusting.name}"
        yield Line(f"{names(adjusting.actors)}: the {change} has run out.", "notice")
        whose = f"{some_of(adjusting.actors)}'s"
        yield say(f"{whose} {change} wears off, as the {adjusting.until} ends.")


@tell.register
def _(event: descriptions.Described) -> Telling:
    if portrait := event.portrait.value:
        name, secret = name_of(portrait.subject), portrait.secret
        yield Line(f"{name}{', in secret' if secret else ''}: {quoted(portrait.text)}")
        if secret:
            yield Aside("secret", (f"The secret of {name}",), portrait.text)
        elif event.portrait.audience == GM_ONLY:  # the story tells it when the players learn of it
            yield record(f"The GM's description of {name}: ", Quoted(portrait.text))
        else:
            yield Aside("description", (name,), portrait.text)


@tell.register
def _(event: rolls.DiceThrown) -> Telling:
    if (roll := event.roll.value) is None:
        return
    throw, opening = roll.throw, in_secret(event.roll.audience)
    purpose = f", for {quoted(roll.purpose)}" if roll.purpose else ""
    how = describe_faces(throw) if throw.faces else "thrown at the table"
    yield Line(f"{opening}{throw.formula}{purpose}: {throw.total} ({how}).")
    result = f"dice come up {throw.total} on {throw.formula}."
    if roll.purpose:
        yield say(f"{opening}for " if opening else "For ", Quoted(roll.purpose), f", the {result}")
    else:
        yield say(f"{opening}the {result}" if opening else f"The {result}")
