"""The 2d6 game's verbs that make and change sheets."""

from collections.abc import Sequence

from ledger.core.dice import Formula
from ledger.core.draft import Intent
from ledger.core.rules.actors import AddActors, SetPlayer
from ledger.core.values import Bonus, Points
from ledger.errors import AmbiguousError, TypingHint, rule_refusal
from ledger.games.two_d6.events.characters import TwoD6ActorsAdded, TwoD6ActorsReturned
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.sheet_parts import (
    SCORE,
    SKILL,
    drop_commas,
    read_hp,
    read_modifier,
    read_score,
    remark_on_change,
)
from ledger.games.two_d6.notation.sides import modifiers_of
from ledger.games.two_d6.rules.deaths import TwoD6Kill
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.sheet_changes import (
    NUMBERS,
    SetBackground,
    SetHitPoints,
    SetScore,
    SetSkill,
    Show,
)
from ledger.games.two_d6.scores import BACKGROUND, SCORES
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Arrival
from ledger.games.two_d6.values import HP
from ledger.notation import shared_verbs
from ledger.notation.cast_verbs import death_verbs
from ledger.notation.condition_verbs import adjustment_verbs, condition_verb
from ledger.notation.dice import at_dice, read_amount_dice
from ledger.notation.grammar import Many, Maybe, OneOf
from ledger.notation.phrases import read_copies
from ledger.notation.sheet_verbs import harm_verbs, item_verb, show_verb
from ledger.notation.slots import (
    COPIES,
    NEW_PLAYER,
    OWNER,
    SIGNED,
    ActorName,
    KnownName,
    N,
    Name,
    Text,
    Who,
)
from ledger.notation.verb import Verbs
from ledger.notation.words import ANY_OTHER

VERBS = Verbs(shared_verbs.VERBS)
ARMOR = {"light": 1, "medium": 2, "heavy": 3}  # C6
_MODIFIER = Name("MODIFIER", SKILL.names)
_NUMBER = KnownName(
    "MODIFIER", lambda table, actors: [n for a in actors for n in a.named_numbers()]
)


@VERBS.verb(
    "actor",
    [
        ActorName(),
        COPIES,
        NEW_PLAYER,
        Many(_MODIFIER, SIGNED, usage="MODIFIER +N..."),
        Maybe(HP, N),
    ],
    "Add an Actor; x3 adds NAME1 to NAME3 and the group NAME.",
    "actor Wren player Ana stealth +2 hp 10",
)
def _actor(line: TwoD6Reader) -> Intent:
    name = line.new_actor_name("the Actor's name")
    drop_commas(line)
    copies = read_copies(line)
    modifiers: list[Bonus] = []

    def modifier() -> int:
        read = read_modifier(line)
        line.check_once(read.name)
        modifiers.append(read)
        return 0

    found = line.clauses({"player": line.player, ANY_OTHER: modifier, HP: lambda: read_hp(line)})
    stats = (Points(HP, found[HP]),) if HP in found else ()
    sheet = TwoD6Arrival((), found.get("player"), stats=stats, modifiers=tuple(modifiers))
    return AddActors(name, copies, sheet, TwoD6ActorsAdded)


@VERBS.verb(
    "set",
    OneOf(
        [Who(), _MODIFIER, SIGNED],
        [Who(), SCORE, N],
        [Who(), HP, N],
        [Who(), BACKGROUND, Text()],
        [Who(), OWNER],
    ),
    "Change a sheet, or whose Actor it is.",
    "set Sasha stealth +4",
)
def _set(line: TwoD6Reader) -> Intent:
    actors = line.who().actors
    if line.flag("player"):
        return SetPlayer(actors, line.player())
    if line.flag(HP):
        return SetHitPoints(actors, HP, _read_maximum(line, actors), HARM)
    if any(actor.scores for actor in actors) and line.peek() in (*SCORES, BACKGROUND):
        return _set_score_or_background(line, actors)
    modifier = read_modifier(line, actors)
    remark_on_change(line, actors, modifier)
    return SetSkill(actors, modifier)


def _set_score_or_background(line: TwoD6Reader, actors: tuple[TwoD6Actor, ...]) -> Intent:
    """Read a score or a background. On a sheet without scores, these name modifiers."""
    name = line.keyword(*SCORES, BACKGROUND)
    if plain := next((actor for actor in actors if not actor.scores), None):
        cause = f"{plain.name} has no scores, so its {name} is a modifier"
        raise rule_refusal("G1", cause, "Set theirs in a line of its own.")
    if name == BACKGROUND:
        return SetBackground(actors, line.last_text("the background"))
    return SetScore(actors, Bonus(name, read_score(line, name)))


def _read_maximum(line: TwoD6Reader, actors: Sequence[TwoD6Actor]) -> int:
    holder = next((actor for actor in actors if HP in actor.stats), None)
    if holder and line.at_signed():
        change, old = line.signed(), holder.stats[HP].maximum
        verb = "heal" if change > 0 else "damage"
        raise AmbiguousError(
            f"`hp {change:+}` could be a new maximum or a change, and `set` takes the new "
            f"maximum (C7). {holder.name}'s is {old}: write `hp {max(old + change, 1)}` to "
            f"change it by that much, or `hp {abs(change)}` to make it that.",
            TypingHint(f"For the current hit points, use `{verb}`."),
            rule="C7",
        )
    return read_hp(line)


def _read_armor(line: TwoD6Reader) -> int:
    word = line.flag(*ARMOR)
    armor = ARMOR[word] if word else line.number("1, 2 or 3")
    if armor > max(ARMOR.values()):
        raise rule_refusal(
            "C6", f"No armor stops {armor}", "Use 1 (light), 2 (medium) or 3 (heavy)."
        )
    return armor


def _refuse_bonus(line: TwoD6Reader) -> Bonus:
    way_out = TypingHint("Leave out the bonus, and use `with`.")
    raise rule_refusal("C5", "Every useful item adds +1", way_out)


VERBS |= item_verb([], _refuse_bonus, _read_armor, "item Sasha leathers armor 1")


def _read_amount(line: TwoD6Reader) -> int | Formula:
    return read_amount_dice(line) if at_dice(line) else read_hp(line)


def _read_amount_first(line: TwoD6Reader) -> int | Formula:
    """Read `4` or `4 hp`. Hit points are all that can be harmed, so they need not be named."""
    line.said.append(HP)
    amount = _read_amount(line)
    for unit in ([HP], ["hit", "points"], ["hit", "point"], ["points"], ["point"]):
        if all(line.peek(ahead) == word for ahead, word in enumerate(unit)):
            for word in unit:
                line.take(word)
            break
    if line.at_number() or line.peek() == HP:
        raise AmbiguousError(
            f"The line goes on after {amount}, as if that were not the hit points (C7). Give one "
            "number, and put a name with a space, or a reason that is a number, in quotes.",
            rule="C7",
        )
    return amount


def _read_harm(line: TwoD6Reader) -> tuple[str, int | Formula]:
    if line.at_number() or at_dice(line):
        return HP, _read_amount_first(line)
    return line.keyword(HP), _read_amount(line)


VERBS |= harm_verbs(
    Maybe(HP),
    _read_harm,
    HARM,
    "Heal all damage.",
    ('damage Sasha hp 2 "the fall"', "heal Sasha hp 2", "rest Sasha"),
)
VERBS |= death_verbs(TwoD6Kill, TwoD6ActorsReturned)
VERBS |= show_verb(lambda who: Show(who.actors), "show Guard2")


def _read_modifier(line: TwoD6Reader, actors: Sequence[TwoD6Actor], names: list[str]) -> str:
    return line.choose_spaced(names, f"a modifier of {actors[0].name}", "C1")


VERBS |= condition_verb(
    [KnownName("MODIFIER", modifiers_of)],
    lambda line, actors: _read_modifier(line, actors, modifiers_of(line.table, actors)),
    "condition Sasha limping agility -1 until scene",
)


def _read_adjusted(line: TwoD6Reader, actors: Sequence[TwoD6Actor]) -> str:
    if line.flag(HP):
        line.remark("That changes the maximum. For the current hit points, heal or damage.")
        return HP
    return _read_modifier(line, actors, list(_NUMBER.names(line.table, actors)))


VERBS |= adjustment_verbs(
    OneOf(_NUMBER, HP),
    _read_adjusted,
    NUMBERS,
    ("raise Sasha stealth 1", "lower Sasha agility 1 until scene"),
)
