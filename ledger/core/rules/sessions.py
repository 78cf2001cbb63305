"""Sessions, scenes and notes."""

from ledger.core.draft import Draft, Intent
from ledger.core.events.sessions import Note, NoteAdded, SceneSet, SessionEnded, SessionStarted
from ledger.core.rules.corrections import check_amends
from ledger.core.secrets import EVERYONE, Sealed, gm_and
from ledger.errors import RefusedError


def ensure_session(draft: Draft) -> None:
    if not draft.table.in_session:
        draft.emit(SessionStarted(draft.table.session + 1, automatic=True))


class StartSession(Intent):
    title: str | None

    def decide(self, draft: Draft) -> None:
        if draft.table.in_session:
            draft.emit(SessionEnded(draft.table.session))
        draft.emit(SessionStarted(draft.table.session + 1, self.title))


class EndSession(Intent):
    def decide(self, draft: Draft) -> None:
        if not draft.table.in_session:
            raise RefusedError("No session is open. Start one with: session [TITLE]")
        draft.emit(SessionEnded(draft.table.session))


class SetScene(Intent):
    title: str

    def decide(self, draft: Draft) -> None:
        draft.emit(SceneSet(self.title))


class AddNote(Intent):
    note: Note

    def decide(self, draft: Draft) -> None:
        check_amends(draft, self.note.amends)
        audience = gm_and(draft.author) if self.note.secret else EVERYONE
        draft.emit(NoteAdded(Sealed(self.note, audience)))
