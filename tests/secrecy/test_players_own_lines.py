"""A player's payments and gifts are answered alike, whatever is hidden on the receiver's sheet."""

import pytest

from ledger import LedgerError, limits
from projections.disputes.what_if import what_if
from projections.exports.notation import notation_chunks
from tests.secrecy.loot_twins import SHEETS, script_of
from tests.secrecy.test_twin_campaigns import compare_with_folders
from tests.secrecy.twin_scripts import twin
from tests.support.memory import Memory

ACCEPTED = [
    'pay Mira 5 gold to Bru "for the Assassin"',
    "pay Mira gems 2 to Brute",
    "pay Mira 5 gold to Tomas",
    "pay Mira gems 2 to Tomas for bread",
    "share Cart gold 30 among Guard",
    "share Mira gold 40 among Mira,Tomas,Brute",
    "give Mira sword to Brute",
    "give Mira rope to Brute",
    "give Mira 2 arrows to Brute",
    "give Cart 2 arrows to Tomas",
    'lose Mira lamp "the Assassin broke it"',
    'describe Mira "Afraid of the Assassin."',
    "give Mira all to Brute",
]
REFUSED = [
    *("pay Mira gold 1 to Assassin", "share Mira gold 4 among Assassin", "give Mira rope to Lurk"),
    *("pay Mira gold 1 to Guard", "pay Mira gold 1 to Guard3", "share Mira gold 1 among Guard"),
    *("pay Brute dread 1", "pay Tomas gold 5 to Mira", "share Brute gold all among Mira"),
    *("give Brute club to Mira", "give Brute all to Cart", "lose Tomas map", "lose Guard sword"),
    *(
        "describe Assassin Tall",
        'describe "Lurker" Tall',
        "describe club Big",
        "describe Guard Big",
    ),
]


def answer_to(game, line):
    try:
        remarks = game.record(line, author="Ana").remarks
    except LedgerError as error:
        return "refused", type(error), str(error)
    return [remark.seen_by("Ana").value for remark in remarks], game.log("Ana", last=1)


@pytest.mark.parametrize("system", SHEETS)
def test_twins_answer_a_players_lines_alike(system):
    games = [Memory(system, script_of(system, second)) for second in (False, True)]
    for line in REFUSED + ACCEPTED:
        one, other = (answer_to(game, line) for game in games)
        assert one == other, line
        assert (one[0] == "refused") == (line in REFUSED), one
    assert games[0].status("Ana") == games[1].status("Ana")


def test_a_sheet_that_is_full_of_secrets_refuses_only_the_gm(monkeypatch):
    game = Memory("2d6", script_of("2d6", second=False)).run("gain Mira pearls 1")
    monkeypatch.setattr(limits, "ITEMS_ON_AN_ACTOR", 2)
    monkeypatch.setattr(limits, "COUNTERS_ON_AN_ACTOR", 1)
    for line in ("give Mira rope to Tomas", "pay Mira pearls 1 to Tomas"):
        assert "limit" in game.refuses(line, error=LedgerError)
        assert game.record(line, author="Ana").events


def test_giving_everything_does_not_count_the_secret_items():
    scripts = ("note Dusk secret", "item Brute bone secret")
    games = [Memory("2d6", f"{script_of('2d6', second=False)}\n{each}") for each in scripts]
    one, other = (game.run("give Brute all to Tomas").log("Ana", last=1) for game in games)
    assert one == other
    assert "club" in str(one)


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize("second", [False, True])
def test_the_export_of_a_players_lines_runs_to_the_same_table(new_game, system, second):
    game = new_game(script_of(system, second), system)
    for line in ACCEPTED:
        game.record(line, author="Ana")
    text = "".join(notation_chunks(game.view("all"), None, lambda done, total: None))
    lines = [line for line in text.splitlines() if not line.startswith(("#", "campaign"))]
    again = Memory(system, "\n".join(lines))
    assert again.table == game.table
    assert ('as "Ana" "give Mira sword x1 to Brute"' in lines) == second


HOARD = """
    actor Mira player Ana STR 4
    actor Tomas player Bo STR 4
    gain Mira gold 20
    counter Tomas <gm Bo:gold|fame> 0 secret
    gain Tomas <gm Bo:gold|fame> 50
    item Mira darts x4
    item Tomas <gm Bo:darts|keys> x2 secret
"""


@pytest.mark.parametrize(
    "line", ["pay Mira gold 5 to Tomas for bread", "give Mira darts x2 to Tomas"]
)
def test_a_line_does_not_show_whether_its_receiver_has_a_hoard(readings, tmp_path, line):
    asked = ["status", "status --json", "log", "log --json", "about Tomas"]
    script = f'campaign Twins no-dice{HOARD}as Ana "{line}"'
    compare_with_folders(readings, tmp_path, script, "Ana", asked)


@pytest.mark.parametrize(
    ("entry", "line", "held"),
    [
        ("6", "gain Tomas gold 30", {("gold (2)", 30, True), ("gold", 5, False)}),
        ("9", "pay Mira gold 3 to Tomas", {("gold (2)", 50, True), ("gold", 3, False)}),
        ("9", "none", {("gold (2)", 50, True)}),
    ],
)
def test_an_amendment_keeps_a_hoard_apart_from_what_was_paid(new_game, entry, line, held):
    game = new_game(twin(HOARD, "Ana", second=False))
    game.record("pay Mira gold 5 to Tomas", author="Ana")
    game.record(what_if(game.view("gm"), entry, [line]).offer.line)
    assert {(c.name, c.balance, c.secret) for c in game.table.named("Tomas").counters} == held


@pytest.mark.parametrize(
    ("entry", "line", "held"),
    [
        ("8", "item Tomas darts x9 secret", {("darts (2)", 9, True), ("darts", 2, False)}),
        ("9", "give Mira darts x1 to Tomas", {("darts (2)", 2, True), ("darts", 1, False)}),
        ("9", "none", {("darts (2)", 2, True)}),
    ],
)
def test_an_amendment_keeps_a_secret_item_apart_from_a_gift(new_game, entry, line, held):
    game = new_game(twin(HOARD, "Ana", second=False))
    game.record("give Mira darts x2 to Tomas", author="Ana")
    game.record(what_if(game.view("gm"), entry, [line]).offer.line)
    inventory = game.table.named("Tomas").inventory()
    assert {(item.name, count, item.secret) for item, count in inventory} == held


def latest_text(game, viewer):
    return str(game.log(viewer, last=1)[0]["text"])


@pytest.mark.parametrize(
    ("line", "supposed"),
    [
        ("pay Mira gold 5 to Tomas", "none"),
        ("pay Mira gold 5 to Tomas", "pay Mira gold 7 to Tomas"),
        ("give Mira darts x2 to Tomas", "none"),
        ("give Mira darts x2 to Tomas", "give Mira darts x1 to Tomas"),
    ],
)
def test_amending_a_line_does_not_show_whether_it_met_a_hoard(new_game, line, supposed):
    seen = []
    for second in (False, True):
        game = new_game(twin(HOARD, "Ana", second))
        entry = game.record(line, author="Ana").entries[0]
        game.record(what_if(game.view("gm"), str(entry), [supposed]).offer.line)
        seen.append([(each["text"], each["events"]) for each in game.log("Ana", last=2)])
    assert seen[0] == seen[1]
    assert "Tomas" in str(seen[0][1][0])


def test_a_renaming_is_told_to_its_owner_and_absorbs_nothing(new_game):
    game = new_game(twin(HOARD, "Ana", second=False))
    game.record("pay Mira gold 5 to Tomas", author="Ana")
    assert "Tomas's own gold is now called gold (2)." in latest_text(game, "Bo")
    found = what_if(game.view("gm"), "6", ["gain Tomas gold 30"]).consequences
    assert (found.since, found.left_over) == (["Nothing has absorbed it."], [])


def test_a_renaming_is_told_where_the_log_joins_both_halves_of_the_payment(cli):
    cli.lines(f"campaign Twins no-dice{twin(HOARD, 'Ana', second=False)}")
    cli.lines('as Ana "pay Mira gold 5 to Tomas"')
    told = {
        who: "now called gold (2)" in cli(f"log --as {who}").words for who in ("gm", "Bo", "Ana")
    }
    assert told == {"gm": True, "Bo": True, "Ana": False}


def test_an_amendment_leaves_a_secret_item_in_use(new_game):
    game = new_game(twin(HOARD, "Ana", second=False))
    game.run("item Tomas darts strike +3\nactivate Tomas darts hidden")
    entry = game.record("give Mira darts x2 to Tomas", author="Ana").entries[0]
    assert "no longer Active" not in latest_text(game, "Bo")
    game.record(what_if(game.view("gm"), str(entry), ["none"]).offer.line)
    assert [card.name for card in game.table.named("Tomas").active] == ["darts (2)"]


@pytest.mark.parametrize("line", ["pay Mira gold 5", "give Mira darts x2"])
def test_an_amendment_moves_no_secret_aside(new_game, line):
    game = new_game(twin(HOARD, "Ana", second=False) + "actor Pip player Cy STR 1")
    entry = game.record(f"{line} to Pip", author="Ana").entries[0]
    with pytest.raises(LedgerError, match="would have taken another name"):
        what_if(game.view("gm"), str(entry), [f"{line} to Tomas"])


@pytest.mark.parametrize("number", ["x1", ""])
def test_a_gift_adds_the_same_events_whatever_is_secret(number):
    games = [Memory("no-dice", twin(HOARD, "Ana", second)) for second in (False, True)]
    line = f"give Mira darts {number} to Tomas"
    entries = (game.run("lose Mira darts x3").record(line, author="Ana") for game in games)
    one, other = ([event.TOPIC for event in entry.events] for entry in entries)
    assert one == other == ["QuantityLost", "RoomMade", "QuantityGained"]
