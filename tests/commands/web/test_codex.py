"""The codex, and finding one's way in Review and History by the story."""

import re
from zipfile import ZipFile

import pytest

from tests.support.taps import Taps

STORY = """
    actor Mira player Ana STR 4 AGI 5 FIT 3 QUI 2 INT 3
    actor Stranger STR 9 AGI 3 FIT 4
    actor Lurker AGI 4
    session "At the gate"
    scene "The lodge"
    show Stranger
    describe Stranger "A tall man with a halberd"
    describe Stranger "He sold the orchard" secret
    note "Owes Mira a favour" about Stranger
    hand Mira Stranger
    play Mira strike STR 4 at Stranger
    play Stranger strike STR 7 at Mira
    reveal
    resolve
    end hand
    session "Among the trees"
    rename Stranger Quill
    actor Stranger STR 2
    item Mira lantern
    note "Quill was seen by the well"
"""


@pytest.fixture
def story(new_game):
    return new_game(STORY)


def links_in(lines):
    pieces = (piece for line in lines for piece in line["pieces"])
    return {piece["text"]: piece["anchor"] for piece in pieces if isinstance(piece, dict)}


def log_of(seat):
    return [line for entry in seat.get("page")["log"]["entries"] for line in entry["lines"]]


def listed(seat, **query):
    answer = seat.get("page/codex", **query)
    return {each["title"]: [row["name"] for row in each["rows"]] for each in answer["subjects"]}


def test_a_former_name_leads_to_who_had_it_and_not_to_a_namesake(server, story):
    gm = server.seat(story, "gm")
    blow = next(line for line in log_of(gm) if line["text"].startswith("Stranger takes"))
    page = gm.get("page/subject", of=links_in([blow])["Stranger"])
    assert (page["name"], page["remark"]) == ("Quill", "once called Stranger")


def test_a_name_inside_a_users_text_is_not_marked(server, story):
    assert links_in(log_of(server.seat(story, "Ana"))[-1:]) == {}


def test_a_range_leads_to_the_whole_crowd_even_when_some_have_retired(server, story):
    gm = server.seat(story.run("actor Guard x4 STR 2\nretire Guard1"), "gm")
    members = gm.get("page/subject", of=links_in(log_of(gm))["Guard1-4"])["members"]["rows"]
    assert [row["name"] for row in members] == ["Guard1", "Guard2", "Guard3", "Guard4"]
    assert members[0]["remark"] == "retired"


def test_a_seat_finds_only_what_it_knows_of(server, story):
    ana, gm = server.seat(story, "Ana"), server.seat(story, "gm")
    assert listed(ana) == {
        "People": ["Mira", "Quill"],
        "Places": ["The lodge"],
        "Things": ["lantern"],
    }
    assert (listed(gm, text="orchard"), listed(ana, text="orchard")) == ({"People": ["Quill"]}, {})
    lurker = links_in(log_of(gm))["Lurker"]
    answers = [
        ana.http.get("/api/page/subject", params={"of": of}) for of in (lurker, "actor:99.1")
    ]
    assert [(each.status_code, each.text) for each in answers] == [(409, answers[1].text)] * 2


def test_a_search_gives_subjects_then_notes_then_results_and_no_bids(server, story):
    ana = server.seat(story, "Ana")
    assert listed(ana, text="stranger") == {"People": ["Quill"]}
    notes, results = ana.get("page/codex", text="stranger", session=1)["found"]
    assert "a favour" in notes["entries"][0]["lines"][0]["text"]
    assert {entry["session"] for entry in results["entries"]} == {1}
    bids = {entry["entry"] for entry in story.log(types=["BidPlaced"])}
    assert bids
    assert bids.isdisjoint(entry["entry"] for entry in results["entries"])
    assert "Things" not in listed(ana, session=1)


@pytest.mark.long
def test_an_npcs_name_leads_to_all_that_is_known_in_one_tap(sit, story):
    ana, tap = sit(story, "Ana"), Taps()
    ana.page.set_viewport_size({"width": 390, "height": 664})
    ana.open("Review").shows("is now called")
    name = ana.page.locator(".log").get_by_role("link", name="Quill").first
    name.evaluate("link => link.scrollIntoView({block: 'center'})")  # to where one would read it
    tap(name)
    for known in ("A tall man", "once called Stranger", "a favour", "by the well", "At the gate"):
        ana.shows(known)
    assert tap.count == 1
    assert "orchard" not in ana.page.content()


@pytest.mark.long
def test_back_returns_to_the_search_with_its_session_and_its_more(sit, story):
    story.run("\n".join(f'note "Quill, sighting {number}."' for number in range(25)))
    ana = sit(story, "Ana").open("Codex")
    ana.page.get_by_label("Session").select_option("2")
    ana.type("Words to find", "quill").tap("Search").shows("6 not shown").tap("More Notes")
    ana.shows("sighting 0.").follow("Quill").shows("Story").page.go_back()
    assert ana.shows("sighting 0.").page.get_by_label("Session").input_value() == "2"


def test_a_recap_marks_who_fought_and_where(server, story):
    ana = server.seat(story, "Ana")
    links = links_in(ana.get("page/recap", session=1)["lines"])
    assert links["The lodge"] == "name:The lodge"
    assert ana.get("page/subject", of=links["Stranger"])["name"] == "Quill"


def test_a_sheet_has_the_notes_about_its_actor_that_the_seat_may_read(server, story):
    story.record('note "Is the traitor" about Quill secret')
    quill = links_in(log_of(server.seat(story, "Ana")))["Quill"].removeprefix("actor:")
    counts = [
        server.seat(story, seat).get("page/notes", actor=quill)[0]["count"]
        for seat in ("Ana", "gm")
    ]
    assert counts == [1, 2]


def test_a_round_is_listed_with_its_scene_its_actors_and_what_happened(server, story):
    (contest,) = server.seat(story, "Ana").get("page/rounds", session=1)["contests"]
    assert (contest["scene"], contest["lines"][0]["text"]) == ("The lodge", "Mira fights Stranger.")
    assert "Mira takes 2" in contest["rounds"][0]["told"]


def test_a_combat_is_told_without_its_address(server, new_game):
    sheets = "character Mira player Ana shape 8 agility 9 mind 7 soul 7\n"
    sheets += "creature Wolf medium shape 7 agility 7"
    game = new_game(f"{sheets}\ncombat Mira vs Wolf roll 11 3", "2d6")
    told = " ".join(line["text"] for line in log_of(server.seat(game, "Ana")))
    assert "Mira fights Wolf" in told
    assert "1.1" not in told


def test_the_log_needs_no_number_address_or_notation(server, story):
    gained = story.run("gain Mira gold 500").campaign.entry
    story.record(f'dispute {gained} "Too much" whatif "gain Mira gold 50"', author="Ana")
    gm = server.seat(story.run(f'settle {gained + 1} upheld "So it was"'), "gm")
    supposed = {"at": str(gained), "lines": ["gain Mira gold 50"]}
    gm.send(gm.http.post("/api/whatif", json=supposed).json()["amendments"][0])
    story.run("note oops\nundo\nredo")
    told = " ".join(line["text"] for line in log_of(gm))
    assert not re.search(rf"(?i)entr(y|ies) \d|\d\.\d|\b{gained + 1}\b|gain Mira", told)
    disputed, amended = (
        each for entry in gm.get("page")["log"]["entries"] for each in entry["concerns"]
    )
    assert "Mira gains 500 gold" in disputed["text"]
    assert "Mira gains 50 gold" in amended["amended"][-1]


@pytest.mark.long
def test_a_replay_leads_back_to_its_session_and_handouts_are_one_for_each_player(sit, story):
    gm = sit(story.run("actor Tom player Bo STR 3"), "gm").open("Review")
    gm.page.get_by_label("Session").select_option("1")
    gm.shows("Mira fights Stranger").page.locator(".round-list a").click()
    gm.shows("The lodge", ".replay h2").follow("← All Rounds and disputes")
    gm.shows("Mira fights Stranger").open("History").page.on("dialog", lambda asked: asked.accept())
    assert ZipFile(gm.download("Handouts").path()).namelist() == ["Ana.html", "Bo.html"]
