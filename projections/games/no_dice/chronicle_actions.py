"""Actions in a chronicle's words, and as the rows of its tables."""

from collections.abc import Iterator, Mapping

from ledger.core.values import Ref, Term
from ledger.games.no_dice.events.active import Placed, Showing
from ledger.games.no_dice.values import Outcome, Play, total
from projections.exports.chronicle.blocks import Sentence, Worked
from projections.exports.chronicle.prose import do, item_traits, say, the, who
from projections.games.no_dice import words
from projections.games.no_dice.sums import sum_of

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
_COLUMNS = ("Phase", "Actor", "Action", "Bid", "Strength", "Against", "Outcome")
_TERMS = {
    "modifier": "ruling",
    "ruled": "ruling",
    "cooperation": "help",
    "counter-cooperation": "help",
    "level": "Level",
}
_FACES = {"up": "", "veiled": ", its numbers face down", "hidden": ", unseen by the others"}


def noun(card: str) -> str:
    return _DEEDS[card][2] if card in _DEEDS else card


def whose(actors: tuple[Ref, ...], card: str, opening: str = "") -> str:
    if len(actors) == 1:
        return f"{opening}{actors[0].name}'s {noun(card)}"
    return f"{opening}{'the' if opening else 'The'} {noun(card)} by {who(actors)}"


def _deed(card: str, targets: tuple[Ref, ...], item: str | None) -> str:
    if card == "arm" and item:
        return f"ready {the(item)}"
    if card not in _DEEDS:
        deed = f"use {card}" + f" on {who(targets)}" * bool(targets)
    else:
        deed = _DEEDS[card][bool(targets)].format(who(targets))
    return f"{deed} with {the(item)}" if item else deed


def intention(actors: tuple[Ref, ...], play: Play) -> str:
    if play.refreshes:
        return f"{do(actors, 'pauses', 'pause')} for breath."
    helping = f", helping {play.helping.name}" if play.helping else ""
    return f"{do(actors, 'tries', 'try')} to {_deed(play.card, play.targets, play.item)}{helping}."


def _ending(outcome: Outcome) -> str:
    if outcome.success:
        return "succeeds" if outcome.score else "only just succeeds"
    return "fails" if outcome.score < -1 else "narrowly fails"


def _noticing(outcome: Outcome) -> str:
    if not outcome.noticed:
        return ""
    if len(outcome.targets) == 1:
        return f", and {who(outcome.targets)} notices"
    return f", and {outcome.noticed} of them {'notices' if outcome.noticed == 1 else 'notice'}"


def attempt(outcome: Outcome) -> str:
    """Automatic resolution has no reveal, so one sentence tells it all."""
    item = next((term.name for term in outcome.strength if term.kind == "item"), None)
    deed = _deed(outcome.card, outcome.targets, item)
    joint = "and" if outcome.success else "but"
    return f"{who(outcome.actors)} tries to {deed}, {joint} {_ending(outcome)}."


def result_sentences(outcome: Outcome, opening: str, *, opens: bool) -> Iterator[Sentence]:
    subject = whose(outcome.actors, outcome.card, opening) + ", still kept up," * outcome.maintained
    # A heal's or a guard's Target is a friend, so only what met resistance is "against".
    opposed = outcome.targets and any(term.kind != "unopposed" for term in outcome.difficulty)
    against = f" against {who(outcome.targets)}" if opposed else ""
    yield Sentence((f"{subject} {_ending(outcome)}{against}{_noticing(outcome)}.",), opens=opens)
    for term in outcome.defence:
        if term.kind == "late" and term.actor and term.name:
            late = whose((term.actor,), term.name)
            yield say(f"{late} comes in the same Phase, too late to count.")


def laid_down(placed: Placed) -> str:
    card = placed.card
    if card.is_item:
        return the(card.name) + (item_traits(placed.item) if placed.item else "")
    on = f" on {who(card.targets)}" * bool(card.targets)
    points = f" ({words.describe_points(card.points)})" * bool(card.points)
    return f"the {noun(card.name)}{on}{points}"


def activation(showing: Showing, placed: tuple[Placed, ...]) -> str | None:
    if placed and not (showing.is_item or placed[0].card.maintained):
        return None  # a guard that lasts a Round: its success has just been told
    each = set(map(laid_down, placed))
    bare = the(showing.name) if showing.is_item else f"the {noun(showing.name)}"
    what = each.pop() if len(each) == 1 else bare
    if showing.is_item:
        return f"{do(showing.actors, 'has', 'each have')} {what} ready{_FACES[showing.face]}."
    return f"{do(showing.actors, 'keeps', 'keep')} up {what}{_FACES[showing.face]}."


def dropping(showing: Showing, *, lapsed: bool) -> str:
    if lapsed:
        return f"{whose(showing.actors, showing.name)} has run its course."
    if showing.is_item:
        return f"{do(showing.actors, 'puts', 'put')} {the(showing.name)} away."
    return f"{do(showing.actors, 'lets', 'let')} the {noun(showing.name)} drop."


def _itemised(terms: tuple[Term, ...], sign: int) -> str:
    counting = [term for term in terms if term.value]
    names = [_TERMS.get(term.kind, term.name) for term in counting]
    if len(counting) > 1:
        names = [f"{name} {sign * term.value}" for name, term in zip(names, counting, strict=True)]
    return f"{sign * total(terms)}" + f" ({', '.join(map(str, names))})" * bool(names)


def worked(outcome: Outcome, revealed: Mapping[tuple[str, str], Play]) -> Worked:
    played = (revealed.get((actor.id, outcome.card)) for actor in outcome.actors)
    bids = "; ".join(dict.fromkeys(words.describe_points(play.bids) for play in played if play))
    bids = "maintained" if outcome.maintained else bids
    verdict = "succeeds" if outcome.success else "fails"
    effects = [f"{outcome.noticed} noticing"] * bool(outcome.noticed)
    for effect, term in (("damage", outcome.damage), ("healed", outcome.healing)):
        effects += [f"{term.value} {effect}"] if term and term.value else []
    action = outcome.card + f" at {who(outcome.targets)}" * bool(outcome.targets)
    phase = "" if outcome.phase is None else str(outcome.phase)
    row = (
        phase,
        who(outcome.actors),
        action,
        bids,
        _itemised(outcome.strength, 1),
        _itemised(outcome.difficulty + outcome.defence, -1),
        ", ".join([f"{outcome.score}: {verdict}", *effects]),
    )
    resisted = -total(outcome.difficulty + outcome.defence)
    scales = f"{total(outcome.strength)} against {resisted}" + f" in Phase {phase}" * bool(phase)
    return Worked(
        f"{who(outcome.actors)}: {action}" + f" ({bids})" * bool(bids),
        "; ".join([scales, *effects]),
        verdict.capitalize(),
        _COLUMNS,
        (row,),
        sum_of(outcome),
    )
