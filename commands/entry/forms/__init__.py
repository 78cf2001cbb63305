"""The forms of the pages. They are described and read here, so that no page needs the notation."""

from commands.entry.forms import belongings, cast, story
from commands.entry.forms.builder import Form
from commands.games.no_dice import forms as no_dice
from commands.games.two_d6 import forms as two_d6
from ledger.core.secrets import GM, PUBLIC

_SHARED = [*story.FORMS, *belongings.FORMS, *cast.FORMS]
_OF_GAMES = {"no-dice": no_dice.FORMS, "2d6": two_d6.FORMS}
SECTIONS = ("Play", "Combat", "Health", "Story", "Gear and money", "Cast", "Cards and rules")

_ALL = [*_SHARED, *(form for forms in _OF_GAMES.values() for form in forms)]
_TITLES = {verb: {f.title for f in _ALL if verb in f.verbs} for form in _ALL for verb in form.verbs}
# Where the games have different titles for a verb, the verb itself is the plainest.
TITLES_BY_VERB = {
    verb: titles.pop() if len(titles) == 1 else verb.capitalize()
    for verb, titles in _TITLES.items()
}


def forms_for(system: str, viewer: str) -> dict[str, Form]:
    forms = [*_OF_GAMES.get(system, []), *_SHARED] if viewer != PUBLIC else []
    return {f.name: f for f in forms if (f.for_gm if viewer == GM else f.for_players)}
