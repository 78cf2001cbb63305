"""The folders that hold backups: the home's own, and a second that the user may name."""

import os
from pathlib import Path

from ledger.disk import refusing_write_errors
from ledger.errors import RefusedError
from ledger.home import backups_folder, home, private_folder_mode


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
