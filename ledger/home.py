"""LEDGER_HOME, the folder that holds all local state."""

import os
import sys
from pathlib import Path

from platformdirs import user_data_path

from ledger.errors import NoDatabaseError

_NAME = "campaign-ledger"
_IN_THE_STORE = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def home() -> Path:
    """Return LEDGER_HOME, or else the default folder for this user and platform."""
    if chosen := os.environ.get("LEDGER_HOME"):
        return Path(chosen).expanduser().resolve()
    if is_root():
        # Postgres will not run as root, and its account cannot enter root's own folder.
        return Path("/var/lib", _NAME)
    return default_home(sys.platform, user_data_path(_NAME, appauthor=False))


def backups_folder(home_folder: Path) -> Path:
    return home_folder / "backups"


def default_home(platform: str, usual: Path) -> Path:
    """Return the home to use, given our `usual` folder in the platform's place for data.

    On Windows that is in AppData, which Python from the Microsoft Store redirects into a folder
    that is deleted with it. So a new home goes elsewhere, and an old one is found wherever it is.
    """
    if platform != "win32":
        return usual
    safe = Path.home() / f".{_NAME}"
    if found := next(filter(Path.is_dir, (safe, usual)), None):
        return found
    redirected = usual.parent.glob(f"{_IN_THE_STORE}/{_NAME}")
    return max(redirected, key=lambda folder: folder.stat().st_mtime, default=safe)


def home_warning(folder: Path) -> tuple[str, str] | None:
    """Return a warning and its cure, if the home would be deleted with Python."""
    if not (real := folder.resolve()).parent.match(_IN_THE_STORE):
        return None
    return (
        "Uninstalling Python from the Microsoft Store would delete your campaigns and backups.",
        f"Run `ledger db stop`, then move {real} to {Path.home() / f'.{_NAME}'}",
    )


def private_folder_mode(platform: str = sys.platform) -> int:
    """Return the mode for a folder that only its user may enter.

    On Windows a folder inherits its rights. Given 0o700 in an elevated run, Python would let only
    Administrators in, and neither the user's next run nor Postgres is one.
    """
    return 0o777 if platform == "win32" else 0o700


def make_home(folder: Path) -> Path:
    try:
        folder.mkdir(mode=private_folder_mode(), parents=True, exist_ok=True)
    except OSError as error:
        raise NoDatabaseError(
            f"Cannot create {folder}: {error.strerror}. Set LEDGER_HOME to a folder you can write."
        ) from None
    return folder
