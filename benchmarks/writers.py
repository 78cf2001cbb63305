"""Writers on different campaigns at once, each in a process of its own."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from threading import Barrier
from time import monotonic
from uuid import UUID, uuid4

from benchmarks.campaigns import Game, Site, generate, open_ledger
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from benchmarks.stock import Happened, stock_application
from ledger.campaign import NO_HASH
from ledger.store.chain import Chain, EventRow

Entries = list[list[EventRow]]
Span = tuple[float, float]  # when a writer began and ended
_PATIENCE_SECONDS = 60


def _span(start: Barrier, writes: list[Callable[[], object]]) -> Span:
    start.wait(_PATIENCE_SECONDS)
    began = monotonic()
    for write in writes:
        write()
    return began, monotonic()


def _moved(entries: Entries, campaign: UUID) -> Entries:
    return [[replace(row, originator_id=campaign) for row in rows] for rows in entries]


def _our_writer(url: str, entries: Entries, start: Barrier) -> Span:
    campaign, chain = uuid4(), Chain(NO_HASH)
    with open_ledger(url) as ledger:

        def write(rows: list[EventRow]) -> None:
            with ledger.db.writing(campaign):
                ledger.history.application.recorder.insert_events(rows, chain=chain)

        return _span(start, [partial(write, rows) for rows in _moved(entries, campaign)])


def _stock_writer(url: str, entries: Entries, start: Barrier) -> Span:
    with stock_application(url, create_table=False) as stock:
        stored = [
            [stock.mapper.to_stored_event(Happened.of(row)) for row in rows]
            for rows in _moved(entries, uuid4())
        ]
        return _span(start, [partial(stock.recorder.insert_events, each) for each in stored])


def together(site: Site, plan: Plan) -> Iterator[Figure]:
    url, spawning = site.cluster.url(), multiprocessing.get_context("spawn")
    with site.new_game(plan.short) as game:
        rows = game.ledger.history.rows(game.id)
        entries = [list(entry) for _, entry in groupby(rows, attrgetter("entry"))]
    stock_application(url).close()  # makes its table, before the writers race to
    with spawning.Manager() as manager, ProcessPoolExecutor(plan.writers, spawning) as pool:
        start = manager.Barrier(plan.writers)

        def race(writer: Callable[[str, Entries, Barrier], Span]) -> float:
            site.settle()
            running = [pool.submit(writer, url, entries, start) for _ in range(plan.writers)]
            began, ended = zip(*(each.result() for each in running), strict=True)
            return float(max(ended) - min(began))

        ours, stock = medians(plan.passes, partial(race, _our_writer), partial(race, _stock_writer))
    measure = f"{plan.writers} writers, {len(entries):,} commits each"
    yield Figure(measure, ours, "the stock recorder", stock, 1)


def stalled(site: Site, plan: Plan) -> Iterator[Figure]:
    """One campaign's writer stops just short of its commit, with all its rows written."""
    with site.new_game(plan.short) as game, open_ledger(site.cluster.url()) as other:
        stuck = Game(other, generate(other, plan.short, "Stalled"))

        def play() -> float:
            line = game.next_play()
            stuck.record(stuck.next_play())  # the same work beside it, but committed
            return seconds(game.record, line)

        def beside_a_stall() -> float:
            took: list[float] = []

            def stall(*_: object) -> None:
                other.db.flush()
                # Had this to wait, it would wait for itself, and fail at the lock timeout.
                took.append(seconds(game.record, line))

            line, stuck_line = game.next_play(), stuck.next_play()
            other.followers.append(stall)
            stuck.record(stuck_line)
            other.followers.remove(stall)
            return took[0]

        beside, alone = medians(plan.repeats, beside_a_stall, play)
    yield Figure("One play beside a stalled campaign", beside, "with none stalled", alone, 1.2)
