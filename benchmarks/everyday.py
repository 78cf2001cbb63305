"""What a GM does all evening: play, status, undo and replay."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean, median

from benchmarks.campaigns import PROGRAM, TITLE, Game, Site, open_ledger
from benchmarks.figures import Figure, in_turns, medians, seconds
from benchmarks.plan import Plan
from ledger.notation.lexer import split
from ledger.postgres.connection import dial
from projections.disputes.replay import replay_page
from projections.queries.status import status_lines
from projections.view import View

_IMPORTS = "import typer, psycopg, sqlalchemy"
_PLAYS_BETWEEN = 7  # launches, so that they meet tails of all lengths behind the last snapshot

Send = Callable[[str], object]


def _launch(environment: dict[str, str], *command: str) -> None:
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)


def _one_shot(environment: dict[str, str], line: str) -> None:
    _launch(environment, PROGRAM, *(word.text for word in split(line)))


def _on_connection(game: Game, line: str) -> None:
    verb, _, rest = line.partition(" ")
    if verb == "status":
        status_lines(View(game.ledger, game.id).table_view())
    elif verb == "replay":
        replay_page(View(game.ledger, game.id), rest)
    else:
        game.record(line)


class _Evening:
    """Times each command as it comes up in a game that goes on."""

    def __init__(self, game: Game, send: Send, *, plays_between: int = 0) -> None:
        self._game, self._send, self._plays_between = game, send, plays_between
        self._random = random.Random(0)
        sql = "SELECT hand || '.' || round FROM session_log WHERE topics && '{BidsSpent}'"
        self._rounds = [address for (address,) in game.ledger.db.execute(sql).fetchall()]

    def play(self) -> float:
        for _ in range(self._plays_between):
            self._game.record(self._game.next_play())
        return seconds(self._send, self._game.next_play())

    def status(self) -> float:
        return seconds(self._send, "status")

    def replay(self) -> float:
        """Any Round of the whole history."""
        return seconds(self._send, f"replay {self._random.choice(self._rounds)}")

    def undo(self) -> float:
        # An undo leaves a snapshot, and the next one should not always find it close behind.
        for _ in range(self._random.randint(1, 3) + self._plays_between):
            self._game.record(self._game.next_play())
        return seconds(self._send, "undo")


def growth(site: Site, plan: Plan, *, launched: bool = False) -> Iterator[Figure]:
    """Each command in a long campaign against a short one, which starts afresh each time."""

    def evening(game: Game, url: str) -> _Evening:
        game.record(game.next_play())
        if not launched:
            return _Evening(game, partial(_on_connection, game))
        send = partial(_one_shot, site.environment(url))
        return _Evening(game, send, plays_between=_PLAYS_BETWEEN)

    long_url = site.kept(plan.long)
    for command in (_Evening.play, _Evening.status, _Evening.undo, _Evening.replay):
        with site.new_game(plan.short) as short, open_ledger(long_url) as ledger:
            long = Game(ledger, ledger.catalog.find(TITLE).id)
            site.settle()
            ours, baseline = medians(
                plan.launches if launched else plan.repeats,
                partial(command, evening(long, long_url)),
                partial(command, evening(short, site.cluster.url())),
            )
        name = command.__name__
        measure = f"`ledger {name}`" if launched else f"{name} on an open connection"
        yield Figure(f"{measure}, {plan.long:,} events", ours, f"{plan.short:,}", baseline, 1.2)


def one_play(site: Site, plan: Plan) -> Iterator[Figure]:
    with site.new_game(plan.short) as game, dial(site.cluster.url()) as connection:
        connection.execute("CREATE TABLE bare (id bigserial PRIMARY KEY, state jsonb)")
        sql = "SELECT state::text FROM events WHERE topic = 'BidPlaced' LIMIT 1"
        (state,) = game.ledger.db.execute(sql).fetchall()

        def bare_insert() -> None:
            with connection.transaction():
                connection.execute("INSERT INTO bare (state) VALUES (%s::jsonb)", state)

        site.settle()
        plays, inserts = in_turns(
            5 * plan.repeats, _Evening(game, game.record).play, partial(seconds, bare_insert)
        )
    against = "a bare INSERT and COMMIT"
    yield Figure(
        "One play, with projections and commit", median(plays), against, median(inserts), 4
    )
    yield Figure("The same, mean, so with snapshots", mean(plays), against, mean(inserts))


def one_shot(site: Site, plan: Plan) -> Iterator[Figure]:
    environment = site.environment()
    with site.new_game(plan.short) as game:
        ours, baseline = medians(
            2 * plan.launches,
            _Evening(game, partial(_one_shot, environment), plays_between=_PLAYS_BETWEEN).play,
            partial(seconds, _launch, environment, sys.executable, "-c", _IMPORTS),
        )
    yield Figure("A one-shot `ledger play`", ours, f'`python -c "{_IMPORTS}"`', baseline, 1)
