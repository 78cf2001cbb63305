"""The verbs of checks and spells, and of actions that are settled without dice."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, TypingHint, rule_refusal
from ledger.games.two_d6.notation import CHECK_CLAUSES, TwoD6Reader
from ledger.games.two_d6.notation.rolls import (
    PAIRS_OF_ROLLS,
    ROLL,
    read_pair,
    read_roll,
    read_several,
)
from ledger.games.two_d6.notation.sides import ACTING, GEAR, SIDE, SITUATION, SideReader
from ledger.games.two_d6.rules.checks import (
    FOCI,
    LOCI,
    AddMishap,
    CastSpell,
    Check,
    Oppose,
    magical_skill,
)
from ledger.games.two_d6.rules.group_rolls import GroupRoll
from ledger.games.two_d6.rules.rolling import SITUATIONS, UNSKILLED, Attempt
from ledger.games.two_d6.rules.sheet_changes import AllowOrDeny
from ledger.games.two_d6.scores import AGILITY, BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Roll, Spell
from ledger.notation.grammar import Maybe, OneOf, Part, Phrase
from ledger.notation.lexer import Word
from ledger.notation.reader import Selection
from ledger.notation.slots import PURPOSE, SECRET, OneActor, Text, Who
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()
_AFTER_TEXT = ("roll", "vs")


def _opposition(first: Who, joint: Part, second: Who) -> list[Part]:
    ours, theirs = (Phrase(who, *SIDE, usage="SIDE") for who in (first, second))
    return [ours, joint, theirs, PAIRS_OF_ROLLS, PURPOSE, SECRET]


class CheckReader:
    """Reads the sides, and the clauses that may stand anywhere among them."""

    def __init__(self, line: TwoD6Reader, dice_per_roll: int) -> None:
        self.line = line
        self.dice_per_roll = dice_per_roll
        self.rolls: list[tuple[Roll | None, ...]] = []
        self.purpose: str | None = None
        self.secret = False
        self.ending: dict[str, list[str]] = {}

    def side(self, actors: Sequence[TwoD6Actor], *implied: Bonus) -> list[Attempt]:
        return SideReader(self.line, actors, self._shared_clause, implied).read()

    @property
    def roll(self) -> Roll | None:
        """Return the roll of a check that has one side."""
        return self.rolls[0][0] if self.rolls else None

    def _shared_clause(self, side: SideReader) -> bool:
        line, word = self.line, self.line.peek()
        if word not in ("roll", "for", "secret"):
            return False
        is_one_roll = self.dice_per_roll == 1 and len(side.actors) == 1
        if word in self.ending and (word != "roll" or is_one_roll):
            raise line.malformed(f"{word} is given twice.")
        line.flag(word)
        if word == "roll" and is_one_roll:
            self.rolls.append((read_roll(line, has_situation=side.situation is not None),))
        elif word == "roll" and self.dice_per_roll == 1:
            self.rolls += [(roll,) for roll in read_several(line)]
        elif word == "roll":
            self.rolls.append(read_pair(line))
            if line.at_number() or line.peek() in SITUATIONS:
                line.echo()  # it shows which side the situation went to
        elif word == "for":
            self.purpose = self._read_purpose(side)
        else:
            self.secret = True
        self.ending[word], line.said = line.said, []
        return True

    def _read_purpose(self, side: SideReader) -> str:
        """Read the purpose. Unquoted it is one word, unless the next can only be more of it."""
        line, words = self.line, self.line.coming()
        length = line.count_until(lambda at: line.peek(at) in _AFTER_TEXT)
        text, rest = words[:length], words[length:]
        if len(text) < 2 or text[0].quoted:
            return line.text("the purpose")
        line.echo()  # it shows where the purpose ended
        if side.could_read(1):
            return line.text("the purpose")
        if any(
            line.peek(at) in (*CHECK_CLAUSES, *SITUATIONS) or line.at_number(at)
            for at in range(1, len(text))
        ):
            raise AmbiguousError(
                "The words after `for` could all be the purpose, or end with more of the check. "
                "Put the purpose in quotes."
            )
        line.read_instead(text)
        purpose = line.last_text("the purpose")
        line.read_instead(rest)
        return purpose

    def close(self) -> None:
        """End the canonical line. The rules add the rolls, as they know what was rolled."""
        self.line.said += self.ending.get("for", []) + self.ending.get("secret", [])


@VERBS.verb(
    "check",
    [Who(), *SIDE, ROLL, PURPOSE, SECRET],
    "Roll 2d6 against 8.",
    'check Sasha stealth hard roll 4+5 for "past the patrol"',
    for_players=True,
)
def _check(line: TwoD6Reader) -> Intent:
    reader, who = CheckReader(line, 1), line.who_or_member("an Actor")
    line.check_own(who.actors)
    attempts = reader.side(who.actors)
    reader.close()
    checks = tuple(Check(each, None, reader.purpose, reader.secret) for each in attempts)
    if checks[1:]:
        return GroupRoll(who, checks, tuple(reader.rolls))
    return replace(checks[0], roll=reader.roll)


@VERBS.verb(
    "attack",
    _opposition(Who(among=ACTING.among), OneOf("vs", "at"), ACTING),
    "An Opposition Check that deals damage; the first named attacks.",
    "attack Guard1 melee vs Sasha agility",
)
@VERBS.verb(
    "oppose",
    _opposition(Who(), "vs", Who()),
    "Roll one Actor against another. A SIDE is written as in check.",
    "oppose Sasha stealth vs Guard1 perception roll 9 7",
)
def _oppose(line: TwoD6Reader) -> Intent:
    reader, is_attack = CheckReader(line, 2), line.verb == "attack"
    ours = line.who_or_member("an Actor")
    is_at = is_attack and _read_at_as_vs(line)
    firsts = reader.side(ours.actors)
    line.keyword("vs")
    if is_at:
        line.said[-1] = "at"
    if is_attack or firsts[1:]:  # only one side can be several, and an attack has one Target
        theirs = Selection((line.actor(),), frozenset())
    else:
        theirs = line.who_or_member("an Actor")
    seconds = reader.side(theirs.actors)
    reader.close()
    if is_at and not (defence := seconds[0]).modifiers:
        seconds = [replace(defence, modifiers=Attempt.on_score(defence.actor, AGILITY).modifiers)]
    each = tuple(
        Oppose(first, second, (), reader.purpose, reader.secret, is_attack)
        for first, second in product(firsts, seconds)
    )
    if each[1:]:
        return GroupRoll(ours if firsts[1:] else theirs, each, tuple(reader.rolls))
    return replace(each[0], rolls=tuple((pair[0], pair[1]) for pair in reader.rolls))


def _read_at_as_vs(line: TwoD6Reader) -> bool:
    """Put `vs` in place of `at`, if the line has no `vs`. Return whether it did."""
    words, coming = [line.peek(ahead) for ahead in range(line.left())], line.coming()
    if "vs" in words or "at" not in words:
        return False
    coming[words.index("at")] = Word("vs")
    line.read_instead(coming)
    return True


_ATTEMPT = (OneActor(), Text(what="the action", label="What they would do"))
VERBS.regular(
    "allow",
    _ATTEMPT,
    "Allow a trivial action.",
    'allow Sasha "opens the door"',
    partial(AllowOrDeny, allowed=True),
    DefaultForm("Allow or deny", "Play", ways={"allow": "Allow it", "deny": "Deny it"}),
)
VERBS.regular(
    "deny",
    _ATTEMPT,
    "Deny an impossible action.",
    'deny Sasha "lifts the house"',
    partial(AllowOrDeny, allowed=False),
)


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
    (attempt,) = reader.side([caster], _read_skill(line, caster))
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
