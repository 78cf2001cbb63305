"""The verbs of a combat, and of what follows it."""

from functools import partial
from typing import Any, get_args

from ledger.core.draft import Intent
from ledger.core.rules.house_rules import SetHouseRule
from ledger.core.rules.sessions import EndSession
from ledger.errors import RefusedError
from ledger.games.two_d6.events.combat import ActionKind
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.rolls import PAIRS_OF_ROLLS, ROLL, read_pair
from ledger.games.two_d6.notation.sheet_parts import SKILL
from ledger.games.two_d6.notation.sides import ACTING, SITUATION
from ledger.games.two_d6.rules.combat import BeginCombat, CombatSide, EndCombat, Join, Leave
from ledger.games.two_d6.rules.recovery import DecideFate, Recover, Treat
from ledger.games.two_d6.rules.rolling import SITUATIONS
from ledger.games.two_d6.rules.turns import Act, YieldTurn, refusal_if_out
from ledger.games.two_d6.scores import MIND, SHAPE, SOUL
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.notation.cast_verbs import JOINING
from ledger.notation.grammar import Actors, Maybe, OneOf
from ledger.notation.slots import Eligible, KnownName, OneActor, Text, Who
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import ANY_OTHER
from ledger.text import key_of

VERBS = Verbs()
_COMBATANTS = (
    Who(
        spaces=True,
        among=lambda table, actor: not (table.contest_of(actor) or refusal_if_out(actor)),
    ),
    Maybe(SKILL),
    SITUATION,
)


def _is_out(table: TwoD6Table, actor: TwoD6Actor) -> bool:
    return actor.out


def _length_of_names(line: TwoD6Reader, end: int) -> int:
    """Return where a side's names give way to its skill or its situation. A whole name wins."""
    words = [word.text for word in line.coming()[:end]]
    actors = line.table.actors.values()
    skills = {key_of(each.name) for actor in actors for each in actor.check_modifiers}
    for at in range(1, end):
        runs = {key_of(" ".join(words[at:stop])) for stop in range(at + 1, min(at + 4, end) + 1)}
        ends_a_name = any(
            line.is_name(" ".join(words[first : at + 1])) for first in range(max(0, at - 5), at + 1)
        )
        if words[at - 1].endswith(",") or ends_a_name:
            continue
        if runs & skills or line.at_number(at) or line.peek(at) in SITUATIONS:
            return at
    return end


def _read_side(line: TwoD6Reader, before: str) -> CombatSide:
    """Read WHO [SKILL] [easy|average|hard|+N|-N]."""
    end = line.count_until(lambda at: line.peek(at) == before)
    who = line.who_in_next(_length_of_names(line, end))
    found: dict[str, Any] = {}

    def skill_or_situation() -> int | None:
        if line.peek() in SITUATIONS or line.at_signed():
            if "situation" in found:
                raise line.malformed("A side has one situation.")
            word = line.flag(*SITUATIONS)
            found["situation"] = SITUATIONS[word] if word else line.signed()
            return 1
        if "skill" in found or line.peek() == before:
            return None
        skills = [each.name for actor in who.actors for each in actor.check_modifiers]
        skills = [name for name in skills if key_of(name) not in (SHAPE, MIND, SOUL)]
        found["skill"] = line.choose_spaced(skills, "a skill of that side", "G5")
        return 0

    line.clauses({ANY_OTHER: skill_or_situation})
    return CombatSide(who, **found)


@VERBS.verb(
    "combat",
    [*_COMBATANTS, "vs", *_COMBATANTS, PAIRS_OF_ROLLS],
    "Begin a combat, and roll each side's initiative.",
    "combat Sasha vs Guard",
)
def _combat(line: TwoD6Reader) -> Intent:
    ours = _read_side(line, "vs")
    line.keyword("vs")
    theirs, rolls = _read_side(line, "roll"), []
    while line.skip("roll"):
        rolls.append(read_pair(line))
    return BeginCombat((ours, theirs), tuple(rolls))


def _read_kind(line: TwoD6Reader, actors: Actors) -> str:
    if (word := line.peek()) in ("attack", "cast"):
        raise line.malformed(f"`{word}` is a line of its own, and uses the action itself.")
    return line.keyword(*get_args(ActionKind))


VERBS.regular(
    "act",
    [ACTING, OneOf(*get_args(ActionKind), reader=_read_kind), Maybe(Text(what="the action"))],
    "Use one of an Actor's two actions, on something that needs no roll.",
    'act Sasha move "behind the cart"',
    Act,
    for_players=True,
)


VERBS.regular(
    "next", [], "Pass the turn to the other side, with any actions unused.", "next", YieldTurn
)


VERBS.regular(
    "join",
    JOINING,
    "Bring Actors into the combat, on an ally's side.",
    "join Guard2 with Guard1",
    Join,
    DefaultForm("Join the combat", "Combat"),
)
VERBS.regular(
    "leave",
    [Eligible(spaces=True, among=TwoD6Table.is_fighting)],
    "Take Actors out of the combat.",
    "leave Guard1",
    Leave,
    DefaultForm("Leave the combat", "Combat"),
)


@VERBS.verb("end", [OneOf("combat", "session")], "End the combat or the session.", "end session")
def _end(line: TwoD6Reader) -> Intent:
    if line.peek() in ("hand", "sequence"):
        raise RefusedError(
            "A 2d6 campaign has no Hands or Sequences. Write: end session, or: end combat"
        )
    return EndCombat() if line.keyword("combat", "session") == "combat" else EndSession()


_RECOVERIES = ("full", "none")
_RECOVERY = KnownName(
    "|".join(_RECOVERIES),
    lambda table, actors: _RECOVERIES,
    is_term=True,
    reader=lambda line, actors: line.keyword(*_RECOVERIES),
    field="recovery",
    label="Recovery",
)
VERBS.regular(
    "rule",
    ["recovery", _RECOVERY],
    "Set a house rule, from this entry on.",
    "rule recovery none",
    partial(SetHouseRule, "recovery"),
    DefaultForm("Recovery after a combat", "Health", "By the book, all who stand heal in full."),
)
VERBS.regular(
    "fate",
    [
        Eligible(among=_is_out, label="Of the fallen"),
        Text(what="the fate", label="What becomes of them"),
    ],
    "Record what the victor does with an Actor who is out.",
    'fate Guard1 "tied up, and left in the cellar"',
    DecideFate,
    DefaultForm("Decide a fate", "Combat"),
)
VERBS.regular(
    "treat",
    [Eligible(spaces=True, among=_is_out)],
    "Treat those at 0 hit points, who get half back.",
    "treat Guard1",
    Treat,
    DefaultForm("Treat the fallen", "Health", "They get half of their hit points back."),
)


VERBS.regular(
    "recover",
    [OneActor(among=_is_out), ROLL],
    "Make the Shape check of an Actor at 0 hit points who has no treatment.",
    "recover Guard1",
    Recover,
    DefaultForm(
        "Roll to recover",
        "Health",
        "A Shape check, for one at 0 hit points who has no treatment.",
        gm_only=True,
    ),
    for_players=True,
)
