"""A verb's one declaration. Its usage, completion, default form and reader follow from it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.core.values import Value
from ledger.notation.arguments import check_is_regular, read_arguments
from ledger.notation.grammar import OneOf, Part, Phrase, usage_of
from ledger.notation.reader import AnyReader

Read = Callable[[AnyReader], Intent]
Section = Literal["Play", "Combat", "Health", "Story", "Gear and money", "Cast", "Cards and rules"]


class DefaultForm(Value):
    """Asks the pages for a form with a field for each of the verb's slots."""

    title: str
    section: Section  # of the pages' menu
    note: str | None = None
    ways: dict[str, str] = {}  # if it also serves verbs with the same arguments: each one's label
    gm_only: bool = False  # though players may send the verb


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
        arguments: Sequence[Part] | OneOf,
        summary: str,
        example: str,
        intent: Callable[..., Intent],
        form: DefaultForm | None = None,
        *,
        for_players: bool = False,
    ) -> None:
        """Declare a verb that is read as `arguments.py` says. `intent` is given each value.

        A player may send one that is `for_players`, if its first slot names only their own Actors.
        """
        phrase = arguments if isinstance(arguments, OneOf) else Phrase(*arguments)
        check_is_regular(phrase)

        def read(line: AnyReader) -> Intent:
            return intent(*read_arguments([phrase], line, for_players=for_players))

        self[name] = Verb(name, phrase, summary, example, read, for_players, form)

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
