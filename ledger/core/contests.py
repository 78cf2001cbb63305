"""What a split party needs: the part that every game's contests share, and scenes for some."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace

from ledger.core.actor import Actor
from ledger.core.values import Value


class Contest(Value, kw_only=True):
    """An open Hand, Sequence or combat. Each game has a subclass."""

    SEATING_RULE: ClassVar[str]

    address: str
    round: int = 1
    sides: tuple[tuple[str, ...], ...] = ()  # if it has its own: two lists of ids, as typed

    @property
    def kind(self) -> str:
        raise NotImplementedError

    @property
    def members(self) -> tuple[str, ...]:
        """The ids of the Actors who are in it, and so can be in no other."""
        raise NotImplementedError

    def side_of(self, actor: Actor) -> int | None:
        return next((side for side, ids in enumerate(self.sides) if actor.id in ids), None)

    def sides_without(self, ids: Collection[str]) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(each for each in side if each not in ids) for side in self.sides)

    def sides_with(self, ids: tuple[str, ...], side: int | None) -> tuple[tuple[str, ...], ...]:
        return tuple(old + ids if at == side else old for at, old in enumerate(self.sides))

    @property
    def title(self) -> str:
        return f"{self.kind} {self.address}"

    @property
    def round_address(self) -> str:
        return f"{self.address}.{self.round}"


class Scene(Value):
    """A scene that is going on, for some Actors or, with none, for everyone else."""

    title: str
    secret: bool
    actors: tuple[str, ...] = ()

    def after(self, new: "Scene") -> "Scene | None":
        """Return what is left of this scene once another begins, if anything."""
        staying = tuple(actor for actor in self.actors if actor not in new.actors)
        goes_on = new.actors and (staying or not self.actors)
        # Which titles the players still saw would tell them whom a secret scene is for.
        return replace(self, actors=staying, secret=self.secret or new.secret) if goes_on else None

    def includes_any(self, ids: Collection[str]) -> bool:
        return not self.actors or any(actor in ids for actor in self.actors)
