"""No-Dice's events, each in both voices."""

from functools import singledispatch

from msgspec.structs import replace

from ledger.core.actor import Arrival
from ledger.core.event import Event
from ledger.games.no_dice.actor import NoDiceArrival
from ledger.games.no_dice.events import active, definitions, hands, outcomes, plays, points
from ledger.games.no_dice.values import Outcome
from ledger.text import join_words
from projections.games.no_dice import deeds, words
from projections.games.no_dice.alike import gather
from projections.games.no_dice.postings import tell_postings
from projections.narration import sentences as shared
from projections.narration.brief import is_brief
from projections.narration.lines import Line, Style, because, names
from projections.narration.narrative import Heading, Sentence, for_reason, record, say
from projections.narration.narrator import Narrator, Telling
from projections.narration.words import amending, does, few, in_secret, some_of, the

# Each cause in the short voice, and in the narrative.
CANCELLED = {
    "void": ("ruled void", "is ruled void"),
    "out": ("out", "comes to nothing, as they are out"),
    "stopped": ("unable to act", "comes to nothing, as they cannot act"),
    "no-target": ("its Target has gone", "comes to nothing, as its Target has gone"),
}
_ENDINGS = {
    "passed": ("everyone passed", "Nobody has more to play, and the {} is over."),
    "ended": ("the GM ended it", "The GM brings the {} to an end."),
    "deserted": ("everyone left", "With nobody left in it, the {} is over."),
}
_HOUSE_RULES = {
    ("turn-order", "seats"): "Actors play in the order of their seats",
    ("turn-order", "free"): "Actors may play in any order",
    ("ties", "simultaneous"): "Actions in one Phase happen at once",
    ("ties", "reactions-first"): "guarding cards go first in their Phase",
    ("damage", "outcome"): "a blow deals its Outcome Score",
    ("damage", "ruled"): "a blow deals only what the GM rules",
}


class NoDiceWording(shared.Wording):
    def role(self, arrival: Arrival) -> str | None:
        return "environment" if isinstance(arrival, NoDiceArrival) and arrival.environment else None


@singledispatch
def tell(event: Event) -> Telling:
    return shared.tell(event, NoDiceWording())


NARRATOR = Narrator(tell, tell_postings, gather)


@tell.register
def _(event: definitions.CardDefined) -> Telling:
    card = words.describe_card(event.card)
    yield Line(f"The card {event.card.name} is now: {card}.")
    yield record(f"The table defines the card {event.card.name} ({card}).")


@tell.register
def _(event: definitions.SecretCardDefined) -> Telling:
    if card := event.card.value:
        traits = words.describe_card(card)
        yield Line(f"The secret card {card.name} is now: {traits}.")
        yield record(f"The GM defines the secret card {card.name} ({traits}).")


@tell.register
def _(event: definitions.CardShown) -> Telling:
    traits = words.describe_card(event.card)
    yield Line(f"The card {event.card.name} is no longer secret: {traits}.")
    yield record(f"The table learns of the card {event.card.name} ({traits}).")


@tell.register
def _(event: definitions.HouseRuleSet) -> Telling:
    rule = _HOUSE_RULES.get((event.rule, event.value), f"{event.rule} is {event.value}")
    yield Line(f"House rule, from here on: {event.rule} {event.value}.")
    yield record(f"From here on, by house rule, {rule}.")


@tell.register
def _(event: definitions.AbilitySet) -> Telling:
    if (training := event.training.value) is None:
        return
    who, ability = training.actors, training.ability
    if ability.level:
        held = f"{ability.card} at Level {ability.level}{', in secret' if ability.secret else ''}"
        yield Line(f"{does(who, 'holds', 'hold')} {held}.")
        yield record(f"{does(few(who), 'knows', 'know')} {held}.")
    else:
        yield Line(f"{does(who, 'loses', 'lose')} {ability.card}.")
        yield record(f"{does(few(who), 'loses', 'lose')} the Ability {ability.card}.")


@tell.register
def _(event: definitions.SoakChosen) -> Telling:
    if soak := event.soak.value:
        orders = [order for _, order in sorted(soak.orders.items())]
        short, narrative = "; ".join(map(" ".join, orders)), join_words(map(" then ".join, orders))
        yield Line(f"{does(soak.actors, 'takes', 'take')} damage in the order {short}.")
        yield record(f"{some_of(soak.actors)} will take damage to {narrative}.")


@tell.register
def _(event: definitions.ActorsConcealed) -> Telling:
    yield Line(f"{does(event.actors, 'is', 'are')} hidden from the players.")
    yield say(f"{does(few(event.actors), 'goes', 'go')} into hiding.")


@tell.register
def _(event: hands.HandBegan) -> Telling:
    kind = "Sequence" if isinstance(event, hands.SequenceBegan) else "Hand"
    yield Line(f"{kind} {event.address} begins, with {names(event.seats)}.", "heading")
    title = f"{kind} {event.address}"
    yield Heading("hand", title, address=event.address, summary=some_of(event.seats))
    if isinstance(event, hands.SequenceBegan):
        yield say(f"An Action Sequence begins for {some_of(event.seats)}.")
    else:
        others = f" with {some_of(event.seats[1:])}" if event.seats[1:] else ""
        yield say(f"{event.seats[0].name} begins a Hand{others}.")


@tell.register
def _(event: hands.ActorsJoined) -> Telling:
    yield Line(f"{does(event.actors, 'joins', 'join')}.")
    yield say(f"{does(few(event.actors), 'joins', 'join')} in.")


@tell.register
def _(event: hands.ActorsLeft) -> Telling:
    yield Line(f"{does(event.actors, 'leaves', 'leave')}.")
    yield say(f"{does(few(event.actors), 'breaks', 'break')} away.")


@tell.register
def _(event: hands.RoundEnded) -> Telling:
    for each in event.emptied:
        yield Line(f"{each.actor.name}'s {each.card} has no points left, and is dropped.")
        yield say(f"{each.actor.name}'s {deeds.noun(each.card)} runs out of points, and ends.")


@tell.register
def _(event: hands.HandEnded) -> Telling:
    kind = "Sequence" if isinstance(event, hands.SequenceEnded) else "Hand"
    short, narrative = _ENDINGS[event.cause]
    yield Line(f"{kind} {event.address} is over: {short}.", "heading")
    yield say(narrative.format(kind))


@tell.register
def _(event: plays.BidPlaced) -> Telling:
    # The narrative tells a play when it turns up.
    cards = dict.fromkeys(map(words.describe_play, event.plays.value or ()))
    shown = f": {'; and '.join(cards)}" if cards else ""
    yield Line(f"{does(event.actors, 'plays', 'play')} face down{shown}.")


@tell.register
def _(event: plays.TurnPassed) -> Telling:
    yield Line(f"{does(event.actors, 'passes', 'pass')}.")
    yield record(f"{does(few(event.actors), 'passes', 'pass')}.")


@tell.register
def _(event: plays.PlayWithdrawn) -> Telling:
    yield Line(f"{does(event.actors, 'withdraws', 'withdraw')}, and will act again.")
    yield say(f"{does(few(event.actors), 'has', 'have')} second thoughts, and will choose again.")


@tell.register
def _(event: plays.ActionsAborted) -> Telling:
    yield Line(f"{event.actor.name} aborts all waiting Actions.")
    yield say(f"{event.actor.name} abandons every Action that was still to come.")


@tell.register
def _(event: plays.CardsRevealed) -> Telling:
    if not event.plays:  # a heading over nothing would say that someone concealed has played
        return
    if event.timeline is None or event.concealed:
        yield Line("The cards turn up:")
        yield Sentence(("The cards turn up.",), opens=True)
    else:
        yield Line(f"The Timeline moves to Phase {event.timeline}. The cards turn up:")
        yield say(f"The Timeline reaches Phase {event.timeline}.")
    for who, play in words.alike_plays(event.plays):
        yield Line(f"{names(who)}: {words.describe_play(play)} (Phase {play.phase}).", lead="  ")
        yield say(f"{deeds.intention(who, play)}.")


@tell.register
def _(event: plays.RulingMade) -> Telling:
    ruling = event.ruling
    narrative = words.describe_ruling(replace(ruling, reason=None, card=deeds.noun(ruling.card)))
    yield Line(f"The GM rules that {words.describe_ruling(ruling)}.", "notice")
    yield say(f"The GM rules that {narrative}", *for_reason(ruling.reason))


@tell.register
def _(event: active.CardActivated) -> Telling:
    if (showing := event.showing.value) is None:
        return
    who, placed = showing.actors, event.placed.value or ()
    cards = dict.fromkeys(words.describe_active(each.card, each.item) for each in placed)
    what = join_words(cards) or f"{showing.name} [veiled]"
    # A guard that lasts only a Round needs no more: its success has just been told.
    lasting = showing.is_item or not placed or placed[0].card.maintained
    if lasting or not is_brief():
        yield Line(f"{does(who, 'has', 'have')} {what} Active.")
    if lasting:
        tone = record if showing.is_item else say
        yield tone(f"{deeds.activation(showing, placed)}.")


@tell.register
def _(event: active.CardTurnedUp) -> Telling:
    name, placed = event.placed.actor.name, event.placed
    card = words.describe_active(placed.card, placed.item)
    yield Line(f"{name}'s face-down card turns up: {card}.", "notice")
    yield say(f"{name} turns a card face up: {deeds.laid_down(placed)}.")


@tell.register
def _(event: active.CardDropped) -> Telling:
    if (showing := event.showing.value) is None:
        return
    who, name = showing.actors, showing.name
    if isinstance(event, active.CardLapsed):
        yield Line(f"{names(who)}'s {name} lapses.", "quiet")
        yield say(f"{deeds.whose(who, name)} has run its course.")
        return
    yield Line(f"{does(who, 'drops', 'drop')} {name}.")
    if showing.is_item:
        yield say(f"{does(few(who), 'puts', 'put')} {the(name)} away.")
    else:
        yield say(f"{does(few(who), 'lets', 'let')} the {deeds.noun(name)} drop.")


def _outcome_line(opening: str, outcome: Outcome) -> Line:
    text = f"{words.describe_action(outcome)} {words.verdict(outcome)}"
    style: Style = "good" if outcome.success else "bad"
    return Line(f"{opening}{text} ({words.arithmetic(outcome)}){because(outcome.purpose)}.", style)


def tell_outcome(outcome: Outcome) -> Telling:
    if is_brief() and deeds.is_unopposed(outcome):
        yield Line(f"Phase {outcome.phase}, {deeds.doing(outcome)}.")
    else:
        yield _outcome_line(f"Phase {outcome.phase}, ", outcome)
    yield say(f"{deeds.result(outcome)}.")
    for term in outcome.defence:
        if term.kind == "late" and term.actor and term.name:
            late = f"{term.actor.name}'s {term.name} is in the same Phase, and so too late"
            guard = deeds.whose((term.actor,), term.name)
            yield Line(f"{late} ({term.rule}).", "quiet")
            yield say(f"{guard} comes in the same Phase, too late to count.")


@tell.register
def _(event: outcomes.ActionResolved) -> Telling:
    return tell_outcome(event.outcome)


@tell.register
def _(event: outcomes.ActionTried) -> Telling:
    if outcome := event.outcome.value:
        opening = in_secret(event.outcome.audience)
        yield _outcome_line(opening, outcome)
        yield say(f"{opening}{deeds.attempt(outcome)}", *for_reason(outcome.purpose))


@tell.register
def _(event: outcomes.ActionCancelled) -> Telling:
    short, narrative = CANCELLED[event.cause]
    action = f"Phase {event.phase}, {names(event.actors)}: {event.card}"
    yield Line(f"{action} is cancelled ({short}, {event.rule}).", "bad")
    yield say(f"{deeds.whose(event.actors, event.card)} {narrative}.")


@tell.register
def _(event: outcomes.PauseTaken) -> Telling:
    yield Line(f"Phase {event.phase}, {event.actor.name} pauses for {event.stat}.", "good")
    yield say(f"{event.actor.name} pauses for breath, and gets back spent {event.stat}.")


@tell.register
def _(event: points.BidsSpent) -> Telling:
    # Here and in a refresh, a chronicle's boards show where the points have gone.
    if shifts := event.shifts + (event.gm_shifts.value or ()):
        yield Line(f"Spent: {words.describe_shifts(shifts)}.", "quiet")


@tell.register
def _(event: points.PoolsRefreshed) -> Telling:
    if shifts := event.shifts + (event.gm_shifts.value or ()) + (event.unseen_shifts.value or ()):
        yield Line(f"Refreshed: {words.describe_shifts(shifts)}.", "quiet")


@tell.register
def _(event: points.PointsSpent | points.PointsRefunded) -> Telling:
    if expense := event.expense.value:
        spent = isinstance(event, points.PointsSpent)
        verbs = ("spends", "each spend") if spent else ("gets back", "each get back")
        what, reason = f"{expense.points} {expense.stat}", expense.reason
        why = amending(expense.amends) + because(reason)
        yield Line(f"{does(expense.actors, *verbs)} {what}{why}.")
        yield say(f"{does(few(expense.actors), *verbs)} {what}", *for_reason(reason))
