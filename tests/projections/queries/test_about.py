"""`about`, `sessions`, and the sheet of an Actor that has gone."""

import pytest
from freezegun import freeze_time

from ledger import AmbiguousError, MalformedError, RefusedError
from projections import CampaignView
from projections.log import query
from projections.queries import about
from projections.queries.about import subject_report
from tests.support.game import text_of


@pytest.fixture(scope="module")
def game(new_game):
    return new_game("""
        actor Mira player Ana STR 4 AGI 5
        actor Odo player Ben STR 3
        actor Stranger STR 2
        describe Stranger "A hooded man."
        describe Stranger "He is the duke." secret
        actor Assassin STR 5
        note "Waits on the roof." about Assassin secret
        actor Watch x10 STR 2 AGI 1 FIT 1
        session "The gate" on 2024-05-17
        show Stranger
        note "He limps." about Stranger
        note "He has your ring." about Stranger to Ana
        note "Odo stayed at home." about Odo
        rename Stranger "Captain Søren"
        item Mira "silver key"
        describe "silver key" "It is warm."
        hand Mira Watch1
        play Mira strike STR 4 at Watch1
        pass Watch1
        reveal
        resolve
        end hand
        lose Mira "silver key"
        note "Captain Søren fled to Gull Rock."
        note "A slip." about Mira
        undo
        retire "Captain Søren",Watch1,Assassin
        end session
        actor Wolf STR 1
        retire Wolf
        actor Wolf STR 7
        session
        condition Odo soaked -1
        clock Alarm 4
    """)


def view(game, viewer="gm"):
    return CampaignView(game.ledger, game.id, viewer)


def told(entries):
    return " ".join(text for entry in entries for text in entry["text"])


@pytest.mark.parametrize("name", ["Stranger", "Captain Søren", "captain soren", "Søren", "Capt"])
@pytest.mark.parametrize("short_log", [0, 2_000], ids=["indexed", "scanned"])
def test_an_actor_is_found_once_renamed_and_retired(game, name, short_log, monkeypatch):
    monkeypatch.setattr(query, "_SHORT_LOG", short_log)
    about = view(game).about(name)
    assert (about["name"], about["other_names"]) == ("Captain Søren", ["Stranger"])
    assert [each["text"] for each in about["descriptions"]] == ["A hooded man.", "He is the duke."]
    assert [each["entry"] for each in about["notes"]] == [12, 13]
    assert "fled to Gull Rock" in told(about["mentions"])
    assert about["sheets"][0]["retired"] == 28


def test_each_viewer_reads_only_their_own_share(game):
    ana, ben = (str(view(game, viewer).about("Stranger")) for viewer in ("Ana", "Ben"))
    assert "your ring" in ana
    assert "your ring" not in ben
    assert "hooded" in ben
    assert "duke" not in ana + ben
    assert "pools" not in view(game, "Ana").sheet("Stranger")


@pytest.mark.parametrize("name", ["Assassin", "Assa", "Wolf", "roof"])
def test_what_a_viewer_never_met_is_no_name_to_them(game, name):
    assert view(game).about(name)
    for ask in (view(game, "Ana").about, view(game, "Ana").sheet):
        with pytest.raises(RefusedError, match="is not a"):
            ask(name)


def test_a_story_has_no_bids_and_nothing_that_was_undone(game):
    about = view(game).about("Mira")
    topics = [event["type"] for entry in about["story"] for event in entry["events"]]
    assert topics == ["ActorsAdded", "ItemGained", "HandBegan", "ItemLost"]
    assert about["notes"] == []


def test_a_long_story_is_cut_on_the_page(game, monkeypatch):
    monkeypatch.setattr(about, "_LATEST", 1)
    report = subject_report(game.view(), "Mira")
    assert "3 earlier entries" in text_of(about.subject_lines(report))
    assert "Mira joins the party" in text_of(about.subject_lines(report, whole=True))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("key", "It is warm."),
        ("key", "No one is known to have it."),
        ("soaked", "Odo: soaked (-1 to everything)"),
        ("alarm", "0 of 4"),
        ("strike", "A card: "),
        ("gull rock", "fled to Gull Rock"),
        ("Watch", "Retired: Watch1."),
    ],
)
def test_things_places_and_groups(game, name, expected):
    assert expected in text_of(about.subject_lines(subject_report(game.view(), name)))


def test_two_actors_with_one_name_are_kept_apart(game):
    now = view(game).about("Wolf")
    (other,) = now["namesakes"]
    then = view(game).about("Wolf", at=other["entry"])
    assert [each["sheets"][0]["pools"]["STR"]["maximum"] for each in (now, then)] == [7, 1]
    assert [len(each["story"]) for each in (now, then)] == [1, 2]


def test_a_retired_actor_has_its_last_sheet_though_its_name_begins_another(game):
    sheet = view(game).sheet("Watch1")
    assert (sheet["name"], sheet["retired"]) == ("Watch1", 28)
    assert sheet["pools"]["STR"]["damage"] == 2


@pytest.mark.parametrize(
    ("name", "error"), [(" ", MalformedError), ("Mora", RefusedError), ("W", AmbiguousError)]
)
def test_a_name_that_means_nothing_or_too_much_is_refused(game, name, error):
    with pytest.raises(error):
        view(game).about(name)


def test_sessions(game):
    first, second = view(game).sessions()
    assert (first["title"], first["date"], first["players"]) == ("The gate", "2024-05-17", ["Ana"])
    assert first["receipt"] == game.view().receipt(29)
    assert (second["number"], second["players"], second["receipt"]) == (2, ["Ben"], None)


def test_the_commands(cli):
    cli("new Quick --system 2d6")
    assert "No session has begun" in cli("sessions").words
    with freeze_time("2025-03-04 12:00"):
        cli.lines("session\nactor Old hp 5\nretire Old")
    assert cli("sessions --json --as public").json[0]["date"] == "2025-03-04"
    assert "This is the last sheet" in cli("sheet Old --history").words
    assert "Old retires" in cli("about ol").words
    assert cli("about Old --json").json["kind"] == "actor"
