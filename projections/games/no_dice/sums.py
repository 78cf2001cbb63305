"""An Outcome Score, term by term, and as a row of a chronicle's table."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.values import Term
from ledger.games.no_dice.events.outcomes import ActionResolved, ActionTried
from ledger.games.no_dice.values import Outcome, Play, total
from ledger.text import counted
from projections.games.no_dice import deeds, words
from projections.narration.document import Worked
from projections.narration.lines import because, some_of
from projections.narration.narrative import text_of
from projections.narration.narrator import CONCEALED
from projections.narration.sums import Sum, SumRow
from projections.narration.words import bracketed

_SOURCES = {
    "bid": "{whose} {name} bid",
    "unpaid": "{whose} {name} that was never paid",
    "maintained": "{whose} {name} points on the card",
    "current": "{whose} Current {name}",
    "level": "{whose} Level in {name}",
    "item": "{whose} {name}",
    "condition": "{whose} condition {name}",
    "modifier": "modifier{reason}",
    "cooperation": "+1 for each of {others}",
    "ruled": "as ruled{reason}",
    "unopposed": "the card has no Opposing Stat",
    "stat": "{whose} Current {name}",
    "counter": "{whose} {name}",
    "counter-hindered": "which {whose} {name} hinders",
    "counter-cooperation": "1 more for each of {others} with {name}",
    "armor": "{whose} {name}, as armor",
    "guard": "{whose} {name} guards",
    "hinder": "{whose} {name} hinders",
    "late": "{whose} {name}: same Phase, so too late",
    "outcome": "the Outcome Score",
    "unruled": "none, as the GM ruled none",
}
_COLUMNS = ("Phase", "Actor", "Action", "Bid", "Strength", "Against", "Outcome")
_TERMS = {
    "modifier": "ruling",
    "ruled": "ruling",
    "cooperation": "help",
    "counter-cooperation": "help",
    "level": "Level",
    "unpaid": "unpaid",
}


def _row(label: str, term: Term) -> SumRow:
    source = _SOURCES[term.kind].format(
        whose=f"{term.actor.name}'s" if term.actor else "",
        name=term.name or "(secret)",
        reason=because(term.name),
        others=counted(abs(term.value), "other"),
    )
    return SumRow.of(label, term, source.replace("each of 1 other", "1 other"))


def sum_of(outcome: Outcome) -> Sum:
    """Lay out an outcome's Strength, Difficulty, Active Cards and effects."""
    rows = [_row("Strength", term) for term in outcome.strength]
    rows += [_row("Difficulty", term) for term in outcome.difficulty]
    rows += [_row("Active", term) for term in outcome.defence]
    rule = "A3" if outcome.phase is None else "R4, R5" if outcome.noticed else "R4"
    rows.append(SumRow("Outcome", outcome.score, words.verdict(outcome), rule, is_total=True))
    for label, term in (("Damage", outcome.damage), ("Healing", outcome.healing)):
        rows += [_row(label, term)] if term else []
    title = words.describe_action(outcome) + because(outcome.purpose)
    unopposed, verdict = deeds.is_unopposed(outcome), _in_a_sentence(outcome)
    return Sum(title, outcome.success, tuple(rows), outcome.phase, unopposed, verdict)


def _effects(outcome: Outcome) -> list[str]:
    effects = [f"{outcome.noticed} noticing"] if outcome.noticed else []
    each = " each" if len(outcome.targets) > 1 else ""
    for effect, term in (("damage", outcome.damage), ("healed", outcome.healing)):
        if term and term.value:
            effects.append(f"{term.value} {effect}{each}")
    return effects


def _in_a_sentence(outcome: Outcome) -> str:
    """Return `Sneak 3 against Difficulty 5 (Guard1): fails by 2.`"""
    card = outcome.card[0].upper() + outcome.card[1:]
    resisting = [term for term in outcome.difficulty + outcome.defence if term.value]
    causes = dict.fromkeys(_cause_of(term) for term in resisting)
    against = f"Difficulty {-total(tuple(resisting))}{bracketed(list(causes))}"
    ending = "succeeds" if outcome.success else "fails"
    ending = f"{ending} by {abs(outcome.score)}" if outcome.score else f"only just {ending}"
    ending = ", with ".join([ending, *_effects(outcome)])
    return f"{card} {total(outcome.strength)} against {against}: {ending}."


def _cause_of(term: Term) -> str:
    """Return what a term of the Difficulty comes from, in a word or two."""
    if term.kind == "counter-cooperation":
        return counted(abs(term.value), "other")
    if term.kind in ("ruled", "modifier"):
        return "as ruled"
    whose = f"{term.actor.name}'s " if term.actor else ""
    return whose + (term.name or "secret")


def outcome_of(event: Event) -> Outcome | None:
    """Return the outcome of a try or an Action, if the viewer may see it."""
    if isinstance(event, ActionTried):
        return event.outcome.value
    return event.outcome if isinstance(event, ActionResolved) else None


def sums_of(event: Event) -> list[Sum]:
    """Return the sums behind an event, as far as the viewer may see them."""
    outcome = outcome_of(event)
    sums = [sum_of(outcome)] if outcome else []
    if event.concealed:
        return [replace(each, heading=f"{CONCEALED} {each.heading}") for each in sums]
    return sums


def _itemised(terms: tuple[Term, ...], sign: int) -> str:
    counting = [term for term in terms if term.value]
    names = [_TERMS.get(term.kind, term.name or "secret") for term in counting]
    if len(counting) > 1:
        names = [f"{name} {sign * term.value}" for name, term in zip(names, counting, strict=True)]
    return f"{sign * total(terms)}{bracketed(names)}"


def worked(outcome: Outcome, revealed: Mapping[tuple[str, str], Play]) -> Worked:
    """Return the outcome for a chronicle. `revealed` has the plays, by Actor's id and card."""
    played = (revealed.get((actor.id, outcome.card)) for actor in outcome.actors)
    bids = "; ".join(dict.fromkeys(words.describe_points(play.bids) for play in played if play))
    bids = "maintained" if outcome.maintained else bids
    verdict = "succeeds" if outcome.success else "fails"
    effects = _effects(outcome)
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
