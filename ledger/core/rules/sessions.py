"""Sessions and scenes."""

from ledger.core.actor import Actor, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.sessions import SceneSet, SessionEnded, SessionStarted
from ledger.core.rules.actors import make_known
from ledger.core.rules.concealed_names import OpenText, concealed_name_in
from ledger.core.table import AnyTable
from ledger.errors import RefusedError, Suggestion, rule_refusal


def ensure_session(draft: Draft) -> None:
    """Start a session, unless one is open."""
    if not draft.table.in_session:
        draft.emit(SessionStarted(draft.table.session + 1, automatic=True))


class StartSession(OpenText):
    title: str | None
    date: str | None

    def concealed_name(self, table: AnyTable) -> str | None:
        return concealed_name_in(self.title or "", table)

    def decide(self, draft: Draft) -> None:
        self.check_text(draft, may_be_secret=False)
        if draft.table.in_session:
            draft.emit(SessionEnded(draft.table.session))
        draft.emit(SessionStarted(draft.table.session + 1, self.title, date=self.date))


class EndSession(Intent):
    def decide(self, draft: Draft) -> None:
        if not draft.table.in_session:
            raise RefusedError(
                "No session is open.", Suggestion("Start one with: {}", "session [TITLE]")
            )
        draft.emit(SessionEnded(draft.table.session))


class SetScene(OpenText):
    title: str
    secret: bool = False
    actors: tuple[Actor, ...] = ()  # if it is for part of the party

    def concealed_name(self, table: AnyTable) -> str | None:
        return None if self.secret else concealed_name_in(self.title, table)

    def decide(self, draft: Draft) -> None:
        self.check_text(draft)
        if not self.secret:
            self._check_none_is_concealed()
            make_known(draft, self.actors)
        draft.emit(SceneSet(self.title, refs(self.actors), concealed=self.secret))

    def _check_none_is_concealed(self) -> None:
        if lurker := next((actor for actor in self.actors if actor.concealed), None):
            cause = f"{lurker.name} is concealed, and the players would read the name"
            way_out = Suggestion("Leave them out, make the scene secret, or {} them.", "show")
            raise rule_refusal("E11", cause, way_out)
