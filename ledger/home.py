"""LEDGER_HOME, the folder that holds all local state."""

import os
import sys
from pathlib import Path

from ledger.errors import NoDatabaseError


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def home() -> Path:
    if chosen := os.environ.get("LEDGER_HOME"):
        return Path(chosen).expanduser().resolve()
    if is_root():
        # Postgres will not run as root, and its account cannot enter root's own folder.
        return Path("/var/lib/campaign-ledger")
    from platformdirs import user_data_path

    return user_data_path("campaign-ledger", appauthor=False)


def make_home(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise NoDatabaseError(
            f"Cannot create {folder}: {error.strerror}. Set LEDGER_HOME to a folder you can write."
        ) from None
    return folder
