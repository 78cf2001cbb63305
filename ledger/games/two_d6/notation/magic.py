"""The verbs of spells."""

from ledger.core.draft import Intent
from ledger.core.values import Bonus
from ledger.errors import TypingHint, rule_refusal
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.checks import CheckReader
from ledger.games.two_d6.notation.rolls import ROLL
from ledger.games.two_d6.notation.sides import ACTING, GEAR, SITUATION
from ledger.games.two_d6.rules.magic import FOCI, LOCI, AddMishap, CastSpell, magical_skill
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.scores import BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Spell
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.slots import PURPOSE, SECRET, OneActor, Text
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()


def _read_skill(line: TwoD6Reader, caster: TwoD6Actor) -> Bonus:
    """Read `background` or `unskilled`, if either stands in place of the caster's own skill."""
    if line.flag(UNSKILLED.name):
        return UNSKILLED
    skill = magical_skill(caster, line.rules)
    if line.flag(BACKGROUND):
        if not caster.background:
            way_out = TypingHint("Give them one with `set`, or leave out `background`.")
            raise rule_refusal("G10", f"{caster.name} has no background", way_out)
        return Bonus(BACKGROUND, 0)
    if skill.name == BACKGROUND:
        line.said.append(BACKGROUND)
        line.echo()
    return skill


@VERBS.verb(
    "cast",
    [
        ACTING,
        OneOf(*FOCI),
        OneOf(*LOCI),
        Maybe(OneOf(BACKGROUND, UNSKILLED.name)),
        SITUATION,
        GEAR,
        ROLL,
        PURPOSE,
        SECRET,
    ],
    "Cast a spell, with a check on the skill called magical.",
    'cast Sasha create energy for "a light in the well"',
    for_players=True,
)
def _cast(line: TwoD6Reader) -> Intent:
    caster = line.own_actor()
    spell = Spell(line.choose(FOCI, "a focus", "G10"), line.choose(LOCI, "a locus", "G10"))
    reader = CheckReader(line, 1)
    attempt = reader.side(caster, _read_skill(line, caster))
    reader.close()
    return CastSpell(attempt, spell, reader.roll, reader.purpose, reader.secret)


VERBS.regular(
    "mishap",
    [OneActor(label="Whose spell"), Text(what="the mishap", label="What goes wrong")],
    "Record what went wrong with a spell.",
    'mishap Sasha "the light will not go out"',
    AddMishap,
    DefaultForm("Mishap", "Play"),
)
