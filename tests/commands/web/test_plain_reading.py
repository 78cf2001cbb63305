"""What a page must say in words, and the choices that it must not offer."""

import re

import pytest
from playwright.sync_api import expect

from tests.commands.web.test_forms import filled

pytestmark = pytest.mark.long

NUMBERS = re.compile(r"[Ee]ntry \d|\d\.\d|\b[A-HRS]\d+\b")


def replay_of_round(device):
    device.open("Review").page.locator(".round-list a").first.click()
    return device


def test_a_replay_and_its_what_if_are_read_without_numbers(sit, party):
    party.round("pass Mira,Tom", "play Brute strike STR 8 at Mira").run("end hand\nrest Mira")
    gm = replay_of_round(sit(party, "gm"))
    gm.fill({"Who": ["Brute"], "STR": "7"}, ".what-if").shows("a rest absorbed", ".effect")
    assert not NUMBERS.search(gm.page.locator(".effect").inner_text())
    replay = gm.page.locator(".replay")
    gm.tap("Next step").shows("Brute's STR bid", ".replay")
    assert not NUMBERS.search(replay.inner_text())
    gm.unfold("Which rules?")
    assert "R4" in replay.inner_text()


def test_another_target_takes_the_place_of_the_one_that_a_card_has(sit, party):
    party.round("pass Mira,Tom", "play Brute strike STR 8 at Mira")
    gm = replay_of_round(sit(party, "gm"))
    gm.fill({"Who": ["Brute"], "Target": ["Tom"]}, ".what-if").shows("at Tom", ".effect")
    expect(gm.button("Mira", "Target")).to_have_attribute("aria-pressed", "false")


def test_the_gms_bar_tells_what_came_of_a_round_and_undo_asks_in_words(sit, new_game):
    game = new_game("actor Mira player Ana STR 9 AGI 5\nactor Rat STR 1 AGI 1\nhand Mira Rat")
    gm = sit(game, "gm").shows("A Hand begins", ".last-recorded")
    game.round("play Mira strike STR 9 at Rat", "play Rat move AGI 1")
    expect(gm.page.locator(".last-recorded p")).to_have_text(re.compile("^Rat is out. Rat takes"))
    game.run("end hand\nend session")
    with gm.page.expect_event("dialog") as asked:
        gm.page.once("dialog", lambda dialog: dialog.dismiss())
        gm.shows("ends", ".last-recorded").tap("Undo")
    assert asked.value.message.startswith("This takes back “Session 1 ends")


def test_a_request_follows_its_entry_through_undo_and_redo(sit, server, party):
    ana = sit(party, "Ana")
    asked = server.seat(party, "Ana").http.post("/api/requests", json={"line": "gain Mira gold 5"})
    server.seat(party, "gm").http.post(
        f"/api/requests/{asked.json()['id']}", json={"approve": True}
    )
    ana.shows("Accepted: Mira gains", ".asked").tap("Clear the answers")
    party.record("undo")
    ana.shows("Accepted, and then undone: Mira gains", ".asked")
    party.record("redo")
    expect(ana.page.locator(".asked")).to_have_count(0)


def test_a_group_is_counted_by_those_who_stand(sit, new_game):
    game = new_game("actor Mira player Ana STR 4\nactor Guard x3 STR 2\nhand Guard Mira")
    gm = sit(game, "gm").shows("Guard (group of 3)", ".controls")
    game.record("damage Guard2 body 2")
    gm.shows("Guard (2 of 3 standing)", ".controls").shows("Guard 2 of 3", ".round")


def test_a_player_is_told_that_their_actor_is_dead(sit, party):
    sit(party.run("kill Mira"), "Ana").shows("Mira is dead. Ask the GM", ".controls")


def test_each_part_of_a_split_party_is_in_its_own_scene(sit, party):
    party.run('end hand\nscene "Roof" with Mira\nhand Mira Brute')
    party.run('scene "Cellar" with Tom\nhand Tom Lurker')
    for seat, scene in (("Ana", "Roof"), ("Bo", "Cellar"), ("gm", "Cellar")):
        sit(party, seat).shows(scene, ".masthead")


def test_a_try_can_name_the_stat_that_opposes_it(sit, party):
    fields = {"Who": ["Mira"], "Card or Stat": ["Agility"], "Target": ["Brute"]}
    sit(party.run("end hand"), "gm").record("Try", fields | {"They oppose it with": ["Fitness"]})
    assert party.log("gm", last=1)[0]["line"] == "try Mira AGI vs Brute FIT"


def test_several_actors_roll_from_one_form(sit, server, new_game):
    game = new_game("actor Hob player Bo agility +1 hp 30\nactor Leech x2 bite +1 hp 4", "2d6")
    fields = {"Who": ["Leech (all 2"], "Modifiers": ["bite"], "Leech1's dice": "9"}
    sit(game, "gm").record("Group roll", fields | {"Leech2's dice": "4"})
    assert game.log("gm", last=1)[0]["line"] == "check Leech bite roll 9 roll 4"
    values = {"who": ["Leech"], "kind": "attack", "foe": "Hob", "Leech2 dice": "9"}
    form = filled(server.seat(game, "gm"), "group roll", values | {"Leech2 their dice": "5"})
    assert form["lines"] == ['attack "Leech" vs "Hob" roll ? ? roll 9 5']
    assert form["refusal"] is None
