"""The account that the private Postgres runs as, and the folders that only it may enter."""

import os
import stat
import subprocess
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from shlex import quote
from typing import Any

from ledger.core.values import Value
from ledger.errors import NoDatabaseError
from ledger.home import is_root, private_folder_mode
from ledger.postgres.connection import users_settings


class Account(Value):
    """The system account that runs Postgres. With no uid, it is the user's own."""

    name: str = ""
    uid: int | None = None
    gid: int | None = None

    @staticmethod
    def for_cluster(folder: Path) -> "Account":
        if sys.platform == "win32" or not is_root():
            return Account()
        import pwd

        # A cluster keeps its account, even if a `postgres` one is added to the machine later.
        if folder.exists() and (owner := folder.stat()).st_uid != 0:
            return Account(f"uid {owner.st_uid}", owner.st_uid, owner.st_gid)
        for name in ("postgres", "nobody"):
            try:
                entry = pwd.getpwnam(name)
            except KeyError:
                continue
            return Account(name, entry.pw_uid, entry.pw_gid)
        raise NoDatabaseError(
            "Postgres will not run as root, and there is no `postgres` or `nobody` account. "
            "Run the ledger as an ordinary user, or set LEDGER_DATABASE_URL."
        )

    def launch_options(self) -> dict[str, Any]:
        env = {name: os.environ[name] for name in os.environ.keys() - users_settings()}
        options: dict[str, Any] = {"env": env | {"LC_ALL": "C"}, "stdin": subprocess.DEVNULL}
        if self.uid is not None:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": [], "cwd": "/"}
        return options

    def run(self, command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, capture_output=True, errors="replace", check=False, **self.launch_options()
        )

    def own(self, path: Path) -> None:
        if sys.platform != "win32" and self.uid is not None and self.gid is not None:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)

    def owns_privately(self, folder: Path) -> bool:
        if sys.platform == "win32":
            return folder.is_dir()
        try:
            found = folder.lstat()
        except OSError:
            return False
        uid = os.geteuid() if self.uid is None else self.uid
        return stat.S_ISDIR(found.st_mode) and found.st_uid == uid and not found.st_mode & 0o077

    def make_private_folder(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=private_folder_mode())
            self.own(folder)
        except FileExistsError:
            if is_root() and folder.lstat().st_uid == 0:
                self._take_over(folder)
        if not self.owns_privately(folder):
            raise NoDatabaseError(
                f"{folder} is open to others, or belongs to someone else, so it is not safe to "
                "use. Give it back to its owner with mode 700, or choose another LEDGER_HOME."
            )

    def _take_over(self, folder: Path) -> None:
        """Give the account a folder that root has copied, or whose first start was cut short."""
        found = folder.lstat()
        if stat.S_ISDIR(found.st_mode) and not found.st_mode & 0o077:  # so no other can meddle
            for inner, folders, files in os.walk(folder):
                for name in (*folders, *files):
                    self.own(Path(inner, name))
        self.own(folder)

    def check_owns(self, data: Path) -> None:
        if sys.platform != "win32" and data.exists():
            uid = os.geteuid() if self.uid is None else self.uid
            if data.stat().st_uid != uid:
                raise NoDatabaseError(
                    f"{data} belongs to another account than the one that runs Postgres, as after "
                    f"a copy by root. Give it back: sudo chown -R {uid} {quote(str(data.parent))}"
                )

    def let_into(self, home: Path) -> None:
        """Let the account pass through the home. Nothing above the home is ever changed."""
        if self.uid is None:
            return
        home.chmod(stat.S_IMODE(home.stat().st_mode) | 0o011)
        if self.run(["test", "-x", home]).returncode:
            raise NoDatabaseError(
                f"As root, Postgres runs as {self.name}, which cannot reach {home}. Set "
                "LEDGER_HOME to a folder such as /var/lib/campaign-ledger, or run as another user."
            )


def substitute_path(folder: Path, under: str) -> Path:
    """Return a short, plain path for what cannot live in an awkward home."""
    return Path(under, f"campaign-ledger-{sha256(os.fsencode(folder)).hexdigest()[:16]}")
