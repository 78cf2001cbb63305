"""The replay that the GM puts on the shared screen."""

import pytest
from playwright.sync_api import expect


def show(gm, at):
    return gm.http.post("/api/page/screen", json={"at": str(at), "step": 0})


def test_the_screen_returns_to_the_table_when_its_round_is_undone(server, party):
    gm, screen, before = server.seat(party, "gm"), server.seat(party, "public"), party.table.entry
    party.round("play Mira strike STR 4 at Brute")
    show(gm, "1.1.1").raise_for_status()
    party.run("note oops\nundo")
    assert screen.get("page")["shown"]["at"] == "1.1.1"
    party.record(f"undo to {before - 1} misheard")
    assert screen.get("page")["shown"] is gm.get("page")["shown"] is None
    party.run("hand Mira Brute").round("play Mira dodge AGI 1")  # the address is used again
    assert screen.get("page")["shown"] is None


@pytest.mark.parametrize("who", ["Mira", "Lurker"])
def test_the_gm_is_told_why_a_secret_try_cannot_be_shown(server, party, who):
    gm = server.seat(party, "gm")
    party.run(f"end hand\ntry {who} sneak difficulty 3 secret")
    assert "would be empty" in show(gm, party.campaign.entry).json()["error"]
    assert gm.get("page")["shown"] is None


@pytest.mark.long
def test_the_screen_follows_a_step_that_is_taken_as_the_replay_goes_up(sit, party):
    party.round("play Mira strike STR 4 at Brute")
    screen, gm, held = sit(party, "public"), sit(party, "gm"), []
    gm.page.route("**/api/page/screen", lambda route: held.append(route), times=1)
    gm.follow("Replay it").tap("Show on the shared screen", "Next step")
    held[0].continue_()
    screen.shows("step 2 of")


@pytest.mark.long
def test_alike_foes_share_a_stack_and_an_old_receipt_gives_way(sit, new_game):
    game = new_game("actor Mira player Ana AGI 1 FIT 30\nactor Rat x5 STR 3\nsession\nend session")
    screen = sit(game, "public").shows("Receipt of session 1")
    game.run("session\nhand Rat Mira\nplay Rat1,Rat2,Rat3,Rat4 strike STR 2 at Mira\npass Rat5")
    screen.shows("Rat \u00d75", ".foes").shows("Rat5 passed", ".foes")
    expect(screen.page.locator(".card")).to_have_text(["4 of them played"])
    expect(screen.page.locator(".receipt")).to_have_count(0)


@pytest.mark.long
def test_the_heading_counts_those_whom_it_has_no_room_to_name(sit, new_game):
    game = new_game("rule turn-order free\nactor Rat x6 STR 3\nhand Rat")
    screen = sit(game, "public").shows("Rat1, Rat2, Rat3 and 3 more to act")
    game.run("pass Rat1 Rat2")
    screen.shows("Rat3, Rat4, Rat5, Rat6 to act")


def test_the_screen_is_told_which_entries_its_table_draws(server, party):
    party.run("play Mira strike STR 4 at Brute\npass Tom\nnote A horn sounds.")
    entries = server.seat(party, "public").get("page")["log"]["entries"]
    assert [entry["is_on_the_table"] for entry in entries[-3:]] == [True, True, False]
