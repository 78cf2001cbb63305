"""The 2d6 game's forms for characters, creatures and items."""

from commands.entry.forms import sheets
from commands.entry.forms.builder import AnyFormBuilder, FormBuilder, clause, quoted
from ledger.core.actor import Actor
from ledger.core.values import Item
from ledger.games.two_d6.rules.skills import LEVELS
from ledger.games.two_d6.scores import SCORES, SIZES, least_of
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP

TwoD6FormBuilder = FormBuilder[TwoD6Table, TwoD6Actor]
_ARMOR = {"1": "Light (1)", "2": "Medium (2)", "3": "Heavy (3)"}


def _numbers(form: AnyFormBuilder, actors: list[Actor]) -> dict[str, str]:
    return {quoted(name): name for actor in actors for name in actor.named_numbers()}


def _skills(
    form: TwoD6FormBuilder, stem: str, *, are_levels: bool = True
) -> list[tuple[str, object]]:
    """Ask for new skills, in rows. An Actor with no scores has signed modifiers instead."""
    known = [each.name for actor in form.cast for each in actor.modifiers]
    word = "Skill" if are_levels else "Modifier"
    skills: list[tuple[str, object]] = []
    for row in form.rows(stem):
        name = form.name(f"{stem} {row}", f"{word} {row}", optional=True, suggestions=known)
        field, label = f"{stem} level {row}", f"Level {row}"
        if not name:
            continue
        level = (
            form.number(field, label, 1, most=LEVELS[-1])
            if are_levels
            else form.signed(field, label, 1)
        )
        skills.append((quoted(name), level))
        form.refusals_concern(field, "G3")
    return skills


def _scores_and_skills(form: TwoD6FormBuilder, scores: tuple[str, ...]) -> list[str]:
    numbers = {s: form.number(s, s.capitalize(), least=least_of(s), optional=True) for s in scores}
    skills = _skills(form, "skill")
    background = form.text("background", "Background", optional=True)
    form.more()
    hit_points = form.number(HP, "Hit points", least=1, optional=True, hint="If not twice Shape.")
    parts = [*numbers.items(), *skills, (HP, hit_points), ("background", quoted(background))]
    return [clause(*part) for part in parts]


def _changes(form: TwoD6FormBuilder, actor: TwoD6Actor) -> sheets.Changes:
    own = actor.id
    for score in actor.scores:
        field, least = f"{own} {score.name}", least_of(score.name)
        new = form.number(field, score.name.capitalize(), score.value, least=least)
        if new != score.value:
            yield score.name, new
    for skill in actor.modifiers:
        level = form.signed(f"{own} has {skill.name}", skill.name, skill.value)
        if level and int(level) != skill.value:
            yield quoted(skill.name), level
            form.refusals_concern(f"{own} has {skill.name}", "G3")
    yield from _skills(form, f"{own} skill", are_levels=bool(actor.scores))
    most = actor.stats[HP].maximum if HP in actor.stats else None
    if (new := form.number(f"{own} {HP}", "Hit points", most, optional=most is None)) != most:
        yield HP, new
    if actor.scores:
        old = actor.background or ""
        background = form.text(f"{own} background", "Background", old, optional=not old)
        if background != old:
            yield "background", quoted(background)


def _item_traits(form: AnyFormBuilder, held: list[Item]) -> sheets.Traits:
    armor = form.one("armor", "Armor", _ARMOR, str(held[0].armor) if held else None, optional=True)
    return [], armor


FORMS = sheets.game_forms(
    harmed=lambda form, actors: {HP: "Hit points"},
    numbers=lambda form, actors: _numbers(form, actors) | {HP: "hit points"},
    modified=_numbers,
    changes=_changes,
    traits=_item_traits,
)


@FORMS.form("actor", "Add a character", sheets.CAST, "character")
def _character(form: TwoD6FormBuilder) -> None:
    _, opening = sheets.ask_new_actor(form)
    form.say("Share out 30 points, or leave all four scores empty and the ledger rolls them.")
    form.refusals_concern(SCORES[0], "G1", "G4")
    form.line("character", opening, *_scores_and_skills(form, SCORES))


@FORMS.form("creature", "Add a creature", sheets.CAST, "creature")
def _creature(form: TwoD6FormBuilder) -> None:
    _, opening = sheets.ask_new_actor(form)
    size = form.one("size", "Size", {each: each.replace("-", " ") for each in SIZES}, "medium")
    form.say("The ledger rolls any score that you leave empty, by the creature's size.")
    form.line("creature", opening, size, *_scores_and_skills(form, SCORES[:2]))
