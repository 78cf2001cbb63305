"""Reading a line by its verb's declared arguments, which gives a value for each of them.

A slot gives its own value, and a keyword none. A `OneOf` gives the keyword or the slot's value
that was written, or a tuple of both for a phrase. A clause gives None if it is left out, and
True if it is a keyword alone. `SECRECY` gives whether it is secret, or None. A phrase that has
its own reader gives one value.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from ledger.core.actor import Actor
from ledger.core.subjects import Subject
from ledger.notation.grammar import Actors, Many, Maybe, OneOf, Part, Phrase, Slot, keywords_of
from ledger.notation.phrases import read_reason, read_secrecy
from ledger.notation.reader import AnyReader, Selection
from ledger.notation.slots import REASON, SECRECY, Text, Who
from ledger.text import key_of


def check_is_regular(part: Part) -> None:
    """Raise TypeError if the part cannot be read from its declaration alone."""
    if not isinstance(part, Phrase) or part.reader:
        return
    is_undecidable = isinstance(part, OneOf) and sum(not keywords_of(p) for p in part.parts) > 1
    is_long_clause = isinstance(part, Maybe) and len(part.parts) > 2
    if is_undecidable or is_long_clause or isinstance(part, Many):
        raise TypeError(f"{part.usage} needs a hand-written reader.")
    for each in part.parts:
        check_is_regular(each)


def read_arguments(
    parts: Sequence[Part], line: AnyReader, *, for_players: bool = False
) -> list[Any]:
    """Return the value of each argument. A player's first must be Actors of their own."""
    return list(_ArgumentReader(line, for_players=for_players).values(parts))


def _is_clause(part: Part) -> bool:
    return isinstance(part, Maybe) and (part is REASON or bool(keywords_of(part)))


def _opened(parts: Sequence[Part]) -> Iterator[Part]:
    """Yield the parts, with those of a phrase that is read part by part in its place."""
    for part in parts:
        if isinstance(part, Phrase) and not (part.reader or isinstance(part, Maybe | OneOf)):
            yield from _opened(part.parts)
        else:
            yield part


class _ArgumentReader:
    def __init__(self, line: AnyReader, *, for_players: bool) -> None:
        self.line, self.for_players = line, for_players
        self.actors: Actors | None = None  # those of the first slot, once it is read

    def values(self, parts: Sequence[Part]) -> Iterator[Any]:
        parts = list(_opened(parts))
        clause_words = [word for part in parts if _is_clause(part) for word in keywords_of(part)]
        for are_clauses, run in groupby(parts, _is_clause):
            if are_clauses:
                yield from self._clauses([part for part in run if isinstance(part, Maybe)])
                continue
            for part in run:
                if isinstance(part, str):
                    self.line.keyword(part)
                else:
                    yield self._value(part, clause_words)

    def _value(self, part: Slot | Phrase, clause_words: Sequence[str] = ()) -> Any:
        line = self.line
        if part.reader:
            value = part.reader(line, self.actors or ())
        elif isinstance(part, Text):
            value = line.last_text(part.what, *(set(clause_words) - set(part.after_quotes)))
        elif isinstance(part, Slot):
            value = part.read(line)
        elif isinstance(part, OneOf):
            value = self._alternative(part)
        else:  # a slot that may be left out. A reader of its own knows whether it was
            slot = next(part.slots())
            value = self._value(slot, clause_words) if slot.reader or line.more() else None
        if self.actors is None:
            self.actors = self._actors_in(part, value)
            if self.for_players and not self.actors:
                line.require_gm(f"send this `{line.verb}`, as it is about no Actor of yours")
            if self.for_players:
                line.check_own(self.actors)
        return value

    def _actors_in(self, part: Slot | Phrase, value: Any) -> Actors:
        if isinstance(value, Subject):
            return tuple(self.line.table.present(value.actors))
        if isinstance(value, Selection):
            return value.actors
        if isinstance(value, Actor):
            return (value,)
        return tuple(value) if isinstance(part, Who) else ()

    def _alternative(self, choice: OneOf) -> Any:
        """Read the way that the next word begins, or else the one that has no keyword."""
        ways, way, word = choice.by_keyword(), choice.without_keyword(), self.line.peek()
        if word in ways and not (way and self._is_a_name(word, way)):
            way = ways[word]
        if way is None or isinstance(way, str):
            return self.line.keyword(*ways)
        if isinstance(way, Slot):
            return self._value(way)
        return (*keywords_of(way), *self.values([way]))

    def _is_a_name(self, word: str, way: Part) -> bool:
        """Return whether the word is the whole name of something, which no keyword takes away."""
        slot = next(Phrase(way).slots())
        if isinstance(slot, Who):
            return self.line.is_name(word)
        return key_of(word) in map(key_of, slot.names(self.line.known, self.actors or ()))

    def _clauses(self, clauses: list[Maybe]) -> Iterator[Any]:
        line = self.line
        readers = {
            word: partial(self._after_keyword, clause, word)
            for clause in clauses
            if clause is not REASON
            for word in keywords_of(clause)
        }
        reason, found = (
            read_reason(line, **readers) if REASON in clauses else (None, line.clauses(readers))
        )
        for clause in clauses:
            given = [word for word in keywords_of(clause) if word in found]
            if clause is REASON:
                yield reason
            elif clause is SECRECY:
                yield read_secrecy(line, found)
            elif len(given) > 1:
                raise line.malformed(f"It cannot be both {given[0]} and {given[1]}.")
            else:
                yield found[given[0]] if given else None

    def _after_keyword(self, clause: Maybe, keyword: str) -> Any:
        if isinstance(last := clause.parts[-1], str):
            return True
        return self._value(last) if len(clause.parts) > 1 else keyword
