"""Each limit holds at its boundary, and the work of reading grows no faster than what is read."""

from functools import cache

import pytest

from ledger import LedgerError, limits
from ledger.errors import LimitError
from ledger.games import game_of
from projections.audit.decisions import fault_in
from tests.fuzz.fuzzing import work_of
from tests.support.memory import Memory
from tests.support.random_play import SETUP
from tests.support.rosters import roster_lines

pytestmark = pytest.mark.long


CROWD = "actor Mob x201 STR 1"


@cache
def table(system, more=""):
    return Memory(system, SETUP[system] + more)


def roster(text, system="no-dice"):
    return roster_lines(text, "f", game_of(system).roster)


def letters(count):
    return "\u00e9" * count


def mob(count):
    return ",".join(f"Mob{n + 1}" for n in range(count))


NAMES = ["actor {} STR 1", "actor Osric player {} STR 1", "rename Mira {}", "group {} Mira"]
NAMES += ["item Mira {}", "card {} relevant STR", "set Mira player {}"]
TEXTS = ["note {}", "scene {}", "session {}", "undo {}", "dispute 2 {}", "damage Mira STR 1 for {}"]
NUMBERS = ["actor Osric STR {}", "actor Osric str{}", "actor Osric x{} STR 1", "set Mira {} STR"]
NUMBERS += ["item Mira axe strike -{}", "item Mira axe armor {}", "ability Mira blast {}"]
NUMBERS += ["try Mira climb difficulty {}", "damage Mira body {}"]
BOUNDARIES = [
    *(("no-dice", line, letters, 80) for line in NAMES),
    *(("no-dice", line, letters, 20_000) for line in TEXTS),
    *(("no-dice", line, str, 1_000) for line in NUMBERS),
    ("no-dice", "actor {} x9 STR 1", lambda n: letters(n - 1), 80),
    ("no-dice", "note x #{}", lambda n: letters(30_000) + " " * (n - 60_008), 65_536),
    ("no-dice", "hand {}", mob, 200),
    ("no-dice", "sequence {}", mob, 200),
    ("2d6", "set Mira {} +1", letters, 80),
    ("2d6", "check Mira for {}", letters, 20_000),
    ("2d6", "allow Mira {}", letters, 20_000),
    ("2d6", "actor Osric lore -{}", str, 1_000),
    ("2d6", "set Mira hp {}", str, 1_000),
]


@pytest.mark.parametrize(("system", "line", "filling", "limit"), BOUNDARIES)
def test_a_limit_is_met_exactly_and_named(system, line, filling, limit):
    game = table(system, CROWD * (system == "no-dice"))
    assert game.decide(line.format(filling(limit))).events
    with pytest.raises(LimitError, match=f"{limit:,}"):
        game.decide(line.format(filling(limit + 1)))


def test_nobody_joins_a_full_hand():
    game = table("no-dice", CROWD).copy()
    game.record(f"hand {mob(199)}")
    game.record("join Mira")
    with pytest.raises(LimitError, match="200"):
        game.record("join Brute")


def test_a_campaign_holds_ten_thousand_actors():
    game = Memory("2d6", "\n".join(f"actor {name} x1000 melee +1" for name in "ABCDEFGHIJ"))
    assert len(game.campaign.table.actors) == 10_000
    with pytest.raises(LimitError, match="10,000"):
        game.record("actor More melee +1")


@pytest.mark.parametrize(
    ("limit", "filling", "more"),
    [
        ("COUNTERS_ON_AN_ACTOR", "counter Mira {} 1", "counter Mira new 1"),
        ("COUNTERS_ON_AN_ACTOR", "counter Mira {} 1", "gain Mira new 1"),
        ("COUNTERS_ON_AN_ACTOR", "counter Mira {} 1", "pay Bo gold 1 to Mira"),
        ("CLOCKS", "clock {} 4", "clock new 4"),
        ("DESCRIPTIONS", 'describe "{}" "Far."', 'describe "new" "Far."'),
    ],
)
def test_what_every_line_looks_through_has_a_limit(monkeypatch, limit, filling, more):
    assert getattr(limits, limit) < 1_000
    game = Memory("no-dice", "actor Mira STR 1\nactor Bo STR 1\ngain Bo gold 1")
    game.run("\n".join(map(filling.format, ["first", "second"])))
    monkeypatch.setattr(limits, limit, 3)
    earlier = game.copy().run(more)
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(LimitError, match="limit is 2 "):
        game.decide(more)
    # A campaign that is past the limit still verifies, and may change what it has.
    assert fault_in(earlier.steps[-1], earlier) is None
    assert earlier.decide(filling.format("FIRST")).events


def test_a_spawn_that_is_too_large_is_refused_before_any_copy_is_made(monkeypatch):
    game = Memory("no-dice", "actor Orc STR 1\n" + numbered("item Orc thing@\n", 200))
    with pytest.raises(LimitError, match="10,000"):
        game.decide("spawn Orc x100")
    assert work_of(lambda: game.decide("spawn Orc x100")) < work_of(
        lambda: game.decide("spawn Orc")
    )
    game.record("spawn Orc")
    monkeypatch.setattr(limits, "LINES_SPAWNED", 2)
    assert fault_in(game.steps[-1], game) is None


def test_a_character_of_the_greatest_shape_can_be_spawned():
    game = Memory("2d6", "character Giant shape 1000 agility 5 mind 5 soul 5\nspawn Giant as Twin")
    assert game.pool("Twin", "hp") == (2_000, 0, 0, 0)


def test_a_roster_of_too_many_rows_is_refused_before_any_is_recorded():
    rows = "Name\n" + "".join(f"A{n}\n" for n in range(10_000))
    assert len(roster(rows)) == 10_000
    with pytest.raises(LimitError, match="10,000"):
        roster(rows + "More")


@pytest.mark.parametrize(
    "text", [f"Name,Items\n{'n' * 81},a;b", f"Name,{'m' * 81}\nMira,1"], ids=["name", "heading"]
)
def test_a_long_cell_is_refused_before_it_is_copied_into_many_lines(text):
    with pytest.raises(LimitError, match="80"):
        roster(text, "2d6")


def numbered(piece, count):
    return "".join(piece.replace("@", str(n)) for n in range(count))


def check_linear(job_of, size=100):
    assert work_of(job_of(4 * size)) < 4.5 * work_of(job_of(size))


@pytest.mark.parametrize(
    ("system", "start", "piece", "end"),
    [
        ("no-dice", "note ", '"a" ', ""),
        ("no-dice", 'note "', "\\n", '"'),
        ("no-dice", "retire ", "Mira,", "Mira"),
        ("no-dice", "hand ", "Guard ", ""),
        ("no-dice", "card c relevant STR guards ", "strike,", "shoot"),
        ("2d6", "actor Osric ", "m@ +1 ", ""),
        ("2d6", "check Mira with ", "sword,", "mail"),
        ("2d6", "oppose Mira vs Mira ", "roll 7 7 ", ""),
    ],
)
def test_the_work_of_a_line_grows_with_its_length(system, start, piece, end):
    game = table(system)
    check_linear(lambda n: lambda: game.decide(start + numbered(piece, n) + end))


@pytest.mark.parametrize(
    "text_of",
    [
        lambda n: "Name,a\n" + numbered("A@,1\n", n),
        lambda n: f"Name{numbered(',m@', n)}\nMira{',1' * n}",
        lambda n: f"Name,Items\nMira,{numbered('axe@;', n)}",
        lambda n: f"Name,Items\nMira,axe{' secret' * n}",
    ],
    ids=["long", "wide", "items", "traits"],
)
def test_the_work_of_a_roster_grows_with_its_size(text_of):
    check_linear(lambda n: lambda: roster(text_of(n), "2d6"))


def test_a_name_that_is_repeated_is_not_looked_for_again_among_all_the_actors():
    def job_of(size):
        game = Memory("no-dice", f"actor Mob x{size} STR 1\nactor Zed STR 1")
        return lambda: game.decide("retire " + ",".join(["Ze"] * size))

    check_linear(job_of, 50)
    with pytest.raises(LedgerError, match="twice"):
        job_of(2)()


def test_a_sheet_far_past_the_limit_is_not_read_to_its_end():
    with pytest.raises(LimitError, match="more than 50,000 rows"):
        roster("Name\n" + "a\n" * 50_001 + '"never closed')
