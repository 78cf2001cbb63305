"""What follows every change: printing its answer safely, and backing up."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

from commands import terminal
from commands.backups import writing
from commands.backups.files import first_folder
from commands.backups.schedule import is_due
from commands.current_campaign import RUNNING_SHELL
from commands.files import streams
from ledger.core.events.sessions import SessionEnded
from ledger.errors import LedgerError
from ledger.service import Ledger, Recorded
from ledger.store.catalog import Listing
from ledger.text import join_words


@contextmanager
def after_commit(*, if_lost: str | None = None) -> Iterator[None]:
    """Guard the printing of the answer to a committed change, so that the exit status stays 0.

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
    """Guard the answer to recorded lines as `after_commit` does, and then make any due backup."""
    try:
        with after_commit():
            yield
    finally:
        if result.repeated:
            terminal.remark("That key has been used: this is its first result, and nothing is new.")
        events = (event for entry in result.steps.entries for event in entry.events)
        has_ended = not result.repeated and any(isinstance(e, SessionEnded) for e in events)
        done = back_up_after_change(ledger, listing.id, at_once=back_up_at_once or has_ended)
        if done and has_ended:
            terminal.remark(f"The campaign is backed up in {join_words(map(str, done))}")


def back_up_after_change(ledger: Ledger, campaign: UUID, *, at_once: bool = False) -> list[Path]:
    """Back the campaign up if that is due, or else `at_once`, and return the folders that got it.

    The change stands whatever happens here. In the shell, the work is left to the background.
    """
    if shell := RUNNING_SHELL.get():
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
