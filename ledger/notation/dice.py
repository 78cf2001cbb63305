"""Reading any dice, and the verb that rolls them (E9)."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.dice import Dice, Formula, Throw
from ledger.core.draft import Intent
from ledger.core.rules.rolls import RollDice, spell_throw
from ledger.errors import MalformedError, rule_refusal
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.lexer import Word
from ledger.notation.phrases import read_own_actor
from ledger.notation.reader import AnyReader
from ledger.notation.slots import PURPOSE, SECRET, N, OneActor, Text
from ledger.notation.verb import Verbs
from ledger.notation.words import to_number
from ledger.text import counted, excerpt

VERBS = Verbs()
_DICE = r"([0-9]*)d([0-9]+|f|%)(!?)(?:(k[hl]?|d[hl])([0-9]*))?(?:>=([0-9]+))?"
_TERM = re.compile(rf"(?P<sign>[+-])(?:{_DICE}|(?P<number>[0-9]+))")
_PIECE = re.compile(rf"(?:[+!-]|>=|{_DICE}|[0-9]+)++")
_COMMON = ("d6", "2d6", "3d6", "d20", "d100", "4dF")
_READ_AS_DIGITS = (66, 666)
_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2265": ">="})
_EDGES = ("adv", "dis")
_TO_COMPARE = "To compare the total with a number, write: roll d20+5 vs 15"
THROWN = Maybe("is", N)


def _dice_of(term: re.Match[str], rules: int) -> Dice:
    sign, count, sides, explodes, choice, chosen, success, _ = term.groups()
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
    return Dice(
        number,
        "F" if sides == "f" else faces,
        keep,
        lowest=choice in ("kl", "dh"),
        subtracted=sign == "-",
        digits=rules >= 3 and faces in _READ_AS_DIGITS,
        explodes=bool(explodes),
        success=to_number(success, limits.SIDES) if success else None,
    )


def _check_dice(formula: Formula) -> None:
    """Refuse a roll that is too large, or whose explosions or successes make no sense."""
    limits.enforce(sum(dice.count for dice in formula.dice), limits.DICE, "dice in a roll")
    limits.enforce(abs(formula.modifier), limits.COUNT, "for a roll's modifier")
    for dice in formula.dice:
        if dice.explodes and (dice.sides in (1, "F") or dice.digits):
            raise rule_refusal("E9", f"A d{dice.sides} cannot explode", "Leave out the `!`.")
        if dice.explodes and dice.keep:
            cause = "Games differ on which exploding dice are kept"
            raise rule_refusal("E9", cause, "Roll each in a line of its own.")
        if dice.success is not None and not 1 <= dice.success <= dice.faces[-1]:
            cause = f"`>=` looks at each d{dice.sides}, so it takes from 1 to {dice.faces[-1]}"
            raise rule_refusal("E9", cause, _TO_COMPARE)
        if formula.counts_successes and not dice.success:
            cause = "A roll counts successes or adds up faces, and cannot do both"
            raise rule_refusal("E9", cause, "Give each kind of dice its `>=`.", _TO_COMPARE)


def _with_edge(formula: Formula, edge: str) -> Formula:
    """Add a die to the first kind, and drop the lowest for `adv` or the highest for `dis`."""
    first, *others = formula.dice
    if first.keep or first.explodes or first.success or first.subtracted:
        way_out = "Say how many dice to roll and to keep, as in 2d20kh1."
        raise rule_refusal("E9", f"`{edge}` needs plain dice, which {formula} is not", way_out)
    first = replace(first, count=first.count + 1, keep=first.count, lowest=edge == "dis")
    return replace(formula, dice=(first, *others))


def _are_dice(text: str) -> bool:
    return "d" in text and bool(_PIECE.fullmatch(text.translate(_SIGNS)))


def at_dice(line: AnyReader, ahead: int = 0) -> bool:
    return _are_dice(line.peek(ahead))


def _closed_up(word: Word) -> str:
    return word.text.lower().replace(" ", "")


def read_formula(line: AnyReader, edge: str | None = None) -> Formula:
    """Read dice and their modifier. The terms may stand apart, as in `d20 + 5`."""
    plain, typed = line.peek(), line.take("the dice")
    text = (plain or _closed_up(typed)).translate(_SIGNS)
    while _PIECE.fullmatch(word := line.peek().translate(_SIGNS)) and (
        word[0] in "+-!>" or text[-1:] in "+-="
    ):
        line.take("a term")
        text += word
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed or all(term["number"] for term in terms):
        way_out = "Write dice such as 3d6, d20+5, 2d6-4, 4dF, 4d6kh3, 3d6! or 6d10>=7."
        way_out += f" {_TO_COMPARE}" if ">" in text else ""
        raise MalformedError(f"{excerpt(text)} is not a roll (E9). {way_out}", rule="E9")
    dice = tuple(_dice_of(term, line.rules) for term in terms if not term["number"])
    numbers = (term.group("sign", "number") for term in terms if term["number"])
    formula = Formula(dice, sum(int(f"{s}{to_number(n, limits.COUNT)}") for s, n in numbers))
    if edge:
        formula = _with_edge(formula, edge)
        line.echo()
    _check_dice(formula)
    line.said.append(str(formula))
    return formula


def read_amount_dice(line: AnyReader) -> Formula:
    """Read dice that stand for a number of points. Only explosions take them past its limit."""
    formula = read_formula(line)
    plain = replace(formula, dice=tuple(replace(dice, explodes=False) for dice in formula.dice))
    limits.enforce(plain.bounds()[1], limits.NUMBER, "for a number of points")
    return formula


def _read_total(line: AnyReader, what: str) -> int:
    if not line.at_number():
        raise line.unexpected(what)
    typed = line.peek().translate(_SIGNS)
    line.take(what)
    size = to_number(typed.lstrip("+-"), limits.ENTRY_NUMBER)
    return -size if typed.startswith("-") else size


def _read_throw(line: AnyReader, formula: Formula) -> Throw:
    """Read what follows `is`."""
    if line.peek().startswith("?"):
        return read_ledgers_throw(line, formula)
    line.require_gm("name the dice; leave out `is`, and the ledger rolls them")
    total, (lowest, highest) = _read_total(line, "the total that was rolled"), formula.bounds()
    if not lowest <= total <= highest:
        cause = f"{formula} cannot come to {total}"
        raise rule_refusal("E9", cause, f"Give the whole total, from {lowest} to {highest}.")
    only, *others = formula.dice
    is_one_die, shown = only.count == 1 and not others, abs(total - formula.modifier)
    if is_one_die and not only.success:
        cause = f"{formula} cannot come to {total}"
        if only.digits and shown not in only.faces:
            raise rule_refusal("E9", cause, "Each digit is from 1 to 6.")
        if only.explodes and shown % only.faces[-1] == 0:
            raise rule_refusal("E9", cause, f"After a {only.sides}, roll again and add that.")
    return Throw(formula, total)


def read_ledgers_throw(line: AnyReader, formula: Formula) -> Throw:
    typed = line.take("the faces").text
    if not line.from_file:
        raise MalformedError(
            "Only a file may say what the ledger rolled (E9). Give the total that was thrown at "
            "the table, or leave out `is`.",
            rule="E9",
        )
    unfit = MalformedError(f"{excerpt(typed)} is not the faces of {formula} (E9).", rule="E9")
    shown = iter(typed[1:].split(","))

    def next_face(dice: Dice) -> int:
        face = next(shown, "")
        if not re.fullmatch("-?[0-9]{1,7}", face) or int(face) not in dice.faces:
            raise unfit
        return int(face)

    faces = tuple(dice.fall(partial(next_face, dice)) for dice in formula.dice)
    if list(shown):
        raise unfit
    return Throw(formula, formula.total(faces), faces)


def bring_clauses_forward(line: AnyReader, *keywords: str) -> None:
    """Move clauses out of the end of an unquoted text, as in `for a bit of luck is 4`."""
    words = line.coming()
    start = line.count_until(lambda at: line.peek(at) == "for", 0)
    if start + 1 >= len(words) or words[start + 1].quoted:
        return
    cut = end = len(words) - (line.peek(len(words) - 1) == "secret")
    for at in reversed(range(start + 2, end)):
        length = 1 if line.peek(at) in _EDGES else 2 if line.at_number(at + 1) else 0
        if line.peek(at) in keywords and at + length == cut:
            cut = at
    if cut < end:
        line.read_instead([*words[:start], *words[cut:end], *words[start:cut], *words[end:]])
        line.echo()


def throw_clause(line: AnyReader, formula: Formula) -> dict[str, Callable[[], Any]]:
    """Return the reader of `is N`, among a line's clauses. `say_throw` then records it."""

    def read() -> Throw:
        line.said.pop()
        return _read_throw(line, formula)

    return {"is": read}


def say_throw(line: AnyReader, thrown: Throw | None) -> Throw | None:
    """Write a throw that the line gave at its end, where the rules write the ledger's own."""
    line.said += spell_throw(thrown) if thrown else []
    return thrown


def _read_roller(line: AnyReader) -> Actor | None:
    """Read the Actor who rolls, if the line begins with one. It may even be called d20."""
    if line.left() < 2:
        return None
    first, second = line.coming()[:2]
    if line.is_name(first.text) and _are_dice(_closed_up(second)) and second.text[0] not in "+-":
        return read_own_actor(line)
    begins_dice = re.match(r"[-+0-9\u2212\u2013]|d[0-9%]", line.peek() or _closed_up(first))
    return None if begins_dice or _are_dice(_closed_up(first)) else read_own_actor(line)


def _take_edge(line: AnyReader) -> str | None:
    """Take `adv` or `dis` from among the clauses, as the dice are recorded with it written out."""
    words = line.coming()
    text = line.count_until(lambda at: line.peek(at) == "for") + 1
    end = text if text < len(words) and not words[text].quoted else len(words)
    places = [at for at in range(1, end) if line.peek(at) in _EDGES]
    if len(places) > 1:
        raise line.malformed("Give `adv` or `dis` once. If they cancel out, give neither.")
    edge = line.peek(places[0]) if places else None
    line.read_instead([word for at, word in enumerate(words) if at not in places])
    return edge


@VERBS.verb(
    "roll",
    [
        Maybe(OneActor()),
        Text("DICE", lambda table, actors: _COMMON, is_term=True),
        *(Maybe(OneOf(*_EDGES)), Maybe("vs", N), THROWN, PURPOSE, SECRET),
    ],
    "Roll any dice, or record a total that was rolled at the table. "
    "On the command line, put '3d6!' and '6d10>=7' in single quotes.",
    'roll 3d6+2 for "the purse"',
    for_players=True,
)
def _roll(line: AnyReader) -> Intent:
    actor = _read_roller(line)
    bring_clauses_forward(line, "is", *(("vs", *_EDGES) if line.rules >= 3 else ()))
    formula = read_formula(line, _take_edge(line))

    def against() -> int:
        line.said.append(str(total := _read_total(line, "the total that succeeds")))
        return total

    found = line.clauses(
        {"vs": against, "for": lambda: line.last_text("the purpose", "secret"), "secret": None}
        | throw_clause(line, formula)
    )
    dice = say_throw(line, found.get("is")) or formula
    return RollDice(dice, found.get("for"), "secret" in found, actor, found.get("vs"))
