"""The verbs that roll dice, or settle an action without them."""

import re

from ledger.core.draft import Intent
from ledger.core.rules.expectations import Expect
from ledger.core.secrets import shared
from ledger.core.values import Bonus
from ledger.errors import MalformedError
from ledger.games.two_d6.checks import SITUATIONS, UNSKILLED, Attempt, Check, Oppose
from ledger.games.two_d6.notation import CHECK_CLAUSES, TwoD6Reader
from ledger.games.two_d6.sheets import Judge
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Roll
from ledger.notation.verb import Verbs
from ledger.notation.words import ANY_OTHER
from ledger.text import excerpt

VERBS = Verbs()
_ROLL = re.compile(r"(\??)([1-6])\+([1-6])|([2-9]|1[0-2])")
_SIDE = "ACTOR [MODIFIER,...] [easy|average|hard|+N|-N] [with ITEM,...]"


def _read_roll(line: TwoD6Reader) -> Roll | None:
    text = line.take("a roll").text
    if text == "?":
        return None
    # An audit reads a player's recorded line as a file, with the dice that the ledger rolled.
    if not (line.from_file and text.startswith("?")):
        line.require_gm("name the dice; leave out `roll`, and the ledger rolls them")
    if not (found := _ROLL.fullmatch(text)):
        raise MalformedError(
            f"{excerpt(text)} is not a roll of two dice (C9). Write a total from 2 to 12, two "
            "faces such as 4+5, or ? for the ledger to roll.",
            rule="C9",
        )
    if found[4]:
        return Roll(int(found[4]))
    if found[1] and not line.from_file:
        raise MalformedError(
            f"Only a file may say that the ledger rolled {text[1:]} (C9). Write {text[1:]} for "
            "dice thrown at the table, or ? alone.",
            rule="C9",
        )
    faces = (int(found[2]), int(found[3]))
    return Roll(sum(faces), faces, "ledger" if found[1] else "table")


class _CheckReader:
    """Reads the sides, and the clauses that may stand anywhere among them."""

    def __init__(self, line: TwoD6Reader, dice_per_roll: int) -> None:
        self.line = line
        self.dice_per_roll = dice_per_roll
        self.rolls: list[tuple[Roll | None, ...]] = []
        self.purpose: str | None = None
        self.secret = False
        self.ending: dict[str, list[str]] = {}

    def side(self, actor: TwoD6Actor) -> Attempt:
        line, modifiers, situations = self.line, list[Bonus](), list[int]()

        def other() -> int | None:
            if self._shared_clause():
                return 0
            if not situations and (line.peek() in SITUATIONS or line.at_number()):
                line.require_gm("set the situation")
                word = line.flag(*SITUATIONS)
                situations.append(SITUATIONS[word] if word else line.signed())
                return 1
            if modifiers or line.at_number() or line.peek() in (*CHECK_CLAUSES, *SITUATIONS):
                return None
            modifiers.extend(self._modifiers(actor))
            return 0

        def items() -> list[str]:
            held = [item.name for item in actor.items]
            names = line.choose_several(held, f"an item of {actor.name}", "C5", commas=True)
            if line.rules >= 2 and set(names) & set(actor.secrets()):
                line.line_audience = shared(line.line_audience, actor.sheet_audience(secret=True))
            return names

        found = line.clauses({ANY_OTHER: other, "with": items})
        return Attempt(actor, tuple(modifiers), sum(situations), tuple(found.get("with", ())))

    def _modifiers(self, actor: TwoD6Actor) -> list[Bonus]:
        sheet = {modifier.name: modifier for modifier in (*actor.modifiers, UNSKILLED)}
        names = self.line.choose_several(sheet, f"a modifier of {actor.name}", "C1")
        if len(set(names)) < len(names):
            raise self.line.malformed("A modifier is named twice.")
        return [sheet[name] for name in names]

    def _shared_clause(self) -> bool:
        line, word = self.line, self.line.peek()
        if word not in ("roll", "for", "secret"):
            return False
        if word in self.ending and (word != "roll" or self.dice_per_roll == 1):
            raise line.malformed(f"{word} is given twice.")
        line.flag(word)
        if word == "roll":
            self.rolls.append(tuple(_read_roll(line) for _ in range(self.dice_per_roll)))
        elif word == "for":
            self.purpose = line.text("the purpose")
        else:
            self.secret = True
        self.ending[word], line.said = line.said, []
        return True

    def close(self) -> None:
        """The rules write the rolls into the line, as they know what the ledger rolled."""
        self.line.said += self.ending.get("for", []) + self.ending.get("secret", [])


@VERBS.verb(
    f"check {_SIDE} [roll R] [for TEXT] [secret]",
    "Roll 2d6 against 8.",
    'check Sasha stealth hard roll 4+5 for "past the patrol"',
    for_players=True,
)
def _check(line: TwoD6Reader) -> Intent:
    reader = _CheckReader(line, 1)
    attempt = reader.side(line.own_actor())
    reader.close()
    roll = reader.rolls[0][0] if reader.rolls else None
    return Check(attempt, roll, reader.purpose, reader.secret)


def _read_opposition(line: TwoD6Reader, *, attack: bool) -> Intent:
    reader = _CheckReader(line, 2)
    first = reader.side(line.actor())
    line.keyword("vs")
    second = reader.side(line.actor())
    reader.close()
    rolls = tuple((pair[0], pair[1]) for pair in reader.rolls)
    return Oppose(first, second, rolls, reader.purpose, reader.secret, attack)


@VERBS.verb(
    "oppose SIDE vs SIDE [roll R R]... [for TEXT] [secret]",
    "Roll one Actor against another. A SIDE is written as in check.",
    "oppose Sasha stealth vs Guard perception roll 9 7",
)
def _oppose(line: TwoD6Reader) -> Intent:
    return _read_opposition(line, attack=False)


@VERBS.verb(
    "attack SIDE vs SIDE [roll R R]... [for TEXT] [secret]",
    "An Opposition Check that deals damage; the first named attacks.",
    "attack Guard melee vs Sasha agility",
)
def _attack(line: TwoD6Reader) -> Intent:
    return _read_opposition(line, attack=True)


@VERBS.verb("allow ACTOR TEXT", "Allow a trivial action.", 'allow Sasha "opens the door"')
def _allow(line: TwoD6Reader) -> Intent:
    return Judge(line.actor(), line.last_text("the action"), allowed=True)


@VERBS.verb("deny ACTOR TEXT", "Deny an impossible action.", 'deny Sasha "lifts the house"')
def _deny(line: TwoD6Reader) -> Intent:
    return Judge(line.actor(), line.last_text("the action"), allowed=False)


@VERBS.verb(
    "expect ACTOR hp N | expect ACTOR out | expect ACTOR check success|failure|critical | "
    "expect ACTOR check total N",
    "Fail unless the table agrees. Records nothing.",
    "expect Sasha hp 12",
)
def _expect(line: TwoD6Reader) -> Intent:
    actor = line.actor()
    what = line.keyword("hp", "out", "check")
    if what == "out":
        return Expect(actor.name, "out", "out" if actor.out else "not out")
    if what == "hp":
        return Expect(f"{actor.name}'s hp", line.number(), "none" if actor.hp is None else actor.hp)
    asked, side = line.keyword("success", "failure", "critical", "total"), actor.last_check
    expected = line.signed() if asked == "total" else asked
    found: int | str
    if side is None:
        found = f"{actor.name} has made no check"
    elif asked == "total":
        found = side.total
    elif asked == "critical":
        found = "critical" if side.critical else "not critical"
    else:
        found = "success" if side.success else "failure"
    return Expect(f"{actor.name}'s latest check", expected, found)
