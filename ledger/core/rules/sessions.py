"""Sessions, scenes and notes."""

from ledger.core.desk import AnyDesk, Intent
from ledger.core.events.sessions import Note, NoteAdded, SceneSet, SessionEnded, SessionStarted
from ledger.core.rules.corrections import check_amends
from ledger.core.secrets import EVERYONE, Sealed, gm_and
from ledger.errors import RefusedError


def ensure_session(desk: AnyDesk) -> None:
    if not desk.table.in_session:
        desk.emit(SessionStarted(desk.table.session + 1, automatic=True))


class StartSession(Intent):
    title: str | None

    def decide(self, desk: AnyDesk) -> None:
        if desk.table.in_session:
            desk.emit(SessionEnded(desk.table.session))
        desk.emit(SessionStarted(desk.table.session + 1, self.title))


class EndSession(Intent):
    def decide(self, desk: AnyDesk) -> None:
        if not desk.table.in_session:
            raise RefusedError("No session is open. Start one with: session [TITLE]")
        desk.emit(SessionEnded(desk.table.session))


class SetScene(Intent):
    title: str

    def decide(self, desk: AnyDesk) -> None:
        desk.emit(SceneSet(self.title))


class AddNote(Intent):
    note: Note

    def decide(self, desk: AnyDesk) -> None:
        check_amends(desk, self.note.amends)
        audience = gm_and(desk.author) if self.note.secret else EVERYONE
        desk.emit(NoteAdded(Sealed(self.note, audience)))
