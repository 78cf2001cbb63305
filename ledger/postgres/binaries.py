"""Finding Postgres's programs on the machine, or fetching conda-forge's."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from ledger.disk import rename
from ledger.errors import NoDatabaseError
from ledger.postgres.account import Account, substitute_path

OLDEST = 15
SEARCH_SETTING = "LEDGER_POSTGRES_PATH"
_USUAL_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/usr/local/pgsql/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
    "C:/Program Files/PostgreSQL/*/bin",
)


def program(folder: Path, name: str) -> Path:
    return folder / (f"{name}.exe" if sys.platform == "win32" else name)


def _installed_folders() -> Iterator[Path]:
    if (chosen := os.environ.get(SEARCH_SETTING)) is not None:
        yield from (Path(folder) for folder in chosen.split(os.pathsep) if folder)
        return
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in _USUAL_FOLDERS:
        yield from map(Path, glob(pattern))  # noqa: PTH207


def _major_of(folder: Path, account: Account) -> int | None:
    try:
        answer = account.run([program(folder, "postgres"), "--version"]).stdout
    except OSError:
        return None
    found = re.search(r"\(PostgreSQL\) (\d+)", answer)
    return int(found[1]) if found and program(folder, "initdb").exists() else None


def _bin_of(prefix: Path) -> Path:
    return prefix / "Library" / "bin" if sys.platform == "win32" else prefix / "bin"


def _has_moved(prefix: Path) -> bool:
    """Return whether fetched programs have left the path that conda wrote into them."""
    try:
        server = program(_bin_of(prefix), "postgres").read_bytes()
    except OSError:
        return False
    before, zones, _ = server.partition(b"/share/zoneinfo")
    built_in = before.rpartition(b"\0")[2]
    in_place = built_in.endswith(os.fsencode(prefix)) or os.access(built_in + zones, os.F_OK)
    return bool(zones) and not in_place


def _download_folder(home: Path) -> Path:
    # initdb hands its own path to a shell, inside double quotes.
    if sys.platform == "win32" or not re.search(r'["$`\\\n]', str(home)):
        return home / "programs"
    folder = substitute_path(home, "/var/tmp")
    folder.mkdir(mode=0o755, exist_ok=True)
    if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
        raise NoDatabaseError(f"{folder} belongs to someone else. Choose another LEDGER_HOME.")
    return folder


def find(home: Path, account: Account, major: int | None) -> Path:
    """Return the folder of programs for that major version or the newest, fetched if need be."""
    downloads = _download_folder(home)
    prefixes = [done.parent for done in downloads.glob("*/.complete")]
    moved = [prefix for prefix in prefixes if _has_moved(prefix)]
    fetched = (_bin_of(prefix) for prefix in prefixes if prefix not in moved)
    majors = {_major_of(folder, account): folder for folder in (*fetched, *_installed_folders())}
    usable = [found for found in majors if found and found >= OLDEST and major in (None, found)]
    if usable:
        return majors[max(usable)]
    if moved:
        print("The home has moved, and Postgres's programs cannot move with it.", file=sys.stderr)
    folder = _fetch(downloads, major)
    for prefix in moved:
        if _bin_of(prefix) != folder:
            shutil.rmtree(prefix, ignore_errors=True)
    if _major_of(folder, account) is None:
        raise _cannot_install(major, f"the programs in {folder} do not run")
    return folder


def _cannot_install(major: int | None, cause: str) -> NoDatabaseError:
    wanted = f"PostgreSQL {major}" if major else f"PostgreSQL {OLDEST} or newer"
    return NoDatabaseError(
        f"{wanted} is not installed, and fetching it failed ({cause}). Install it (apt install "
        "postgresql, brew install postgresql, or postgresql.org), or set LEDGER_DATABASE_URL."
    )


def _fetch(downloads: Path, major: int | None) -> Path:
    prefix = downloads / f"postgresql-{major or 'newest'}"
    print(
        f"Fetching PostgreSQL from conda-forge into {prefix}. This happens once.", file=sys.stderr
    )
    # Those of a moved home are kept until the new ones are whole, as it could be moved back.
    shutil.rmtree(aside := downloads / "replaced", ignore_errors=True)
    if (prefix / ".complete").exists():
        rename(prefix, aside)
    shutil.rmtree(prefix, ignore_errors=True)
    umask = os.umask(0o022)  # the account that runs Postgres has to read them
    try:
        wanted = f"postgresql {major}.*" if major else f"postgresql >={OLDEST}"
        asyncio.run(_install(wanted, prefix, downloads / "cache"))
    except Exception as error:  # rattler's errors have no base class of their own
        if aside.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            rename(aside, prefix)
        raise _cannot_install(major, str(error).strip().partition("\n")[0][:200]) from None
    finally:
        os.umask(umask)
        shutil.rmtree(downloads / "cache", ignore_errors=True)
    (prefix / ".complete").touch()
    shutil.rmtree(aside, ignore_errors=True)
    return _bin_of(prefix)


async def _install(wanted: str, prefix: Path, cache: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [wanted],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    size = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {size:.0f} MB.", file=sys.stderr)
    await rattler.install(
        records, prefix, cache_dir=cache / "packages", show_progress=sys.stderr.isatty()
    )
