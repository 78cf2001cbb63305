"""The codex, and finding one's way in Review and History by the story."""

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
    assert not any("BidPlaced" in entry["types"] for entry in results["entries"])
    assert "Things" not in listed(ana, session=1)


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


def test_back_returns_to_the_search_with_its_session_and_its_more(sit, story):
    story.run("\n".join(f'note "Quill, sighting {number}."' for number in range(25)))
    ana = sit(story, "Ana").open("Codex")
    ana.page.get_by_label("Session").select_option("2")
    ana.type("Words to find", "quill").tap("Search").shows("6 not shown").tap("More Notes")
    ana.shows("sighting 0.").follow("Quill").shows("Story").page.go_back()
    assert ana.shows("sighting 0.").page.get_by_label("Session").input_value() == "2"
