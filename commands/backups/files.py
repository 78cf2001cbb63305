"""Where backups are kept, how their files are named, and what each one holds."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from uuid import UUID, uuid4

import msgspec

from ledger.archive.reader import ArchiveReader, BadArchiveError
from ledger.archive.records import Closing, Header
from ledger.disk import refusing_write_errors
from ledger.errors import LedgerError, RefusedError
from ledger.home import backups_folder, home, private_folder_mode
from ledger.store.catalog import Listing
from projections.progress import Progress, no_progress
from projections.view import View

_STAMP = "%Y%m%dT%H%M%SZ"
_ID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# After the id, a syncing program may add words of its own, and release 2 added `.spare`.
_BACKUP = re.compile(
    r".*-session-\d+-(?P<made>\d{8}T\d{6}Z)(-[0-9a-f]{6})?"
    rf"-(?P<campaign>{_ID}).*\.jsonl(\.spare)?"
)
_DRAFT = re.compile(rf"\.ledger-(backup-)?((?P<campaign>{_ID})-)?[0-9a-f]+\.part")
_LINE_ROOM = 4096  # more than a header or a closing record can take


def first_folder() -> Path:
    return backups_folder(home())


def second_folder_setting() -> Path:
    """Return the file in the home that holds the second folder's path."""
    return home() / "second-backup-folder"


def second_folder() -> Path | None:
    try:
        text = second_folder_setting().read_text("utf-8", "replace").strip("\ufeff\r\n")
    except OSError:
        return None
    return Path(text) if text else None


def folders() -> list[Path]:
    return [folder for folder in (first_folder(), second_folder()) if folder]


def make_second_folder(name: str) -> Path:
    if not name.strip() or not name.isprintable():
        raise RefusedError("Name the folder in plain text: ledger db backup --also FOLDER")
    with refusing_write_errors(name):
        folder = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
        if folder == first_folder() or folder.is_relative_to(home() / "postgres"):
            raise RefusedError(f"{folder} is the ledger's own. Name a folder somewhere else.")
        folder.mkdir(mode=private_folder_mode(), exist_ok=True)
    return folder


@dataclass(frozen=True)
class Backup:
    """A file that may be a backup. Only `damage` reads more of it than its first and last lines."""

    path: Path
    named_for: UUID | None  # the campaign, which an earlier release's drafts do not give
    made: datetime | None  # by its name; a draft has none

    @property
    def is_draft(self) -> bool:
        return self.made is None

    @property
    def is_hidden(self) -> bool:
        """Return whether it is a leftover, which is restored from but never counts as a backup."""
        return self.path.name.startswith(".")

    @property
    def campaign(self) -> UUID | None:
        return self.named_for or (self.header.campaign if self.header else None)

    @cached_property
    def header(self) -> Header | None:
        with suppress(OSError, ValueError, RecursionError), self.path.open("rb") as file:
            return msgspec.json.decode(file.readline(_LINE_ROOM), type=Header)
        return None

    @cached_property
    def closing(self) -> Closing | None:
        with suppress(OSError, ValueError, RecursionError), self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _LINE_ROOM))
            return msgspec.json.decode(file.read().rstrip().rpartition(b"\n")[2], type=Closing)
        return None

    @property
    def entries(self) -> int:
        return self.closing.entries if self.closing else 0

    def is_prefix_of(self, view: View) -> bool:
        """Return whether the campaign has every entry that the file's closing record covers."""
        return self.closing is not None and view.has(self.closing)

    def is_current(self, view: View) -> bool:
        """Return whether it begins and ends as a backup made now would."""
        is_alike = not self.is_hidden and self.header == view.archive_header(None)
        return is_alike and self.closing is not None and self.closing.receipt == view.receipt()

    def damage(self, progress: Progress = no_progress) -> str | None:
        """Read the whole file as a restore would, and return what is wrong with it."""
        try:
            with self.path.open("rb") as stream:
                archive, size = ArchiveReader(stream, str(self.path)), self.path.stat().st_size
                for _ in archive.events():
                    progress(archive.bytes_read, size)
        except BadArchiveError as error:
            return f"Line {error.line}: {error.fault}."
        except LedgerError as error:
            return error.message
        except OSError as error:
            return f"{error.strerror}."
        return None


def backup_name(listing: Listing, session: int, made: datetime, receipt: str) -> str:
    # The title is for whoever looks in the folder. Only the id is sure to stay the same.
    title = "-".join(re.findall(r"\w+", listing.title.lower()))[:40] or "campaign"
    # Two homes may name a file in one folder in the same second. The hash tells them apart.
    return f"{title}-session-{session}-{made:{_STAMP}}-{receipt[-6:]}-{listing.id}.jsonl"


def draft_name(campaign: UUID) -> str:
    return f".ledger-backup-{campaign}-{uuid4().hex}.part"


def backup_at(path: Path) -> Backup | None:
    """Return what the path's name says, or None if it is not one of ours."""
    found = _BACKUP.fullmatch(path.name) or _DRAFT.fullmatch(path.name)
    # macOS keeps a file's attributes in a twin of that name, on disks that have none.
    if found is None or path.name.startswith("._") or not path.is_file():
        return None
    campaign, stamp = found["campaign"], found.groupdict().get("made")
    try:
        made = datetime.fromisoformat(stamp).astimezone(UTC) if stamp else None
    except ValueError:
        return None
    return Backup(path, UUID(campaign) if campaign else None, made)


def files_in(folder: Path) -> list[Backup]:
    """Return the folder's backups and drafts."""
    return list(filter(None, map(backup_at, sorted(folder.glob("*")))))


def backups_in(folder: Path, campaign: UUID | None = None) -> list[Backup]:
    """Return the folder's backups, with any draft that was finished and never got its name."""
    found = (each for each in files_in(folder) if campaign in (None, each.campaign))
    return [each for each in found if not each.is_draft or (each.header and each.closing)]
