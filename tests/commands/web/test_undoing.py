"""The page's Undo takes back a whole action, asks before a large one, and can be redone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_the_last_action_is_all_that_stands_of_a_request(server, party):
    gm, start = server.seat(party, "gm"), party.campaign.entry
    lines = ["set Mira STR 5", "set Mira AGI 6", "set Mira FIT 3"]
    gm.http.post("/api/batch", json={"lines": lines}, headers={"Idempotency-Key": "form"})
    gm.send("note alone", "note")
    assert gm.get("page")["last_action"]["line"] == f"undo {start + 4}"
    party.run("undo\nundo")
    action = gm.get("page")["last_action"]
    assert action["told"] == "Mira now has a maximum of 5 STR. And 1 more."
    gm.send(action["line"])
    assert party.table.entry == start
    assert server.seat(party, "Ana").get("page")["last_action"] is None


def test_a_request_that_began_by_undoing_is_taken_back_an_entry_at_a_time(server, party):
    party.ledger.run("undo\nnote a\nnote b", party.id, key="file")
    action = server.seat(party, "gm").get("page")["last_action"]
    assert action["line"] == f"undo {party.campaign.entry}"


def test_an_undo_of_more_than_ten_entries_is_asked_about_until_the_answer_fits(server, new_game):
    game = new_game("note more\n" * 11)
    gm = server.seat(game, "gm")
    gm.send("undo to 2", agreed="")
    gm.send("redo", agreed="")
    asked = gm.send("undo to 1", "key", agreed="", status=409)
    assert (asked["kind"], game.table.entry) == ("unconfirmed", 12)
    assert asked["error"] == 'This takes back “Note: "more"”, and 10 later entries.'
    game.record("note meanwhile")
    again = gm.send("undo to 1", "key", agreed=asked["error"], status=409)
    assert "11 later entries" in again["error"]
    sent = [gm.send("undo to 1", "key", agreed=again["error"]) for _ in range(2)]
    assert ([each["repeated"] for each in sent], game.table.entry) == ([False, True], 1)


def test_a_roster_is_undone_whole_and_redone_and_a_sessions_end_is_asked_about(sit, party):
    gm, before = sit(party, "gm"), party.table
    gm.open("Cast").upload("Choose a roster", "new.csv", b"name,STR\nIda,3\nJo,4\n")
    gm.shows("adds Ida").tap("Add them").shows("And 1 more", ".last-recorded")
    added = party.table
    expect(gm.button("Redo")).to_have_count(0)
    gm.tap("Undo").open("Table").shows("Undo", ".log")
    assert party.table == before
    gm.tap("Redo").shows("stands again", ".log")
    assert party.table == added

    end = party.run("end hand\nend session").campaign.entry
    with gm.page.expect_event("dialog") as asked:
        gm.page.once("dialog", lambda dialog: dialog.dismiss())
        gm.shows("ends", ".last-recorded").tap("Undo")
    assert "the end of session 1" in asked.value.message
    gm.page.once("dialog", lambda dialog: dialog.accept())
    gm.tap("Undo").shows("Redo", ".last-recorded")
    assert party.campaign.entry == end + 1
