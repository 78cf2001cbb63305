"""Sentences for damage, healing, conditions and changes to a sheet."""

from ledger.core.events import conditions, harm
from ledger.core.values import Ref, Shift
from ledger.text import join_words
from projections.narration.lines import quoted
from projections.narration.narrative import (
    Actors,
    Detail,
    Rank,
    Reason,
    Reference,
    Telling,
    Words,
    detail,
    figures,
    record,
    say,
)
from projections.narration.sentences.base import Wording, tell
from projections.narration.words import (
    amending,
    bracketed,
    does,
    duration_of,
    effects_of,
    in_secret,
    is_adjective,
    until_end,
)


def _amount(hurt: harm.Harm, game: Wording) -> str:
    kind = "damage" if hurt.to == game.HIT_POINTS else f"{hurt.to} damage"
    return f"{hurt.amount} {kind}"


def _where(hurt: harm.Harm, shifts: tuple[Shift, ...] | None) -> Words:
    """Say which Stats the points went to, if that is news and is the same for every Actor."""
    if shifts is None:
        return ""
    by_actor: dict[Ref, list[tuple[str, int]]] = {actor: [] for actor in hurt.actors}
    for shift in shifts:
        by_actor[shift.actor].append((shift.stat, shift.points))
    went, *others = by_actor.values()
    if went == [(hurt.to, hurt.amount)] or any(each != went for each in others):
        return ""
    if not went:
        return " (to no effect)"
    only = "only " if sum(points for _, points in went) < hurt.amount else ""
    as_typed = join_words(f"{stat} {points}" for stat, points in went)
    # Beside a page's pools, `FIT 1` would read as what is left.
    on_page = join_words(f"{points} {stat.upper()}" for stat, points in went)
    return f" ({only}", Reference(as_typed, on_page), ")"


def _marked(where: Words, hurt: harm.Harm, *, in_story: bool) -> Detail:
    """Mark where the points went. For several Actors at once, only the joined log says."""
    if len(hurt.actors) > 1:
        return Detail(where, ("log",))
    return figures(where) if in_story else detail(where)


def _rank_of(hurt: harm.Harm) -> Rank | None:
    """Rank damage or healing. Outside a fight, a recap has it only for the sake of its reason."""
    if hurt.reason and hurt.toggled:
        return Rank.FORTUNE
    return Rank.DETAIL if hurt.reason and not hurt.amends else None


@tell.register
def _(event: harm.DamageDealt, game: Wording) -> Telling:
    if (hurt := event.harm.value) is None or not hurt.amount:
        return
    takes = does(hurt.actors, "takes", "each take"), f" {_amount(hurt, game)}"
    where = _where(hurt, event.shifts.value)
    # A vault's page of one Actor lacks the Action that dealt the blow.
    dealer = Detail((" from ", Actors(hurt.by)) if hurt.by else (), ("vault",))
    shown = _marked(where, hurt, in_story=hurt.to != game.HIT_POINTS)
    why = amending(hurt.amends), Reason(hurt.reason), "."
    yield say(takes, dealer, shown, why, style="bad", rank=_rank_of(hurt))
    yield from tell_out(hurt.toggled)


def tell_out(who: tuple[Ref, ...]) -> Telling:
    """Say who is put out, if anyone."""
    if who:
        yield say(does(who, "is", "are"), " out.", style="bad", rank=Rank.FORTUNE)


def tell_back_in_action(who: tuple[Ref, ...]) -> Telling:
    """Say who is no longer out, if anyone."""
    if who:
        yield say(does(who, "is", "are"), " no longer out.", style="good", rank=Rank.FORTUNE)


@tell.register
def _(event: harm.DamageHealed, game: Wording) -> Telling:
    if (cure := event.harm.value) is None:
        return
    shifts = event.shifts.value
    is_exact = shifts is not None and len(cure.actors) == 1
    amount = f" of {'' if is_exact else 'up to '}{_amount(cure, game)}"
    where = _marked(_where(cure, shifts), cure, in_story=True)
    healed = does(cure.actors, "is", "are each"), " healed", figures(amount), where
    why = amending(cure.amends), Reason(cure.reason), "."
    yield say(healed, why, style="good", rank=_rank_of(cure))
    yield from tell_back_in_action(cure.toggled)


@tell.register
def _(event: harm.ActorsRested, game: Wording) -> Telling:
    if rest := event.rest.value:
        free = detail(f", and {'are' if rest.actors[1:] else 'is'} free of damage")
        yield say(does(rest.actors, "rests", "rest"), free, ".", style="good")
        yield from tell_back_in_action(rest.toggled)


@tell.register
def _(event: harm.StatSet, game: Wording) -> Telling:
    if change := event.change.value:
        has = does(change.actors, "now has", "now have")
        amount = "no" if change.removed else f"a maximum of {change.maximum}"
        yield record(has, f" {amount} {change.stat}.")
        if change.toggled:
            toggled = does(change.toggled, "is", "are")
            yield record("That changes whether ", toggled, " out.", style="notice")


@tell.register
def _(event: conditions.ConditionImposed, game: Wording) -> Telling:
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
def _(event: conditions.ConditionEnded, game: Wording) -> Telling:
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
def _(event: conditions.SheetAdjusted, game: Wording) -> Telling:
    if (adjusting := event.adjusting.value) is None:
        return
    who = Actors(adjusting.actors)
    how = f"{'rises' if adjusting.change > 0 else 'falls'} by {abs(adjusting.change)}"
    lasting = f", {until_end(adjusting.until)}" if adjusting.until else ""
    whose = (who, "'s") if len(who.refs) == 1 else ("For each of ", who, ",")
    yield say(whose, f" {adjusting.name} {how}{lasting}.")


@tell.register
def _(event: conditions.AdjustmentExpired, game: Wording) -> Telling:
    if adjusting := event.adjusting.value:
        change = Actors(adjusting.actors), f"'s {adjusting.change:+} to {adjusting.name}"
        yield say(change, f" wears off, as the {adjusting.until} ends.", style="notice")
