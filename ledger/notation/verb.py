"""A verb's one declaration. Its usage, completion, default form and reader follow from it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.core.values import Value
from ledger.notation.grammar import Actors, Many, Maybe, OneOf, Part, Phrase, Slot, usage_of
from ledger.notation.phrases import read_reason
from ledger.notation.reader import AnyReader, Selection
from ledger.notation.slots import REASON, Who

Read = Callable[[AnyReader], Intent]
Step = str | Slot | Maybe  # of a regular verb: a keyword, a slot or a clause
Section = Literal["Play", "Combat", "Health", "Story", "Gear and money", "Cast", "Cards and rules"]


class DefaultForm(Value):
    """Asks the pages for a form with a field for each of the verb's slots."""

    title: str
    section: Section  # of the pages' menu
    note: str | None = None


class Verb(Value):
    name: str
    arguments: Phrase
    summary: str
    example: str
    read: Read
    for_players: bool = False
    form: DefaultForm | None = None

    @property
    def usage(self) -> str:
        ways = self.arguments.parts if isinstance(self.arguments, OneOf) else [self.arguments]
        return " | ".join(f"{self.name} {usage_of(way)}".strip() for way in ways)


class Verbs(dict[str, Verb]):
    """Verbs by name. The `arguments` of one that can be written in several ways are a `OneOf`."""

    def regular(
        self,
        name: str,
        arguments: Sequence[Part],
        summary: str,
        example: str,
        intent: Callable[..., Intent],
        form: DefaultForm | None = None,
    ) -> None:
        """Declare a GM's verb that is read slot by slot. `intent` is given each value, in order."""
        phrase = Phrase(*arguments)
        steps = list(steps_of(phrase))

        def read(line: AnyReader) -> Intent:
            return intent(*_read_arguments(steps, line))

        self[name] = Verb(name, phrase, summary, example, read, form=form)

    def verb(
        self,
        name: str,
        arguments: Sequence[Part] | OneOf,
        summary: str,
        example: str,
        *,
        for_players: bool = False,
    ) -> Callable[[Read], Read]:
        """Declare a verb whose reader is the decorated function. Verbs may share one."""
        phrase = arguments if isinstance(arguments, OneOf) else Phrase(*arguments)

        def register(read: Read) -> Read:
            self[name] = Verb(name, phrase, summary, example, read, for_players)
            return read

        return register

    def wrap(self, wrapper: Callable[[Any], Intent], name: str) -> None:
        """Put a game's own checks around the intent of a shared verb."""
        read = self[name].read
        self[name] = replace(self[name], read=lambda line: wrapper(read(line)))


def steps_of(phrase: Phrase) -> Iterator[Step]:
    """Yield a regular verb's keywords, slots and clauses, in their canonical order."""
    for part in phrase.parts:
        inner = part.parts if isinstance(part, Maybe) else [part]
        if any(isinstance(each, OneOf | Many) for each in (part, *inner)):
            raise TypeError(f"{usage_of(part)} needs a hand-written reader and form.")
        if isinstance(part, str | Slot | Maybe):
            yield part
        else:
            yield from steps_of(part)


def _read_arguments(steps: list[Step], line: AnyReader) -> Iterator[Any]:
    """Yield the value of each slot and clause. Clauses with a keyword end the line."""
    actors: Actors = ()
    for at, step in enumerate(steps):
        if isinstance(step, str):
            line.keyword(step)
        elif isinstance(step, Maybe) and (step.keyword or step is REASON):
            yield from read_clauses([s for s in steps[at:] if isinstance(s, Maybe)], line, actors)
            return
        else:  # a slot that may be left out has a reader that knows it
            slot = next(step.slots()) if isinstance(step, Maybe) else step
            value = slot.read(line, actors)
            if isinstance(slot, Who) and not actors:
                actors = _actors_in(value)
            yield value


def _actors_in(value: Any) -> Actors:
    if isinstance(value, Selection):
        return value.actors
    return value if isinstance(value, tuple) else (value,)


def read_clauses(clauses: list[Maybe], line: AnyReader, actors: Actors = ()) -> list[Any]:
    """Return each clause's value: None if it was left out, and True for a keyword alone."""

    def read(clause: Maybe) -> Any:
        return slot.read(line, actors) if (slot := next(clause.slots(), None)) else True

    readers = {clause.keyword: partial(read, clause) for clause in clauses if clause.keyword}
    reason, found = (
        read_reason(line, **readers) if REASON in clauses else (None, line.clauses(readers))
    )
    return [found.get(clause.keyword) if clause.keyword else reason for clause in clauses]
