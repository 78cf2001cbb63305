"""What every event has in common."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from ledger.core.secrets import EVERYONE, Audience, Sealed, shared
from ledger.core.values import Value

TOPICS: dict[str, type["Event"]] = {}


class Event(Value):
    """A fact. Its plain fields are public; its `Sealed` fields have their own audiences."""

    TOPIC: ClassVar[str]
    # Parts that the rules worked out, which therefore tell nothing about the typed line.
    DERIVED: ClassVar[tuple[str, ...]] = ()
    STRIKABLE: ClassVar[bool] = True
    # After a change of shape, raise this and add a static `upcast_v1_v2(state)`.
    class_version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        if "TOPIC" in vars(cls) and TOPICS.setdefault(cls.TOPIC, cls) is not cls:
            raise TypeError(f"two events are stored as {cls.TOPIC}")

    def apply(self, table: Any) -> Any:
        """The table after this event. It checks nothing, or old history might not load."""
        return table

    def parts(self) -> Iterator[tuple[str, Sealed[Any]]]:
        for name in self.__struct_fields__:
            part = getattr(self, name)
            if isinstance(part, Sealed):
                yield name, part

    def seen_by(self, viewer: str) -> Self:
        return replace(self, **{name: part.seen_by(viewer) for name, part in self.parts()})

    def line_audience(self) -> Audience:
        audience = EVERYONE
        for name, part in self.parts():
            if name not in self.DERIVED:
                audience = shared(audience, part.audience)
        return audience

    def is_wholly_secret(self) -> bool:
        secret = sum(part.audience != EVERYONE for _, part in self.parts())
        return 0 < secret == len(self.__struct_fields__)

    def amended_entry(self) -> int | None:
        """The older entry that this event corrects, if its reader may know."""
        return next(
            filter(None, (getattr(part.value, "amends", None) for _, part in self.parts())), None
        )
