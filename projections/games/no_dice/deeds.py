"""Actions and Active Cards as the narrative voice speaks of them."""

from ledger.core.values import Ref
from ledger.games.no_dice.events.active import CardOutline, PlacedCard
from ledger.games.no_dice.stats import STAT_NAMES
from ledger.games.no_dice.values import Outcome, Play
from projections.games.no_dice import words
from projections.narration.lines import names
from projections.narration.words import does, few, narrate_item, some_of, the

# For each common card: what one tries to do, the same with a Target, and the deed as a noun.
_DEEDS = {
    "climb": ("climb", "climb {}", "climb"),
    "throw": ("make a throw", "make a throw at {}", "throw"),
    "move": ("move", "move towards {}", "move"),
    "sneak": ("sneak", "sneak past {}", "sneaking"),
    "observe": ("keep watch", "keep an eye on {}", "watch"),
    "strike": ("strike", "strike {}", "blow"),
    "shoot": ("shoot", "shoot {}", "shot"),
    "grapple": ("grapple", "grapple {}", "grapple"),
    "dodge": ("dodge", "pull {} clear", "dodge"),
    "block": ("block", "shield {}", "block"),
    "arm": ("arm", "arm", "move to arm"),
    "persuade": ("persuade", "persuade {}", "persuasion"),
}
# To say that one of these is done to someone says that it succeeds.
_PLAIN_SUCCESSES = ("strike", "shoot", "grapple", "persuade", "sneak")
_FACES = {"up": "", "veiled": ", its numbers face down", "hidden": ", unseen by the others"}


def noun(card: str) -> str:
    return _DEEDS[card][2] if card in _DEEDS else card


def whose(actors: tuple[Ref, ...], card: str, opening: str = "") -> str:
    if len(actors) == 1:
        return f"{opening}{actors[0].name}'s {noun(card)}"
    return f"{opening}{'the' if opening else 'The'} {noun(card)} by {some_of(actors)}"


def _deed(card: str, targets: tuple[Ref, ...], item: str | None) -> str:
    if card == "arm" and item:
        return f"ready {the(item)}"
    if card not in _DEEDS:
        card = STAT_NAMES.get(card, card)  # a try may name a Stat
        deed = f"use {card} on {some_of(targets)}" if targets else f"use {card}"
    else:
        alone, aimed, _ = _DEEDS[card]
        deed = aimed.format(some_of(targets)) if targets else alone
    return f"{deed} with {the(item)}" if item else deed


def intention(actors: tuple[Ref, ...], play: Play) -> str:
    if play.refreshes:
        return f"{does(few(actors), 'pauses', 'pause')} for breath"
    helping = f", helping {play.helping.name}" if play.helping else ""
    deed = _deed(play.card, play.targets, play.item)
    return f"{does(few(actors), 'tries', 'try')} to {deed}{helping}"


def _ending(outcome: Outcome) -> str:
    if outcome.success:
        return "succeeds" if outcome.score else "only just succeeds"
    return "fails" if outcome.score < -1 else "narrowly fails"


def _noticing(outcome: Outcome) -> str:
    if not outcome.noticed:
        return ""
    if len(outcome.targets) == outcome.noticed == 1:
        return f", and {some_of(outcome.targets)} notices"
    return f", and {outcome.noticed} of them {'notices' if outcome.noticed == 1 else 'notice'}"


def item_used(outcome: Outcome) -> str | None:
    return next((term.name for term in outcome.strength if term.kind == "item"), None)


def attempt(outcome: Outcome) -> str:
    """Automatic resolution has no reveal, so one sentence tells it all."""
    deed = f"to {_deed(outcome.card, outcome.targets, item_used(outcome))}"
    if outcome.card in STAT_NAMES and not outcome.targets:
        deed = f"a feat of {STAT_NAMES[outcome.card]}"
    elif outcome.card == "observe" and not outcome.targets:  # there is no Round to keep watch in
        deed = "to spot something"
    joint = "and" if outcome.success else "but"
    ending = _ending(outcome).removesuffix("s" if len(outcome.actors) > 1 else "")
    return f"{does(few(outcome.actors), 'tries', 'try together')} {deed}, {joint} {ending}"


def is_unopposed(outcome: Outcome) -> bool:
    """It met nothing and changed nobody's pools, so all that counts is its Strength."""
    met = any(term.kind != "unopposed" for term in outcome.difficulty + outcome.defence)
    in_round = outcome.phase is not None
    return in_round and outcome.success and not (met or outcome.damage or outcome.healing)


def _does_it(outcome: Outcome) -> str:
    """`keeps watch`, or for several `keep watch`."""
    verb, space, rest = _deed(outcome.card, outcome.targets, item_used(outcome)).partition(" ")
    if len(outcome.actors) == 1:
        verb = "readies" if verb == "ready" else f"{verb}s"
    return f"{'still ' if outcome.maintained else ''}{verb}{space}{rest}"


def _manner(outcome: Outcome) -> str:
    """Whether several Actors made separate, equal Actions, or one joint Action."""
    if len(outcome.actors) == 1:
        return ""
    return "each " if words.is_several(outcome) else "together "


def doing(outcome: Outcome) -> str:
    """`Wick keeps watch, at Strength 4`."""
    who = names(outcome.actors)
    return f"{who} {_does_it(outcome)}, {_manner(outcome)}at Strength {outcome.score}"


def result(outcome: Outcome) -> str:
    """What was done and how it went, with no numbers."""
    who, alone = f"{some_of(outcome.actors)} {_manner(outcome)}", len(outcome.actors) == 1
    ending = _ending(outcome).removesuffix("" if alone else "s")
    if not outcome.success:
        tries = ("still " if outcome.maintained else "") + ("tries" if alone else "try")
        deed = _deed(outcome.card, outcome.targets, item_used(outcome))
        return f"{who}{tries} to {deed}, but {ending}{_noticing(outcome)}"
    done = who + _does_it(outcome)
    if is_unopposed(outcome):
        return done
    if outcome.card in _PLAIN_SUCCESSES and outcome.targets:
        return done if outcome.score else f"{done}, but only just"
    return f"{done}, and {ending}"


def laid_down(placed: PlacedCard, *, with_points: bool = True) -> str:
    card = placed.card
    if card.is_item:
        return narrate_item(placed.item) if placed.item else the(card.name)
    on = f" on {some_of(card.targets)}" if card.targets else ""
    points = f" ({words.describe_points(card.points)})" if card.points and with_points else ""
    return f"the {noun(card.name)}{on}{points}"


def activation(showing: CardOutline, placed: tuple[PlacedCard, ...]) -> str:
    each = {laid_down(card, with_points=False) for card in placed}
    bare = the(showing.name) if showing.is_item else f"the {noun(showing.name)}"
    what = each.pop() if len(each) == 1 else bare
    if showing.is_item:
        return f"{does(few(showing.actors), 'has', 'each have')} {what} ready{_FACES[showing.face]}"
    return f"{does(few(showing.actors), 'keeps', 'keep')} up {what}{_FACES[showing.face]}"
