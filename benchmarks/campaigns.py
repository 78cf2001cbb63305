"""The benchmark's own Postgres, and the campaigns that it generates there."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from uuid import UUID

from benchmarks.figures import seconds
from benchmarks.referee import Referee
from ledger import Ledger
from ledger.core.secrets import GM
from ledger.notation.lexer import split
from ledger.postgres import server
from ledger.postgres.cluster import DATABASE, Cluster
from ledger.postgres.connection import connect_to_url
from ledger.store.migrate import upgrade
from ledger.store.writer import Writer
from projections import keep_current

TITLE = "The Long Road"
PROGRAM = str(Path(sys.executable).with_name("ledger"))
_LINES_TO_A_COMMIT = 2_000


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def launch(environment: dict[str, str], *command: str | Path) -> None:
    """Run a program in silence. If it fails, raise what it said."""
    done = subprocess.run(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
    )
    if done.returncode:
        raise RuntimeError(f"{command} exited with {done.returncode}: {done.stderr.decode()}")


def open_ledger(url: str) -> Ledger:
    return keep_current(Ledger(url))


def generate(ledger: Ledger, events: int, title: str = TITLE) -> UUID:
    """Play a campaign, or play it on, until it has that many events."""
    listing = ledger.catalog.titled(title)
    campaign = listing.id if listing else ledger.create(title).campaign
    writer = Writer(ledger.history, ledger.followers, ledger.history.current(campaign))
    lines = Referee(lambda: writer.campaign, seed=writer.campaign.version).lines()
    while writer.campaign.version < events:
        writer = Writer(ledger.history, ledger.followers, writer.campaign)
        with ledger.db.writing(campaign):
            for line in islice(lines, _LINES_TO_A_COMMIT):
                writer.write(split(line), author=GM, from_file=True)
                if writer.campaign.version >= events:
                    break
            writer.finish()
    return campaign


class Game:
    """A campaign that is played on a line at a time, as at the table."""

    def __init__(self, ledger: Ledger, campaign: UUID) -> None:
        self.ledger, self.id = ledger, campaign
        self._lines = Referee(lambda: ledger.history.current(campaign), seed=0).lines()

    def record(self, line: str) -> None:
        self.ledger.record(self.id, line)

    def next_play(self) -> str:
        """Record all that comes before the next `play`, and leave that one to the caller."""
        while not (line := next(self._lines)).startswith("play "):
            self.record(line)
        return line


class Site:
    """The benchmark's home and Postgres.

    Each size has a database to itself, so that a short campaign has short tables too.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.cluster = Cluster(home)
        server.start(self.cluster)
        self.admin = connect_to_url(self.cluster.url("postgres"))
        self._templates: set[str] = set()  # copying a new game is quicker than playing it again

    def database(self, name: str, *, fresh: bool = True) -> str:
        if fresh:
            self.drop(name)
        if not self.admin.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            self.admin.execute(f"CREATE DATABASE {name}")
        return self.cluster.url(name)

    def drop(self, name: str) -> None:
        self.admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")

    def kept(self, events: int) -> str:
        """Return the URL of a campaign of that length, which an earlier run may have left."""
        url = self.database(f"events_{events}", fresh=False)
        upgrade(lambda: connect_to_url(url))
        with open_ledger(url) as ledger:
            generate(ledger, events)
        return url

    @contextmanager
    def new_game(self, events: int) -> Iterator[Game]:
        """Yield a new campaign, alone in the database that commands use when none is named."""
        template = f"start_{events}"
        if template not in self._templates:
            with open_ledger(self.database(template)) as ledger:
                generate(ledger, events)
            self._templates.add(template)
        self.drop(DATABASE)
        self.admin.execute(f"CREATE DATABASE {DATABASE} TEMPLATE {template}")
        with open_ledger(self.cluster.url(DATABASE)) as ledger:
            yield Game(ledger, ledger.catalog.find(TITLE).id)

    def environment(self, url: str | None = None) -> dict[str, str]:
        """Return settings that keep a `ledger` process from the developer's own campaigns."""
        settings = {k: v for k, v in os.environ.items() if not k.startswith("LEDGER_")}
        settings |= {"LEDGER_HOME": str(self.home), "LEDGER_CAMPAIGN": TITLE}
        return settings | ({"LEDGER_DATABASE_URL": url} if url else {})

    def time_command(self, url: str, *arguments: str | Path) -> float:
        """Return the seconds that `ledger` takes over these arguments, starting included."""
        self.settle()
        return seconds(launch, self.environment(url), PROGRAM, *arguments)

    def settle(self) -> None:
        """Keep one measure's dirty pages out of the next one's time."""
        self.admin.execute("CHECKPOINT")
