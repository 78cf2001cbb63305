"""How much of a campaign one session is."""

from collections.abc import Iterator, Sequence

from ledger.errors import RefusedError
from projections.log_query import LogFilter, read_log
from projections.reports.log import Logged
from projections.runner import Progress
from projections.view import View


def check_session(view: View, session: int | None) -> None:
    if session is not None and session > (latest := view.moment().table.session):
        so_far = f"the latest is {latest}" if latest else "none has begun"
        raise RefusedError(f"There is no session {session}: {so_far}.")


def last_entry(view: View, session: int | None) -> int:
    """Where a history that has to start at the beginning stops."""
    if session is None:
        return view.latest_entry()
    with view.reading():
        check_session(view, session)
        sql = (
            "SELECT max(entry) FROM session_log WHERE campaign_id = %s AND session = %s "
            "AND struck_by IS NULL"
        )
        return int(view.db.rows(sql, view.id, session)[0][0])


def entries_with(
    view: View,
    topics: Sequence[str],
    session: int | None,
    progress: Progress,
    *,
    struck: bool = False,
) -> Iterator[Logged]:
    """The entries that hold one of these types of event, as the viewer may see them."""
    check_session(view, session)
    latest = view.latest_entry()
    for logged in read_log(view, LogFilter(session, types=topics, struck=struck, upto=latest)):
        progress(logged.entry.number, latest)
        yield logged
