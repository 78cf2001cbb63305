"""Writing a campaign's backup: a whole archive, read back and checked before it gets its name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import UUID

from filelock import FileLock, Timeout

from commands.backups.files import (
    Backup,
    backup_name,
    backups_in,
    draft_name,
    first_folder,
    folders,
)
from commands.backups.pruning import prune
from ledger.core.secrets import ALL
from ledger.core.values import Value
from ledger.disk import flush_folder, refusing_write_errors, rename, write_new
from ledger.errors import LedgerError, RefusedError
from ledger.home import home, make_home, private_folder_mode
from ledger.service import Ledger
from ledger.store.noticeboard import Noticeboard
from ledger.text import counted
from projections.progress import Progress, no_progress
from projections.view import View

_LOCK_WAIT_SECONDS = 30  # for another backup of the campaign to finish


class Outcome(Value):
    """The result of backing one campaign up in one folder."""

    folder: Path
    file: Path | None = None
    fault: str | None = None
    ahead: int = 0  # backups there with entries that the database lacks

    @property
    def failure(self) -> str | None:
        if self.fault is None:
            return None
        if self.folder != first_folder():
            return f"The second folder got no copy. {self.fault}"
        return (
            f"That is recorded, but the backup failed. {self.fault} To make one elsewhere: "
            "ledger export -o FILE.jsonl"
        )

    @property
    def warning(self) -> str | None:
        if not self.ahead:
            return None
        return (
            f"{self.folder} has {counted(self.ahead, 'backup')} with entries that the database "
            "lacks. No such backup is ever replaced. Run `ledger doctor`."
        )


class FailedBackup(Value):
    """A notice for the GM's page. It stays up until a backup succeeds."""

    session: int
    cause: str


def back_up(
    ledger: Ledger, campaign: UUID, progress: Progress = no_progress, *, wait: bool = True
) -> list[Outcome]:
    """Back the campaign up in each folder. One folder's fault does not stop the other.

    Unless told to `wait`, it does nothing while another process is backing the campaign up.
    """
    view, outcomes = View(ledger, campaign, ALL), []
    for folder in folders():
        try:
            with refusing_write_errors(str(folder)), _backup_lock(campaign, wait=wait):
                outcomes.append(_back_up_in(folder, view, progress))
        except _BusyError:
            if not wait:
                return outcomes
            outcomes.append(Outcome(folder, fault="Another command is still writing a backup."))
        except LedgerError as error:
            outcomes.append(Outcome(folder, fault=str(error)))
    with suppress(LedgerError):
        board = Noticeboard(ledger.db, campaign)
        if causes := [each.fault for each in outcomes if each.fault]:
            board.pin(
                FailedBackup(view.table_view().table.session, " ".join(dict.fromkeys(causes)))
            )
        else:
            board.take_down(FailedBackup)
    return outcomes


def complaints(outcomes: list[Outcome]) -> list[str]:
    return [text for each in outcomes for text in (each.failure, each.warning) if text]


class _BusyError(Exception):
    """Another process is backing the campaign up."""


@contextmanager
def _backup_lock(campaign: UUID, *, wait: bool) -> Iterator[None]:
    lock = FileLock(make_home(home()) / "backup-locks" / str(campaign))
    try:
        with lock.acquire(timeout=_LOCK_WAIT_SECONDS if wait else 0):
            yield
    except Timeout:
        raise _BusyError from None


def _back_up_in(folder: Path, view: View, progress: Progress) -> Outcome:
    if folder == first_folder():
        folder.mkdir(mode=private_folder_mode(), exist_ok=True)
    elif not folder.is_dir():  # making it could hide that its drive is not there
        raise RefusedError(f"{folder} is not there. Is its drive connected?")
    found, table = backups_in(folder, view.id), view.table_view().table
    ended = table.sessions_ended
    sound = (each for each in found if each.is_current(view) and not each.damage(progress))
    latest = next(sound, None)
    if latest is None:
        last_ended = view.timeline.session(ended, entries := view.latest_entry())
        has_just_ended = last_ended is not None and last_ended.end == entries
        latest = _write(folder, view, ended if has_just_ended else table.session, progress)
    ahead = sum(each.closing is not None and not each.is_prefix_of(view) for each in found)
    prune(latest, view, ended)
    return Outcome(folder, latest.path, ahead=ahead)


def _write(folder: Path, view: View, session: int, progress: Progress) -> Backup:
    made = datetime.now(UTC).replace(microsecond=0)
    draft = Backup(folder / draft_name(view.id), view.id, None)
    try:
        lines = view.archive(None, lambda done, total: progress(done, 2 * total), check=False)
        write_new(draft.path, lines, 0o600)
        if damage := draft.damage(lambda done, total: progress(total + done, 2 * total)):
            raise RefusedError(
                f"What was written in {folder} is not sound. {damage} If `ledger verify` finds "
                "the campaign sound, the fault is that disk's."
            )
        receipt = view.receipt()
        while (path := folder / backup_name(view.listing, session, made, receipt)).exists():
            made += timedelta(seconds=1)
        rename(draft.path, path)
    finally:
        with suppress(OSError):
            draft.path.unlink()
    flush_folder(folder)
    return Backup(path, view.id, made)
