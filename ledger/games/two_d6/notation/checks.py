"""The verbs that roll dice, or settle an action without them."""

from functools import partial

from ledger.core.draft import Intent
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError
from ledger.games.two_d6.notation import CHECK_CLAUSES, TwoD6Reader
from ledger.games.two_d6.notation.rolls import PAIRS_OF_ROLLS, ROLL, read_pair, read_roll
from ledger.games.two_d6.notation.sides import ACTING, SIDE, SideReader
from ledger.games.two_d6.rules.checks import Check, Oppose
from ledger.games.two_d6.rules.rolling import SITUATIONS, Attempt
from ledger.games.two_d6.rules.sheet_changes import AllowOrDeny
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Roll
from ledger.notation.grammar import Part, Phrase
from ledger.notation.slots import PURPOSE, SECRET, OneActor, Text
from ledger.notation.verb import Verbs

VERBS = Verbs()
_AFTER_TEXT = ("roll", "vs")


def _opposition(actor: OneActor) -> list[Part]:
    side = Phrase(actor, *SIDE, usage="SIDE")
    return [side, "vs", side, PAIRS_OF_ROLLS, PURPOSE, SECRET]


class CheckReader:
    """Reads the sides, and the clauses that may stand anywhere among them."""

    def __init__(self, line: TwoD6Reader, dice_per_roll: int) -> None:
        self.line = line
        self.dice_per_roll = dice_per_roll
        self.rolls: list[tuple[Roll | None, ...]] = []
        self.purpose: str | None = None
        self.secret = False
        self.ending: dict[str, list[str]] = {}

    def side(self, actor: TwoD6Actor, *implied: Bonus) -> Attempt:
        return SideReader(self.line, actor, self._shared_clause, implied).read()

    @property
    def roll(self) -> Roll | None:
        """Of a check that has one side."""
        return self.rolls[0][0] if self.rolls else None

    def _shared_clause(self, side: SideReader) -> bool:
        line, word = self.line, self.line.peek()
        if word not in ("roll", "for", "secret"):
            return False
        if word in self.ending and (word != "roll" or self.dice_per_roll == 1):
            raise line.malformed(f"{word} is given twice.")
        line.flag(word)
        if word == "roll" and self.dice_per_roll == 1:
            self.rolls.append((read_roll(line, has_situation=side.situation is not None),))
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
        """Without quotes it is one word, unless the next can be nothing but more of it."""
        line, words = self.line, self.line.coming()
        length = next((at for at in range(1, len(words)) if line.peek(at) in _AFTER_TEXT), None)
        text, rest = words[:length], words[length or len(words) :]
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
        """The rules write the rolls into the line, as they know what the ledger rolled."""
        self.line.said += self.ending.get("for", []) + self.ending.get("secret", [])


@VERBS.verb(
    "check",
    [OneActor(), *SIDE, ROLL, PURPOSE, SECRET],
    "Roll 2d6 against 8.",
    'check Sasha stealth hard roll 4+5 for "past the patrol"',
    for_players=True,
)
def _check(line: TwoD6Reader) -> Intent:
    reader = CheckReader(line, 1)
    attempt = reader.side(line.own_actor())
    reader.close()
    return Check(attempt, reader.roll, reader.purpose, reader.secret)


def _read_opposition(line: TwoD6Reader, *, attack: bool) -> Intent:
    reader = CheckReader(line, 2)
    first = reader.side(line.actor())
    line.keyword("vs")
    second = reader.side(line.actor())
    reader.close()
    rolls = tuple((pair[0], pair[1]) for pair in reader.rolls)
    return Oppose(first, second, rolls, reader.purpose, reader.secret, attack)


@VERBS.verb(
    "oppose",
    _opposition(OneActor()),
    "Roll one Actor against another. A SIDE is written as in check.",
    "oppose Sasha stealth vs Guard1 perception roll 9 7",
)
def _oppose(line: TwoD6Reader) -> Intent:
    return _read_opposition(line, attack=False)


@VERBS.verb(
    "attack",
    _opposition(ACTING),
    "An Opposition Check that deals damage; the first named attacks.",
    "attack Guard1 melee vs Sasha agility",
)
def _attack(line: TwoD6Reader) -> Intent:
    return _read_opposition(line, attack=True)


VERBS.regular(
    "allow",
    [OneActor(), Text(what="the action")],
    "Allow a trivial action.",
    'allow Sasha "opens the door"',
    partial(AllowOrDeny, allowed=True),
)


VERBS.regular(
    "deny",
    [OneActor(), Text(what="the action")],
    "Deny an impossible action.",
    'deny Sasha "lifts the house"',
    partial(AllowOrDeny, allowed=False),
)
