"""The parts from which a verb's arguments are declared: keywords, slots and groups of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ledger.core.values import Value
from ledger.notation.reader import AnyReader

Actors = tuple[Any, ...]  # those whom a line is about, of whichever game
ReadPart = Callable[[AnyReader, Actors], Any]  # it is given the Actors that the line named first


class Slot(Value):
    """A place in a line that the sender fills in. Its kinds are in `slots.py`."""

    usage: str
    # For completion and forms: the names that fit, given the table and the line's Actors.
    names: Callable[[Any, Sequence[Any]], Iterable[str]] = lambda table, actors: ()
    is_term: bool = False  # its names are words of the notation, and so are never quoted
    commas: bool = False  # it takes a list, joined by commas
    spaces: bool = False  # it takes a list that needs no commas
    # For a regular verb: what reads it, where its kind's own reader does not do.
    reader: ReadPart | None = None
    # For a derived form.
    field: str = ""
    label: str = ""
    hint: str | None = None

    def read(self, line: AnyReader) -> Any:
        raise NotImplementedError(f"A regular verb needs a reader for {self.usage}.")


class Phrase:
    """Parts that follow one another.

    `usage` replaces what the help would show of them, and `reader` reads them all as one value.
    """

    def __init__(
        self, *parts: "Part | list[Part]", usage: str | None = None, reader: ReadPart | None = None
    ) -> None:
        self.reader = reader
        self.parts = [Phrase(*part) if isinstance(part, list) else part for part in parts]
        self.usage = usage or self._usage()

    def _usage(self) -> str:
        return " ".join(self._usage_within(part) for part in self.parts)

    def _usage_within(self, part: "Part") -> str:
        needs_brackets = isinstance(part, OneOf) and " | " in part.usage and len(self.parts) > 1
        return f"({usage_of(part)})" if needs_brackets else usage_of(part)

    def slots(self) -> Iterator[Slot]:
        for part in self.parts:
            if isinstance(part, Phrase):
                yield from part.slots()
            elif isinstance(part, Slot):
                yield part


class OneOf(Phrase):
    """Alternatives. A list among them is a phrase."""

    def _usage(self) -> str:
        usages = [usage_of(part) for part in self.parts]
        return (" | " if any(" " in usage for usage in usages) else "|").join(usages)

    def by_keyword(self) -> dict[str, "Part"]:
        """Return the alternatives that begin with a keyword."""
        return {word: way for way in self.parts for word in keywords_of(way)}

    def without_keyword(self) -> "Part | None":
        """Return the first alternative that begins with a slot."""
        return next((way for way in self.parts if not keywords_of(way)), None)


class EitherOrder(Phrase):
    """Two parts that may be typed the other way round, as in `gold 5` and `5 gold`."""


class Maybe(Phrase):
    """A clause that may be left out. Neighbouring clauses come in any order."""

    def _usage(self) -> str:
        return f"[{super()._usage()}]"


class Many(Maybe):
    """A clause that may be left out, or given several times."""

    def _usage(self) -> str:
        return f"{super()._usage()}..."


Part = str | Slot | Phrase  # a str is a keyword


def usage_of(part: Part) -> str:
    return part if isinstance(part, str) else part.usage


def keywords_of(part: Part) -> list[str]:
    """Return the keywords that the part can begin with."""
    if isinstance(part, OneOf):
        return list(part.by_keyword())
    if isinstance(part, Phrase):
        return keywords_of(part.parts[0])
    return [part] if isinstance(part, str) else []
