"""Reading a 2d6 roster. A column of numbers that it does not know is a modifier or a skill."""

import re

from msgspec.structs import replace

from ledger.errors import MalformedError
from ledger.games.two_d6.notation.sheet_parts import HIGHEST_SKILL, HIT_POINT_NAMES
from ledger.games.two_d6.notation.sheet_verbs import ARMOR
from ledger.games.two_d6.scores import BACKGROUND, BOOK_SCORES, SCORES, SIZES
from ledger.games.two_d6.values import HP
from ledger.notation.lexer import quote
from ledger.roster.cells import (
    Remark,
    is_number,
    is_signed,
    listed,
    narrow,
    positive_number,
    whole_number,
)
from ledger.roster.columns import (
    SHARED_COLUMNS,
    Cells,
    Filled,
    RosterFormat,
    RowReading,
    is_numeric,
    name_in,
    or_ignore,
)
from ledger.text import excerpt, join_words

SIZE, SKILLS = "size", "skills"
_ALL_FOUR = "Shape, Agility, Mind and Soul"
_SAID_TO_BE_SCORES = {f"{score} score": score for score in SCORES}
_SAID_TO_BE_A_MODIFIER = re.compile(r"(?<=\S)[\s_]+mod(ifier)?$", re.IGNORECASE)
_RARELY_MODIFIERS = {
    *("#", "id", "no", "no.", "number", "amount", "age", "height", "weight", "page"),
    *("level", "lvl", "xp", "ac", "cr", "gold", "gp", "money", "damage"),
}
_ALSO_SKILLS = ("health", "life", "vitality", "hits")  # of the names for hit points
_LARGEST_LIKELY_MODIFIER = 9  # one more outweighs any roll of the dice
_DICE = re.compile(r"[0-9]*d[0-9]+(?:[kd][hl]?[0-9]*)?(?:[+\-\u2212\u2013][0-9]+)?")
_WITH_MODIFIER = re.compile(r"([0-9]+)\([+\-\u2212\u2013]?[0-9]\)")  # 11 (+2)
_WITH_DICE = re.compile(rf"([0-9]+)\({_DICE.pattern}\)")  # 9 (2d8)
_LEVEL = re.compile(r"(?<![^\s(:=])([+\-\u2212]?[0-9]+)(?![^\s).])")


def _read_actor(cells: Cells, who: str) -> RowReading:
    known = cells.known
    words = [f"{s} {_score_in(known[s], s.capitalize())}" for s in SCORES if s in known]
    words += [_skill(_SAID_TO_BE_A_MODIFIER.sub("", h), cell) for h, cell in cells.other.items()]
    words += _skills_in(known.get(SKILLS, ""))
    if HP in known:
        words.append(f"hp {_hit_points_in(known[HP])}")
    if BACKGROUND in known:
        words.append(f"{BACKGROUND} {quote(known[BACKGROUND])}")
    armor = _armor_in(known.get("armor", "none"))
    return RowReading(words, [f'item {who} "armor" armor {armor}'] if armor.strip("0") else [])


def _read_with_scores(cells: Cells, who: str) -> RowReading:
    row, known = _read_actor(cells, who), cells.known
    if SIZE in known:
        return replace(row, verb="creature", kind=(_size_in(known[SIZE]),))
    if HP in known and known.keys().isdisjoint((*SCORES, BACKGROUND)):
        return row  # a bystander, who needs no rolled scores
    return replace(row, verb="character")


def _has_words(filled: Filled, heading: str) -> bool:
    """Return whether the column has words. One of numbers is a modifier, whatever its heading."""
    return not all(map(is_number, filled.get(heading, ())))


def _unsigned(cells: list[str]) -> list[float]:
    return [float(whole_number(c, "")) for c in cells if is_number(c) and not is_signed(c)]


def _has_scores(filled: Filled) -> bool | None:
    """Return whether the sheet has scores or modifiers, or None if it could have either."""
    cells = [cell for score in SCORES for cell in filled.get(score, ())]
    is_said = any(heading in filled for heading in _SAID_TO_BE_SCORES)
    if is_said or _has_words(filled, SIZE) or any(map(_plain_score, cells)):
        return True
    if not cells:
        has_hp = any(heading in filled for heading in (HP, *HIT_POINT_NAMES))
        return _has_words(filled, BACKGROUND) and not has_hp
    numbers = _unsigned(cells)
    could_be_scores = all(score in filled for score in SCORES) and not any(map(is_signed, cells))
    if could_be_scores and sum(numbers) > HIGHEST_SKILL * len(numbers):
        return True
    if max(numbers, default=0) > HIGHEST_SKILL:
        return None
    return None if could_be_scores and min(numbers, default=0) >= BOOK_SCORES[0] else False


def _hit_points_heading(filled: Filled) -> str | None:
    """Return the heading that stands in for HP, such as Health, if one surely does."""
    if any(ROSTER.columns.get(heading) == HP for heading in filled):
        return None
    for heading in (heading for heading in filled if heading in HIT_POINT_NAMES):
        cells = filled[heading]
        could_be_a_skill = (
            heading in _ALSO_SKILLS
            and is_numeric(cells)
            and max(_unsigned(cells), default=0) <= HIGHEST_SKILL
        )
        if not (could_be_a_skill or any(map(is_signed, cells))):
            return heading
    return None


def _doubt_about(heading: str, cells: list[str]) -> MalformedError | None:
    """Return the refusal for a column of numbers that may well be no modifier."""
    if _SAID_TO_BE_A_MODIFIER.search(heading) or any(map(is_signed, cells)):
        return None
    is_hit_points = heading in HIT_POINT_NAMES
    is_large = max(_unsigned(cells), default=0) > _LARGEST_LIKELY_MODIFIER
    if not (is_numeric(cells) and (is_hit_points or is_large or heading in _RARELY_MODIFIERS)):
        return None
    return MalformedError(
        f"The column {excerpt(heading)} may not be a modifier to add to rolls."
        + (" Hit points go in one column, headed HP." if is_hit_points else ""),
        or_ignore(f"Head it {excerpt(heading + ' modifier')} if it is one", heading),
    )


def _fit_to(filled: Filled, remark: Remark) -> RosterFormat:
    """Decide what the headings mean, once, so that one weak character is read like the others."""
    columns, doubts = dict(ROSTER.columns), []
    if _has_words(filled, SKILLS):
        columns[SKILLS] = SKILLS
    if heading := _hit_points_heading(filled):
        columns[heading] = HP
        remark(f"The column {excerpt(heading)} is read as hit points.")
    if has_scores := _has_scores(filled):
        worded = [name for name in (SIZE, BACKGROUND) if _has_words(filled, name)]
        columns |= {name: name for name in (*SCORES, *worded)} | _SAID_TO_BE_SCORES
        remark(
            f"This sheet is read as characters and creatures: {_ALL_FOUR} are scores, and other "
            "numbers are skills. A row with no scores has them rolled, unless it has HP and "
            "neither Size nor Background."
        )
    elif has_scores is None:
        first = next(score for score in SCORES if score in filled).capitalize()
        doubts.append(
            MalformedError(
                f"The numbers under {_ALL_FOUR} could be scores, or modifiers. Say which in their "
                f'headings, as in "{first} score" or "{first} modifier".'
            )
        )
    for heading, cells in filled.items():
        is_decided = heading in columns or heading in SCORES or heading in SHARED_COLUMNS
        if not is_decided and (doubt := _doubt_about(heading, cells)):
            doubts.append(doubt)
    read = _read_with_scores if has_scores else _read_actor
    return replace(ROSTER, columns=columns, read=read, doubts=tuple(doubts))


def _plain_score(cell: str) -> str | None:
    """Return the score in a cell that can be no modifier: dice, or `11 (+2)`."""
    text = "".join(narrow(cell).lower().split())
    if found := _WITH_MODIFIER.fullmatch(text):
        return found[1]
    return text if _DICE.fullmatch(text) else None


def _score_in(cell: str, column: str) -> str:
    if score := _plain_score(cell):
        return score
    if is_signed(cell) or not is_number(cell):
        raise MalformedError(
            f"The column {column} holds {excerpt(cell)}, and this sheet has scores. Write the "
            "score with no sign, such as 9, or dice such as 2d6."
        )
    return whole_number(cell, column)


def _hit_points_in(cell: str) -> str:
    """Read `9`, or `9 (2d8)` as a bestiary prints it."""
    found = _WITH_DICE.fullmatch("".join(narrow(cell).lower().split()))
    return positive_number(found[1] if found else cell, "HP")


def _size_in(cell: str) -> str:
    if (size := "-".join(narrow(cell).lower().replace("_", " ").split())) not in SIZES:
        raise MalformedError(
            f"The column Size holds {excerpt(cell)}. Use {join_words(SIZES, 'or')}, or nothing "
            "for a character."
        )
    return size


def _skill(name: str, level: str) -> str:
    # In lower case, so that a sheet reads the same however its headings are written.
    number = whole_number(level, name)
    return f"{quote(name.lower())} {number if number.startswith('-') else f'+{number}'}"


def _skills_in(cell: str) -> list[str]:
    """Read `sword 3, stealth 2`, also as `Sword: 3` or `sword (3)`, and with no commas."""
    skills: list[str] = []
    for part in listed(cell):
        *pieces, rest = (piece.strip(" \t\u00a0():=.") for piece in _LEVEL.split(narrow(part)))
        if rest or not pieces or not all(pieces):
            raise MalformedError(
                f"The column Skills holds {excerpt(part)}. Write each skill and then its level, "
                "as in: sword 3, stealth 2"
            )
        skills += map(_skill, map(name_in, pieces[::2]), pieces[1::2])
    return skills


def _armor_in(cell: str) -> str:
    if (word := narrow(cell).lower()) in ARMOR:
        return str(ARMOR[word])
    if word != "none" and not is_number(cell):
        raise MalformedError(f"The column Armor holds {excerpt(cell)}. Use light, medium or heavy.")
    return "0" if word == "none" else whole_number(cell, "Armor")


ROSTER: RosterFormat = RosterFormat(
    {
        **dict.fromkeys(("hp", "hit points", "hitpoints"), HP),
        **dict.fromkeys(("armor", "armour"), "armor"),
    },
    _read_actor,
    open_ended=True,
    fit_to=_fit_to,
)
