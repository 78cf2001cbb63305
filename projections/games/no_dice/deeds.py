"""Cards as verbs and nouns, so that an Action reads as `Mira strikes Brute`."""

from collections.abc import Sequence

from ledger.core.values import Ref
from ledger.games.no_dice.stats import STAT_NAMES
from ledger.games.no_dice.values import Outcome, Play, total
from projections.games.no_dice import words
from projections.narration.narrative import (
    Actors,
    Detail,
    Quoted,
    Reason,
    Reference,
    Words,
    detail,
    figures,
)
from projections.narration.words import does, is_activity, the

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


def noun(card: str) -> str:
    """Return the card's deed as a noun: `blow` for `strike`."""
    return _DEEDS[card][2] if card in _DEEDS else card


def whose(actors: Sequence[Ref], card: str) -> Words:
    """Return `Mira's blow`, or `The blow by Mira and Odo`."""
    if len(actors) == 1:
        return actors[0], f"'s {noun(card)}"
    return f"The {noun(card)} by ", Actors(actors)


def _deed(card: str, targets: tuple[Ref, ...], item: str | None) -> tuple[str, Words]:
    """Return the bare verb for playing a card, and the words that follow it."""
    if card == "arm" and item:
        return "ready", f" {the(item)}"
    gear = f" with {the(item)}" if item else ""
    if card not in _DEEDS:
        name = STAT_NAMES.get(card, card)  # a try may name a Stat
        return "use", (f" {name}", (" on ", Actors(targets)) if targets else (), gear)
    alone, aimed, _ = _DEEDS[card]
    before, slot, after = (aimed if targets else alone).partition("{}")
    verb, space, rest = before.partition(" ")
    return verb, (space, rest, Actors(targets) if slot else (), after, gear)


def intention(actors: tuple[Ref, ...], play: Play) -> Words:
    """Say what a play that never resolved was meant to do."""
    if play.refreshes:
        return does(actors, "pauses", "pause"), " for breath"
    helping = (", helping ", play.helping) if play.helping else ()
    deed = _deed(play.card, play.targets, play.item)
    return does(actors, "tries", "try"), " to ", deed, helping, Reason(play.purpose)


def _ending(outcome: Outcome) -> str:
    s = "s" if len(outcome.actors) == 1 else ""
    if outcome.success:
        return f"succeed{s}" if outcome.score else f"only just succeed{s}"
    return f"fail{s}" if outcome.score < -1 else f"narrowly fail{s}"


def _noticing(outcome: Outcome) -> Words:
    if not outcome.noticed:
        return ""
    if len(outcome.targets) == outcome.noticed == 1:
        return ", and ", outcome.targets[0], " notices"
    return f", and {outcome.noticed} of them {'notices' if outcome.noticed == 1 else 'notice'}"


def item_used(outcome: Outcome) -> str | None:
    return next((term.name for term in outcome.strength if term.kind == "item"), None)


def _arithmetic(outcome: Outcome) -> Words:
    strength = total(outcome.strength)
    in_words = f" ({strength} against {strength - outcome.score})"
    return detail(Reference(f" ({words.arithmetic(outcome)})", in_words))


def attempt(outcome: Outcome) -> Words:
    """Say what was tried outside a Hand, how it went, and what for."""
    deed: Words = "to ", _deed(outcome.card, outcome.targets, item_used(outcome))
    if outcome.card in STAT_NAMES and not outcome.targets:
        deed = f"a feat of {STAT_NAMES[outcome.card]}"
    elif outcome.card == "observe" and not outcome.targets:  # there is no Round to keep watch in
        deed = "to spot something"
    joint = "and" if outcome.success else "but"
    tries = " try together " if outcome.actors[1:] else " tries ", deed, f", {joint}"
    who, ending = Actors(outcome.actors), f" {_ending(outcome)}"
    figured = figures(_noticing(outcome)), _arithmetic(outcome)
    if outcome.purpose and is_activity(outcome.purpose):
        return who, figures(tries), ending, " at ", Quoted(outcome.purpose), figured
    return who, tries, ending, figured, Reason(outcome.purpose)


def is_unopposed(outcome: Outcome) -> bool:
    """Return whether it met nothing and changed no pool, so that only its Strength counts."""
    met = any(term.kind != "unopposed" for term in outcome.difficulty + outcome.defence)
    in_round = outcome.phase is not None
    return in_round and outcome.success and not (met or outcome.damage or outcome.healing)


def result(outcome: Outcome) -> Words:
    """Say what was done in a Round, how it went, and what it was after."""
    if not outcome.purpose:
        return _how_it_went(outcome)
    if is_activity(outcome.purpose) and (outcome.card == "move" or not outcome.targets):
        briefly = Actors(outcome.actors), f" {_ending(outcome)} at ", Quoted(outcome.purpose)
        return figures(_how_it_went(outcome), Reason(outcome.purpose)), Detail(briefly, ("recap",))
    return _how_it_went(outcome), Reason(outcome.purpose)


def _how_it_went(outcome: Outcome) -> Words:
    alone = len(outcome.actors) == 1
    manner = "" if alone else "each " if words.is_several(outcome) else "together "
    who = Actors(outcome.actors), f" {manner}{'still ' if outcome.maintained else ''}"
    verb, rest = _deed(outcome.card, outcome.targets, item_used(outcome))
    if not outcome.success:
        tries = f"{'tries' if alone else 'try'} to {verb}", rest
        return who, tries, f", but {_ending(outcome)}", _noticing(outcome), _arithmetic(outcome)
    if alone:
        verb = "readies" if verb == "ready" else f"{verb}s"
    if is_unopposed(outcome):
        return who, verb, rest, detail(f", at Strength {outcome.score}")
    ending: Words = f", and {_ending(outcome)}"
    if outcome.card in _PLAIN_SUCCESSES and outcome.targets:
        ending = "" if outcome.score else ", but only just"
    return who, verb, rest, ending, _arithmetic(outcome)
