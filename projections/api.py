"""The public face of the read side. Its answers are the JSON of the matching commands.

Every command imports this module, so the disputes and the exports are imported only when asked for.
"""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from ledger.core.secrets import GM
from ledger.service import Ledger
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import plain
from projections.progress import no_progress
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
        self._ledger = ledger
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

    def replay(self, address: str | int = "last") -> dict[str, Any]:
        """Tell a Round, a Hand, a combat or an entry again."""
        from projections.disputes.replay import replay_page

        return dict(plain(replay_page(self._view, str(address)).data))

    def explain(self, entry: str | int = "last") -> dict[str, Any]:
        """Give every term of an entry's or a Round's results, with its rule."""
        from projections.disputes.replay import explain_page

        return dict(plain(explain_page(self._view, str(entry)).data))

    def whatif(
        self,
        address: str | int,
        lines: str | Sequence[str],
        *,
        apply: bool = False,
        uphold: int | None = None,
    ) -> dict[str, Any]:
        """Decide something again, changed by one line or several.

        Nothing is recorded without `apply`, or a dispute to `uphold`, which are for the GM.
        """
        from projections.amending import run_what_if, what_if_data

        supposed = [lines] if isinstance(lines, str) else list(lines)
        answer, applied = run_what_if(
            self._ledger, self._view, str(address), supposed, apply=apply, uphold=uphold
        )
        return dict(plain(what_if_data(self._view, answer, applied)))

    def export(self, format: str, *, session: int | None = None) -> bytes | dict[str, bytes]:
        """Return the file that `ledger export --as VIEWER` writes, or a folder's files by path."""
        from projections.exports.formats import format_for

        chosen = format_for(format, None)
        if not chosen.is_folder:
            return "".join(chosen.chunks(self._view, session, no_progress)).encode()
        files = chosen.files(self._view, session, no_progress)
        return {path: "".join(chunks).encode() for path, chunks in files}
