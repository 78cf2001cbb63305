"""Where backups are kept, what they are called, and which ones are there."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from commands.support.output import write_file
from ledger.archive.ends import read_ends
from ledger.archive.records import Closing, Header
from ledger.core.values import Value
from ledger.disk import refusing
from ledger.errors import RefusedError
from ledger.home import home, make_home, private_folder_mode
from ledger.store.catalog import Listing

_SECOND = "second-backup-folder"  # a file in the home, which holds that folder's path
_SPARE = ".spare"
_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(
    r"-session-(?P<session>\d+)-(?P<made>\d{8}T\d{6}Z)-"
    r"(?P<campaign>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl(\.spare)?$"
)


class Backup(Value):
    """What a file's name says. Copying a folder changes the files' own times, and not this."""

    made: datetime
    session: int
    campaign: UUID
    path: Path

    @staticmethod
    def named(folder: Path, listing: Listing, session: int, made: datetime) -> "Backup":
        # The title is for whoever looks in the folder. Only the id is sure to stay the same.
        title = "-".join(re.findall(r"\w+", listing.title.lower()))[:40] or "campaign"
        path = folder / f"{title}-session-{session}-{made:{_STAMP}}-{listing.id}.jsonl"
        return Backup(made.replace(microsecond=0), session, listing.id, path)

    @property
    def is_spare(self) -> bool:
        return self.path.suffix == _SPARE

    @property
    def path_as_spare(self) -> Path:
        return self.path.with_name(f".{self.path.name}{_SPARE}")

    @property
    def mark(self) -> int:
        """The time that its file is given, and any edit changes. FAT keeps only even seconds."""
        return int(self.made.timestamp()) // 2 * 2

    def closing(self) -> Closing | None:
        return ends.closing if (ends := read_ends(self.path)) else None

    def is_as_written(self, header: Header) -> bool:
        """Under this header, not edited since, and sharing its bytes with no other file."""
        found, ends = self.path.lstat(), read_ends(self.path)
        is_alone = stat.S_ISREG(found.st_mode) and found.st_nlink == 1
        is_untouched = found.st_mtime == self.mark and os.access(self.path, os.W_OK)
        return is_alone and is_untouched and ends is not None and ends.header == header


def backups_in(folder: Path, campaign: UUID | None = None) -> list[Backup]:
    backups = []
    for path in folder.glob(f"*-{campaign or '*'}.jsonl*"):
        # macOS keeps a file's attributes in a twin of that name, on disks that have none.
        if (found := _NAME.search(path.name)) and not path.name.startswith("._"):
            with suppress(ValueError):
                made = datetime.strptime(found["made"], _STAMP).replace(tzinfo=UTC)
                backups.append(Backup(made, int(found["session"]), UUID(found["campaign"]), path))
    return newest_first(backups)


def newest_first(backups: Iterable[Backup]) -> list[Backup]:
    """With the spares last."""
    return sorted(backups, key=lambda b: (not b.is_spare, b.made, b.session), reverse=True)


def first_folder() -> Path:
    return home() / "backups"


def second_folder() -> Path | None:
    try:
        text = (home() / _SECOND).read_text("utf-8", "replace").strip("\ufeff\r\n")
    except OSError:
        return None
    return Path(text) if text else None


def folders() -> list[Path]:
    return [folder for folder in (first_folder(), second_folder()) if folder]


def set_second_folder(name: str) -> None:
    if not name.strip() or not name.isprintable():
        raise RefusedError("Name the folder in plain text: ledger db backup --also FOLDER")
    with refusing(name):
        folder = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
        if folder == first_folder() or folder.is_relative_to(home() / "postgres"):
            raise RefusedError(f"{folder} is the ledger's own. Name a folder somewhere else.")
        folder.mkdir(mode=private_folder_mode(), exist_ok=True)
    write_file(str(make_home(home()) / _SECOND), [f"{folder}\n"], private=True)


def forget_second_folder() -> None:
    (home() / _SECOND).unlink(missing_ok=True)
