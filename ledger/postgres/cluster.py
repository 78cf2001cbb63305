"""Where the private cluster lives, and how to reach it."""

import os
import re
import socket
from pathlib import Path
from urllib.parse import quote

import psycopg

from ledger.errors import NoDatabaseError
from ledger.home import home
from ledger.postgres.account import Account, substitute_path
from ledger.postgres.connection import Connection, connect_to_private

ROLE = DATABASE = "ledger"
SOCKET_PORT = 5432  # only part of the socket's name: nothing listens on TCP
_LONGEST_SOCKET_FOLDER = 85  # a socket's whole path has about 100 bytes


class Cluster:
    """The private Postgres's paths and URL, under one home."""

    def __init__(self, home_folder: Path, *, sockets: bool = hasattr(socket, "AF_UNIX")) -> None:
        self.home = home_folder
        self.folder = home_folder / "postgres"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.password_file = self.folder / "password"
        self.sockets = sockets and os.name != "nt"

    @staticmethod
    def at_home() -> "Cluster":
        return Cluster(home())

    @property
    def account(self) -> Account:
        return Account.for_cluster(self.folder)

    @property
    def socket_folder(self) -> Path:
        usual = self.folder / "socket"
        # Postgres and libpq both read this path as a list of paths.
        awkward = re.search(r'[,"]|[^ -~]', str(usual))
        if awkward or len(str(usual)) > _LONGEST_SOCKET_FOLDER:
            return substitute_path(self.folder, "/tmp")
        return usual

    def lock_file_line(self, number: int) -> str | None:
        """Return a line of postmaster.pid: 1 is the process id, 4 the port, and 8 the state."""
        try:
            lines = (self.data / "postmaster.pid").read_text(errors="replace").splitlines()
        except OSError:
            return None
        return lines[number - 1].strip() if len(lines) >= number else None

    def url(self, database: str = DATABASE) -> str:
        if self.sockets:
            host = quote(str(self.socket_folder))
            return f"postgresql://{ROLE}@/{database}?host={host}&port={SOCKET_PORT}"
        password = self.password_file.read_text().strip()
        return f"postgresql://{ROLE}:{password}@127.0.0.1:{self.lock_file_line(4)}/{database}"

    def connect(self, database: str = DATABASE) -> Connection:
        """Connect to the running cluster, or raise psycopg's error or the system's."""
        if self.sockets and not self.account.owns_privately(self.socket_folder):
            raise ConnectionError("its socket's folder is missing, or is not private")
        if not self.sockets and self.lock_file_line(4) is None:
            raise ConnectionError("it has no port")
        return connect_to_private(self.url(database))

    def try_connect(self, database: str = DATABASE) -> Connection | None:
        try:
            return self.connect(database)
        except (NoDatabaseError, OSError, psycopg.Error):
            return None
