"""Sentences for a roll of two dice: a check, a contest, an attack, a spell or training."""

from ledger.core.secrets import EVERYONE
from ledger.core.values import Bonus
from ledger.games.two_d6.events.checks import (
    AdvancementRolled,
    DiceRolled,
    RecoveryRolled,
    SpellCast,
)
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.values import TARGET, Result, Side, Spell
from ledger.text import join_words
from projections.games.two_d6 import words
from projections.narration.narrative import (
    Concern,
    Quoted,
    Rank,
    Reason,
    Reference,
    Telling,
    Words,
    detail,
    figures,
    log,
    say,
)
from projections.narration.words import bracketed, in_secret, is_activity, the

_SITUATIONS = {2: "an easy", -2: "a hard"}
_COUNTABLE_LOCI = ("mind", "body", "soul")
# By success, and then by whether the roll was critical.
_CHECKS = {True: ("succeeds", "succeeds brilliantly"), False: ("fails", "fails badly")}
_CASTS = {True: ("casts", "brilliantly casts"), False: ("fails to cast", "botches")}


def tell_roll(event: DiceRolled) -> Telling:
    """Say what was tried and how it went, and then for the log what the dice showed."""
    if (result := event.result.value) is None:
        return
    first, *others = result.sides
    purpose: Words = Reason(result.purpose)
    rank = Rank.EVENT if result.purpose else Rank.DETAIL
    if isinstance(event, SpellCast) and (spell := event.spell.value):
        deed, is_news = _casting(spell, first), bool(result.purpose or first.critical)
    elif isinstance(event, AdvancementRolled) and (skill := event.skill.value):
        deed, is_news = _training(skill, first), first.success
    elif isinstance(event, RecoveryRolled):
        ending = "and pulls through" if first.success else "but cannot"
        deed, is_news = f" struggles to recover, {ending}", False  # what comes of it is news
    elif result.attack:
        deed, is_news = _attack(result), False  # a recap adds it to a fight
    else:
        is_news = bool(others or result.purpose or _names_a_skill(first))
        activity = result.purpose if result.purpose and is_activity(result.purpose) else None
        deed = _contest(first, others[0], activity) if others else _check(first, activity)
        purpose = () if activity else purpose
    concern: Concern = "anyone" if result.purpose else "party"
    yield say(
        in_secret(event.result.audience != EVERYONE),
        (first.actor, deed, figures(_natural(result), words.after_ties(first)), purpose, "."),
        style="good" if first.success else "bad",
        rank=rank if is_news else None,
        concern=concern,
    )
    rolled = f"{words.arithmetic(first)} against {words.arithmetic(*others) if others else TARGET}"
    in_full = f"Rolled {rolled}; {words.describe_chance(result)}."
    totals = f"{first.total} against {others[0].total if others else TARGET}"
    in_brief = f"Total {totals}; chance {words.percentage(result)}."
    yield log(Reference(in_full, in_brief), style="quiet")
    if result.blow and not result.damage:
        yield say("The blow does no damage.", style="quiet")


def _casting(spell: Spell, side: Side) -> Words:
    verb = _CASTS[side.success][bool(side.critical)]
    article = "a " if spell.locus in _COUNTABLE_LOCI else ""
    works = ", and it works" if side.success and not side.critical else ""
    return f" {verb} a spell to {spell.focus} {article}{spell.locus}", figures(_gear(side), works)


def _training(skill: Bonus, side: Side) -> Words:
    if side.success:
        verb = "improves at" if skill.value else "learns"
        return figures(" trains, and"), f" {verb} {skill.name}"
    if skill.value:
        return f" trains in {skill.name}, but gets no better"
    return f" takes up {skill.name}, but makes nothing of it"


def _attack(result: Result) -> Words:
    first, other = result.sides
    ours, theirs = (detail(bracketed(words.modifiers_named(side))) for side in result.sides)
    ending = ", and hits" if first.success else ", but misses"
    return ours, " attacks ", other.actor, theirs, _gear(first), ending


def _check(side: Side, activity: str | None) -> Words:
    verb, skills = _CHECKS[side.success][bool(side.critical)], _skills(side)
    situation = sum(term.value for term in side.terms if term.kind == "situation")
    check = f"{_SITUATIONS.get(situation, 'a')} check{' of ' if skills else ''}"
    if activity:
        joint = "and" if side.success else "but"
        tries = figures(f" makes {check}{skills}{_gear(side)}, {joint}")
        return tries, f" {verb} at ", Quoted(activity)
    at_what = " at ", figures(check), skills, figures(_gear(side))
    return f" {verb}", at_what if _names_a_skill(side) else figures(at_what)


def _contest(first: Side, other: Side, activity: str | None) -> Words:
    verb = " gets the better of " if first.success else " loses to "
    ours, theirs = _skills(first), _skills(other)
    against = figures(f" against {theirs}" if theirs else "")
    if activity:
        using = figures(f", with {ours}", against) if ours else ()
        return verb, other.actor, " at ", Quoted(activity), using
    at_what = (f" at {ours}", against) if ours else ()
    return verb, other.actor, at_what if _names_a_skill(first) else figures(at_what)


def _names_a_skill(side: Side) -> bool:
    return any(t.kind in ("skill", "unskilled") and t.name != UNSKILLED.name for t in side.terms)


def _skills(side: Side) -> str:
    named = words.modifiers_named(side)
    return join_words("untrained effort" if name == UNSKILLED.name else name for name in named)


def _gear(side: Side) -> str:
    gear = join_words(the(term.name) for term in side.terms if term.kind == "gear" and term.name)
    return f" with {gear}" if gear else ""


def _natural(result: Result) -> str:
    """Name the critical roll that decided it, if there was one."""
    if critical := next((side for side in result.sides if side.critical), None):
        whose = "a" if critical is result.sides[0] else f"{critical.actor.name}'s"
        return f", on {whose} natural {critical.rolls[-1].natural}"
    return ""
