"""The words that can fill each slot of a line, on the table as one viewer may see it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, Generic, cast

from msgspec.structs import replace

from commands.entry.completion.walk import Place
from ledger.core.actor import A
from ledger.core.rules.deaths import may_name_the_dead
from ledger.core.rules.stashes import may_name
from ledger.core.secrets import GM, PUBLIC
from ledger.core.table import T
from ledger.errors import DamagedError
from ledger.games import game_of
from ledger.notation.grammar import Slot
from ledger.notation.lexer import Word, quote
from ledger.notation.names import could_mean
from ledger.notation.shared_verbs import DISPUTE
from ledger.notation.slots import HeldItem, KnownName, Number, SubjectName, Targets, Text, Who
from ledger.notation.spawning import CAMPAIGN, SHEET, sheets_on
from ledger.notation.words import Words
from ledger.text import key_of
from projections.games import read_side_of
from projections.narration.lines import Json
from projections.view import View
from projections.visibility import TableView

_AFTER_A_TEXT = ("to", "on", "amends")  # so they do not begin one
_NUMERIC = re.compile(r"[x+\-?]?[0-9][0-9+.]*|\?")
_MOST_ASKED = 200  # asking the rules about an Actor takes a moment, and a campaign has thousands
Bestiaries = Callable[[], Mapping[str, list[str]]]  # by a campaign's title: its sheets
_MOST_READ = 20  # each campaign has to be opened


def sheets_elsewhere(view: View) -> dict[str, list[str]]:
    """Return the sheets of each other campaign that this viewer can spawn from."""
    others = view.others_of_its_game()
    sheets: dict[str, list[str]] = {listing.title: [] for listing in others}
    for listing in others[:_MOST_READ]:
        try:
            sheets[listing.title] = sheets_on(view.of(listing).table_view().table)
        except DamagedError:
            continue  # `spawn` will say so, if it is asked for that one
    return sheets


def _meant(text: str, names: Iterable[str]) -> str | None:
    """Return the one name that the text means, without a refusal's search for near ones."""
    by_key = {key_of(name): name for name in names}
    if exact := by_key.get(key_of(text)):
        return exact
    return meant[0] if len(meant := could_mean(text, list(by_key.values()))) == 1 else None


class Vocabulary(Generic[T, A]):
    """Finds the words that fit a slot. A game's subclass asks its rules for more."""

    VERBS_IN_CHOICES: tuple[str, ...] = ()  # the verbs that an Actor's `choices` speak for
    SUBJECT_KEYWORDS: tuple[str, ...] = ()  # keywords after which a line is about another Actor

    def __init__(
        self, table_view: TableView, bestiaries: Bestiaries, *, shared_screen: bool
    ) -> None:
        self._bestiaries, self.shared_screen = bestiaries, shared_screen
        self.table_view, self.game = table_view, game_of(table_view.system)
        self.table = cast(T, table_view.table)  # the class is chosen by the table's game
        self._choices: dict[str, Json] = {}
        self._people: dict[str, tuple[str, ...]] = {
            actor.name: (actor.id,) for actor in self.table.actors.values()
        }
        self._people |= {group.name: group.members for group in self.table.groups.values()}
        words = Words([Word("")], usage="", keywords=self.game.keywords, from_file=False)
        self.spelled = words.spelled

    @cached_property
    def shown(self) -> T:
        """Return the table that a slot's names are offered from."""
        return self.table.seen_by(PUBLIC) if self.shared_screen else self.table

    @cached_property
    def _elsewhere(self) -> Mapping[str, list[str]]:
        return {} if self.shared_screen else self._bestiaries()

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
        """Return whether the table, as it stands, has any use for the verb."""
        if verb == "cut":
            return bool(self.table.set_aside)
        if verb == "settle":
            return bool(self.table_view.open_disputes)
        return verb not in self.VERBS_IN_CHOICES or self.anyone_can(verb)

    def anyone_can(self, verb: str) -> bool:
        first = next(self.game.verbs[verb].arguments.slots())
        return isinstance(first, Who) and any(self._people_for(first, Place(verb, verb), ""))

    def readings(self, words: list[Word], begun: str) -> list[list[Word]]:
        """Return each way to take the words so far, with any short forms written out."""
        return [words]

    def _is_candidate(self, actor: str, slot: Who, place: Place) -> bool:
        """Return whether the slot offers the Actor. It is quick, where `fits` asks the rules."""
        if actor in place.subjects and not isinstance(slot, Targets):
            return False
        if not may_name(place.verb, self.table.actors[actor]):
            return False
        is_first = place.keyword == place.verb
        if self.table.actors[actor].dead and not may_name_the_dead(place.verb, first=is_first):
            return False
        is_own_only = self.game.verbs[place.verb].for_players and self._names_subject(place)
        if is_own_only and not self.is_viewers(actor):
            return False
        if slot.having and not self.names(slot.having, replace(place, subjects=(actor,))):
            return False
        return bool(slot.among(self.table, self.table.actors[actor]))

    def fits(self, actor: str, place: Place) -> bool:
        if place.verb in self.VERBS_IN_CHOICES and self._names_subject(place):
            return place.verb in self.choices(actor)["verbs"]
        return True

    def is_viewers(self, actor: str) -> bool:
        found: A = self.table.actors[actor]
        return found.is_run_by(self.table_view.viewer)

    def allows(self, keyword: str, place: Place) -> bool:
        """Return whether to offer a keyword that the grammar has here."""
        if keyword == "with":
            slots = self.game.verbs[place.verb].arguments.slots()
            items = [slot for slot in slots if isinstance(slot, HeldItem)]
            return not items or bool(self.names(items[-1], place))
        return keyword != "session" or self.table.in_session

    def names(self, slot: Slot, place: Place) -> list[str]:
        """Return what can fill a slot that is not for Actors."""
        if slot is CAMPAIGN:
            return list(self._elsewhere)
        if slot is DISPUTE:
            return list(map(str, self.table_view.open_disputes))
        if isinstance(slot, SubjectName) and self.table_view.viewer != GM:
            return [actor.name for actor in self.table.actors.values() if self.is_viewers(actor.id)]
        table = self.table if slot.is_term else self.shown
        return list(slot.names(table, table.present(actor.ref for actor in self.subjects(place))))

    def offers(self, part: str | Slot, place: Place, begun: str) -> Iterable[tuple[str, str]]:
        """Return each word that fits and starts as `begun` does, with how it is typed."""
        if isinstance(part, str):
            found = [(part, part)] if part != "," and self.allows(part, place) else []
        elif isinstance(part, Who):
            found = [(name, self.spelled(name)) for name in self._people_for(part, place, begun)]
        else:
            names = self.names(part, place)
            found = [(name, name if part.is_term else self.spelled(name)) for name in names]
        if part is SHEET:
            found += self._sheets_elsewhere()
        return [(w, t) for w, t in found if key_of(w).startswith(begun) and w not in place.taken]

    def _sheets_elsewhere(self) -> list[tuple[str, str]]:
        """Return other campaigns' sheets, each with its `from` clause."""
        return [
            (f"{sheet} from {title}", f"{self.spelled(sheet)} from {quote(title)}")
            for title, sheets in self._elsewhere.items()
            for sheet in sheets
        ]

    def _names_subject(self, place: Place) -> bool:
        return place.keyword in (place.verb, *self.SUBJECT_KEYWORDS)

    def _people_for(self, slot: Who, place: Place, begun: str) -> Iterable[str]:
        people = list(self._people.items())
        if place.subjects and (isinstance(slot, Targets) or place.keyword == "vs"):
            actors = self.table.actors
            subject = actors[place.subjects[0]]
            people.sort(key=lambda each: self.table.on_one_side(subject, actors[each[1][0]]))
        likely = (
            (name, [actor for actor in members if self._is_candidate(actor, slot, place)])
            for name, members in people
            if (slot.commas or len(members) == 1) and key_of(name).startswith(begun)
        )
        for name, members in islice((each for each in likely if each[1]), _MOST_ASKED):
            if any(self.fits(actor, place) for actor in members[:_MOST_ASKED]):
                yield name

    def take(self, slot: Slot, word: Word, place: Place) -> Place | None:
        """Return the place after this word, or None if it cannot fill the slot."""
        if isinstance(slot, Who):
            return self._take_person(word, place)
        if isinstance(slot, KnownName):
            name = self.named(slot, word, place)
            return None if name is None else self.with_name(slot, name, place)
        if isinstance(slot, Number):
            return place if _NUMERIC.fullmatch(word.text) else None
        if isinstance(slot, Text) and not word.quoted:
            if word.text.lower() in _AFTER_A_TEXT:
                return None
            return replace(place, taken=place.taken | set(slot.after_quotes))
        return place

    def with_name(self, slot: Slot, name: str, place: Place) -> Place:
        return replace(place, taken=place.taken | {name})

    def named(self, slot: KnownName, word: Word, place: Place) -> str | None:
        return _meant(word.text, self.names(slot, place))

    def _take_person(self, word: Word, place: Place) -> Place | None:
        if (name := _meant(word.text, self._people)) is None:
            return None
        members = self._people[name]
        named = {name, *(self.table.actors[member].name for member in members)}
        subjects = place.subjects
        if self._names_subject(place):
            subjects = members if place.keyword in self.SUBJECT_KEYWORDS else (*subjects, *members)
        return replace(place, subjects=subjects, taken=place.taken | named)


AnyVocabulary = Vocabulary[Any, Any]
