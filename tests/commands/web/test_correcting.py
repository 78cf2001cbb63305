"""Correcting an entry, and settling a dispute by a what-if, from the pages."""

import pytest
from playwright.sync_api import expect

from projections.disputes.what_if import what_if
from tests.commands.web.test_forms import filled

pytestmark = pytest.mark.long


SHEETS = {
    "no-dice": "actor Mira player Ana STR 4 AGI 5 FIT 4\nactor Guard x2 STR 3 AGI 3 FIT 3",
    "2d6": "character Mira player Ana shape 8 agility 9 mind 7 soul 7 stealth 1 magical 1\n"
    "creature Guard x2 medium shape 7 agility 7",
}
GEAR = "item Mira arrow x9\nitem Mira rope\ngain Mira gold 500\nclock Alarm 6"
SHARED = [
    'gain Guard gold 5 "wages"',
    'pay Mira gold 30 to Guard1 "a bribe"',
    "counter Mira mana 3 max 5 secret",
    'tick Alarm 2 "a lantern"',
    'item Mira "lamp oil" x3 secret',
    "give Mira arrow x2 to Guard1",
    "give Mira rope to Guard2",
    'lose Mira arrow x3 "shot"',
]
RECORDED = {
    "no-dice": [
        'damage Mira,Guard1 body 2 "the fall"',
        "heal Mira FIT 1",
        "rest Mira",
        "spend Mira AGI 2",
        "refund Mira AGI 1",
        "item Mira dagger x2 strike +2 armor 1",
        'try Mira climb with dagger difficulty 4 +1 for "the gate" secret',
        "try Guard STR difficulty 2",
        "try Mira sneak at Guard1 difficulty 3",
        "try Mira STR vs Guard1 FIT",
    ],
    "2d6": [
        "damage Mira hp 3",
        "heal Mira hp 1",
        'check Mira stealth -2 with arrow roll 9 for "the gate"',
        "oppose Mira agility vs Guard1 agility roll 9 5 secret",
        "attack Guard1 agility +2 vs Mira agility roll 10 4",
        "cast Mira create energy roll 8",
    ],
}


def ways_at(seat, at):
    return seat.get("replay", at=at, steps=True)["rounds"][0]["ways"]


def suppose(seat, at, way, **changes):
    return filled(seat, way["form"], way["values"] | changes, at=str(at))


@pytest.mark.parametrize("system", SHEETS)
def test_an_entrys_own_form_writes_its_line_again_on_the_table_as_it_was(server, new_game, system):
    lines = [*SHARED, *RECORDED[system]]
    game = new_game("\n".join([SHEETS[system], GEAR, *lines, "rename Mira Maren"]), system)
    gm = server.seat(game, "gm")
    entries = gm.get("log")[-len(lines) - 1 : -1]
    assert [each["can_be_corrected"] for each in gm.get("page")["log"]["entries"][-2:]] == [1, 0]
    for entry in entries:
        form = suppose(gm, entry["entry"], ways_at(gm, entry["entry"])[0])
        sent = {"at": str(entry["entry"]), "lines": form["lines"]}
        answer = gm.http.post("/api/whatif", json=sent).json()
        assert (answer.get("lines"), answer.get("amendments")) == ([entry["line"]], []), form


@pytest.mark.parametrize("viewer", ["gm", "Ana"])
def test_every_way_to_suppose_opens_and_no_other_form_does(server, party, viewer):
    party.round("pass Mira,Tom", "play Brute strike STR 9 at Mira")
    seat = server.seat(party, viewer)
    for way in ways_at(seat, "1.1.1"):
        for who in ("Mira", "Brute"):
            assert suppose(seat, "1.1.1", way, who=who, actor=who)["fields"]
    other = {"at": "1.1.1", "form": "spawn"}
    assert seat.http.post("/api/page/form", json=other).status_code == 403


def test_the_gm_corrects_an_old_entry_and_every_log_marks_it(sit, new_game):
    game = new_game(f"{SHEETS['no-dice']}\ngain Mira gold 500\npay Mira gold 30")
    gm, ana, entry = sit(game, "gm"), sit(game, "Ana").open("Review"), game.campaign.entry - 1
    gm.tap(f"Correct entry {entry}")
    expect(gm.page.get_by_label("How much", exact=True)).to_have_value("500")
    gm.type("How much", "50").shows("leaving 20", ".effect").tap("Amend the record")
    gm.shows("Amended. ", ".what-if").shows("50 gold", ".replay .amended")
    ana.shows("Amended toMira gains 50 gold", ".log")
    assert game.sheet("Mira")["counters"][0]["value"] == 20
    gm.tap("It never happened").shows("left over", ".effect").tap("Amend the record")
    ana.shows("It never happened", ".log")


def test_mistyped_dice_and_forgotten_armor_are_amended_together(sit, new_game):
    fight = "combat Mira vs Guard1 roll 3 11\nattack Guard1 agility vs Mira agility roll 11 4"
    game = new_game(f"{SHEETS['2d6']}\n{fight}", "2d6")
    gm, attack = sit(game, "gm").shows("takes 6", ".log"), game.campaign.entry
    expect(gm.button("Correct")).to_have_count(1)  # the initiative has none
    gm.tap(f"Correct entry {attack}").type("Dice thrown", "8").shows("hits for 3", ".effect")
    gm.tap("Suppose something more", "Armor or an item")
    gm.fill({"Who has it": ["Mira"], "Item": "mail", "Armor": ["Light"]}, ".what-if")
    gm.shows("hits for 2", ".effect").tap("Amend the record").shows("Amended. ")
    gm.tap("It should have been")
    expect(gm.page.get_by_label("Dice thrown", exact=True)).to_have_value("8")
    gm.shows("takes 2", ".replay .amended")
    assert damage(game) == 2


@pytest.fixture
def struck(party):
    """Mira is hit for 3, with her mail forgotten."""
    party.run("end hand\nitem Mira mail armor 2\nhand Mira Brute")
    party.run("pass Mira").round("play Brute strike STR 8 at Mira")
    return party


def damage(game):
    return sum(pool["damage"] for pool in game.sheet("Mira")["pools"].values())


def suppose_mail(device):
    device.open("Review").page.locator(".round-list a").first.click()
    device.tap("Armor or gear")
    return device.fill({"Who": ["Mira"], "Had this Active": ["mail"]}, ".what-if")


def test_a_dispute_is_upheld_and_amended_from_its_round(sit, struck):
    struck.record('dispute 1.2.1 "I wore my mail"', author="Ana")
    gm = suppose_mail(sit(struck, "gm")).shows("in place of", ".effect").tap("Uphold and amend")
    gm.shows("upheld", ".disputes").shows("Amended to", ".replay")
    assert damage(struck) == 1


def test_a_players_what_if_is_accepted_with_one_tap(sit, struck):
    gm, ana = sit(struck, "gm"), suppose_mail(sit(struck, "Ana"))
    ana.shows("in place of", ".effect").tap("Attach it to a dispute")
    ana.type("What is wrong?", "I wore it").tap("Raise dispute")
    gm.shows("mail", ".attention .effect")
    expect(gm.page.locator(".effect")).not_to_contain_text("activate Mira")
    gm.tap("Accept this what-if")
    ana.shows("upheld", ".disputes").shows("Amended to", ".replay")
    assert damage(struck) == 1


def test_the_latest_results_are_those_that_stand(server, struck):
    gm, ana = (server.seat(struck, seat) for seat in ("gm", "Ana"))

    def results(seat):
        shown = seat.get("page")["results"]
        told = (line["text"] for each in shown["happenings"] for line in each["lines"])
        return shown["title"].partition(", ")[2], " ".join(told)

    def amend(*lines):
        struck.record(what_if(struck.view(), entry, list(lines)).offer.line)

    entry = str(struck.campaign.entry)
    for remark, told in map(results, (gm, ana)):
        assert (remark, "takes 3" in told) == ("", True)
    amend("activate Mira mail")
    for remark, told in map(results, (gm, ana)):
        assert (remark, "takes 1" in told, "takes 3" in told) == ("as amended", True, False)
    ring = "item Brute ring strike +2 secret", "activate Brute ring hidden"
    amend(*ring, "play Brute strike STR 8 with ring at Mira")
    assert (results(gm)[0], ana.get("page")["results"]) == ("as amended", None)
