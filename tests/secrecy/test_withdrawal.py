"""An undo withdraws what it strikes from all but the GM and its author."""

import pytest

from projections import CampaignView
from projections.queries.entry_report import line_report_data
from tests.support.game import DUEL

PARTY = "actor Mira player Ana hp 9\nactor Tom player Bo hp 9\nactor Lurker hp 5"
VIEWERS = ("all", "gm", "Ana", "Bo", "public")


def readers(game, text):
    return [viewer for viewer in VIEWERS if text in str(game.log(viewer, struck=True))]


@pytest.mark.parametrize(("author", "left"), [("gm", ["all", "gm"]), ("Ana", ["all", "gm", "Ana"])])
def test_a_struck_note_is_left_to_the_gm_and_its_author(new_game, author, left):
    game = new_game(PARTY, "2d6")
    game.record("note Merrow will betray them", author=author)
    assert readers(game, "betray") == list(VIEWERS)
    assert readers(game.run("undo"), "betray") == left
    for viewer in VIEWERS:
        hits = CampaignView(game.ledger, game.id, viewer).search("betray", struck=True)
        assert len(list(hits)) == (viewer in left)
    struck, undo = game.log("Bo", struck=True, last=2)
    assert (struck["struck_by"], struck["passed_over"], struck["author"]) == (6, True, None)
    assert (undo["events"][0]["to"], undo["passed_over"]) == (4, False)
    assert readers(game.run("redo"), "betray") == list(VIEWERS)


@pytest.mark.parametrize(
    "line",
    ["roll d6 is 4", "check Mira roll 9", "attack Mira vs Tom roll 9 5", "combat Mira vs Tom"],
)
def test_a_struck_roll_stays_in_view(new_game, line):
    game = new_game(f"{PARTY}\n{line}", "2d6")
    (before,) = game.log("public", last=1)
    assert game.run("undo why").log("public", struck=True)[4] == before | {"struck_by": 6}


def test_a_struck_reveal_and_result_stay_in_view(new_game):
    game = new_game(DUEL).round("play Mira strike STR 4 at Brute")
    before = game.log("public", last=2)
    after = game.run("undo to 6 misheard").log("public", struck=True)[-3:-1]
    assert [entry["events"] for entry in after] == [entry["events"] for entry in before]
    assert all(entry["struck_by"] for entry in after)


def test_a_description_that_came_with_a_struck_roll_is_withdrawn(new_game):
    game = new_game(f'{PARTY}\ndescribe Lurker "thin"\ncheck Lurker roll 9', "2d6")
    assert "public" in readers(game, "thin")
    assert readers(game.run("undo why"), "thin") == ["all", "gm"]
    assert "thin" not in "".join(game.view("Ana").archive(None, lambda *_: None))


def test_a_player_is_shown_the_standing_table_in_place_of_a_struck_one(new_game):
    game = new_game(f"{PARTY}\ndamage Mira 1\ndamage Mira 2\nundo\nundo\ndamage Mira 4", "2d6")

    def damage(viewer):
        tables = (game.status(viewer, at) for at in range(5, 10))
        return [table["actors"][0]["pools"]["hp"]["damage"] for table in tables]

    assert (damage("gm"), damage("Ana")) == ([1, 3, 1, 0, 4], [0, 0, 0, 0, 4])


def test_neither_the_undos_answer_nor_a_repeated_key_tells_what_was_struck(new_game):
    game = new_game(PARTY, "2d6")
    line = 'damage Mira 3 "the maid"'
    game.record(line, key="once")
    for result in (game.record("undo"), game.record(line, key="once")):
        gm, public = (
            line_report_data(v, v.result(result)) for v in map(game.view, ("gm", "public"))
        )
        assert ("the maid" in str(gm), len(gm["changes"])) == (True, 1)
        assert ("the maid" in str(public), public["changes"]) == (False, [])


def test_a_players_archive_verifies_with_the_same_receipt(cli):
    cli.lines(f"campaign Slip 2d6\n{PARTY}\nnote Merrow will betray them")
    earlier = cli("receipt --json").json["receipt"]
    cli("undo")
    archive = cli("export --format archive --as Ana").out
    assert "betray" not in archive
    assert cli("verify - --json --receipt", earlier, stdin=archive).json["ok"]
    assert "betray" in cli("export --format archive --as gm").out
