"""Reading the parts of a sheet, and refusing modifiers that were meant as something else."""

import re
from collections.abc import Sequence

from ledger.core.values import Bonus, collected
from ledger.errors import AmbiguousError, Suggestion, TypingHint, rule_refusal
from ledger.games.two_d6.notation import CHECK_CLAUSES, TwoD6Reader
from ledger.games.two_d6.rules.rolling import SITUATIONS, UNSKILLED
from ledger.games.two_d6.rules.skills import LEVELS
from ledger.games.two_d6.scores import least_of
from ledger.games.two_d6.table import TwoD6Actor
from ledger.notation.lexer import Word
from ledger.notation.phrases import check_positive
from ledger.notation.slots import KnownName
from ledger.notation.words import to_number
from ledger.text import join_first, key_of

_SPLIT_NUMBER = re.compile(r"\d,\d")  # 1,000 or 2,5: it is left whole, to be refused
SCORE = KnownName("SCORE", lambda table, actors: [s.name for actor in actors for s in actor.scores])
SKILL = KnownName(
    "SKILL", lambda table, actors: [m.name for actor in actors for m in actor.modifiers]
)
HIGHEST_SKILL = LEVELS[-1]
HIT_POINT_NAMES = (
    *("health", "health points", "hit points", "hitpoints", "hits", "life", "life points"),
    *("max hp", "hp max", "maximum hp", "max health", "max hit points"),
    *("h.p.", "max. hp", "hp (max)", "hit points (hp)", "total hp", "vitality"),
)
_MOST_NAMED = 4


def read_modifier_name(line: TwoD6Reader, sheets: Sequence[TwoD6Actor] = ()) -> str:
    """Read the name of a modifier that the sheets have, or of a new one."""
    if line.at_number():
        raise line.unexpected("a modifier's name")
    if line.peek() in (*SITUATIONS, *CHECK_CLAUSES):
        raise line.malformed(
            f"{line.peek()} is a keyword of checks. Choose another name, or quote it."
        )
    typed, name = line.coming()[:1], line.take_name("a modifier's name")
    held = [modifier.name for actor in sheets for modifier in actor.modifiers]
    if key_of(name) not in map(key_of, held):
        check_is_a_modifier(line, typed[0])
        line.check_new(typed[0], held, "modifier")
    if key_of(name) == UNSKILLED.name:
        raise rule_refusal("C1", "unskilled is -1 for everyone", "Give the modifier another name.")
    return line.say_name(name)


def read_modifier(line: TwoD6Reader, sheets: Sequence[TwoD6Actor] = ()) -> Bonus:
    """Read a modifier and its value. Refuse `agility 11`, as all of it is added to the dice."""
    name, typed = read_modifier_name(line, sheets), line.peek()
    has_cap = any(actor.scores for actor in sheets)  # G3 has a cap of its own
    if not has_cap and line.at_number() and typed.isdecimal() and to_number(typed) > HIGHEST_SKILL:
        raise AmbiguousError(
            f"{name} {typed} looks like a score, but would add all {typed} to the dice (C1).",
            Suggestion("For scores, make the sheet with {}.", "character"),
            TypingHint(f"For a modifier, write: +{typed}"),
            rule="C1",
        )
    return Bonus(name, line.signed(f"the value of {name}, such as +2,"))


def drop_commas(line: TwoD6Reader) -> None:
    """Drop the commas of `agility +2, boxing +1`, which is how a sheet is printed."""
    words = []
    for word in line.coming():
        if word.quoted or _SPLIT_NUMBER.search(word.text):
            words.append(word)
        else:
            words += [Word(piece) for piece in word.text.split(",") if piece]
    line.read_instead(words)


def read_hp(line: TwoD6Reader) -> int:
    return check_positive(line, line.number("the hit points"))


def read_score(line: TwoD6Reader, name: str) -> int:
    if line.at_signed():
        raise AmbiguousError(
            f"`{name} {line.peek()}` could be a modifier or a change, and this takes the score "
            f"itself (G1). Write it with no sign, as in `{name} 9`. To change one by an amount, "
            "use `raise` or `lower`.",
            rule="G1",
        )
    if (score := line.number(f"the score in {name}")) < least_of(name):
        cause = f"A {name.capitalize()} of {score} gives no hit points"
        raise rule_refusal("G2", cause, f"Use {least_of(name)} or more.")
    return score


def check_is_a_modifier(line: TwoD6Reader, name: Word) -> None:
    """Refuse hit points, armor or a number of copies that would become a modifier."""
    key, doubt = key_of(name.text), f"{name.text} would be a modifier, which"
    if key in HIT_POINT_NAMES or "hp" in key.split():
        line.check_meant(name, f"{doubt} gives no hit points. They are written `hp N`.")
    elif key in ("armor", "armour"):
        line.check_meant(name, f"{doubt} stops no damage. Armor is `item WHO NAME armor N`.")
    elif key in ("x", "count", "copies"):
        line.check_meant(name, f"{doubt} makes no copies. For several, write xN after the name.")


def remark_on_change(line: TwoD6Reader, actors: Sequence[TwoD6Actor], modifier: Bonus) -> None:
    """Tell the sender the value that `set` replaces, as `agility +1` looks like an increase."""
    held = ((old.value, actor.name) for actor in actors if (old := actor.modifier(modifier.name)))
    for value, names in collected(held).items():
        told = f"{join_first(names, _MOST_NAMED)}: {modifier.name} was {value:+}."
        line.remark(TypingHint(f"{told} `set` replaces a value, and does not add.", on_page=told))
