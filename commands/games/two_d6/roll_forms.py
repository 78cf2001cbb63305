"""The 2d6 game's forms for checks, combats and spells."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from commands.entry.forms.builder import Forms, clause, listed, phrase, quoted
from commands.entry.forms.sheets import item_labels
from commands.games.two_d6.sheet_forms import TwoD6FormBuilder
from ledger.core.secrets import GM
from ledger.errors import LedgerError
from ledger.games.two_d6.events.checks import AttackRolled
from ledger.games.two_d6.rules.checks import FOCI, LOCI
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.rules.turns import may_attack
from ledger.games.two_d6.table import TwoD6Actor
from ledger.notation.lexer import split
from ledger.notation.slots import DICE_HINT
from projections.games.two_d6.odds import odds_lines
from projections.visibility import LogFilter

FORMS = Forms()
_SECTION = "Play"
_ATTACKS_RECALLED = 20
_MODIFIER_TERMS = ("score", "skill", "background")
_KINDS = {"check": "A check", "attack": "An attack", "oppose": "An opposed check"}
SITUATIONS = {"-2": "Hard \u22122", "-1": "\u22121", "+0": "Average", "+1": "+1", "+2": "Easy +2"}


def _usual_modifiers(form: TwoD6FormBuilder, actor: TwoD6Actor, place: int) -> list[str]:
    """Return what one of the GM's Actors last used on this side of an attack."""
    if actor.player:
        return []
    attacks = LogFilter(actor=actor.name, types=[AttackRolled.TOPIC], last=_ATTACKS_RECALLED)
    sides = [
        result.sides[place]
        for logged in form.view.log(attacks)
        for event in logged.entry.events
        if isinstance(event, AttackRolled)
        for each in event.unpacked()
        if (result := each.result.value) and result.sides[place].actor.id == actor.id
    ]
    terms = sides[-1].terms if sides else ()
    return [term.name for term in terms if term.name and term.kind in _MODIFIER_TERMS]


def ask_gear(form: TwoD6FormBuilder, actors: list[TwoD6Actor], field: str, label: str) -> list[str]:
    return form.several(field, label, item_labels(actors), optional=True)


def _situation_field(form: TwoD6FormBuilder, field: str, label: str) -> str:
    chosen = form.one(field, label, SITUATIONS, "+0") if form.view.viewer == GM else "+0"
    return "" if chosen == "+0" else chosen


def additions(modifiers: list[str], situation: str, gear: list[str]) -> str:
    """Return the words for what adds to a roll. After a modifier, a bare number is its value."""
    situation = clause("situation", situation) if modifiers else situation
    return phrase(listed(modifiers), situation, clause("with", listed(gear)))


def _ask_additions(
    form: TwoD6FormBuilder, actors: list[TwoD6Actor], whose: str = "", usual: Iterable[str] = ()
) -> str:
    """Ask what adds to the Actors' rolls. The second side's fields begin with `their`."""
    held = [*(each for actor in actors for each in actor.check_modifiers), UNSKILLED]
    options = {m.name: m.name if actors[1:] else f"{m.name} {m.value:+}" for m in held}
    field = f"{whose}modifiers"
    modifiers = form.several(field, field.capitalize(), options, usual, optional=True)
    gear = ask_gear(form, actors, f"{whose}gear", f"{whose}gear".capitalize())
    situation = "" if whose else _situation_field(form, "situation", "Situation")
    return additions(modifiers, situation, gear)


def _side(
    form: TwoD6FormBuilder, actor: TwoD6Actor | None, whose: str = "", *, is_attack: bool = False
) -> str:
    """Ask for one side of a check."""
    if actor is None:
        return ""
    usual = _usual_modifiers(form, actor, 1 if whose else 0) if is_attack else []
    return phrase(quoted(actor.name), _ask_additions(form, [actor], whose, usual))


def _dice(form: TwoD6FormBuilder, field: str = "dice", label: str = "Dice thrown") -> int | None:
    is_player = form.view.viewer != GM
    if is_player and form.decided:
        return None
    hint = None if form.decided else DICE_HINT  # a what-if rolls none
    thrown = form.number(field, label, least=2, most=12, optional=True, hint=hint)
    form.asks |= is_player and thrown is not None  # a player's real dice are for the GM to accept
    return thrown


def _pair_of_rolls(
    form: TwoD6FormBuilder, labels: tuple[str, str], rule: str, whose: str = ""
) -> str:
    """Ask for both sides' dice, and for another pair as long as the GM says that they tied."""
    clauses, again = [], ""
    for number in count(2):
        mine = _dice(form, f"{whose}dice{again}", f"{labels[0]}{again}")
        theirs = _dice(form, f"{whose}their dice{again}", f"{labels[1]}{again}")
        form.refusals_concern(f"{whose}their dice{again}", rule)
        if mine or theirs:
            clauses.append(f"roll {mine or '?'} {theirs or '?'}")
        if not (
            mine and theirs and form.toggle(f"{whose}tie{again}", f"A tie: add throw {number}")
        ):
            break
        again = f" {number}"
    return " ".join(clauses)


def _finish(form: TwoD6FormBuilder, attempt: str, rolls: str) -> None:
    if form.is_valid:
        with suppress(LedgerError):  # the refusal is shown in its own place
            form.notes += odds_lines(form.table, split(attempt))
    purpose = form.text("purpose", "What for", optional=True)
    form.refusals_concern("who")
    form.line(attempt, rolls, clause("for", quoted(purpose)), form.secret())


def _standing(form: TwoD6FormBuilder) -> list[TwoD6Actor]:
    return [actor for actor in form.own() if not actor.out]


def _opponents(form: TwoD6FormBuilder, actor: TwoD6Actor | None) -> list[TwoD6Actor]:
    """Return those whom the Actor can face. The other side comes first."""
    others = [each for each in form.cast if each is not actor and not each.out]
    return form.table.opponents_first(actor, others) if actor else others


@FORMS.form("check", "Check", _SECTION, "check")
def _check(form: TwoD6FormBuilder) -> None:
    side = _side(form, form.actor("who", "Who", _standing(form)))
    _finish(form, f"check {side}", clause("roll", _dice(form)))


def _contest(form: TwoD6FormBuilder, verb: str, able: list[TwoD6Actor]) -> None:
    actor = form.actor("who", "Who", able, unfit="cannot act now")
    first = _side(form, actor, is_attack=verb == "attack")
    foe = form.actor("foe", "Against", _opponents(form, actor))
    second = _side(form, foe, "their ", is_attack=verb == "attack")
    rolls = _pair_of_rolls(form, ("Dice thrown", "Their dice"), "C4")
    _finish(form, f"{verb} {first} vs {second}", rolls)


@FORMS.form("attack", "Attack", _SECTION, "attack")
def _attack(form: TwoD6FormBuilder) -> None:
    _contest(form, "attack", [actor for actor in form.cast if may_attack(form.table, actor)])


@FORMS.form("oppose", "Opposed check", _SECTION, "oppose")
def _oppose(form: TwoD6FormBuilder) -> None:
    _contest(form, "oppose", _standing(form))


@FORMS.form("group roll", "Group roll", _SECTION)
def _group_roll(form: TwoD6FormBuilder) -> None:
    who, actors = form.who("who", "Who", _standing(form))
    kind = form.one("kind", "Each makes", _KINDS, "check")
    if not actors:
        return
    parts = [kind, who, _ask_additions(form, actors)]
    if kind == "check":
        dice = [_dice(form, f"{each.name} dice", f"{each.name}'s dice") for each in actors]
        rolls = "roll " + " ".join(str(each or "?") for each in dice) if any(dice) else ""
    else:
        others = (each for each in _opponents(form, actors[0]) if each not in actors)
        foe = form.actor("foe", "Against", others)
        parts += ["vs", _side(form, foe, "their ", is_attack=kind == "attack")]
        pairs = [
            _pair_of_rolls(form, (f"{name}'s dice", f"Dice against {name}"), "C4", f"{name} ")
            for name in (each.name for each in actors)
        ]
        rolls = " ".join(each or "roll ? ?" for each in pairs) if any(pairs) else ""
    _finish(form, phrase(*parts), rolls)


@FORMS.form("cast", "Cast a spell", _SECTION, "cast")
@FORMS.form("cast", "Cast a spell", None, by="player")  # from the controls of one who can cast
def _cast(form: TwoD6FormBuilder) -> None:
    caster = form.actor("who", "Who", _standing(form))
    parts = [form.one("focus", "Focus", FOCI), form.one("locus", "Locus", LOCI)]
    parts.append(_situation_field(form, "situation", "Situation"))
    if caster:
        parts.append(clause("with", listed(ask_gear(form, [caster], "gear", "Gear"))))
        _finish(form, " ".join(["cast", quoted(caster.name), *parts]), clause("roll", _dice(form)))


@FORMS.form("ask", "Ask for a roll", _SECTION, by="player")
def _ask(form: TwoD6FormBuilder) -> None:
    form.asks = True
    actor = form.actor("who", "Who", _standing(form))
    kind = form.one("kind", "For", _KINDS, "attack" if form.table.combat else "check")
    foe = form.actor("foe", "Against", _opponents(form, actor)) if kind != "check" else None
    side, dice = _side(form, actor), _dice(form)
    joint = "at" if kind == "attack" else "vs"  # with `at`, the foe's own Agility opposes it
    against = foe and f"{joint} {quoted(foe.name)}"
    rolls = dice and f"roll {dice}{' ?' if foe else ''}"
    purpose = form.text("purpose", "What for", optional=True)
    form.line(kind, side, against, rolls, clause("for", quoted(purpose)))


@FORMS.form("combat", "Begin a combat", "Combat", "combat")
def _combat(form: TwoD6FormBuilder) -> None:
    able = [actor for actor in form.cast if not (actor.out or form.table.contest_of(actor))]
    party = [actor.name for actor in able if actor.player]
    ours, friends = form.who("who", "One side", able, default=party)
    theirs, foes = form.who("foes", "The other side", (a for a in able if a not in friends))
    rolls = _pair_of_rolls(form, ("Initiative dice", "Their dice"), "G5")
    form.refusals_concern("foes", *(() if rolls else ("G5",)))
    form.more()
    our_edge, their_edge = _initiative(form, friends, "One"), _initiative(form, foes, "The other")
    form.line("combat", ours, *our_edge, "vs", theirs, *their_edge, rolls)


def _initiative(form: TwoD6FormBuilder, side: list[TwoD6Actor], which: str) -> tuple[str, str]:
    """Return the skill and the situation that a side's initiative adds to Agility."""
    skills = [each.name for actor in side for each in actor.modifiers]
    skill = form.one(f"{which} skill", f"{which} side's skill", skills, optional=True)
    return quoted(skill), _situation_field(form, f"{which} situation", f"{which} side's situation")
