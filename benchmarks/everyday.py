"""What a GM does all evening: play, status, undo and replay."""

import random
import sys
from collections.abc import Callable, Iterator
from functools import partial

import sqlalchemy as sa

from benchmarks.campaigns import PROGRAM, TITLE, Game, Site, generate, launch, open_ledger
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from ledger.notation.lexer import split
from ledger.postgres.connection import connect_to_url
from projections.disputes.replay import replay_page
from projections.queries.status import status_lines
from projections.view import View

_IMPORTS = "import typer, psycopg, sqlalchemy"
_PLAYS_BETWEEN = 7  # launches, so that they meet tails of all lengths behind the last snapshot
_SET_ASIDE = 10

Send = Callable[[str], object]


def _one_shot(environment: dict[str, str], line: str) -> None:
    launch(environment, PROGRAM, *(word.text for word in split(line)))


def _on_connection(game: Game, line: str) -> None:
    verb, _, rest = line.partition(" ")
    if verb == "status":
        status_lines(View(game.ledger, game.id).status_view())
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
        self._rounds = [address for (address,) in game.ledger.db.execute(sa.text(sql))]

    def play(self) -> float:
        for _ in range(self._plays_between):
            self._game.record(self._game.next_play())
        return seconds(self._send, self._game.next_play())

    def status(self) -> float:
        return seconds(self._send, "status")

    def replay(self) -> float:
        """Replay any Round of the whole history."""
        return seconds(self._send, f"replay {self._random.choice(self._rounds)}")

    def undo(self) -> float:
        # An undo leaves a snapshot, and the next one should not always find it close behind.
        for _ in range(self._random.randint(1, 3)):
            self._game.record(self._game.next_play())
        return seconds(self._send, "undo")


def growth(site: Site, plan: Plan) -> Iterator[Figure]:
    """Time each command in a very long campaign, and in a short one that starts afresh."""

    def evening(game: Game) -> _Evening:
        game.record(game.next_play())
        return _Evening(game, partial(_on_connection, game))

    long_url = site.kept(plan.century)
    for command in (_Evening.play, _Evening.status, _Evening.undo, _Evening.replay):
        with site.new_game(plan.short) as short, open_ledger(long_url) as ledger:
            long = Game(ledger, ledger.catalog.find(TITLE).id)
            site.settle()
            ours, baseline = medians(
                plan.repeats, partial(command, evening(long)), partial(command, evening(short))
            )
        measure = f"{command.__name__} on an open connection, {plan.century:,} events"
        yield Figure(measure, ours, f"{plan.short:,}", baseline, 1.2)


def one_play(site: Site, plan: Plan) -> Iterator[Figure]:
    with site.new_game(plan.short) as game, connect_to_url(site.cluster.url()) as connection:
        connection.execute("CREATE TABLE bare (id bigserial PRIMARY KEY, state jsonb)")
        sql = "SELECT state::text FROM events WHERE topic = 'BidPlaced' LIMIT 1"
        (state,) = game.ledger.db.execute(sa.text(sql))

        def bare_insert() -> None:
            with connection.transaction():
                connection.execute("INSERT INTO bare (state) VALUES (%s::jsonb)", tuple(state))

        site.settle()
        play, insert = medians(
            5 * plan.repeats, _Evening(game, game.record).play, partial(seconds, bare_insert)
        )
    yield Figure("One play", play, "a bare INSERT and COMMIT", insert, 5.5)


def split_party(site: Site, plan: Plan) -> Iterator[Figure]:
    """Time a play in two campaigns with the same cast, one of which has Hands set aside."""

    def evening(game: Game, title: str, hands: int) -> _Evening:
        game = Game(game.ledger, generate(game.ledger, plan.short, title))
        if game.ledger.history.current(game.id).table.contest:
            game.record("end hand")
        for n in range(_SET_ASIDE):
            for name in (f"Scout{n}", f"Wolf{n}"):  # no group, which the referee would seat
                game.record(f"actor {name} STR 3 AGI 3")
        for n in range(hands):
            game.record(f"hand Scout{n} Wolf{n}")
        game.record("hand Mira Tomas")  # the referee begins by ending it
        return _Evening(game, game.record)

    with site.new_game(plan.short) as game:
        split, together = evening(game, "Split", _SET_ASIDE), evening(game, "Together", 0)
        site.settle()
        ours, baseline = medians(5 * plan.repeats, split.play, together.play)
    yield Figure(f"One play, with {_SET_ASIDE} contests set aside", ours, "none", baseline, 1.2)


def one_shot(site: Site, plan: Plan) -> Iterator[Figure]:
    environment = site.environment()
    with site.new_game(plan.short) as game:
        ours, baseline = medians(
            plan.launches,
            _Evening(game, partial(_one_shot, environment), plays_between=_PLAYS_BETWEEN).play,
            partial(seconds, launch, environment, sys.executable, "-c", _IMPORTS),
        )
    yield Figure("A one-shot `ledger play`", ours, f'`python -c "{_IMPORTS}"`', baseline, 1.5)
