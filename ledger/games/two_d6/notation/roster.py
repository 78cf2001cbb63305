"""The columns of a 2d6 roster. Any other column of numbers is a modifier or a skill."""

import re

from msgspec.structs import replace

from ledger.errors import MalformedError
from ledger.games.two_d6.notation.roster_cells import (
    armor_in,
    hit_points_in,
    plain_score,
    score_in,
    size_in,
    skill,
    skills_in,
)
from ledger.games.two_d6.notation.slips import HIGHEST_SKILL, HIT_POINT_NAMES
from ledger.games.two_d6.scores import BACKGROUND, BOOK_SCORES, SCORES
from ledger.games.two_d6.values import HP
from ledger.notation.lexer import quote
from ledger.roster.cells import Remark, is_number, is_signed, whole_number
from ledger.roster.columns import (
    SHARED_COLUMNS,
    Cells,
    Filled,
    RosterFormat,
    RowReading,
    is_numeric,
    or_ignore,
)
from ledger.text import excerpt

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


def _read_actor(cells: Cells, who: str) -> RowReading:
    known = cells.known
    words = [f"{s} {score_in(known[s], s.capitalize())}" for s in SCORES if s in known]
    words += [skill(_SAID_TO_BE_A_MODIFIER.sub("", h), cell) for h, cell in cells.other.items()]
    words += skills_in(known.get(SKILLS, ""))
    if HP in known:
        words.append(f"hp {hit_points_in(known[HP])}")
    if BACKGROUND in known:
        words.append(f"{BACKGROUND} {quote(known[BACKGROUND])}")
    armor = armor_in(known.get("armor", "none"))
    return RowReading(words, [f'item {who} "armor" armor {armor}'] if armor.strip("0") else [])


def _read_with_scores(cells: Cells, who: str) -> RowReading:
    row, known = _read_actor(cells, who), cells.known
    if SIZE in known:
        return replace(row, verb="creature", kind=(size_in(known[SIZE]),))
    if HP in known and known.keys().isdisjoint((*SCORES, BACKGROUND)):
        return row  # a bystander, who needs no rolled scores
    return replace(row, verb="character")


def _has_words(filled: Filled, heading: str) -> bool:
    """A column of numbers is a modifier, whatever it is called."""
    return not all(map(is_number, filled.get(heading, ())))


def _unsigned(cells: list[str]) -> list[float]:
    return [float(whole_number(c, "")) for c in cells if is_number(c) and not is_signed(c)]


def _has_scores(filled: Filled) -> bool | None:
    """Return whether the sheet has scores or modifiers, or None if it could have either."""
    cells = [cell for score in SCORES for cell in filled.get(score, ())]
    is_said = any(heading in filled for heading in _SAID_TO_BE_SCORES)
    if is_said or _has_words(filled, SIZE) or any(map(plain_score, cells)):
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


ROSTER: RosterFormat = RosterFormat(
    {
        **dict.fromkeys(("hp", "hit points", "hitpoints"), HP),
        **dict.fromkeys(("armor", "armour"), "armor"),
    },
    _read_actor,
    open_ended=True,
    fit_to=_fit_to,
)
