"""Recording a line, and what follows every recording."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

from commands.backups import writing
from commands.backups.folders import first_folder
from commands.backups.schedule import is_due
from commands.files import streams
from commands.support import terminal
from commands.support.wiring import HOST, chosen, open_ledger
from ledger.core.events.sessions import SessionEnded
from ledger.core.secrets import ALL
from ledger.errors import LedgerError
from ledger.service import Ledger, Recorded
from ledger.store.catalog import Listing
from ledger.text import join_words
from projections.queries.entry_report import line_report_data, report_lines
from projections.view import View


@contextmanager
def after_commit(*, if_lost: str | None = None) -> Iterator[None]:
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
def reporting(
    ledger: Ledger, listing: Listing, result: Recorded, *, back_up_at_once: bool = False
) -> Iterator[None]:
    """Around the answer to recorded lines. Whatever becomes of it, any backup follows."""
    try:
        with after_commit():
            yield
    finally:
        if result.repeated:
            terminal.remark("That key has been used: this is its first result, and nothing is new.")
        events = (event for step in result.steps for event in step.entry.events)
        has_ended = not result.repeated and any(isinstance(e, SessionEnded) for e in events)
        done = back_up_after_change(ledger, listing.id, at_once=back_up_at_once or has_ended)
        if done and has_ended:
            terminal.remark(f"The campaign is backed up in {join_words(map(str, done))}")


def back_up_after_change(ledger: Ledger, campaign: UUID, *, at_once: bool = False) -> list[Path]:
    """Back the campaign up if that is due, or else `at_once`, and return the folders that got it.

    The change stands whatever happens here. In the shell, the work is left to the background.
    """
    if shell := HOST.get():
        shell.backups.after_change(campaign, at_once=at_once)
        return []
    if not (at_once or is_due(campaign)):
        return []
    try:
        with terminal.progress("Backing up") as progress:
            outcomes = writing.back_up(ledger, campaign, progress, wait=at_once)
    except LedgerError as error:
        outcomes = [writing.Outcome(first_folder(), fault=str(error))]
    for complaint in writing.complaints(outcomes):
        terminal.complain(complaint)
    return [each.folder for each in outcomes if each.file]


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
