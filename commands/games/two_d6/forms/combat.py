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


@FORMS.form("join", "Join the combat", _COMBAT, "join")
def _join(form: TwoD6FormBuilder) -> None:
    outside = (actor for actor in form.cast() if not (actor.out or form.table.is_fighting(actor)))
    who, _ = form.who("who", "Who", outside)
    hint = "Without one, the party's Actors join the party, and yours the other side."
    ally = form.actor("ally", "Beside", form.table.combatants(), optional=True, hint=hint)
    form.refusals_concern("who")
    form.line("join", who, ally and f"with {quoted(ally.name)}")


@FORMS.form("leave", "Leave the combat", _COMBAT, "leave")
def _leave(form: TwoD6FormBuilder) -> None:
    form.refusals_concern("who")
    form.line("leave", form.who("who", "Who", form.table.combatants())[0])


@FORMS.form("fate", "Decide a fate", _COMBAT, "fate")
def _fate(form: TwoD6FormBuilder) -> None:
    who, _ = form.who("who", "Of the fallen", _fallen(form))
    form.refusals_concern("who")
    form.line("fate", who, quoted(form.text("text", "What becomes of them")))


@FORMS.form("treat", "Treat the fallen", health.SECTION, "treat")
def _treat(form: TwoD6FormBuilder) -> None:
    form.say("They get half of their hit points back.")
    form.refusals_concern("who")
    form.line("treat", form.who("who", "Who", _fallen(form))[0])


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


@FORMS.form("mishap", "Mishap", SECTION, "mishap")
def _mishap(form: TwoD6FormBuilder) -> None:
    actor = form.actor("who", "Whose spell")
    form.refusals_concern("text")
    form.line("mishap", actor and quoted(actor.name), quoted(form.text("text", "What goes wrong")))


@FORMS.form("allow", "Allow or deny", SECTION, "allow", "deny")
def _allow(form: TwoD6FormBuilder) -> None:
    actor, action = form.actor("who", "Who"), form.text("text", "What they would do")
    verb = form.one("verdict", "It is", {"allow": "Trivial", "deny": "Impossible"}, "allow")
    form.refusals_concern("who")
    form.line(verb, actor and quoted(actor.name), quoted(action))
