"""Imports and rebuilds that are cut short."""

from itertools import cycle, islice

import pytest

from tests.faults.processes import Command
from tests.faults.proxy import AFTER_COMMIT, BEFORE_COMMIT, DURING_COMMIT, MIDWAY
from tests.faults.rig import rounds
from tests.support.archives import exported
from tests.support.databases import sql_rows
from tests.support.game import Game
from tests.support.random_play import play_randomly

pytestmark = pytest.mark.long

MOMENTS = (MIDWAY, MIDWAY, AFTER_COMMIT, MIDWAY, BEFORE_COMMIT, MIDWAY, DURING_COMMIT)
FAULTS = (
    *("kill -9 of the command", "a dropped connection", "Ctrl-C"),
    *("kill -9 of the command", "a dropped connection", "Ctrl-C"),
    *("kill -9 of the command", "a dropped connection", "kill -9 of all of Postgres"),
    "a dropped connection",
)
STRAYS = "SELECT count(*) FROM events WHERE campaign_id NOT IN (SELECT campaign_id FROM campaigns)"


def faults(short, soak):
    return enumerate(islice(cycle(FAULTS), len(rounds(short, soak))))


def entries_in(rig, title):
    listing = rig.ledger.catalog.titled(title)
    if listing is None:
        return 0
    rig.check_sound(listing.id)
    return rig.head(listing.id)[0]


def test_an_import_adds_the_whole_archive_or_nothing(rig, landed, new_game):
    path = rig.cluster.home / "archive.jsonl"
    for number, fault in faults(4, 70):
        if number % 3 == 0:  # a new campaign; then a longer copy of it; then a separate copy
            source = play_randomly(new_game(), rig.random.random(), 30)
        source.run("note more\nscene Later\nundo")
        path.write_text(exported(source, "archive"), "utf-8")
        title = f"Copy{number}" if number % 3 == 2 else source.view().listing.title
        arguments, trap = ["import", path, "--name", title], rig.trap(number, MOMENTS)
        before, whole = entries_in(rig, title), source.campaign.entry
        command = rig.suffer(fault, trap, arguments)
        found = entries_in(rig, title)
        assert found in ((whole,) if command.status == 0 else (before, whole))
        assert found == whole or trap.sprung != AFTER_COMMIT
        assert found == before or "nothing was" not in command.err.lower()
        assert sql_rows(rig.ledger, STRAYS) == [(0,)]
        if found != whole:
            again = Command(*arguments, LEDGER_DATABASE_URL=rig.proxy.url).finish()
            assert again.status == 0, again.err
        assert entries_in(rig, title) == whole
        if number % 3 != 2:
            assert rig.head(source.id) == (whole, source.campaign.hash)
        landed[f"an import cut short, by {fault}"] += 1


def test_a_rebuild_leaves_the_old_projections_or_the_new(rig, landed):
    game = play_randomly(Game(rig.ledger, rig.new_campaign("")), rig.random.random(), 60)
    arguments = ["rebuild", "--campaign", game.id]
    assert Command(*arguments, LEDGER_DATABASE_URL=rig.proxy.url).finish().status == 0
    for number, fault in faults(4, 70):
        before = game.status(), game.log(struck=True)
        rig.suffer(fault, rig.trap(number, MOMENTS), arguments)
        rig.check_sound()
        assert (game.status(), game.log(struck=True)) == before
        game.record(rig.legal_line())
        landed[f"a rebuild cut short, by {fault}"] += 1
