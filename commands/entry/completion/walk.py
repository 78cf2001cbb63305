"""Following the words typed so far through a verb's grammar, to learn what may come next."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from commands.entry.completion.usage import Clauses, OneOf, Part, Steps
from ledger.core.values import Value
from ledger.notation.lexer import Word

_PLACEHOLDER = re.compile(r"[+-]?[A-Z][A-Z-]*|xN")


class Place(Value):
    """One way to have read the words so far."""

    verb: str
    at: int = 0
    subjects: tuple[str, ...] = ()  # ids of the Actors whom the line is about
    cards: tuple[str, ...] = ()
    keyword: str = ""  # the latest one; at first, the verb
    taken: frozenset[str] = frozenset()  # names that would be given twice


Take = Callable[[str, Word, Place], Place | None]


def is_placeholder(slot: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(slot))


class Walk:
    """`take` says whether a word can fill a placeholder, and what that tells about the line."""

    def __init__(self, words: list[Word], take: Take) -> None:
        self._words, self._take = words, take
        self._next: dict[tuple[str, Place], None] = {}

    def what_follows(self, grammar: Part, verb: str) -> list[tuple[str, Place]]:
        self._through(grammar, Place(verb))
        return list(self._next)

    def _through(self, part: Part, place: Place) -> list[Place]:
        if isinstance(part, OneOf):
            return [end for each in part.parts for end in self._through(each, place)]
        if isinstance(part, Steps):
            places = [place]
            for step in part.parts:
                ends = (end for start in places for end in self._through(step, start))
                places = list(dict.fromkeys(ends))
            return places
        if isinstance(part, Clauses):
            return self._through_clauses(part, place)
        return self._through_word(part, place)

    def _through_clauses(self, clauses: Clauses, place: Place) -> list[Place]:
        reached = [(place, clauses.once)]
        for start, unused in reached:  # the list grows as it is read
            for clause in (*unused, *clauses.repeated):
                left = tuple(other for other in unused if other is not clause)
                for end in self._through(clause, start):
                    if (end, left) not in reached:
                        reached.append((end, left))
        return [end for end, _ in reached]

    def _through_word(self, slot: str, place: Place) -> list[Place]:
        if place.at == len(self._words):
            self._next[slot, place] = None
            return []
        word, after = self._words[place.at], replace(place, at=place.at + 1)
        if is_placeholder(slot):
            return [taken] if (taken := self._take(slot, word, after)) else []
        if word.quoted or word.text.lower() != slot:
            return []
        return [after if slot == "," else replace(after, keyword=slot, taken=frozenset())]
