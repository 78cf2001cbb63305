"""The public face of the read side. Its answers are the JSON of the matching commands."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from ledger.core.secrets import GM
from ledger.service import Ledger
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import plain
from projections.queries.about import subject_data, subject_report
from projections.queries.log import entry_data
from projections.queries.search import found_data, search
from projections.queries.sessions import sessions_of
from projections.queries.status import status_data
from projections.queries.subjects import sheets_called
from projections.runner import Follower
from projections.view import View
from projections.visibility import LogFilter


def keep_current(ledger: Ledger) -> Ledger:
    """Project each entry in its own transaction. Without this, the next reader catches up."""
    if not any(isinstance(each, Follower) for each in ledger.followers):
        ledger.followers.append(Follower(ledger.history))
    return ledger


class CampaignView:
    """One campaign as one viewer sees it: `gm`, `public`, `all` or a player's name."""

    def __init__(self, ledger: Ledger, campaign: UUID | str, viewer: str = GM) -> None:
        self._view = View(ledger, campaign, viewer)

    def status(self, *, at: int | None = None) -> dict[str, Any]:
        return dict(plain(status_data(self._view.status_view(at))))

    def sheet(self, actor: str, *, at: int | None = None) -> dict[str, Any]:
        found = sheets_called(self._view, actor, at)
        return dict(plain(found.data([each.data() for each in found.sheets])))

    def log(
        self,
        *,
        session: int | None = None,
        actor: str | None = None,
        types: Sequence[str] = (),
        last: int | None = None,
        struck: bool = False,
    ) -> Iterator[dict[str, Any]]:
        wanted = LogFilter(session, actor, types, last, struck)
        return (dict(entry_data(logged)) for logged in self._view.log(wanted))

    def search(
        self, text: str, *, session: int | None = None, struck: bool = False
    ) -> Iterator[dict[str, Any]]:
        return map(found_data, search(self._view, text, session=session, struck=struck))

    def about(self, name: str, *, at: int | None = None) -> dict[str, Any]:
        return dict(plain(subject_data(subject_report(self._view, name, at))))

    def recap(self, *, session: int | None = None, full: bool = False) -> dict[str, Any]:
        return dict(plain(recap_page(recap_of(self._view, session, whole=full)).data))

    def sessions(self) -> list[dict[str, Any]]:
        return list(plain(sessions_of(self._view)))
