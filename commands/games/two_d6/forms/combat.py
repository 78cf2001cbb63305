"""The 2d6 game's forms for a combat, and for what follows one."""

from commands.entry.forms import health
from commands.entry.forms.builder import Forms, clause, quoted
from commands.games.two_d6.forms.rolls import SECTION, dice, pair_of_rolls, situation_field
from commands.games.two_d6.forms.sheets import TwoD6FormBuilder
from ledger.games.two_d6.table import TwoD6Actor

FORMS = Forms()
_COMBAT = "Combat"


def _fallen(form: TwoD6FormBuilder) -> list[TwoD6Actor]:
    return [actor for actor in form.own() if actor.out]


@FORMS.form("combat", "Begin a combat", _COMBAT, "combat")
def _combat(form: TwoD6FormBuilder) -> None:
    able = [actor for actor in form.cast() if not actor.out]
    party = [actor.name for actor in able if actor.player]
    ours, friends = form.who("who", "One side", able, default=party)
    theirs, foes = form.who("foes", "The other side", (a for a in able if a not in friends))
    rolls = pair_of_rolls(form, ("Initiative dice", "Their dice"), "G5")
    form.refusals_concern("foes", *(() if rolls else ("G5",)))
    form.more()
    our_edge, their_edge = _initiative(form, friends, "One"), _initiative(form, foes, "The other")
    form.line("combat", ours, *our_edge, "vs", theirs, *their_edge, rolls)


def _initiative(form: TwoD6FormBuilder, side: list[TwoD6Actor], which: str) -> tuple[str, str]:
    """Return the skill and the situation that a side's initiative adds to Agility."""
    skills = [each.name for actor in side for each in actor.modifiers]
    skill = form.one(f"{which} skill", f"{which} side's skill", skills, optional=True)
    return quoted(skill), situation_field(form, f"{which} situation", f"{which} side's situation")


@FORMS.form("recover", "Roll to recover", health.SECTION, "recover")
def _recover(form: TwoD6FormBuilder) -> None:
    actor = form.actor("who", "Who", _fallen(form))
    form.say("A Shape check, for one at 0 hit points who has no treatment.")
    form.refusals_concern("who")
    form.line("recover", actor and quoted(actor.name), clause("roll", dice(form)))


@FORMS.form("advance", "Advance a skill", SECTION, "advance")
def _advance(form: TwoD6FormBuilder) -> None:
    actor = form.actor("who", "Who")
    held = [each.name for each in actor.modifiers] if actor else []
    skill = form.name("skill", "Skill", suggestions=held, hint="One that they have, or a new one.")
    form.refusals_concern("skill")
    form.line("advance", actor and quoted(actor.name), quoted(skill), clause("roll", dice(form)))


@FORMS.form("allow", "Allow or deny", SECTION, "allow", "deny")
def _allow(form: TwoD6FormBuilder) -> None:
    actor, action = form.actor("who", "Who"), form.text("text", "What they would do")
    verb = form.one("verdict", "It is", {"allow": "Trivial", "deny": "Impossible"}, "allow")
    form.refusals_concern("who")
    form.line(verb, actor and quoted(actor.name), quoted(action))
