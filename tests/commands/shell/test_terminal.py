"""The shell, through a real terminal."""

import re
import stat

from ledger import Ledger
from ledger.home import home
from ledger.postgres import server
from ledger.postgres.cluster import Cluster
from tests.support.databases import sql_rows
from tests.support.terminal import BACKSPACE, CTRL_C, CTRL_D, CTRL_U, CTRL_W, CTRL_Y, ENTER, TAB, UP

MIRAS, BRUTES = "play Mira (hidden)>", "play Brute (hidden)>"


def history():
    return (home() / "shell-history").read_text().splitlines()


def bid_of(game, actor):
    (play,) = game.sheet(actor)["plays"]
    return play["card"], play["bids"]


def test_a_round_with_completion_commands_and_a_phone(duel, shell_on):
    shell = shell_on(duel).at_prompt()
    assert shell.bar.startswith("Round 1 (1.1.1) | waiting for Mira and Brute")

    shell.press("play Br").at_prompt("ledger> play Br")
    duel.record("play Mira dodge AGI 2", author="Ana")
    shell.until(lambda: "waiting for Brute" in shell.bar).sees("(sent by Ana)")
    assert shell.cursor_row == "ledger> play Br"
    assert "dodge" not in shell.written

    shell.press(TAB).at_prompt("ledger> play Brute").press(f"stri{TAB}{TAB} 5 at m{TAB}")
    shell.at_prompt("ledger> play Brute strike STR 5 at Mira").enter("", "Next: reveal")
    assert shell.text.count("Brute plays") == 1
    shell.enter("reveal", "then resolve").press("resolve" + ENTER)
    shell.until(lambda: shell.bar.startswith("Round 2"))
    shell.press("replay last --step\r").sees("Enter for the next Phase").press(ENTER)
    shell.until(lambda: shell.text.count("Enter for the next Phase") == 2).press(CTRL_C)
    shell.sees("Interrupted").at_prompt()
    shell.enter("status --as public", "as public").enter("help undo", "Strike the latest")
    shell.enter("stauts", "Did you mean").enter("status --bogus", "No such option")
    shell.enter('note "open', "never closed").press("half a line" + CTRL_C * 3)
    shell.enter("ledger expect round 2", "1 expectation held")
    assert shell.press(CTRL_D).ended() == 0


def test_nothing_typed_at_the_hidden_prompt_is_ever_drawn(duel, shell_on):
    shell = shell_on(duel).at_prompt()
    shell.enter("play Brute", "Brute cannot play now")
    # All at once, as a quick typist would, before the prompt is up.
    shell.press("play mi\rdodge AGI 977\r").sees("is not on the card's Stats (H4)")
    shell.press("dodge AGI 98765\r").sees("past the limit")
    shell.press("dodge AGI xyzzy\r").sees("could not be read")
    shell.press("xyzzy AGI 1\r").sees("not recognised")
    shell.at_prompt(MIRAS).press(f"xyzzy{CTRL_U}dodge xyzzy{CTRL_W}{TAB}{UP}AGI 3")
    duel.record('note "A bell rings."')
    duel.record('note "xyzzy" secret')
    shell.sees("A bell rings.").until(lambda: "entry 8" in shell.bar).at_prompt(MIRAS)
    shell.enter(f"{BACKSPACE}2", "Next: Brute")
    assert bid_of(duel, "Mira") == ("dodge", {"AGI": 2})

    shell.press("play Brute\r").at_prompt(BRUTES).press("grapple STR 9" + CTRL_C).at_prompt()
    shell.press("play Brute\r").at_prompt(BRUTES).enter("grapple STR 11 at Mira", "Next: reveal")
    assert bid_of(duel, "Brute") == ("grapple", {"STR": 11})
    shell.enter("undo", "Undid").press(CTRL_Y + UP + UP).at_prompt("ledger> play Brute")
    assert shell.press(CTRL_C + "exit\r").ended() == 0
    written = re.sub("[0-9a-f]{20,}", "", shell.written)  # an id or a hash may hold any digits
    for secret in ("dodge", "grapple", "AGI", "STR", "977", "98765", "xyzzy", "*"):
        assert secret not in written
    assert history() == ["play Brute", "play Mira", "play Brute", "undo"]


def test_a_hidden_play_that_comes_a_round_late_is_refused(duel, shell_on):
    shell = shell_on(duel).at_prompt().press("play Mira\r").at_prompt(MIRAS)
    duel.round("play Mira move AGI 1")
    shell.enter("dodge AGI 2", "The table has moved on")
    assert duel.sheet("Mira")["plays"] == []


def test_a_card_typed_in_the_open_is_wiped_off_and_kept_from_the_history(duel, shell_on):
    shell = shell_on(duel).at_prompt()
    shell.enter("activate Brute club", "club").press("activate Mira dagger hidden\r")
    shell.enter('note "the duke lies" secret', "the duke lies").enter("play Mira dodge AGI 6", "H4")
    shell.press(UP).at_prompt("ledger> play Mira dodge AGI 6").enter(BACKSPACE + "2", "Next: Brute")
    assert "dodge" not in shell.text
    assert "dagger" not in shell.text
    shell.press(UP).at_prompt("ledger> play Mira").press(CTRL_C)
    shell.enter("notify Nobody json://127.0.0.1/hunter2", "not a seat")
    shell.enter("dodge AGI 2", "not a verb").enter("play dogde AGI 2", "not an Actor")
    shell.press("\x1b[200~scene One\rplay Brute\rblock STR 7\rscene Two\x1b[201~\r")
    shell.sees('"Two"').at_prompt()
    assert "block" not in shell.written
    assert shell.press(CTRL_D).ended() == 0
    kept = ["activate Brute club", "activate Mira", "play Mira", "scene One", "play Brute"]
    assert history() == [*kept, "scene Two"]
    assert stat.S_IMODE((home() / "shell-history").stat().st_mode) == 0o600
    shell_on(duel).at_prompt().press(UP).at_prompt("ledger> scene Two")


def test_only_a_line_that_everyone_may_read_is_recalled(duel, shell_on):
    duel.run("actor Assassin STR 4\nhide Assassin")
    shell = shell_on(duel).at_prompt().enter("damage Mira STR 1", "Mira takes")
    shell.enter("sheet Assassin", "STR").enter("damage Assassin body 1", "Assassin takes")
    shell.press(UP).at_prompt("ledger> damage Mira STR 1")
    assert history() == ["damage Mira STR 1"]


def test_on_a_shared_screen_a_refusal_quotes_no_card_that_was_wiped_off(duel, shell_on):
    shell = (
        shell_on(duel).at_prompt().press("play Mira\r").at_prompt(MIRAS).enter("", "Nothing was")
    )
    shell.enter("play Mira dodge AGI 77", "H4")
    assert not re.search(r"\b77\b", shell.text)  # a receipt may hold those digits


def test_ctrl_c_frees_a_line_that_waits_for_the_campaign(duel, shell_on, shared_url):
    shell = shell_on(duel).at_prompt()
    waiting = (
        "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )
    with Ledger(shared_url) as other, other.db.writing(duel.id):
        shell.press("scene Never\r").until(lambda: sql_rows(other, waiting))
        shell.press(CTRL_C).sees("Interrupted").at_prompt()
    shell.enter("scene After", '"After"')
    assert len(duel.events("SceneSet")) == 1


def test_it_starts_with_no_campaign_and_outlives_its_database(private_home, open_shell):
    shell = open_shell().at_prompt()
    assert "There is no campaign yet" in shell.bar
    shell.enter("new Rooftops --system 2d6", "is the current campaign")

    def has_noticed_a_stop():
        server.stop(Cluster(private_home))  # a look that was under way starts it again
        return "No database" in shell.bar

    shell.until(has_noticed_a_stop)
    shell.enter("actor Sasha player Ana stealth +2", "Sasha")
    server.stop(Cluster(private_home))
    with Ledger() as other:
        other.record("Rooftops", 'note "Back again."')
    shell.sees("Back again.").until(lambda: "No database" not in shell.bar)
    shell.enter("db stop", "has stopped")
    assert shell.press(CTRL_D).ended() == 0
    assert server.running_server(Cluster(private_home)) is None


def test_a_terminal_that_cannot_draw_still_hides_the_bid(duel, shell_on):
    shell = shell_on(duel, TERM="dumb").sees("ledger>").press("play Mira\n").sees(MIRAS)
    shell.press("dodge AGI 2\n").sees("Next: Brute")
    assert shell.press("exit\n").ended() == 0
    assert "dodge" not in shell.written


def test_an_undo_past_the_end_of_a_session_is_asked_about_and_can_be_redone(duel, shell_on):
    played = duel.run("end hand\nend session\nsession Two").table
    shell = shell_on(duel).at_prompt()
    shell.press("undo to 4\r").sees("the end of session 1").sees("Go on?").enter(
        "", "Nothing was undone"
    )
    assert duel.table == played
    shell.at_prompt().press("undo to 4\r").until(lambda: shell.text.count("Go on?") == 2)
    shell.enter("y", "Undid 5").at_prompt().enter("redo", "Redid 5")
    assert duel.table == played
