"""No-Dice's events as plain sentences."""

from ledger.core.secrets import EVERYONE
from ledger.games.no_dice.events import active, definitions, hands, outcomes, plays, points
from ledger.games.no_dice.values import Outcome
from ledger.text import join_words
from projections.games.no_dice import words
from projections.text.lines import Line, because, does, names
from projections.text.story import Told, amending, describe_shifts, tell

CANCELLED = {"void": "ruled void", "out": "out", "no-target": "its Target has gone"}


@tell.register
def _(event: definitions.CardDefined) -> Told:
    yield Line(f"The card {event.card.name} is now: {words.describe_card(event.card)}.")


@tell.register
def _(event: definitions.HouseRuleSet) -> Told:
    yield Line(f"House rule, from here on: {event.rule} {event.value}.")


@tell.register
def _(event: definitions.AbilitySet) -> Told:
    if (training := event.training.value) and (ability := training.ability).level:
        holds, secret = does(training.actors, "holds", "hold"), ", in secret" * ability.secret
        yield Line(f"{holds} {ability.card} at Level {ability.level}{secret}.")
    elif training:
        yield Line(f"{does(training.actors, 'loses', 'lose')} {training.ability.card}.")


@tell.register
def _(event: definitions.SoakChosen) -> Told:
    if soak := event.soak.value:
        orders = "; ".join(" ".join(order) for _, order in sorted(soak.orders.items()))
        yield Line(f"{does(soak.actors, 'takes', 'take')} damage in the order {orders}.")


@tell.register
def _(event: hands.HandBegan) -> Told:
    kind = "Sequence" if isinstance(event, hands.SequenceBegan) else "Hand"
    yield Line(f"{kind} {event.address} begins, with {names(event.seats)}.", "heading")


@tell.register
def _(event: hands.ActorsJoined) -> Told:
    yield Line(f"{does(event.actors, 'joins', 'join')}.")


@tell.register
def _(event: hands.ActorsLeft) -> Told:
    yield Line(f"{does(event.actors, 'leaves', 'leave')}.")


@tell.register
def _(event: hands.RoundEnded) -> Told:
    for each in event.emptied:
        yield Line(f"{each.actor.name}'s {each.card} has no points left, and is dropped.")


@tell.register
def _(event: hands.HandEnded) -> Told:
    kind = "Sequence" if isinstance(event, hands.SequenceEnded) else "Hand"
    why = {"passed": "everyone passed", "ended": "the GM ended it", "deserted": "everyone left"}
    yield Line(f"{kind} {event.address} is over: {why[event.cause]}.", "heading")


@tell.register
def _(event: plays.BidPlaced) -> Told:
    cards = dict.fromkeys(map(words.describe_play, event.plays.value or ()))
    shown = f": {'; and '.join(cards)}" if cards else ""
    yield Line(f"{does(event.actors, 'plays', 'play')} face down{shown}.")


@tell.register
def _(event: plays.TurnPassed) -> Told:
    yield Line(f"{does(event.actors, 'passes', 'pass')}.")


@tell.register
def _(event: plays.PlayWithdrawn) -> Told:
    yield Line(f"{does(event.actors, 'withdraws', 'withdraw')}, and will act again.")


@tell.register
def _(event: plays.ActionsAborted) -> Told:
    yield Line(f"{event.actor.name} aborts all waiting Actions.")


@tell.register
def _(event: plays.CardsRevealed) -> Told:
    moved = "" if event.timeline is None else f"The Timeline moves to Phase {event.timeline}. "
    yield Line(f"{moved}The cards turn up:")
    for who, play in words.alike_plays(event.plays):
        yield Line(f"{names(who)}: {words.describe_play(play)} (Phase {play.phase}).", lead="  ")


@tell.register
def _(event: plays.RulingMade) -> Told:
    yield Line(f"The GM rules that {words.describe_ruling(event.ruling)}.", "notice")


@tell.register
def _(event: active.CardActivated) -> Told:
    if showing := event.showing.value:
        placed = event.placed.value or ()
        cards = dict.fromkeys(words.describe_active(each.card, each.item) for each in placed)
        what = join_words(cards) or f"{showing.name} [veiled]"
        yield Line(f"{does(showing.actors, 'has', 'have')} {what} Active.")


@tell.register
def _(event: active.CardTurnedUp) -> Told:
    card = words.describe_active(event.placed.card, event.placed.item)
    yield Line(f"{event.placed.actor.name}'s face-down card turns up: {card}.", "notice")


@tell.register
def _(event: active.CardDropped) -> Told:
    if (showing := event.showing.value) and isinstance(event, active.CardLapsed):
        yield Line(f"{names(showing.actors)}'s {showing.name} lapses.", "quiet")
    elif showing:
        yield Line(f"{does(showing.actors, 'drops', 'drop')} {showing.name}.")


def _outcome(prefix: str, outcome: Outcome) -> Told:
    text = f"{words.describe_action(outcome)} {words.verdict(outcome)}"
    yield Line(
        f"{prefix}{text} ({words.arithmetic(outcome)}).", "good" if outcome.success else "bad"
    )
    for term in outcome.defence:
        if term.kind == "late" and term.actor:
            late = f"{term.actor.name}'s {term.name} is in the same Phase, and so too late"
            yield Line(f"{late} ({term.rule}).", "quiet")


@tell.register
def _(event: outcomes.ActionResolved) -> Told:
    return _outcome(f"Phase {event.outcome.phase}, ", event.outcome)


@tell.register
def _(event: outcomes.ActionTried) -> Told:
    if event.outcome.value:
        secret = event.outcome.audience != EVERYONE
        yield from _outcome("In secret, " * secret, event.outcome.value)


@tell.register
def _(event: outcomes.ActionCancelled) -> Told:
    action = f"Phase {event.phase}, {names(event.actors)}: {event.card}"
    yield Line(f"{action} is cancelled ({CANCELLED[event.cause]}, {event.rule}).", "bad")


@tell.register
def _(event: outcomes.PauseTaken) -> Told:
    yield Line(f"Phase {event.phase}, {event.actor.name} pauses for {event.stat}.", "good")


@tell.register
def _(event: points.BidsSpent) -> Told:
    if shifts := event.shifts + (event.gm_shifts.value or ()):
        yield Line(f"Spent: {describe_shifts(shifts)}.", "quiet")


@tell.register
def _(event: points.PoolsRefreshed) -> Told:
    shifts = event.shifts + (event.gm_shifts.value or ()) + (event.unseen_shifts.value or ())
    if shifts:
        yield Line(f"Refreshed: {describe_shifts(shifts)}.", "quiet")


def _expense(expense: points.Expense | None, singular: str, plural: str) -> Told:
    if expense:
        why = f"{amending(expense.amends)}{because(expense.reason)}"
        yield Line(
            f"{does(expense.actors, singular, plural)} {expense.points} {expense.stat}{why}."
        )


@tell.register
def _(event: points.PointsSpent) -> Told:
    return _expense(event.expense.value, "spends", "each spend")


@tell.register
def _(event: points.PointsRefunded) -> Told:
    return _expense(event.expense.value, "gets back", "each get back")
