"""The `ledger` format."""

from uuid import uuid4

import pytest

from ledger import LedgerError
from tests.support.archives import exported
from tests.support.game import Game


def rerun(game, text=None):
    text = (text or exported(game, "ledger")).replace(game.view().listing.title, uuid4().hex)
    return Game(game.ledger, game.ledger.run(text).campaign)


def body(text):
    return [line for line in text.splitlines() if line and not line.startswith(("#", "campaign"))]


def test_lines_are_canonical_and_struck_ones_keep_their_numbers(new_game):
    game = new_game(system="2d6")
    for line in ("ACTOR Ulf hp 5", "damage ul hp 4", "undo", "NOTE oops amends 2"):
        game.record(line)
    assert body(exported(game, "ledger")) == [
        *("actor Ulf hp 5", "damage Ulf hp 4", "undo", 'note "oops" amends 2', "expect Ulf hp 5"),
    ]


def test_the_expect_lines_catch_a_changed_bid(duel):
    text = exported(duel.round("pass Mira", "play Brute strike STR 7 at Mira"), "ledger")
    assert "resolve\nexpect Brute strike outcome 2\nexpect Brute strike damage 2\n" in text
    with pytest.raises(LedgerError, match="Expected Brute's strike outcome to be 2"):
        rerun(duel, text.replace("STR 7", "STR 8"))


def test_dice_that_the_ledger_rolled_fall_the_same_way_again(new_game):
    game = new_game("actor Ulf player Bo melee +1", "2d6")
    game.record("check Ulf melee secret", author="Bo")
    assert " roll ?" in exported(game, "ledger")
    assert rerun(game).events("CheckRolled") == game.events("CheckRolled")


def test_a_group_that_a_player_knew_only_part_of_is_spelled_out(new_game):
    game = new_game("""
        actor Mira player Ana AGI 5
        actor Guard x3 INT 2
        hand Mira Guard1 Guard2
    """)
    game.record("play Mira sneak AGI 3 at Guard", author="Ana")
    text = exported(game, "ledger")
    assert "play Mira sneak AGI 3 at Guard1,Guard2\n" in text
    assert rerun(game).table == game.table
    assert body(exported(rerun(game), "ledger")) == body(text)
    assert "at Guard\n" in exported(game, "ledger", "Ana")  # she must not learn that it differs


def test_names_like_keywords_and_sums_past_the_limit_still_run(new_game):
    game = new_game("""
        card "over" relevant STR
        card "inactive" relevant STR
        actor "hand" STR 1000
        actor "round" STR 3
        item "hand" "out" "inactive" +9
        activate "hand" "out"
        try "hand" "over" difficulty 1
        try "round" "inactive" difficulty 1
        try "hand" "inactive" with "out" difficulty 1
    """)
    assert rerun(game).table == game.table


def test_other_viewers_get_comments_and_no_expectation_of_a_secret(duel):
    duel.run('note "The club is cursed." secret\nplay Mira dodge AGI 2')
    public = exported(duel, "ledger", "public")
    assert "# Viewer: public" in public
    assert "# entry 7 is sealed\n# entry 8 is sealed\n" in public
    assert not any(word in public for word in ("cursed", "dodge", "club", "expect"))
    assert "play Mira dodge AGI 2" in exported(duel, "ledger", "Ana")
    assert "dodge" not in exported(duel, "ledger", "gm")


def test_one_session_runs_from_the_beginning_to_its_end(new_game):
    game = new_game("actor Ulf hp 5\nsession\ndamage Ulf hp 1\nsession\ndamage Ulf hp 2", "2d6")
    assert rerun(game, exported(game, "ledger", session=1)).table.named("Ulf").hp == 4


def test_the_title_is_the_one_that_the_campaign_has_now(cli):
    cli.example("duel")
    cli('retitle "The Far Bank"')
    text = cli("export --format ledger").out
    cli("retitle Elsewhere")
    cli.lines(text)
    assert cli("export --format ledger").out == text
    cli.lines(text, "--name", "Copy")
    assert cli("export --format ledger").out == text.replace("The Far Bank", "Copy")


def test_a_players_note_about_a_concealed_name_still_runs(new_game):
    game = new_game("actor Mira player Ana AGI 3\nactor Vell AGI 3\nhide Vell")
    game.record('note "a rumour" about "Vell"', author="Ana")
    assert rerun(game).log("Ana")[-1]["text"] == ['Note: "a rumour"']
