"""The verbs `condition`, `lift`, `raise` and `lower`. Each game says what they can change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from ledger.core.actor import A, Actor
from ledger.core.conditions import EVERY_ACTION, Condition, Until
from ledger.core.rules.adjustments import Adjust, SheetNumbers
from ledger.core.rules.conditions import Impose, Lift
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, rule_refusal
from ledger.notation.grammar import Actors, EitherOrder, Many, Maybe, OneOf, Part, Slot
from ledger.notation.lexer import Word, quote
from ledger.notation.phrases import REVISING_CLAUSES, check_positive, read_revision
from ledger.notation.reader import AnyReader
from ledger.notation.slots import CHANGE, REVISING, KnownName, N, Name, Who
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import ANY_OTHER
from ledger.text import excerpt, key_of

VERBS = Verbs()
ANY_CONDITION = Name(names=lambda table, actors: conditions_of(list(table.actors.values())))
_ENDING = OneOf("scene", "session", reader=lambda line, actors: _read_until(line))
_CLAUSES = ("no-action", "rounds", "until", "secret")
_ROUND = ("round", "rounds")
ReadName = Callable[[AnyReader, Actors], str]  # reads what is changed, given the line's Actors


def _read_until(line: AnyReader) -> Until:
    at = int(line.peek() == "the")
    if (line.peek(at), line.peek(at + 1)) == ("end", "of"):  # until the end of the scene
        line.read_instead(line.coming()[at + 2 + (line.peek(at + 2) == "the") :])
    return cast("Until", line.keyword("scene", "session"))


def _write_clause_out(line: AnyReader) -> None:
    """Rewrite `for 2 rounds` as `rounds 2`, and `no action` as `no-action`."""
    at, words = int(line.peek() == "for"), line.coming()
    if line.peek(at).isdecimal() and line.peek(at + 1) in _ROUND:
        line.read_instead([Word("rounds"), words[at], *words[at + 2 :]])
        line.echo()
    elif line.peek() == "round" and line.peek(1).isdecimal():
        line.read_instead([Word("rounds"), *words[1:]])
    elif line.peek() == "no" and line.peek(1) in ("action", "actions"):
        line.read_instead([Word("no-action"), *words[2:]])


class _ConditionReader:
    """Reads a condition's clauses. `read_name` reads the card or modifier that one changes."""

    def __init__(self, line: AnyReader, read_name: Callable[[], str]) -> None:
        self.line, self.read_name = line, read_name
        self.modifiers: list[Bonus] = []

    def read(self) -> dict[str, Any]:
        line = self.line
        _write_clause_out(line)
        readers = {
            ANY_OTHER: self._modifier,
            "no-action": lambda: self._then(True),
            "rounds": lambda: self._then(self._rounds()),
            "until": lambda: self._then(_read_until(line)),
            **dict.fromkeys(REVISING_CLAUSES, lambda: self._then(True)),
        }
        return line.clauses(readers)

    def _then(self, value: object) -> object:
        _write_clause_out(self.line)
        return value

    def _rounds(self) -> int:
        if self.line.at_signed():
            raise self.line.malformed("`rounds` takes no sign. Quote a modifier of that name.")
        return check_positive(self.line, self.line.number("the number of Rounds"))

    def _has_number(self) -> bool:
        """Return whether a number of its own follows the coming name."""
        line = self.line
        for ahead in range(1, line.left()):
            if line.peek(ahead) in ("for", *_CLAUSES):
                return False
            if line.at_number(ahead):
                return line.peek(ahead + 1) not in _ROUND or not line.peek(ahead).isdecimal()
        return False

    def _modifier(self) -> int | None:
        line = self.line
        if line.at_number() or (line.peek() == EVERY_ACTION and line.at_number(1)):
            name = line.flag(EVERY_ACTION) or line.say_name(EVERY_ACTION)
        elif self._has_number():
            name = self.read_name()
            if name.lower() in _CLAUSES:
                line.said[-1] = quote(name)
        elif line.peek() == "for":
            raise line.malformed("A condition lasts for some Rounds, a scene or a session.")
        else:
            raise line.malformed(
                f"{excerpt(line.take('').text)} is not understood here. A number follows what it "
                "changes, and a condition's name of several words needs quotes."
            )
        if line.peek().isdecimal():
            number = line.peek()
            raise AmbiguousError(
                f"{number} could help or hinder, or be a number of Rounds (E5). "
                f"Write +{number}, -{number} or: rounds {number}",
                rule="E5",
            )
        line.check_once(name)
        self.modifiers.append(Bonus(name, line.signed()))
        _write_clause_out(line)
        return 0


def condition_verb(changed: Sequence[Slot], read_name: ReadName, example: str) -> Verbs:
    """Return `condition`, given what a condition can change in the game."""
    modifiers = Many(OneOf(*changed, EVERY_ACTION), CHANGE)
    lasting = Maybe(OneOf(["rounds", N], ["until", _ENDING]))
    arguments = (Who(), ANY_CONDITION, modifiers, Maybe("no-action"), lasting, *REVISING)
    summary, verbs = "Impose a condition, which changes sums or stops Actions.", Verbs()
    verbs.verb("condition", arguments, summary, example)(partial(_read_condition, read_name))
    return verbs


def _read_condition(read_name: ReadName, line: AnyReader) -> Impose:
    actors = line.who().actors
    if line.peek() in _CLAUSES:
        raise line.malformed(f"The condition needs a name before `{line.peek()}`.")
    typed, name = line.coming()[:1], line.take_name("the condition's name")
    if key_of(name) not in map(key_of, conditions_of(actors)):
        secrets = [each.name for actor in actors for each in actor.conditions if each.secret]
        line.check_new(typed[0], secrets, "condition")
    line.say_name(name)
    reader = _ConditionReader(line, lambda: read_name(line, actors))
    if name.lower() in _CLAUSES:
        line.said[-1] = quote(name)
    found = reader.read()
    if "rounds" in found and "until" in found:
        raise line.malformed("A condition lasts for some Rounds or until something ends, not both.")
    modifiers, no_action = tuple(reader.modifiers), "no-action" in found
    condition = Condition(name, modifiers, no_action, found.get("rounds"), found.get("until"))
    return Impose(actors, condition, read_revision(line, found))


def conditions_of(actors: Sequence[Actor]) -> list[str]:
    return [condition.name for actor in actors for condition in actor.conditions]


def _read_held_condition(line: AnyReader, actors: Sequence[Actor]) -> str:
    if not (held := conditions_of(actors)):
        raise rule_refusal("E5", f"{actors[0].name} has no condition", "There is nothing to lift.")
    return line.choose_spaced(held, f"a condition of {actors[0].name}", "E5")


HELD_CONDITION = KnownName(
    names=lambda table, actors: conditions_of(actors),
    reader=_read_held_condition,
    label="Condition",
)
VERBS.regular(
    "lift",
    [Who(having=HELD_CONDITION), HELD_CONDITION],
    "End a condition.",
    "lift Mira stunned",
    Lift,
    DefaultForm("Lift a condition", "Health"),
)


def adjustment_verbs(
    number: Part, read_name: ReadName, numbers: SheetNumbers[A], examples: tuple[str, str]
) -> Verbs:
    """Return `raise` and `lower`, given what they can change in the game."""

    def read_change(line: AnyReader, actors: Actors) -> tuple[str, int]:
        if line.at_number() and line.left() > 1:
            typed, *rest = line.coming()
            untils = (at for at in range(1, len(rest)) if line.peek(at + 1) == "until")
            rest.insert(next(untils, len(rest)), typed)
            line.read_instead(rest)
        name = read_name(line, actors)
        line.skip("by")
        amount = check_positive(line, line.number("the amount"))
        return name, amount if line.verb == "raise" else -amount

    def adjust(actors: Actors, change: tuple[str, int], until: Until | None) -> Adjust[A]:
        return Adjust(actors, *change, until, numbers)

    arguments = (Who(), EitherOrder(number, N, reader=read_change), Maybe("until", _ENDING))
    verbs = Verbs()
    verbs.regular("raise", arguments, "Add to a number on a sheet.", examples[0], adjust)
    verbs.regular("lower", arguments, "Take from a number on a sheet.", examples[1], adjust)
    return verbs
