"""The campaign, its sessions, scenes, Rounds and notes."""

from typing import Any

from msgspec.structs import replace

from ledger.core.contests import Scene
from ledger.core.event import Event, PostingEvent
from ledger.core.secrets import GM_ONLY, Sealed
from ledger.core.subjects import Note, Speech
from ledger.core.table import T
from ledger.core.values import Ref, ids_of


class CampaignCreated(Event):
    TOPIC = "CampaignCreated"
    ROUTINE = True
    name: str
    system: str
    setup: dict[str, Any]  # the game's starting material, so that later edits cannot reach it


class SessionStarted(Event):
    TOPIC = "SessionStarted"
    session: int
    title: str | None = None
    automatic: bool = False
    date: str | None = None  # YYYY-MM-DD, if it was played before it was typed in

    def apply(self, table: T) -> T:
        return replace(
            table, session=self.session, in_session=True, session_title=self.title, hands=0
        )


class SessionEnded(Event):
    TOPIC = "SessionEnded"
    session: int

    def apply(self, table: T) -> T:
        return replace(table, in_session=False, session_title=None, scene=None, scenes=())


class SceneSet(Event):
    """A scene begins. A secret one is a concealed event, so the players get no title."""

    TOPIC = "SceneSet"
    title: str
    actors: tuple[Ref, ...] = ()  # if it is for part of the party

    def apply(self, table: T) -> T:
        new = Scene(self.title, self.concealed, ids_of(self.actors))
        going_on = (each for scene in table.scenes if (each := scene.after(new)))
        return replace(table, scene=new.title, scene_is_secret=new.secret, scenes=(*going_on, new))


class RoundBegan(Event):
    """A Round begins, and gives the entries that follow their address."""

    TOPIC = "RoundBegan"
    address: str
    on_timeline: bool = False

    def apply(self, table: T) -> T:
        return replace(table, turn=table.entry)


class RoundsEnded(PostingEvent[T]):
    """The base of a game's end of a Hand or a combat. Later entries have no address."""


class NoteAdded(Event):
    TOPIC = "NoteAdded"
    note: Sealed[Note]

    @property
    def is_waiting(self) -> bool:
        """Whether the note is no secret, but is held back until the players meet its subject."""
        note = self.note.value
        return note is not None and not note.secret and self.note.audience == GM_ONLY

    def apply(self, table: T) -> T:
        note = self.note.value
        if note and note.secret and not note.amends and self.note.audience == GM_ONLY:
            return replace(table, prepared_notes=(*table.prepared_notes, table.entry))
        if note and note.shows:
            left = tuple(entry for entry in table.prepared_notes if entry != note.shows)
            table = replace(table, prepared_notes=left)
        if not self.is_waiting:
            return table
        return replace(table, waiting_notes=(*table.waiting_notes, self.note.open()))


class NoteShown(NoteAdded):
    """A copy of a note that was waiting, as the players have now met its subject."""

    TOPIC = "NoteShown"
    UNPROMPTED = True

    def apply(self, table: T) -> T:
        shown = self.note.open()
        waiting = tuple(note for note in table.waiting_notes if not note.is_original_of(shown))
        return replace(table, waiting_notes=waiting)


class ActorSpoke(Event):
    TOPIC = "ActorSpoke"
    ALSO_CALLED = ("say", "speech")
    speech: Sealed[Speech]
