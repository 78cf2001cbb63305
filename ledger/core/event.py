"""The base classes of events, and filtering events for a viewer."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from ledger.core.postings import Posting
from ledger.core.secrets import (
    AUDIT_ONLY,
    EVERYONE,
    GM,
    GM_ONLY,
    Audience,
    Sealed,
    common_audience,
    may_see,
)
from ledger.core.table import AnyTable, T
from ledger.core.values import Ref, Value

_Table = TypeVar("_Table", bound=AnyTable)
# A posting only repeats whom its event names.
_NAMING_NOBODY = frozenset({str, int, bool, type(None), Posting})


class Event(Value, Generic[T], kw_only=True):
    """A fact. Its plain fields are public; its `Sealed` fields have their own audiences."""

    TOPIC: ClassVar[str]
    ALSO_CALLED: ClassVar[tuple[str, ...]] = ()  # what a GM would try after `log --type`
    # Parts that the rules worked out, which therefore tell nothing about the typed line.
    DERIVED: ClassVar[tuple[str, ...]] = ()
    STRIKABLE: ClassVar[bool] = True
    # A reveal, a roll or a result. It shows that a first try was seen, so no undo withdraws it.
    STAYS_IN_VIEW: ClassVar[bool] = False
    # The workings of a fight or of the ledger, which are no part of anyone's story.
    ROUTINE: ClassVar[bool] = False
    # Nobody's line asked for it, so even that it happened is kept from those outside its audience.
    UNPROMPTED: ClassVar[bool] = False
    # The other events of its entry fill in a sheet, and their number would tell what is on it.
    BRINGS_A_SHEET: ClassVar[bool] = False
    # After a change of shape, raise this and add a static `upcast_vN_vM(state)`.
    class_version: ClassVar[int] = 1

    concealed: bool = False  # it names a concealed Actor, so none of it is for the players

    def apply(self, table: T) -> T:
        """Return the table after this event. It decides and checks nothing."""
        return table

    def disclose(self, table: T) -> T:
        """Return an earlier table, with whatever this event made public no longer secret."""
        return table

    def parts(self) -> Iterator[tuple[str, Sealed[object]]]:
        """Yield the name and the value of each sealed field."""
        for name in self.__struct_fields__:
            part = getattr(self, name)
            if isinstance(part, Sealed):
                yield name, part

    def seen_by(self, viewer: str) -> Self:
        return replace(self, **{name: part.seen_by(viewer) for name, part in self.parts()})

    def unpacked(self) -> tuple[Self, ...]:
        """Return an event for each result that this one shows.

        Several secret results are stored as one event, so that their number stays secret.
        """
        return (self,)

    def line_audience(self) -> Audience:
        """Return who may read the typed line: those who see every part that it supplied."""
        audience = EVERYONE
        for name, part in self.parts():
            if name not in (*self.DERIVED, "postings"):
                audience = common_audience(audience, part.audience)
        return audience

    def is_wholly_secret(self) -> bool:
        """Return whether nothing in the event is public."""
        secret = sum(part.audience != EVERYONE for _, part in self.parts())
        fields = len(self.__struct_fields__) - 1  # less `concealed`
        return self.concealed or 0 < secret == fields

    def amended_entries(self) -> tuple[int, ...]:
        """Return the older entries that this event corrects, if its reader may know."""
        amended = (getattr(part.value, "amends", None) for _, part in self.parts())
        return tuple(filter(None, amended))


class Withheld(Event):
    """Stands, in a player's copy, for an entry that is concealed or withdrawn. Never stored."""

    TOPIC = "Withheld"


class PostingEvent(Event[T], kw_only=True):
    """An event of a type that can move points, or change Active Cards or accounts.

    Its postings are always there, even if there are none, and are stored sealed from every seat.
    """

    class_version: ClassVar[int] = 2

    postings: Sealed[tuple[Posting, ...]]

    @staticmethod
    def upcast_v1_v2(state: dict[str, Any]) -> None:
        """Mark the postings as missing. They depend on the table, so a replay supplies them."""
        state["postings"] = {"audience": AUDIT_ONLY}

    def apply(self, table: T) -> T:
        return self.post(table)

    def post(self, table: _Table) -> _Table:
        """Return the table after this event's postings."""
        return table.after_postings(self.postings.open())

    def seen_by(self, viewer: str) -> Self:
        event = super().seen_by(viewer)
        if self.postings.value is None:
            return event
        seen = (posting.seen_by(viewer) for posting in self.postings.value)
        return replace(event, postings=Sealed(tuple(each for each in seen if each)))


def actors_named(events: Iterable[Event]) -> set[Ref]:
    """Return every Actor that these copies of the events name."""
    found: set[Ref] = set()
    waiting: list[object] = list(events)
    for value in waiting:  # which grows as it is read
        if type(value) in _NAMING_NOBODY:
            continue
        if type(value) is Ref:
            found.add(value)
        elif type(value) is Sealed:
            waiting.append(value.value)
        elif type(value) is tuple:
            waiting += value
        elif isinstance(value, Struct):
            waiting += astuple(value)
    return found


def events_seen_by(events: Iterable[Event], viewer: str) -> tuple[Event, ...]:
    """Return the viewer's copies of the events, less those that must leave no trace."""
    sees_concealed = may_see(viewer, GM_ONLY)
    events = [event for event in events if sees_concealed or not event.concealed]
    has_sheet = any(event.BRINGS_A_SHEET for event in events)

    def leaves_no_trace(event: Event) -> bool:
        if event.UNPROMPTED or (has_sheet and not event.BRINGS_A_SHEET):
            audiences = [part.audience for _, part in event.parts()]
            return bool(audiences) and not any(may_see(viewer, each) for each in audiences)
        return False

    seen = (event.seen_by(viewer) for event in events if not leaves_no_trace(event))
    return tuple(each for event in seen for each in event.unpacked())


def actors_shown(event: Event) -> set[Ref]:
    """Return the Actors whom the event names to anyone but the GM."""
    unshown = {name: Sealed[object]() for name, part in event.parts() if set(part.audience) <= {GM}}
    return actors_named([replace(event, **unshown)])


def postings_of(event: Event) -> tuple[Posting, ...]:
    """Return the postings that this copy of the event shows."""
    return (event.postings.value or ()) if isinstance(event, PostingEvent) else ()
