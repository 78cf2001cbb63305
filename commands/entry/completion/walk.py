"""Following the words typed so far through a verb's arguments, to learn what may come next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.values import Value
from ledger.notation.grammar import EitherOrder, Many, Maybe, OneOf, Part, Phrase, Slot
from ledger.notation.lexer import Word
from ledger.notation.verb import Verb


class Place(Value):
    """One way to have read the words so far."""

    verb: str
    keyword: str  # the latest one; at first, the verb
    at: int = 1
    subjects: tuple[str, ...] = ()  # ids of the Actors whom the line is about
    cards: tuple[str, ...] = ()
    taken: frozenset[str] = frozenset()  # names that would be given twice


class Walk:
    """One pass over a line. `take` returns the place after a word, if it can fill a slot."""

    def __init__(self, words: list[Word], take: Callable[[Slot, Word, Place], Place | None]):
        self._words, self._take = words, take
        self._next: dict[tuple[str | Slot, Place], None] = {}

    def what_follows(self, verb: Verb) -> list[tuple[str | Slot, Place]]:
        """Return each keyword and slot that could come after the last word."""
        self._through(verb.arguments, Place(verb.name, verb.name))
        return list(self._next)

    def _through(self, part: Part, place: Place) -> list[Place]:
        """Return the places at which the part could end."""
        if isinstance(part, OneOf):
            return [end for each in part.parts for end in self._through(each, place)]
        if isinstance(part, EitherOrder):
            return self._in_order(part.parts, place) + self._in_order(part.parts[::-1], place)
        if isinstance(part, Phrase):
            return self._in_order(part.parts, place)
        return self._through_word(part, place) if isinstance(part, str) else self._list(part, place)

    def _in_order(self, parts: Sequence[Part], place: Place) -> list[Place]:
        places = [place]
        for are_clauses, group in groupby(
            _flattened(parts), key=lambda part: isinstance(part, Maybe)
        ):
            if are_clauses:
                clauses = list(group)
                places = [end for start in places for end in self._in_any_order(clauses, start)]
            else:
                for part in group:
                    places = [end for start in places for end in self._through(part, start)]
            places = list(dict.fromkeys(places))
        return places

    def _in_any_order(self, clauses: list[Part], place: Place) -> list[Place]:
        reached = [(place, sorted(clauses, key=lambda clause: isinstance(clause, Many)))]
        for start, unused in reached:  # the list grows as it is read
            for clause in unused:
                left = [each for each in unused if each is not clause or isinstance(each, Many)]
                for end in self._through(clause, start):
                    if (end, left) not in reached:
                        reached.append((end, left))
        return [end for end, _ in reached]

    def _list(self, slot: Slot, place: Place) -> list[Place]:
        """Follow a slot, which may take several words."""
        ends = self._through_word(slot, place)
        for end in ends:  # the list grows as it is read
            starts = self._through_word(",", end) if slot.commas else []
            for start in [*starts, end] if slot.spaces else starts:
                ends += self._through_word(slot, start)
        return ends

    def _through_word(self, part: str | Slot, place: Place) -> list[Place]:
        if place.at == len(self._words):
            self._next[part, place] = None
            return []
        word, after = self._words[place.at], replace(place, at=place.at + 1)
        if isinstance(part, Slot):
            return [taken] if (taken := self._take(part, word, after)) else []
        if word.quoted or word.text.lower() != part:
            return []
        return [after if part == "," else replace(after, keyword=part, taken=frozenset())]


def _flattened(parts: Sequence[Part]) -> Iterator[Part]:
    """Yield the parts with any plain phrase opened, so that its clauses mix with the others."""
    for part in parts:
        yield from _flattened(part.parts) if type(part) is Phrase else [part]
