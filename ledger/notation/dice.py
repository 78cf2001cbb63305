"""Reading any dice, and the verb that rolls them (E9)."""

import re

from msgspec.structs import replace

from ledger import limits
from ledger.core.dice import Dice, Formula, Throw
from ledger.core.draft import Intent
from ledger.core.rules.rolls import RollDice
from ledger.errors import MalformedError, rule_refusal
from ledger.notation.grammar import Maybe
from ledger.notation.reader import AnyReader
from ledger.notation.slots import PURPOSE, SECRET, N, Text
from ledger.notation.verb import Verbs
from ledger.notation.words import to_number
from ledger.text import counted, excerpt

VERBS = Verbs()
_DICE = r"([0-9]*)d([0-9]+|f|%)(?:(k[hl]?|d[hl])([0-9]*))?"
_TERM = re.compile(rf"([+-])(?:{_DICE}|([0-9]+))")
_PIECE = re.compile(rf"(?:[+-]|{_DICE}|[0-9]+)++")
_COMMON = ("d6", "2d6", "3d6", "d20", "d100", "4dF")
_READ_AS_DIGITS = (66, 666)
_MINUS = str.maketrans("\u2212\u2013", "--")


def _dice_of(sign: str, count: str, sides: str, choice: str | None, chosen: str | None) -> Dice:
    number = to_number(count or "1", limits.DICE)
    faces = 100 if sides == "%" else 3 if sides == "f" else to_number(sides, limits.SIDES)
    if not number or not faces:
        raise rule_refusal("E9", f"{count}d{sides} has nothing to roll", "Use 1 or more of each.")
    keep = None
    if choice:
        keep = to_number(chosen or "1")
        keep = keep if choice.startswith("k") else number - keep
        if not 1 <= keep <= number:
            cause = f"{choice}{chosen} does not fit {counted(number, 'die', 'dice')}"
            raise rule_refusal("E9", cause, f"Keep from 1 to {number} of them.")
    return Dice(number, "F" if sides == "f" else faces, keep, choice in ("kl", "dh"), sign == "-")


def at_dice(line: AnyReader, ahead: int = 0) -> bool:
    word = line.peek(ahead).translate(_MINUS)
    return "d" in word and bool(_PIECE.fullmatch(word))


def read_formula(line: AnyReader) -> Formula:
    """Read dice and their modifier. The terms may stand apart, as in `d20 + 5`."""
    plain, typed = line.peek(), line.take("the dice").text
    text = (plain or typed.lower().replace(" ", "")).translate(_MINUS)
    while _PIECE.fullmatch(word := line.peek().translate(_MINUS)) and (
        word[0] in "+-" or text[-1:] in "+-"
    ):
        line.take("a term")
        text += word
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed or not any(term[3] for term in terms):
        way_out = "Write dice such as 3d6, d20+5, 2d6-4, 4dF or 4d6kh3."
        raise MalformedError(f"{excerpt(text)} is not a roll (E9). {way_out}", rule="E9")
    dice = tuple(_dice_of(*term.group(1, 2, 3, 4, 5)) for term in terms if term[3])
    if line.rules >= 3:
        dice = tuple(replace(each, digits=each.sides in _READ_AS_DIGITS) for each in dice)
    limits.enforce(sum(each.count for each in dice), limits.DICE, "dice in a roll")
    modifier = sum(int(f"{term[1]}{to_number(term[6], limits.COUNT)}") for term in terms if term[6])
    limits.enforce(abs(modifier), limits.COUNT, "for a roll's modifier")
    line.said.append(str(formula := Formula(dice, modifier)))
    return formula


def read_throw(line: AnyReader, formula: Formula) -> Throw:
    """Read what follows `is`. The rules write it into the line, as they do the ledger's rolls."""
    if line.peek().startswith("?"):
        return read_ledgers_throw(line, formula)
    line.require_gm("name the dice; leave out `is`, and the ledger rolls them")
    if not line.at_number():
        raise line.unexpected("the total that was rolled")
    typed = line.peek().translate(_MINUS)
    line.take("the total")
    (lowest, highest), size = formula.bounds(), to_number(typed.lstrip("+-"), limits.ENTRY_NUMBER)
    total = -size if typed.startswith("-") else size
    if not lowest <= total <= highest:
        cause = f"{formula} cannot come to {total}"
        raise rule_refusal("E9", cause, f"Give the whole total, from {lowest} to {highest}.")
    only, *others = formula.dice
    is_one_d66 = only.digits and only.count == 1 and not others
    if is_one_d66 and abs(total - formula.modifier) not in only.faces:
        raise rule_refusal("E9", f"{formula} cannot come to {total}", "Each digit is from 1 to 6.")
    line.dice_typed += ["is", str(total)]
    return Throw(formula, total)


def read_ledgers_throw(line: AnyReader, formula: Formula) -> Throw:
    typed = line.take("the faces").text
    if not line.from_file:
        raise MalformedError(
            "Only a file may say what the ledger rolled (E9). Give the total that was thrown at "
            "the table, or leave out `is`.",
            rule="E9",
        )
    shown, faces = typed[1:].split(","), []
    for dice in formula.dice:
        own, shown = shown[: dice.count], shown[dice.count :]
        faces.append(tuple(int(f) for f in own if re.fullmatch("-?[0-9]{1,7}", f)))
        if len(faces[-1]) < dice.count or any(face not in dice.faces for face in faces[-1]):
            shown = [typed]
            break
    if shown:
        raise MalformedError(f"{excerpt(typed)} is not the faces of {formula} (E9).", rule="E9")
    return Throw(formula, formula.total(tuple(faces)), tuple(faces))


def _bring_total_forward(line: AnyReader) -> None:
    """Move `is 4` out of an unquoted text, as in `for a bit of luck is 4`."""
    words = line.coming()
    at = len(words) - (3 if line.peek(max(0, len(words) - 1)) == "secret" else 2)
    if at > 1 and line.peek(at) == "is" and line.at_number(at + 1):
        line.read_instead([*words[at : at + 2], *words[:at], *words[at + 2 :]])
        if not all(word.quoted for word in words[1:at]):
            line.echo()


@VERBS.verb(
    "roll",
    [Text("DICE", lambda table, actors: _COMMON, is_term=True), Maybe("is", N), PURPOSE, SECRET],
    "Roll any dice, or record a total that was rolled at the table.",
    'roll 3d6+2 for "the purse"',
    for_players=True,
)
def _roll(line: AnyReader) -> Intent:
    formula = read_formula(line)
    _bring_total_forward(line)

    def thrown() -> Throw:
        line.said.pop()
        return read_throw(line, formula)

    found = line.clauses(
        {"for": lambda: line.last_text("the purpose", "secret"), "secret": None, "is": thrown}
    )
    return RollDice(formula, found.get("is"), found.get("for"), "secret" in found)
