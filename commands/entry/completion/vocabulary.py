"""The words that can fill each place in a line, on the table as one viewer may see it."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, Generic, cast

from msgspec.structs import replace

from commands.entry.completion.bestiaries import Bestiaries, sheets_on
from commands.entry.completion.kept_names import names_after
from commands.entry.completion.walk import Place, is_placeholder
from ledger.core.actor import A
from ledger.core.secrets import GM, PUBLIC
from ledger.core.table import T
from ledger.games import game_of
from ledger.notation.lexer import Word, quote
from ledger.notation.words import Words
from ledger.text import key_of
from projections.games import read_side_of
from projections.narration.lines import Json
from projections.visibility import TableView

_PEOPLE = ("WHO", "ACTOR", "TARGET")
_TEXTS = ("TEXT", "TITLE", "REASON", "NAME", "PLAYER", "SHEET", "CAMPAIGN", "DICE", "DATE")
_AFTER_A_TEXT = ("to", "on", "amends")  # so they do not begin one that may be left out
# The keywords that would be part of a text with no quotes, or be refused as ambiguous.
_AFTER_QUOTES = {
    "note": ("to", "open"),
    "scene": ("secret", "open"),
    "session": ("open",),
    "describe": ("open",),
}
_COMMON_DICE = ("d6", "2d6", "3d6", "d20", "d100", "4dF")
_NUMERIC = re.compile(r"[x+\-?]?[0-9][0-9+.]*|\?")
_MOST_ASKED = 200  # asking the rules about an Actor takes a moment, and a campaign has thousands


def _meant(text: str, names: Iterable[str]) -> str | None:
    """As the notation matches a name, without the search for near ones that a refusal makes."""
    key, by_key = key_of(text), {key_of(name): name for name in names}
    begun = [name for other, name in by_key.items() if other.startswith(key)]
    return by_key.get(key) or (begun[0] if len(begun) == 1 else None)


class Vocabulary(Generic[T, A]):
    """What holds in every game. A game with more to say has a subclass."""

    CHOSEN: tuple[str, ...] = ()  # the verbs that an Actor's `choices` speak for
    NUMBERS: tuple[str, ...] = ("N", "+N", "-N", "xN", "DISPUTE", "SEGMENTS")  # slots for one
    NEW_SUBJECT: tuple[str, ...] = ()  # keywords after which a line is about another Actor

    def __init__(self, table_view: TableView, bestiaries: Bestiaries, *, overlooked: bool) -> None:
        """`overlooked` says that players can see the screen."""
        self._bestiaries, self.overlooked = bestiaries, overlooked
        self.table_view, self.game = table_view, game_of(table_view.system)
        self.table = cast(T, table_view.table)  # the class is chosen by the moment's game
        self._choices: dict[str, Json] = {}
        self._people: dict[str, tuple[str, ...]] = {
            actor.name: (actor.id,) for actor in self.table.actors.values()
        }
        self._people |= {group.name: group.members for group in self.table.groups.values()}
        words = Words([Word("")], usage="", keywords=self.game.keywords, from_file=False)
        self.spelled = words.spelled

    @cached_property
    def shown(self) -> T:
        """The table that counters, clocks, conditions and subjects are offered from."""
        return self.table.seen_by(PUBLIC) if self.overlooked else self.table

    @cached_property
    def _elsewhere(self) -> Mapping[str, list[str]]:
        return {} if self.overlooked else self._bestiaries()

    def choices(self, actor: str) -> Json:
        if actor not in self._choices:
            presenter = read_side_of(self.table_view.system).presenter
            self._choices[actor] = presenter.choices(self.table.actors[actor], self.table)
        return self._choices[actor]

    def subjects(self, place: Place) -> list[A]:
        return [self.table.actors[actor] for actor in place.subjects[:_MOST_ASKED]]

    def verbs(self, begun: str) -> list[str]:
        names = sorted(verb for verb in self.game.verbs if verb.startswith(begun))
        return [verb for verb in names if self.may_say(verb) and self.is_open(verb)]

    def may_say(self, verb: str) -> bool:
        found, viewer = self.game.verbs.get(verb), self.table_view.viewer
        return found is not None and (viewer == GM or (found.for_players and viewer != PUBLIC))

    def is_open(self, verb: str) -> bool:
        """Whether the table, as it stands, has any use for the verb."""
        if verb == "settle":
            return bool(self.table_view.open_disputes)
        return verb not in self.CHOSEN or any(self._people_for("ACTOR", Place(verb), ""))

    def readings(self, words: list[Word], begun: str) -> list[list[Word]]:
        """Each way to take the words so far, with any short forms written out."""
        return [words]

    def could(self, actor: str, place: Place) -> bool:
        """A quick test of whether the Actor can be named here, before `fits` asks the rules."""
        if place.keyword == "to":
            return actor not in place.subjects
        if place.keyword in ("pay", "lift"):
            return bool(self._kept_names(replace(place, subjects=(actor,))))
        return True

    def fits(self, actor: str, place: Place) -> bool:
        if place.verb in self.CHOSEN and self._names_subject(place):
            return self.is_viewers(actor) and place.verb in self.choices(actor)["verbs"]
        return True

    def is_viewers(self, actor: str) -> bool:
        return self.table_view.viewer in (GM, self.table.actors[actor].player)

    def allows(self, keyword: str, place: Place) -> bool:
        """Whether to offer a keyword that the grammar has here."""
        if keyword == "with":
            return bool(self.names("ITEM", replace(place, keyword=keyword, taken=frozenset())))
        return keyword != "session" or self.table.in_session

    def names(self, slot: str, place: Place) -> list[str]:
        """The campaign's own names for a placeholder that is not a person."""
        subjects = self.subjects(place)
        if slot == "ITEM":
            broken = {"break": (False,), "repair": (True,)}.get(place.verb, (False, True))
            return [item.name for a in subjects for item in a.items if item.broken in broken]
        if slot == "NAME" and place.verb == "item":
            return [item.name for actor in subjects for item in actor.items]
        if slot == "NAME":
            return self._kept_names(place)
        if slot == "SHEET":
            return sheets_on(self.shown)
        if slot == "CAMPAIGN":
            return list(self._elsewhere)
        return list(self.table.players) if slot == "PLAYER" else []

    def _kept_names(self, place: Place) -> list[str]:
        actors = self.shown.present(actor.ref for actor in self.subjects(place))
        return names_after(place.verb, place.keyword, actors, self.shown)

    def terms(self, slot: str, place: Place) -> list[str]:
        """Words of the notation itself, which are never quoted."""
        if slot == "DICE":
            return list(_COMMON_DICE)
        return list(map(str, self.table_view.open_disputes)) if slot == "DISPUTE" else []

    def offers(self, slot: str, place: Place, begun: str) -> Iterable[tuple[str, str]]:
        """Each word that fits and starts as `begun` does, with how it is typed."""
        if not is_placeholder(slot):
            terms, names = [slot] if slot != "," and self.allows(slot, place) else [], []
        elif slot in _PEOPLE:
            terms, names = [], list(self._people_for(slot, place, begun))
        else:
            terms, names = self.terms(slot, place), self.names(slot, place)
        found = [(term, term) for term in terms] + [(name, self.spelled(name)) for name in names]
        if slot == "SHEET":
            found += self._sheets_elsewhere()
        return [(w, t) for w, t in found if key_of(w).startswith(begun) and w not in place.taken]

    def _sheets_elsewhere(self) -> list[tuple[str, str]]:
        """Each with its `from`, as the sheet is named before its campaign."""
        return [
            (f"{sheet} from {title}", f"{self.spelled(sheet)} from {quote(title)}")
            for title, sheets in self._elsewhere.items()
            for sheet in sheets
        ]

    def _names_subject(self, place: Place) -> bool:
        return place.keyword in (place.verb, *self.NEW_SUBJECT, "")

    def _people_for(self, slot: str, place: Place, begun: str) -> Iterable[str]:
        likely = (
            (name, [actor for actor in members if self.could(actor, place)])
            for name, members in self._people.items()
            if (slot != "ACTOR" or len(members) == 1) and key_of(name).startswith(begun)
        )
        for name, members in islice((each for each in likely if each[1]), _MOST_ASKED):
            if any(self.fits(actor, place) for actor in members[:_MOST_ASKED]):
                yield name

    def take(self, slot: str, word: Word, place: Place) -> Place | None:
        """The place after this word, if it can fill the slot."""
        if slot in ("REASON", "TITLE") and not word.quoted and word.text.lower() in _AFTER_A_TEXT:
            return None
        if slot in ("TEXT", "TITLE") and place.verb in _AFTER_QUOTES and not word.quoted:
            return replace(place, taken=frozenset(_AFTER_QUOTES[place.verb]))
        if slot in _TEXTS:
            return place
        if slot in _PEOPLE:
            return self._take_person(word, place)
        if (name := self.named(slot, word, place)) is not None:
            return self.with_name(slot, name, place)
        numeric = slot in self.NUMBERS or "ENTRY" in slot
        return place if numeric and _NUMERIC.fullmatch(word.text) else None

    def with_name(self, slot: str, name: str, place: Place) -> Place:
        return replace(place, taken=place.taken | {name})

    def named(self, slot: str, word: Word, place: Place) -> str | None:
        return _meant(word.text, self.names(slot, place) + self.terms(slot, place))

    def _take_person(self, word: Word, place: Place) -> Place | None:
        if (name := _meant(word.text, self._people)) is None:
            return None
        members = self._people[name]
        named = {name, *(self.table.actors[member].name for member in members)}
        subjects = place.subjects
        if self._names_subject(place):
            subjects = members if place.keyword in self.NEW_SUBJECT else (*subjects, *members)
        return replace(place, subjects=subjects, taken=place.taken | named)


AnyVocabulary = Vocabulary[Any, Any]
