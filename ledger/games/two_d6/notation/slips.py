"""Modifiers that were probably meant as something else."""

from collections.abc import Sequence

from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, Suggestion, TypingHint
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.rules.skills import LEVELS
from ledger.games.two_d6.table import TwoD6Actor
from ledger.notation.lexer import Word
from ledger.notation.words import to_number
from ledger.text import join_words, key_of

HIGHEST_SKILL = LEVELS[-1]
HIT_POINT_NAMES = (
    *("health", "health points", "hit points", "hitpoints", "hits", "life", "life points"),
    *("max hp", "hp max", "maximum hp", "max health", "max hit points"),
    *("h.p.", "max. hp", "hp (max)", "hit points (hp)", "total hp", "vitality"),
)
_MOST_NAMED = 4


def check_is_a_modifier(line: TwoD6Reader, name: Word) -> None:
    """Refuse hit points, armor or a number of copies that would become a modifier."""
    key, doubt = key_of(name.text), f"{name.text} would be a modifier, which"
    if key in HIT_POINT_NAMES or "hp" in key.split():
        line.check_meant(name, f"{doubt} gives no hit points. They are written `hp N`.")
    elif key in ("armor", "armour"):
        line.check_meant(name, f"{doubt} stops no damage. Armor is `item WHO NAME armor N`.")
    elif key in ("x", "count", "copies"):
        line.check_meant(name, f"{doubt} makes no copies. For several, write xN after the name.")


def check_is_no_score(line: TwoD6Reader, name: str) -> None:
    """Refuse `agility 11`, as all of a modifier is added to the dice."""
    typed = line.peek()
    if line.at_number() and typed.isdecimal() and to_number(typed) > HIGHEST_SKILL:
        raise AmbiguousError(
            f"`{name} {typed}` looks like a score, but would add all {typed} to the dice (C1).",
            Suggestion("For scores, make the sheet with {}.", "character"),
            TypingHint(f"For a modifier, write: +{typed}"),
            rule="C1",
        )


def remark_on_change(line: TwoD6Reader, actors: Sequence[TwoD6Actor], modifier: Bonus) -> None:
    """`set Max agility +1` looks like an increase, so the value that it replaces is shown."""
    by_value: dict[int | None, list[TwoD6Actor]] = {}
    for actor in actors:
        held = actor.modifier(modifier.name)
        by_value.setdefault(held.value if held else None, []).append(actor)
    for old, alike in by_value.items():
        more = [f"{len(alike) - _MOST_NAMED} more"] if len(alike) > _MOST_NAMED else []
        who = join_words([actor.name for actor in alike[:_MOST_NAMED]] + more)
        if old is not None:
            line.remark(
                f"{who}: {modifier.name} was {old:+}. `set` replaces a value, and does not add."
            )
