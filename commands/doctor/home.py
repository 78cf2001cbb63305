"""Whether the home can be written, has room, and is a fit place for a database."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from commands.doctor import Check, fault, ok, warning
from ledger.home import home, home_warning
from ledger.store.connect import own_url

_LITTLE_ROOM = 200_000_000  # bytes. Postgres makes its log in files of 16 MB.
_SYNCED = re.compile(
    r"(Dropbox|OneDrive)( .*)?|(Google|My|iCloud) ?Drive|Mobile Documents|CloudStorage|Nextcloud"
)


def why_unwritable(folder: Path) -> str | None:
    """Return why a trial write fails, if it does. Permissions would not show a full disk."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"ledger")
            os.fsync(probe.fileno())
    except OSError as error:
        return error.strerror or str(error)
    return None


def check_home() -> Iterator[Check]:
    folder = home()
    nearest = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
    if cause := why_unwritable(nearest):
        cure = "Make room on its disk, mend its permissions, or set LEDGER_HOME to another folder."
        yield fault(f"{nearest} cannot be written: {cause}.", cure)
        return
    free = shutil.disk_usage(nearest).free
    if free < _LITTLE_ROOM:
        found = f"The disk of {folder} has only {free / 1e6:,.0f} MB free."
        yield warning(found, "Make room. Nothing can be recorded on a full disk.")
    elif nearest == folder:
        yield ok(f"{folder} can be written, and has {free / 1e9:,.1f} GB free.")
    else:
        yield ok(f"{folder} is not there yet. The first command makes it.")
    if risk := home_warning(folder):
        yield warning(*risk)
    if not own_url() and any(map(_SYNCED.fullmatch, folder.parts)):
        yield warning(
            "The home seems to be in a synced folder, and syncing can damage a running database.",
            "Run `ledger db stop`, move the home, and set LEDGER_HOME. Then sync the backups "
            "alone: ledger db backup --also FOLDER",
        )
