"""The replay that the GM puts on the shared screen."""

import pytest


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
