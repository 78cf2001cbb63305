"""An Action as a row of a chronicle's table."""

from collections.abc import Mapping

from ledger.core.values import Term
from ledger.games.no_dice.values import Outcome, Play, total
from projections.games.no_dice import words
from projections.games.no_dice.sums import sum_of
from projections.narration.document import Worked
from projections.narration.lines import some_of
from projections.narration.narrative import text_of
from projections.narration.words import bracketed

_COLUMNS = ("Phase", "Actor", "Action", "Bid", "Strength", "Against", "Outcome")
_TERMS = {
    "modifier": "ruling",
    "ruled": "ruling",
    "cooperation": "help",
    "counter-cooperation": "help",
    "level": "Level",
}


def _itemised(terms: tuple[Term, ...], sign: int) -> str:
    counting = [term for term in terms if term.value]
    names = [_TERMS.get(term.kind, str(term.name)) for term in counting]
    if len(counting) > 1:
        names = [f"{name} {sign * term.value}" for name, term in zip(names, counting, strict=True)]
    return f"{sign * total(terms)}{bracketed(names)}"


def worked(outcome: Outcome, revealed: Mapping[tuple[str, str], Play]) -> Worked:
    played = (revealed.get((actor.id, outcome.card)) for actor in outcome.actors)
    bids = "; ".join(dict.fromkeys(words.describe_points(play.bids) for play in played if play))
    bids = "maintained" if outcome.maintained else bids
    verdict = "succeeds" if outcome.success else "fails"
    effects = [f"{outcome.noticed} noticing"] if outcome.noticed else []
    each = " each" if len(outcome.targets) > 1 else ""
    for effect, term in (("damage", outcome.damage), ("healed", outcome.healing)):
        if term and term.value:
            effects.append(f"{term.value} {effect}{each}")
    action = outcome.card + text_of(words.aimed(outcome.targets), "chronicle")
    phase = "" if outcome.phase is None else str(outcome.phase)
    row = (
        phase,
        some_of(outcome.actors),
        action,
        bids,
        _itemised(outcome.strength, 1),
        _itemised(outcome.difficulty + outcome.defence, -1),
        ", ".join([f"{outcome.score}: {verdict}", *effects]),
    )
    resisted = -total(outcome.difficulty + outcome.defence)
    scales = f"{total(outcome.strength)} against {resisted}"
    if phase:
        scales += f" in Phase {phase}"
    title = f"{some_of(outcome.actors)}: {action}"
    return Worked(
        f"{title} ({bids})" if bids else title,
        "; ".join([scales, *effects]),
        verdict.capitalize(),
        _COLUMNS,
        (row,),
        sum_of(outcome),
    )
