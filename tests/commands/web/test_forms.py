"""Forms: the server writes their lines, and the page keeps what was typed."""

import re

import pytest
from playwright.sync_api import expect

from commands.entry.forms import forms_for
from tests.commands.web.tabletop import PHONE

AWKWARD = 'at "the" #1 <b>'
TABLES = {
    "no-dice": """
        session One
        actor at player Ana STR 4 AGI 5 FIT 2 QUI 2 INT 3
        actor "Guard, old" x2 STR 3 AGI 3 FIT 3
        item at "with" strike +2
        gain at gold 5
        condition at dazed -1
        clock "secret" 4
        note first
    """,
    "2d6": """
        session One
        character at player Ana shape 8 agility 10 mind 7 soul 6
        actor "Guard, old" x2 hp 9 stealth +1
        item at "with"
        gain at gold 5
        condition at dazed -1
        clock "secret" 4
        note first
    """,
}
# These need a change to write, or a Hand or combat to be under way.
NEED_MORE = {
    "no-dice": {"edit", "cut", "foe", "rule", "ability", "leave", "ruling"},
    "2d6": {"edit", "cut", "foe", "leave", "fate", "recover", "treat"},
}


def filled(seat, form, values, **more):
    answer = seat.http.post("/api/page/form", json={"form": form, "values": values, **more})
    assert answer.status_code == 200, answer.text
    return answer.json()


def answer_to(field):
    if field["label"] == "Dice":
        return "2d8 + 1"
    first = [option["value"] for option in field["options"][:1]]
    typed = {"text": AWKWARD, "paragraph": f"{AWKWARD}\nmore", "number": "2", "date": "2026-01-31"}
    return (
        typed | {"one": "".join(first), "buttons": "".join(first), "several": first, "toggle": True}
    )[field["kind"]]


@pytest.mark.parametrize("system", TABLES)
def test_every_form_writes_lines_that_can_be_read_whatever_things_are_called(
    server, new_game, system
):
    game = new_game(TABLES[system], system)
    gm, entry, silent = server.seat(game, "gm"), game.campaign.entry, set()
    for name in forms_for(system, "gm"):
        values = {}
        for _ in range(6):  # an answer may bring more fields
            form = filled(gm, name, values)
            wanting = (
                f for f in form["fields"] if f["is_missing"] or (f["problem"] and f["options"])
            )
            missing = {f["name"]: answer_to(f) for f in wanting}
            if not missing:
                break
            values |= missing
        assert (form["refusal"] or {}).get("kind") != "malformed", (name, form["lines"])
        if not form["lines"]:
            silent.add(name)
    assert silent == NEED_MORE[system]
    assert game.campaign.entry == entry


@pytest.mark.parametrize(
    ("form", "values", "line"),
    [
        ("item", {"name": "Charm", "armor": "2"}, 'item "Mira" "Charm" "strike" +1 armor 2 secret'),
        ("item", {"name": "rope, silk"}, 'item "Mira" "rope, silk"'),
        ("counter", {"name": "Mana", "amount": "2"}, 'counter "Mira" "Mana" 2 max 5 secret'),
        ("clock", {"name": "Doom"}, 'clock "Doom" 8 secret'),
        ("card", {"name": "Hex"}, 'card "Hex" relevant INT area secret replace'),
    ],
)
def test_a_form_reads_a_name_as_the_notation_does(server, party, form, values, line):
    """A phone gives each name a capital, and that must not strip an item or make it public."""
    party.run("""
        end hand
        item Mira charm strike +1 armor 1 secret
        counter Mira mana 3 max 5 secret
        clock doom 8 secret
        card hex relevant INT area secret
    """)
    answer = filled(server.seat(party, "gm"), form, {"who": "Mira", **values})
    assert (answer["lines"], answer["refusal"]) == ([line], None)


def menu_of(seat):
    sections = seat.get("page/forms")
    return {each["title"]: [form["name"] for form in each["forms"]] for each in sections}


@pytest.mark.parametrize("system", TABLES)
def test_damage_comes_first_under_health(server, new_game, system):
    assert menu_of(server.seat(new_game("", system), "gm"))["Health"][:2] == ["damage", "heal"]


def test_a_verb_of_keywords_alone_has_a_form(server, party):
    gm = server.seat(party, "gm")
    (field,) = filled(gm, "pace", {})["fields"]
    lines = [filled(gm, "pace", {field["name"]: o["value"]})["lines"] for o in field["options"]]
    assert sorted(lines) == [["pace live"], ["pace post"]]


def test_a_player_has_none_of_the_gms_forms(server, party):
    ana, screen = server.seat(party, "Ana"), server.seat(party, "public")
    for seat, form in ((ana, "damage"), (ana, "spawn"), (screen, "ask")):
        assert seat.http.post("/api/page/form", json={"form": form}).status_code == 403


def test_bad_input_is_explained_beside_its_field_and_what_was_typed_stays(sit, party):
    gm = sit(party, "gm").open("Cast").tap("Add an Actor")
    gm.fill({"Name": "Brute", "Strength (STR)": "lots", "Agility (AGI)": "3"}).tap("Record")
    strength = gm.page.get_by_label("Strength (STR)", exact=True)
    expect(strength).to_have_accessible_description("Give a whole number from 0 to 1,000.")
    expect(strength).to_be_focused()
    expect(strength).to_have_value("lots")

    gm.fill({"Strength (STR)": "7"}).tap("Record")
    name = gm.page.get_by_label("Name", exact=True)
    expect(name).to_have_accessible_description(re.compile("already an Actor called Brute"))
    gm.page.keyboard.press("Escape")
    party.record("note meanwhile")
    gm.tap("Add an Actor").fill({"Name": AWKWARD}).tap("Record").shows(AWKWARD, ".cast")
    assert party.pool(AWKWARD, "STR") == (7, 0, 0, 0)


@pytest.mark.long
def test_a_roster_with_a_bad_row_adds_nobody_and_names_the_row(sit, party):
    gm, entry = sit(party, "gm").open("Cast"), party.campaign.entry
    gm.upload("Choose a roster", "party.csv", b"name,STR\nIda,3\nJo,many\n").shows("party.csv:3")
    expect(gm.button("Add them")).to_be_disabled()
    gm.upload("Choose a roster", "more.csv", b"name,STR,Bogus\nIda,3,x\n").shows("or ignore ")
    gm.tap("Bogus", group="Columns to ignore").shows("adds Ida")
    assert party.campaign.entry == entry


@pytest.mark.long
def test_a_form_asks_once_for_a_burst_of_typing_and_records_all_of_it(sit, party):
    gm = sit(party, "gm").open("Cast").tap("Add an Actor")
    expect(gm.page.locator(".desk form")).to_have_attribute("aria-busy", "false")
    asked = gm.relay.sent.count("POST /api/page/form ")
    gm.page.get_by_label("Name", exact=True).evaluate(
        """(box) => {
            for (const letter of "Ysolde") {
                box.value += letter;
                box.dispatchEvent(new Event("input", {bubbles: true}));
            }
        }"""
    )
    expect(gm.page.locator(".desk form")).to_have_attribute("aria-busy", "false")
    assert gm.relay.sent.count("POST /api/page/form ") == asked + 1
    # The last keystroke does not bubble, so the form is sent before it has even been drawn.
    gm.page.get_by_label("Strength (STR)", exact=True).evaluate(
        """(box) => {
            box.value = "7";
            box.dispatchEvent(new Event("input"));
            box.form.requestSubmit();
        }"""
    )
    gm.shows("Ysolde", ".cast")
    assert party.pool("Ysolde", "STR") == (7, 0, 0, 0)


@pytest.mark.long
def test_a_player_asks_for_a_try_and_the_gm_sets_it_up(sit, party):
    party.record("end hand")
    gm, ana, bo = (sit(party, seat) for seat in ("gm", "Ana", "Bo"))
    wish = {"Card or Stat": ["climb"], "What for": "the drainpipe"}
    ana.record("Ask for a try", wish, verb="Ask the GM")
    gm.shows("the drainpipe", ".attention")
    party.record("note after")
    assert "drainpipe" not in bo.shows("after", ".log").relay.received
    gm.type("Difficulty", "2").tap("Accept")
    ana.shows("the drainpipe", ".log")
    expect(gm.page.locator(".attention")).to_have_count(0)


@pytest.mark.long
def test_the_typed_line_completes_and_helps(sit, party):
    gm = sit(party, "gm").type("Any line", "damage Bru")
    expect(gm.button("Brute", "Completions")).to_be_visible()
    gm.page.keyboard.press("Tab")
    expect(gm.page.get_by_label("Any line")).to_have_value("damage Brute ")
    gm.type("Any line", "help soak").tap("Send").shows("For example: soak", ".help")


@pytest.mark.long
def test_only_a_player_with_a_caster_is_offered_a_spell(sit, new_game):
    game = new_game("actor Wren player Ana magical +2 hp 8\nactor Sasha player Bo hp 12", "2d6")
    ana, bo = (sit(game, seat).shows("Ask for a roll") for seat in ("Ana", "Bo"))
    expect(bo.button("Cast a spell")).to_have_count(0)
    ana.record("Cast a spell", {"Focus": ["create"], "Locus": ["matter"]})
    assert game.log()[-1]["line"].startswith("cast Wren create matter")


def problems_of(form):
    return {field["name"]: field["problem"] for field in form["fields"] if field["problem"]}


@pytest.mark.parametrize("system", TABLES)
def test_no_field_of_any_form_replaces_a_choice_that_is_not_on_offer(server, new_game, system):
    gm, tried = server.seat(new_game(TABLES[system], system), "gm"), 0
    for name in forms_for(system, "gm"):
        for field in filled(gm, name, {})["fields"]:
            if field["kind"] in ("one", "several"):
                form = filled(gm, name, {field["name"]: "Nobody"})
                assert "Nobody" in problems_of(form)[field["name"]], name
                assert form["lines"] == []
                tried += 1
    assert tried > 30


SKIRMISH = """
    actor Zephyr player Ana sword +2 hp 12
    actor Ilse player Bo hp 12
    actor Orc x2 hp 4
    damage Orc2 4
    combat Zephyr,Ilse vs Orc1 roll 9 3
"""


@pytest.mark.parametrize(
    ("meanwhile", "field", "cause"),
    [
        ("damage Orc1 4", "foe", "Orc1 is out"),
        ("condition Zephyr dazed no-action", "who", "Zephyr cannot act"),
        ("lose Zephyr axe", "gear", "axe can no longer"),
    ],
)
def test_a_choice_that_has_become_impossible_says_so(server, new_game, meanwhile, field, cause):
    game = new_game(SKIRMISH + "item Zephyr axe", "2d6")
    gm, values = server.seat(game, "gm"), {"who": "Zephyr", "foe": "Orc1", "gear": ["axe"]}
    assert filled(gm, "attack", values)["lines"]
    game.run(meanwhile)
    form = filled(gm, "attack", values)
    assert form["lines"] == []
    assert problems_of(form)[field].startswith(cause)


@pytest.mark.parametrize(
    ("picked", "changed"), [(["all", '"strike"'], '"strike" -2'), (['"strike"', "all"], "all -2")]
)
def test_a_condition_is_on_everything_or_on_what_is_picked(server, party, picked, changed):
    values = {"who": "Brute", "name": "dazed", "by": "-2", "to": picked}
    (line,) = filled(server.seat(party, "gm"), "condition", values)["lines"]
    assert (changed in line, line.count("-2")) == (True, 1)


@pytest.mark.parametrize("form", ["condition", "item", "counter", "ability"])
def test_a_form_names_who_will_read_a_secret(server, party, form):
    def hint(who):
        fields = filled(server.seat(party, "gm"), form, {"who": who})["fields"]
        return next(field["hint"] for field in fields if field["name"] == "secret")

    assert re.findall("Ana|Bo", hint(["Mira", "Brute"])) == ["Ana"]
    assert re.findall("Ana|Bo", hint(["Brute"])) == []


def test_a_note_has_no_default_readers_and_enter_does_not_publish_it(sit, party):
    gm, entry = (
        sit(party, "gm").tap("Story", group="Kinds of form").tap("Note"),
        party.campaign.entry,
    )
    gm.fill({"Note": "a traitor"}).page.locator(".desk summary").click()
    gm.type("About", "Mira").page.keyboard.press("Enter")
    gm.shows("Press a button", ".desk")
    assert party.campaign.entry == entry
    gm.tap("For the GM alone").shows("a traitor", ".log")
    expect(gm.page.locator(".desk")).to_have_count(0)
    gm.record("Note", {"Note": "it rains"}, verb="For everyone")
    told = str(party.log("Ana"))
    assert ("traitor" in told, "it rains" in told) == (False, True)


@pytest.mark.long
def test_a_second_request_waits_while_the_gm_answers_the_first(sit, party):
    party.record("end hand")
    gm, ana = sit(party, "gm"), sit(party, "Ana")
    ana.record("Ask for a try", {"Card or Stat": ["climb"]}, verb="Ask the GM")
    gm.type("Difficulty", "2")
    ana.record("Ask for a try", {"Card or Stat": ["sneak"]}, verb="Ask the GM")
    gm.shows("sneak", ".attention").page.get_by_label("Difficulty").first.press("Enter")
    expect(gm.page.locator(".attention li")).to_have_text([re.compile("sneak")])
    answers = [re.compile("Accepted.*climb"), re.compile("Waiting.*sneak")]
    expect(ana.page.locator(".asked li")).to_have_text(answers)


@pytest.mark.long
def test_whoever_is_chosen_from_a_large_cast_is_in_view_on_a_phone(sit, new_game):
    game = new_game(
        "actor Guard x2 STR 3\n"
        + "".join(f"actor Townsman{c} STR 1\n" for c in "abcdefghijklmnopq")
    )
    gm = sit(game, "gm")
    gm.page.set_viewport_size(PHONE["viewport"])
    gm.tap("Record", "Health", "Damage").tap("Guard1", group="Who")
    expect(gm.button("Guard1", "Who")).to_be_in_viewport(ratio=0.9)
    gm.tap("Townsmanq", group="Who")
    expect(gm.page.locator(".desk .chosen").first).to_have_text(
        re.compile("Guard1.*Townsmanq|Townsmanq.*Guard1")
    )


@pytest.mark.long
def test_a_sole_target_that_was_passed_over_is_not_exchanged(sit, new_game):
    game = new_game("actor Zephyr player Ana hp 12\nactor Orc hp 4", "2d6")
    gm = sit(game, "gm").tap("A contest").fill({"Who": ["Zephyr"]})
    expect(gm.button("Orc", "Against")).to_have_attribute("aria-pressed", "true")
    gm.fill({"What for": "a shove"})
    game.run("damage Orc 4\nactor Ilse player Bo hp 12")
    gm.shows("Orc is out", ".desk")


def test_help_lists_no_line_that_a_seat_may_not_send(server, party):
    told = server.seat(party, "gm").send("help", status=400)["error"]
    assert ("damage" in told, "expect" in told) == (True, False)


@pytest.mark.parametrize("form", ["note", "scene", "session", "describe"])
def test_a_text_names_a_concealed_actor_only_once_the_gm_allows_it(server, party, form):
    gm, text = server.seat(party.run("end hand\nhide Lurker"), "gm"), "Lurker waits"
    values = {"text": text, "title": text, "name": "Mira", "readers": "everyone"}
    assert filled(gm, form, values)["refusal"]
    allowed = filled(gm, form, values | {"open": True})
    assert (len(allowed["lines"]), allowed["refusal"]) == (1, None)
