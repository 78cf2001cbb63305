"""Notes, descriptions and what they are about. Stored inside events, so part of the format."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.secrets import GM_ONLY, Audience
from ledger.core.values import Ref, Value, ids_of


class Subject(Value):
    """What a text is about: Actors, or else an item, a card, a condition or a place."""

    name: str
    actors: tuple[Ref, ...] = ()


class Note(Value):
    text: str
    secret: bool = False
    amends: int | None = None
    about: Subject | None = None
    to: str | None = None  # the first player whom it is for, unless it is for everyone
    also_to: tuple[str, ...] = ()
    shows: int | None = None  # the entry of the prepared note that this one opens

    @property
    def recipients(self) -> tuple[str, ...]:
        return (self.to, *self.also_to) if self.to else ()

    def addressed(self, players: Sequence[str]) -> "Note":
        """Return the note for these players, or with none for everyone."""
        return replace(self, to=players[0] if players else None, also_to=tuple(players[1:]))

    @property
    def actors(self) -> tuple[Ref, ...]:
        return self.about.actors if self.about else ()

    def is_original_of(self, copy: "Note") -> bool:
        """Return whether the copy is this note, less any Actors whom the players do not know."""
        return self.text == copy.text and set(ids_of(copy.actors)) <= set(ids_of(self.actors))


class Speech(Value):
    """What a character says."""

    actor: Ref
    text: str


class Description(Value):
    """A subject's description. It can have an open one and a secret one."""

    name: str
    text: str
    secret: bool = False
    audience: Audience = GM_ONLY  # those who have been given it so far


Descriptions = tuple[Description, ...]
