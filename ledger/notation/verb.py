"""A verb: how it is read, and how its help describes it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.core.values import Value
from ledger.notation.reader import AnyReader

Read = Callable[[AnyReader], Intent]


class Verb(Value):
    name: str
    usage: str
    summary: str
    example: str
    read: Read
    for_players: bool


class Verbs(dict[str, Verb]):
    def verb(
        self, usage: str, summary: str, example: str, *, for_players: bool = False
    ) -> Callable[[Read], Read]:
        def register(read: Read) -> Read:
            name = usage.split(maxsplit=1)[0]
            self[name] = Verb(name, usage, summary, example, read, for_players)
            return read

        return register

    def wrap(self, wrapper: Callable[[Any], Intent], name: str) -> None:
        """Put a game's own checks around the intent of a shared verb."""
        read = self[name].read
        self[name] = replace(self[name], read=lambda line: wrapper(read(line)))
