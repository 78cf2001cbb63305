"""Recording a line, and what follows every recording."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from commands.support import streams, terminal
from commands.support.wiring import chosen, open_ledger
from ledger.core.events.sessions import SessionEnded
from ledger.core.secrets import ALL
from ledger.errors import LedgerError
from ledger.service import Ledger, Recorded
from ledger.store.catalog import Listing
from projections.reports.recording import line_report_data, report_lines
from projections.view import View


@contextmanager
def answering(*, if_lost: str | None = None) -> Iterator[None]:
    """Around the answer to a change that is committed.

    A fault in here is only remarked on. As an exit status it would have a script send the change
    again. `if_lost` is for an answer that the user cannot do without: it says how to get another.
    """
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # as in `ledger run big.ledger | head`
        streams.flush_or_discard()
        if if_lost:
            terminal.complain(if_lost)
    except (LedgerError, OSError) as error:
        streams.flush_or_discard()
        cause = f"{error.strerror or error}." if isinstance(error, OSError) else error
        advice = if_lost or "The change is made, so do not repeat it."
        terminal.complain(f"The answer failed: {cause} {advice}")


@contextmanager
def reporting(ledger: Ledger, listing: Listing, result: Recorded) -> Iterator[None]:
    """Around the answer to recorded lines. Whatever becomes of it, the backup follows."""
    try:
        with answering():
            yield
    finally:
        after_recording(ledger, listing, result)


def after_recording(ledger: Ledger, listing: Listing, result: Recorded) -> None:
    """Every way in calls this once a request has been committed."""
    if result.repeated:
        terminal.remark("That key has been used: this is its first result, and nothing is new.")
        return
    events = (event for step in result.steps for event in step.entry.events)
    if ended := [event.session for event in events if isinstance(event, SessionEnded)]:
        from commands.support.backups import back_up_session

        back_up_session(ledger, listing, ended[-1])


def record_line(
    line: str, campaign: str | None, viewer: str, as_json: bool, key: str | None
) -> None:
    with open_ledger() as ledger:
        view = View(ledger, chosen(ledger, campaign), viewer)
        result = ledger.record(view.id, line, key=key, as_all=view.viewer == ALL)
        with reporting(ledger, view.listing, result):
            if as_json:
                terminal.show_json(line_report_data(view, view.result(result)))
            else:
                terminal.show(report_lines(view, view.result(result)))
