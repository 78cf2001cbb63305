"""The verbs that make characters and creatures, and that advance them."""

from collections.abc import Sequence
from functools import partial

from ledger import limits
from ledger.core.dice import Formula, Throw
from ledger.core.draft import Intent
from ledger.core.values import Bonus
from ledger.errors import MalformedError, rule_refusal
from ledger.games.two_d6.events.characters import TwoD6ActorsAdded
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.rolls import ROLL
from ledger.games.two_d6.notation.sheet_parts import (
    SKILL,
    drop_commas,
    read_hp,
    read_modifier_name,
    read_score,
)
from ledger.games.two_d6.rules.characters import AddCharacters
from ledger.games.two_d6.rules.skills import Advance, check_skill_name
from ledger.games.two_d6.scores import BACKGROUND, CHARACTER_DICE, SCORES, SIZES
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Arrival, TwoD6Table
from ledger.games.two_d6.values import HP
from ledger.notation.dice import at_dice, read_formula, read_ledgers_throw
from ledger.notation.grammar import Many, Maybe, OneOf
from ledger.notation.lexer import Word
from ledger.notation.phrases import join_name, read_copies
from ledger.notation.slots import COPIES, NEW_PLAYER, ActorName, N, Name, OneActor, Text
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import ANY_OTHER
from ledger.text import join_words

VERBS = Verbs()
_CLAUSES = ("player", *SCORES, HP, BACKGROUND, "roll")
_SCORES = [Maybe(score, Text("N")) for score in SCORES]  # each takes a number, or dice


def _skills_in_use(table: TwoD6Table, actors: Sequence[TwoD6Actor]) -> list[str]:
    names = (skill.name for actor in table.actors.values() for skill in actor.modifiers)
    return [name for name in names if name.lower() not in SCORES]


NEW_SKILL = Name("SKILL", _skills_in_use)


class _SheetReader:
    """Reads all that follows the name and the size, in any order."""

    def __init__(self, line: TwoD6Reader) -> None:
        self.line = line
        self.skills: list[Bonus] = []

    def read(self, name: str, copies: int | None, size: str | None) -> Intent:
        line, recorded = self.line, self._take_recorded_dice()
        drop_commas(line)
        found = line.clauses(
            {
                "player": line.player,
                **{score: partial(self._score, score) for score in SCORES},
                ANY_OTHER: self._skill,
                HP: lambda: read_hp(line),
                BACKGROUND: self._background,
            }
        )
        line.finish()
        scores = _with_defaults({name: found[name] for name in SCORES if name in found}, size)
        skills = tuple(self.skills)
        return AddCharacters(
            name,
            copies,
            TwoD6Arrival((), found.get("player"), modifiers=skills),
            TwoD6ActorsAdded,
            scores=scores,
            skills=skills,
            size=size,
            background=found.get(BACKGROUND),
            hp=found.get(HP),
            throws=self._throws(recorded, list(scores.values()) * (copies or 1)),
        )

    def _take_recorded_dice(self) -> list[Word]:
        """Take off the faces that the ledger rolled, with which a recorded line ends."""
        line, words = self.line, self.line.coming()
        if (at := line.count_until(lambda at: line.peek(at) == "roll", 0)) == len(words):
            return []
        if not (line.from_file and line.peek(at + 1).startswith("?")):
            raise MalformedError(
                "This line takes no `roll` (G4). Type a score that was thrown at the table, or "
                "write its dice for the ledger to roll, as in: shape 2d6",
                rule="G4",
            )
        line.read_instead(words[:at])
        return words[at + 1 :]

    def _throws(self, recorded: list[Word], scores: list[int | Formula]) -> tuple[Throw, ...]:
        dice = [score for score in scores if isinstance(score, Formula)] if recorded else []
        self.line.read_instead(recorded)
        return tuple(read_ledgers_throw(self.line, formula) for formula in dice)

    def _score(self, name: str) -> int | Formula:
        if not at_dice(self.line):
            return read_score(self.line, name)
        formula = read_formula(self.line)
        limits.enforce(formula.bounds()[1], limits.NUMBER, "for a score")
        return formula

    def _skill(self) -> int:
        line = self.line
        join_name(line, lambda length: line.at_number(length) or line.peek(length) in _CLAUSES)
        check_skill_name(name := read_modifier_name(line))
        if not line.at_number():
            raise line.malformed(
                f"{name} has no level. A skill is written as in `sword 2`, and an Actor's name "
                "of several words needs quotes."
            )
        level = line.signed()
        line.said[-1] = str(level)
        line.check_once(name)
        self.skills.append(Bonus(name, level))
        return 0

    def _background(self) -> str:
        """Read the background. Without quotes it runs to the next score, skill or clause."""
        line, words = self.line, self.line.coming()
        length = line.count_until(
            lambda at: line.peek(at) == "player" or line.at_number(at + 1) or at_dice(line, at + 1)
        )
        if length > 1 and not words[0].quoted:
            text = " ".join(word.text for word in words[:length])
            line.read_instead([Word(text, quoted=True), *words[length:]])
            line.echo()
        return line.text("the background")


def _with_defaults(given: dict[str, int | Formula], size: str | None) -> dict[str, int | Formula]:
    """Fill in dice for missing scores. A character that lacks only some is refused."""
    if size is None and given and (missing := [name for name in SCORES if name not in given]):
        way_out = f"Give a number, or dice as in `{missing[0]} 2d6`. With no score, all are rolled."
        raise rule_refusal("G1", f"The character lacks {join_words(missing)}", way_out)
    scores: dict[str, int | Formula] = {**(SIZES[size] if size else CHARACTER_DICE), **given}
    return {name: scores[name] for name in SCORES if name in scores}


@VERBS.verb(
    "character",
    [ActorName(), COPIES, NEW_PLAYER, *_SCORES, Many(NEW_SKILL, N), Maybe(BACKGROUND, Text())],
    "Add a character. A score may be dice, and with none the ledger rolls all four.",
    "character Wren shape 7 agility 9 mind 8 soul 6 bow 3 climb 2 lore 1",
)
def _character(line: TwoD6Reader) -> Intent:
    name = line.new_actor_name("the character's name")
    return _SheetReader(line).read(name, read_copies(line), None)


@VERBS.verb(
    "creature",
    [ActorName(), COPIES, OneOf(*SIZES), *_SCORES[:2], Many(NEW_SKILL, N)],
    "Add a creature. The ledger rolls its Shape and Agility, by its size.",
    "creature Wolf x3 medium bite 1",
)
def _creature(line: TwoD6Reader) -> Intent:
    name = line.new_actor_name("the creature's name")
    copies = read_copies(line)
    if (line.peek(), line.peek(1)) == ("very", "large"):
        line.read_instead([Word("very-large"), *line.coming()[2:]])
    size = line.choose(SIZES, "a size", "G11")
    if copies is None and (copies := read_copies(line)):
        line.said[-2:] = reversed(line.said[-2:])
    return _SheetReader(line).read(name, copies, size)


def _read_advancing_skill(line: TwoD6Reader, actors: Sequence[TwoD6Actor]) -> str:
    join_name(line, lambda length: length == line.left() or line.peek(length) == "roll")
    name = read_modifier_name(line, actors)
    if held := actors[0].modifier(name):
        line.said[-1] = line.spelled(held.name)
    else:
        line.remark(f"{name} is a new skill for {actors[0].name}, and starts at 0.")
    return name


ADVANCING_SKILL = Name(
    "SKILL",
    SKILL.names,
    reader=_read_advancing_skill,
    field="skill",
    label="Skill",
    hint="One that they have, or a new one.",
)
VERBS.regular(
    "advance",
    [OneActor(), ADVANCING_SKILL, ROLL],
    "Make an Advancement roll: 8 or more raises the skill one level.",
    "advance Sasha stealth",
    Advance,
    DefaultForm("Advance a skill", "Play"),
)
