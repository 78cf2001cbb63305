"""No-Dice's events as a chronicle tells them."""

from msgspec.structs import replace

from ledger.core.secrets import EVERYONE
from ledger.games.no_dice.events import active, definitions, hands, outcomes, plays, points
from ledger.text import join_words
from projections.exports.chronicle.blocks import Heading, RoundOver, Sentence
from projections.exports.chronicle.prose import (
    Telling,
    do,
    for_reason,
    narrate,
    record,
    say,
    untold,
    who,
)
from projections.games.no_dice import chronicle_actions as actions
from projections.games.no_dice import words

_ENDINGS = {
    "passed": "Nobody has more to play, and the {} is over.",
    "ended": "The GM brings the {} to an end.",
    "deserted": "With nobody left in it, the {} is over.",
}
_CANCELLED = {
    "void": "is ruled void",
    "out": "comes to nothing, as they are out",
    "no-target": "comes to nothing, as its Target has gone",
}
_HOUSE_RULES = {
    ("turn-order", "seats"): "Actors play in the order of their seats",
    ("turn-order", "free"): "Actors may play in any order",
    ("ties", "simultaneous"): "Actions in one Phase happen at once",
    ("ties", "reactions-first"): "guarding cards go first in their Phase",
    ("damage", "outcome"): "a blow deals its Outcome Score",
    ("damage", "ruled"): "a blow deals only what the GM rules",
}


# A play is told when it turns up, and the boards show where the points have gone.
for _shown in (plays.BidPlaced, points.BidsSpent, points.PoolsRefreshed):
    narrate.register(_shown, untold)


@narrate.register
def _(event: definitions.CardDefined) -> Telling:
    yield record(
        f"The table defines the card {event.card.name} ({words.describe_card(event.card)})."
    )


@narrate.register
def _(event: definitions.HouseRuleSet) -> Telling:
    rule = _HOUSE_RULES.get((event.rule, event.value), f"{event.rule} is {event.value}")
    yield record(f"From here on, by house rule, {rule}.")


@narrate.register
def _(event: definitions.AbilitySet) -> Telling:
    if (training := event.training.value) and (ability := training.ability).level:
        knows, secret = do(training.actors, "knows", "know"), ", in secret" * ability.secret
        yield record(f"{knows} {ability.card} at Level {ability.level}{secret}.")
    elif training:
        yield record(f"{do(training.actors, 'loses', 'lose')} the Ability {training.ability.card}.")


@narrate.register
def _(event: definitions.SoakChosen) -> Telling:
    if soak := event.soak.value:
        orders = join_words(" then ".join(order) for _, order in sorted(soak.orders.items()))
        yield record(f"{who(soak.actors)} will take damage to {orders}.")


@narrate.register
def _(event: hands.HandBegan) -> Telling:
    if isinstance(event, hands.SequenceBegan):
        yield Heading("hand", f"Sequence {event.address}")
        yield say(f"An Action Sequence begins for {who(event.seats)}.")
    else:
        yield Heading("hand", f"Hand {event.address}")
        yield say(f"{event.seats[0].name} begins a Hand with {who(event.seats[1:])}.")
    yield RoundOver("At the start")


@narrate.register
def _(event: hands.ActorsJoined) -> Telling:
    yield say(f"{do(event.actors, 'joins', 'join')} in.")


@narrate.register
def _(event: hands.ActorsLeft) -> Telling:
    yield say(f"{do(event.actors, 'breaks', 'break')} away.")


@narrate.register
def _(event: hands.RoundEnded) -> Telling:
    for each in event.emptied:
        yield say(f"{each.actor.name}'s {actions.noun(each.card)} runs out of points, and ends.")


@narrate.register
def _(event: hands.HandEnded) -> Telling:
    kind = "Sequence" if isinstance(event, hands.SequenceEnded) else "Hand"
    yield say(_ENDINGS[event.cause].format(kind))
    yield RoundOver("At the end", closing=True)


@narrate.register
def _(event: plays.TurnPassed) -> Telling:
    yield say(f"{do(event.actors, 'passes', 'pass')}.")


@narrate.register
def _(event: plays.PlayWithdrawn) -> Telling:
    yield say(f"{do(event.actors, 'has', 'have')} second thoughts, and will choose again.")


@narrate.register
def _(event: plays.ActionsAborted) -> Telling:
    yield say(f"{event.actor.name} abandons every Action that was still to come.")


@narrate.register
def _(event: plays.CardsRevealed) -> Telling:
    if event.timeline is not None:
        yield say(f"The Timeline reaches Phase {event.timeline}.")
    else:
        yield Sentence(("The cards turn up.",), opens=True)
    for refs, play in words.alike_plays(event.plays):
        yield say(actions.intention(refs, play))


@narrate.register
def _(event: plays.RulingMade) -> Telling:
    ruling = words.describe_ruling(
        replace(event.ruling, reason=None, card=actions.noun(event.ruling.card))
    )
    yield say(f"The GM rules that {ruling}", *for_reason(event.ruling.reason))


@narrate.register
def _(event: active.CardActivated) -> Telling:
    placed = event.placed.value or ()
    if (showing := event.showing.value) and (sentence := actions.activation(showing, placed)):
        yield say(sentence)


@narrate.register
def _(event: active.CardTurnedUp) -> Telling:
    placed = event.placed
    yield say(f"{placed.actor.name} turns a card face up: {actions.laid_down(placed)}.")


@narrate.register
def _(event: active.CardDropped) -> Telling:
    if showing := event.showing.value:
        yield say(actions.dropping(showing, lapsed=isinstance(event, active.CardLapsed)))


@narrate.register
def _(event: outcomes.ActionTried) -> Telling:
    if outcome := event.outcome.value:
        yield say("In secret, " * (event.outcome.audience != EVERYONE) + actions.attempt(outcome))
        yield actions.worked(outcome, {})


@narrate.register
def _(event: outcomes.ActionCancelled) -> Telling:
    yield say(f"{actions.whose(event.actors, event.card)} {_CANCELLED[event.cause]}.")


@narrate.register
def _(event: outcomes.PauseTaken) -> Telling:
    yield say(f"The pause brings back {event.actor.name}'s spent {event.stat}.")


@narrate.register
def _(event: points.PointsSpent | points.PointsRefunded) -> Telling:
    if expense := event.expense.value:
        spent = isinstance(event, points.PointsSpent)
        verbs = ("spends", "each spend") if spent else ("gets back", "each get back")
        does = f"{do(expense.actors, *verbs)} {expense.points} {expense.stat}"
        yield say(does, *for_reason(expense.reason))
