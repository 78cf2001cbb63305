"""Writing a campaign's backup, and clearing old ones away.

Each backup is a whole archive, and none is written to once it has its name. The one that would be
deleted is kept as a hidden spare instead, and the next is made by adding to that.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

from commands.support.backup_folders import Backup, backups_in, first_folder, folders
from ledger.archive.ends import read_ends
from ledger.core.secrets import ALL
from ledger.core.values import Value
from ledger.disk import flush_folder, refusing, write_new
from ledger.errors import LedgerError, RefusedError
from ledger.home import home, make_home, private_folder_mode
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.text import counted
from projections.progress import Progress
from projections.view import View

KEPT = 5  # of each campaign
LONG = 5_000  # events: too many to write out again at the end of a session
_DRAFT = ".ledger-backup-"
_PATIENCE_SECONDS = 30  # for another backup to finish


class Outcome(Value):
    """Of backing one campaign up in one folder."""

    folder: Path
    file: Path | None = None
    fault: str | None = None
    ahead: int = 0  # backups there with entries that the database lacks

    @property
    def warning(self) -> str | None:
        return (
            f"{self.folder} has {counted(self.ahead, 'backup')} with entries that the database "
            "lacks. No such backup is ever replaced. Run `ledger doctor`."
            if self.ahead
            else None
        )


def back_up(
    ledger: Ledger, listing: Listing, session: int | None, progress: Progress
) -> list[Outcome]:
    """The whole campaign, whoever is looking at it. One folder's fault does not stop the other."""
    outcomes = []
    for folder in folders():
        try:
            with refusing(str(folder)), _taking_turns():
                _prepare(folder)
                view = View(ledger, listing, ALL)
                number = view.moment().table.session if session is None else session
                outcomes.append(_back_up_in(folder, view, number, progress))
        except LedgerError as error:
            outcomes.append(Outcome(folder, fault=str(error)))
    return outcomes


@contextmanager
def _taking_turns() -> Iterator[None]:
    from filelock import FileLock, Timeout  # only a backup pays for this import

    try:
        with FileLock(make_home(home()) / "backups.lock", timeout=_PATIENCE_SECONDS):
            yield
    except Timeout:
        raise RefusedError("Another command is still writing a backup.") from None


def _prepare(folder: Path) -> None:
    if folder == first_folder():
        folder.mkdir(mode=private_folder_mode(), exist_ok=True)
    elif not folder.is_dir():  # making it could hide that its drive is not there
        raise RefusedError(f"{folder} is not there. Is its drive connected?")
    # The second folder may be one that exports are being written to.
    drafts = ".*.part" if folder == first_folder() else f"{_DRAFT}*.part"
    for abandoned in folder.glob(drafts):
        with suppress(OSError):
            abandoned.unlink()


def _back_up_in(folder: Path, view: View, session: int, progress: Progress) -> Outcome:
    found = backups_in(folder, view.id)
    closings = {backup: closing for backup in found if (closing := backup.closing())}
    # Only a backup that the database has all of may be replaced. Any other could be the truth.
    replaceable = [backup for backup, closing in closings.items() if view.has(closing)]
    replaceable.sort(key=lambda backup: closings[backup].events)
    protected = [backup for backup in found if backup not in replaceable]
    ahead = sum(backup in closings and not backup.is_spare for backup in protected)
    header = view.archive_header(None)
    reusable = [backup for backup in replaceable if backup.is_as_written(header)]
    for backup in reusable:
        if closings[backup].entries == view.latest_entry() and not backup.is_spare:
            return Outcome(folder, backup.path, ahead=ahead)
    new = Backup.named(folder, view.listing, session, datetime.now(UTC))
    while new in protected:
        new = Backup.named(folder, view.listing, session, new.made + timedelta(seconds=1))
    spare = next((backup for backup in reversed(reusable) if backup.is_spare), None)
    _write(new, spare, view, progress)
    with suppress(OSError):  # the backup is made, and the next one clears up again
        # A spare from another history is hidden, so it goes once that history's backups have.
        strays = protected if all(backup.is_spare for backup in protected) else []
        _clear_up(new, [backup for backup in replaceable + strays if backup != new], reusable)
    return Outcome(folder, new.path, ahead=ahead)


@contextmanager
def _drafting(target: Path, mark: int) -> Iterator[Path]:
    draft = target.with_name(f"{_DRAFT}{uuid4().hex}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # without its mark, a file is only never added to
            os.utime(draft, (mark, mark))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    flush_folder(target.parent)


def _write(new: Backup, spare: Backup | None, view: View, progress: Progress) -> None:
    with _drafting(new.path, new.mark) as draft:
        if spare is None or (ends := read_ends(spare.path)) is None:
            write_new(draft, view.archive(None, progress), 0o600)
            return
        spare.path.rename(draft)
        flush_folder(draft.parent)  # or a power cut could leave a half-written spare
        os.truncate(draft, ends.closing_at)
        with draft.open("a", encoding="utf-8", newline="") as file:
            file.writelines(view.archive(None, progress, after=ends.closing))


def _clear_up(new: Backup, replaceable: list[Backup], reusable: list[Backup]) -> None:
    """Keep the last few, and a spare. A long campaign gives up a backup to have its spare."""
    for unused in (backup for backup in replaceable if backup.is_spare):
        unused.path.unlink(missing_ok=True)
    older = [backup for backup in replaceable if not backup.is_spare]  # the shortest first
    is_long = (closing := new.closing()) is not None and closing.events > LONG
    to_choose_from = older if is_long else _surplus(older)
    spare = next((backup for backup in to_choose_from if backup in reusable), None)
    if spare:
        spare.path.replace(spare.path_as_spare)
        older.remove(spare)
    for surplus in _surplus(older):
        surplus.path.unlink()
    if is_long and not spare and new.path.stat().st_mtime == new.mark:
        with _drafting(new.path_as_spare, new.mark) as draft:
            draft.touch(0o600)
            shutil.copyfile(new.path, draft)


def _surplus(older: list[Backup]) -> list[Backup]:
    """The new backup is one of those that are kept."""
    return older[: -(KEPT - 1)]
