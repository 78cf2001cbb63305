"""Sentences for No-Dice's events."""

from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event
from ledger.core.secrets import EVERYONE
from ledger.games.no_dice.actor import NoDiceArrival
from ledger.games.no_dice.events import active, definitions, hands, outcomes, plays, points
from ledger.games.no_dice.values import Outcome
from ledger.text import join_words
from projections.games.no_dice import deeds, words
from projections.games.no_dice.alike import gather
from projections.games.no_dice.postings import tell_postings
from projections.narration import sentences as shared
from projections.narration.lines import Style, some_of
from projections.narration.narrative import (
    Actors,
    Heading,
    Rank,
    Reason,
    Reference,
    Sentence,
    Telling,
    Words,
    detail,
    log,
    record,
    reference,
    say,
    separated,
)
from projections.narration.narrator import Narrator
from projections.narration.words import amending, bracketed, does, in_secret, the, traits_of

CANCELLED = {
    "void": "it is ruled void",
    "out": "they are out",
    "stopped": "they cannot act",
    "no-target": "its Target has gone",
}
_ENDINGS = {
    "passed": "Nobody has more to play",
    "ended": "The GM calls a halt",
    "deserted": "Nobody is left in it",
}
_FACES = {"up": "", "veiled": ", veiled", "hidden": ", hidden from the others"}
_HOUSE_RULES = {
    ("turn-order", "seats"): "Actors play in the order of their seats",
    ("turn-order", "free"): "Actors may play in any order",
    ("ties", "simultaneous"): "Actions in one Phase happen at once",
    ("ties", "reactions-first"): "guarding cards go first in their Phase",
    ("damage", "outcome"): "a blow deals its Outcome Score",
    ("damage", "ruled"): "a blow deals only what the GM rules",
}


class NoDiceWording(shared.Wording):
    """Adds environment Actors and house rules to the shared sentences."""

    HOUSE_RULES = _HOUSE_RULES

    def role(self, arrival: Arrival) -> str | None:
        return "environment" if isinstance(arrival, NoDiceArrival) and arrival.environment else None


@singledispatch
def tell(event: Event) -> Telling:
    """Yield the sentences of any event in a No-Dice campaign."""
    return shared.tell(event, NoDiceWording())


NARRATOR = Narrator(tell, tell_postings, gather)


@tell.register
def _(event: definitions.CardDefined) -> Telling:
    yield record(
        f"The table defines the card {event.card.name} ({words.describe_card(event.card)})."
    )


@tell.register
def _(event: definitions.SecretCardDefined) -> Telling:
    if card := event.card.value:
        yield record(f"The GM defines the secret card {card.name} ({words.describe_card(card)}).")


@tell.register
def _(event: definitions.CardShown) -> Telling:
    card = event.card
    yield record(f"The card {card.name} is no longer secret: {words.describe_card(card)}.")


@tell.register
def _(event: definitions.AbilitySet) -> Telling:
    if (training := event.training.value) is None:
        return
    who, ability = training.actors, training.ability
    if ability.level:
        held = f" {ability.card} at Level {ability.level}{', in secret' if ability.secret else ''}."
        yield record(does(who, "knows", "know"), held)
    else:
        yield record(does(who, "loses", "lose"), f" the Ability {ability.card}.")


@tell.register
def _(event: definitions.SoakChosen) -> Telling:
    if soak := event.soak.value:
        orders = join_words(" then ".join(order) for _, order in sorted(soak.orders.items()))
        yield record(Actors(soak.actors), f" will take damage to {orders}.")


@tell.register
def _(event: definitions.ActorsConcealed) -> Telling:
    hidden = detail(", hidden from the players")
    yield say(does(event.actors, "goes", "go"), " out of sight", hidden, ".")


@tell.register
def _(event: hands.HandBegan) -> Telling:
    seats, address = event.seats, reference(event.address)
    who: Words = Actors(seats)
    if event.sides:
        who = Actors(event.sides[0]), " against ", Actors(event.sides[1])
    if isinstance(event, hands.SequenceBegan):
        kind = "Sequence"
        begins: Words = "An Action Sequence", address, " begins for ", who
    else:
        kind = "Hand"
        begins = "A Hand", address, " begins, with ", who
    yield Heading("hand", f"{kind} {event.address}", address=event.address, summary=some_of(seats))
    yield say(begins, ".", style="heading")


@tell.register
def _(event: hands.ActorsJoined) -> Telling:
    yield say(does(event.actors, "joins", "join"), " in.", rank=Rank.VITAL, concern="party")


@tell.register
def _(event: hands.ActorsLeft) -> Telling:
    if not event.died:
        yield say(does(event.actors, "leaves", "leave"), ".")


@tell.register
def _(event: hands.RoundEnded) -> Telling:
    for each in event.emptied:
        yield say(deeds.whose((each.actor,), each.card), " runs out of points, and ends.")


@tell.register
def _(event: hands.HandEnded) -> Telling:
    kind = "Sequence" if isinstance(event, hands.SequenceEnded) else "Hand"
    over = f"the {kind}", reference(event.address), " is over."
    yield say(f"{_ENDINGS[event.cause]}, and ", over, style="heading")


@tell.register
def _(event: plays.BidPlaced) -> Telling:
    # A story tells a play by its outcome.
    cards = dict.fromkeys(map(words.play_words, event.plays.value or ()))
    shown = (": ", separated("; and ", cards)) if cards else ()
    yield log(does(event.actors, "plays", "play"), " face down", shown, ".")


@tell.register
def _(event: plays.TurnPassed) -> Telling:
    yield record(does(event.actors, "passes", "pass"), ".")


@tell.register
def _(event: plays.PlayWithdrawn) -> Telling:
    yield say(does(event.actors, "withdraws", "withdraw"), " a play, and will choose again.")


@tell.register
def _(event: plays.ActionsAborted) -> Telling:
    yield say(event.actor, " aborts every Action that was still to come.")


@tell.register
def _(event: plays.CardsRevealed) -> Telling:
    if not event.plays:  # a heading over nothing would say that someone concealed has played
        return
    if event.timeline is None or event.concealed:
        yield log("The cards turn up:")
    else:
        yield record(f"The Timeline reaches Phase {event.timeline}.", detail(" The cards turn up:"))
    for who, play in words.alike_plays(event.plays):
        shown = Actors(who), ": ", words.play_words(play), f" (Phase {play.phase})."
        yield Sentence(shown, "mechanics", lead="  ")


@tell.register
def _(event: plays.RulingMade) -> Telling:
    ruling = words.ruling_words(event.ruling, deeds.noun(event.ruling.card))
    yield say("The GM rules that ", ruling, ".", style="notice")


def _card_laid(placed: active.PlacedCard) -> Words:
    """Return an Active Card as a sentence has it: `the grapple on Vell (STR 4, maintained)`."""
    card = placed.card
    if card.is_item:
        return the(card.name), traits_of(placed.item, mark_secret=True) if placed.item else ""
    on = (" on ", Actors(card.targets)) if card.targets else ()
    return f"the {deeds.noun(card.name)}", on, detail(bracketed(words.card_numbers(card)))


@tell.register
def _(event: active.CardActivated) -> Telling:
    if (showing := event.showing.value) is None:
        return
    who, placed, face = showing.actors, event.placed.value or (), _FACES[showing.face]
    cards = dict.fromkeys(map(_card_laid, placed))
    what: Words = (" ", separated(" or ", cards)) if cards else ()
    if showing.is_item:
        has = does(who, "has", "each have")
        yield record(
            has, what or f" {the(showing.name)}", " ready", detail(" (Active)"), f"{face}."
        )
    elif placed and not placed[0].card.maintained:
        # A guard that lasts only a Round is no news: its success has just been told.
        yield Sentence((does(who, "has", "have"), what, f" Active{face}."), "routine")
    else:
        what = what or f" the {deeds.noun(showing.name)}"
        yield say(does(who, "keeps", "keep"), " up", what, f"{face}.")


@tell.register
def _(event: active.CardTurnedUp) -> Telling:
    placed = event.placed
    yield say(placed.actor, " turns a card face up: ", _card_laid(placed), ".", style="notice")


@tell.register
def _(event: active.CardDropped) -> Telling:
    if (showing := event.showing.value) is None:
        return
    who, name = showing.actors, showing.name
    if isinstance(event, active.CardLapsed):
        yield say(deeds.whose(who, name), " has run its course.", style="quiet")
    elif showing.is_item:
        yield say(does(who, "puts", "put"), f" {the(name)} away.")
    else:
        yield say(does(who, "drops", "drop"), f" the {deeds.noun(name)}.")


def _style_of(outcome: Outcome) -> Style:
    if deeds.is_unopposed(outcome):
        return "plain"
    return "good" if outcome.success else "bad"


def _in_phase(phase: int | None, stop: str = ",") -> Words:
    """Return the opening that gives the log a result's Phase. A page has a badge for it."""
    return detail(Reference(f"Phase {phase}{stop} "))


@tell.register
def _(event: outcomes.ActionResolved) -> Telling:
    """Say how an Action in a Round went, and which guards came too late for it."""
    outcome = event.outcome
    phase = _in_phase(outcome.phase)
    rank = Rank.EVENT if outcome.purpose and not isinstance(event, outcomes.WatchResolved) else None
    yield say(phase, deeds.result(outcome), ".", style=_style_of(outcome), rank=rank)
    for term in outcome.defence:
        if term.kind == "late" and term.actor and term.name:
            late = " comes in the same Phase, too late to count", reference(term.rule), "."
            yield say(deeds.whose((term.actor,), term.name), late, style="quiet")


@tell.register
def _(event: outcomes.ActionTried) -> Telling:
    if outcome := event.outcome.value:
        yield say(
            in_secret(event.outcome.audience != EVERYONE),
            deeds.attempt(outcome),
            ".",
            style=_style_of(outcome),
            rank=Rank.EVENT if outcome.purpose else Rank.DETAIL,
            concern="anyone" if outcome.purpose else "party",
        )


@tell.register
def _(event: outcomes.ActionCancelled) -> Telling:
    action = _in_phase(event.phase, ":"), deeds.whose(event.actors, event.card)
    why = f" comes to nothing, as {CANCELLED[event.cause]}", reference(event.rule)
    yield say(action, why, ".", style="bad")


@tell.register
def _(event: outcomes.PauseTaken) -> Telling:
    pauses = f" pauses for breath, and gets back spent {event.stat}."
    yield say(_in_phase(event.phase), event.actor, pauses, style="good")


@tell.register
def _(event: points.BidsSpent) -> Telling:
    # Here and in a refresh, a chronicle's boards show where the points have gone.
    if shifts := event.shifts + (event.gm_shifts.value or ()):
        yield log("Spent: ", words.list_shifts(shifts), ".", style="quiet")


@tell.register
def _(event: points.PoolsRefreshed) -> Telling:
    if shifts := event.shifts + (event.gm_shifts.value or ()) + (event.unseen_shifts.value or ()):
        yield log("Refreshed: ", words.list_shifts(shifts), ".", style="quiet")


@tell.register
def _(event: points.PointsSpent | points.PointsRefunded) -> Telling:
    if expense := event.expense.value:
        spent = isinstance(event, points.PointsSpent)
        verbs = ("spends", "each spend") if spent else ("gets back", "each get back")
        why = amending(expense.amends), Reason(expense.reason), "."
        yield say(does(expense.actors, *verbs), f" {expense.points} {expense.stat}", why)
