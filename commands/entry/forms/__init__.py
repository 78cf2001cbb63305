"""The forms of the pages. They are described and read here, so that no page needs the notation."""

from typing import get_args

from commands.entry.forms import sheets, story
from commands.entry.forms.builder import Form
from commands.entry.forms.derived import default_forms
from commands.games.no_dice import play_forms
from commands.games.no_dice import sheet_forms as no_dice_sheets
from commands.games.two_d6 import roll_forms
from commands.games.two_d6 import sheet_forms as two_d6_sheets
from ledger.core.secrets import GM, PUBLIC
from ledger.games import all_games
from ledger.notation.verb import Section

SECTIONS = get_args(Section)
_SHARED = [*story.FORMS, *sheets.FORMS]
_HAND_WRITTEN = {
    "no-dice": [*play_forms.FORMS, *no_dice_sheets.FORMS],
    "2d6": [*roll_forms.FORMS, *two_d6_sheets.FORMS],
}
# The order of the menu, where it mixes default and hand-written forms. Others follow these.
_MENU_ORDER = (
    *("try", "hand", "check", "attack", "oppose", "cast", "advance", "mishap", "allow"),
    *("combat", "join", "leave"),
    *("damage", "heal", "rest", "condition", "lift", "raise", "treat", "soak", "spend", "recover"),
    *("session", "scene", "note", "describe", "clock", "tick"),
    *("item", "gain", "pay", "share", "counter", "give", "lose", "stash"),
    *("actor", "creature", "edit", "hide", "spawn", "show", "group"),
)


def _place_in_menu(form: Form) -> int:
    return _MENU_ORDER.index(form.name) if form.name in _MENU_ORDER else len(_MENU_ORDER)


_FORMS = {
    game.system: sorted(
        [*_HAND_WRITTEN.get(game.system, []), *_SHARED, *default_forms(game.verbs.values())],
        key=_place_in_menu,
    )
    for game in all_games()
}
_ALL = [form for forms in _FORMS.values() for form in forms]
_TITLES = {verb: {f.title for f in _ALL if verb in f.verbs} for form in _ALL for verb in form.verbs}
# Where the games have different titles for a verb, the verb itself is the plainest.
TITLES_BY_VERB = {
    verb: titles.pop() if len(titles) == 1 else verb.capitalize()
    for verb, titles in _TITLES.items()
}


def forms_for(system: str, viewer: str) -> dict[str, Form]:
    """Return the forms that this viewer may use, by name, in the order of the menu."""
    forms = _FORMS[system] if viewer != PUBLIC else []
    if viewer == GM:
        return {form.name: form for form in forms if form.for_gm}
    return {form.name: form for form in forms if form.for_players or form.on_request}
