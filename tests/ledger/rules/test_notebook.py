"""Who gets to read a note or a description."""

import pytest

from ledger.errors import AmbiguousError, ForbiddenError, MalformedError
from tests.support.latest import audiences, told, topics
from tests.support.memory import Memory

INN = """
    actor Mira player Ana STR 4
    actor Bo player Ben STR 3
    actor Guard x2 STR 3
    actor Spy STR 3
    hide Spy
    show Guard1
    item Guard2 axe
    group Plotters Guard1 Guard2
"""


@pytest.fixture(scope="module")
def prepared():
    return Memory("no-dice", INN)


@pytest.fixture
def inn(prepared):
    return prepared.copy()


def readers(game, text):
    return [viewer for viewer in ("gm", "Ana", "Ben", "public") if text in str(game.log(viewer))]


@pytest.mark.parametrize(
    ("clause", "author", "audience"),
    [("to Ana", "gm", "gm Ana"), ("to Bo", "Ana", "gm Ana Ben"), ("to Ana", "Ana", "gm Ana")],
)
def test_a_note_to_a_player_is_for_them_its_author_and_the_gm(inn, clause, author, audience):
    inn.record(f'note "Psst." {clause}', author=author)
    assert audiences(inn, "NoteAdded") == [{"note": audience}]


@pytest.mark.parametrize(
    ("subject", "actors"),
    [("Guard", ["Guard1"]), ("Guard2", ["Guard2"]), ("Mira,Spy", ["Mira"]), ("axe", [])],
)
def test_a_note_tells_of_no_more_actors_than_it_names(inn, subject, actors):
    inn.run(f'note "Hm." about {subject} open')
    assert told(inn, "NoteAdded")[0]["note"]["about"]["actors"] == actors


@pytest.mark.parametrize("subject", ["Spy", "Spy,Mira", "Plotters", "Guard"])
def test_a_note_names_nobody_who_is_kept_from_the_players(inn, subject):
    inn.run("hide Guard").refuses(f'note "Hm." about {subject} to Ana')
    assert readers(inn.run(f'note "Hm." about {subject} secret'), "Hm.") == ["gm"]


def test_a_note_about_a_group_depends_on_all_of_its_members(inn):
    inn.run('actor Rat x1 STR 1\nnote "Hm." about Rat open')
    assert told(inn, "NoteAdded")[0]["note"]["about"]["actors"] == []
    inn.run('hide Guard1\nshow Guard2\nnote "Hm." about Guard')
    assert told(inn, "NoteAdded")[0]["note"]["about"]["actors"] == ["Guard2"]
    inn.refuses('note "Hm." about Plotters')


@pytest.mark.parametrize(
    ("subject", "too_soon", "meeting", "actors"),
    [
        ("Guard2", "show Spy", "show Guard2", ["Guard2"]),
        ("Spy", "show Guard2", "rename Spy Vell\nshow Vell", ["Vell"]),
        ("Rat", "show Spy", "hand Mira Rat2", ["Rat2"]),
        ("Guard2,Spy", "show Spy", "show Guard2", ["Guard2", "Spy"]),
    ],
)
def test_a_note_reaches_the_players_with_its_subject(inn, subject, too_soon, meeting, actors):
    inn.run("actor Rat x3 STR 1")
    assert inn.record(f'note "Hm." about {subject}').remarks
    assert readers(inn.run(too_soon), "Hm.") == ["gm"]
    assert inn.table_view("Ana").table.waiting_notes == ()
    (shown,) = told(inn.run(meeting), "NoteShown")
    assert shown["note"]["about"]["actors"] == actors
    assert readers(inn, "Hm.") == ["gm", "Ana", "Ben", "public"]
    assert inn.campaign.table.waiting_notes == ()


def test_a_note_waits_again_once_the_meeting_is_undone(inn):
    inn.run('note "The Spy limps." about Spy\nshow Spy\nundo')
    assert readers(inn, "limps") == ["gm"]
    assert "NoteShown" in topics(inn.run("show Spy"))


def test_a_note_about_an_actor_who_retires_unmet_is_never_shown(inn):
    inn.run('note "Hm." about Mira,Spy\nretire Spy\nshow Guard2')
    assert readers(inn, "Hm.") == ["gm"]


NAMING = [
    'note "The spy\'s knife."',
    'note "Rats everywhere."',
    'note "With Spy." about Guard2',
    'scene "Spy strikes"',
    'describe Mira "Sister of Rat2."',
    'session "The Spy" on 2024-05-17',
]


@pytest.mark.parametrize("line", NAMING)
def test_an_open_text_that_names_a_concealed_actor_must_say_so(inn, line):
    inn.run("actor Rat x2 STR 1\nhide Rat")
    text = line.split('"')[1]
    assert "`open`" in inn.refuses(line)
    assert readers(inn.copy().run(f"{line} open"), text) == ["gm", "Ana", "Ben", "public"]
    assert inn.decide(line, rules=2).line.audience == ("public",)
    if not line.startswith("session"):
        assert readers(inn.run(f"{line} secret"), text) == ["gm"]


@pytest.mark.parametrize(
    "line", ["note a spyglass", "note Guard2 is unmet", "note the door is open", "scene Wide open"]
)
def test_other_texts_are_recorded_as_typed(inn, line):
    assert len(readers(inn.run(line), line.partition(" ")[2])) == 4


def test_keywords_that_could_be_text_are_not_guessed_at(inn):
    inn.refuses("note Spy left the door open")
    with pytest.raises(AmbiguousError):
        inn.record("scene Ambush secret")
    with pytest.raises(MalformedError):
        inn.record('note "Hm." open secret')


def test_a_secret_scene_ends_the_last_one_and_shows_the_players_no_title(inn):
    inn.run('scene Gate\ncondition Mira wet until scene\nscene "Ambush" secret')
    assert (inn.status("gm")["scene"], inn.status("Ana")["scene"]) == ("Ambush", None)
    assert inn.sheet("Mira", "Ana")["conditions"] == []
    assert inn.run("scene Yard").status("Ana")["scene"] == "Yard"


@pytest.mark.parametrize("name", ["Spy", "plotters"])
@pytest.mark.parametrize("line", ['note "tracks" about {}', 'note "{} did it"'])
def test_a_players_note_is_treated_as_if_nobody_were_hidden(inn, line, name):
    alone = Memory("no-dice", "actor Mira player Ana STR 4")
    one, other = (game.decide(line.format(name), author="Ana") for game in (inn, alone))
    assert one == other


def test_only_the_gm_amends(inn):
    with pytest.raises(ForbiddenError):
        inn.record('note "it was 0" amends 2', author="Ana")
    assert inn.decide('note "it was 0" amends 2', author="Ana", rules=2).events


@pytest.mark.parametrize(
    ("setting", "removal"),
    [
        ("clock Flood 4", "clock Flood 0"),
        ("counter Mira taint 1", "counter Mira taint none"),
        ("condition Mira cursed", "lift Mira cursed"),
        ("item Mira darts x3", "lose Mira darts x1"),
    ],
)
@pytest.mark.parametrize("secret", ["", "secret"])
def test_removing_something_secret_is_marked(inn, setting, removal, secret):
    (entry,) = inn.run(f"{setting} {secret}\n{removal}").log("gm", last=1)
    assert ("secret" in entry["text"][0]) == bool(secret)


def test_an_actors_description_reaches_the_players_with_the_actor(inn):
    (remark,) = inn.record('describe Guard "Tall."').remarks
    assert "once they know of Guard" in remark.value
    assert audiences(inn, "Described") == [{"portrait": "public"}, {"portrait": "gm"}]
    subjects = [event["portrait"]["subject"] for event in told(inn, "Described")]
    assert [subject["actors"] for subject in subjects] == [["Guard1"], ["Guard2"]]
    assert not inn.record('describe Guard2 "A traitor." secret').remarks
    (shown,) = told(inn.run("show Guard2"), "DescriptionShown")
    assert shown["portrait"]["subject"] == {"name": "Guard2", "actors": ["Guard2"]}
    assert inn.sheet("Guard2", "Ana")["descriptions"] == [{"text": "Tall.", "secret": False}]
    assert "DescriptionShown" not in topics(inn.run("hide Guard2\nshow Guard2"))


def test_a_secret_description_is_the_gms_even_for_a_players_actor(inn):
    inn.run('describe Mira "An heir." secret\nitem Mira ring\ndescribe ring "An heirloom." secret')
    assert readers(inn.run("scene Later"), "An heir") == ["gm"]
    assert "An heir" not in str(inn.table.seen_by("Ana"))


def test_a_things_description_reaches_each_player_with_the_thing(inn):
    (remark,) = inn.record('describe axe "Sharp."').remarks
    assert "once they know of axe" in remark.value
    assert readers(inn.run("show Guard2"), "Sharp.") == ["gm"]
    assert readers(inn.run("item Mira axe secret"), "Sharp.") == ["gm", "Ana"]
    assert "DescriptionShown" not in topics(inn.run("scene Later"))
    inn.run("lose Mira axe\nitem Bo axe secret")
    assert audiences(inn, "DescriptionShown") == [{"portrait": "gm Ana Ben"}]
    assert audiences(inn.run("item Mira axe"), "DescriptionShown") == [{"portrait": "public"}]
    assert told(inn, "DescriptionShown")[0]["portrait"]["subject"]["name"] == "axe"
    assert not inn.record('describe axe "Blunt."').remarks
    assert [each.text for each in inn.table.descriptions] == ["Blunt."]


@pytest.mark.parametrize(
    "line", ["scene Marsh", "actor Marsh STR 1\nshow Marsh", "clock Marsh 4", "condition Bo Marsh"]
)
def test_a_name_may_be_described_before_anything_has_it(inn, line):
    assert readers(inn.run('describe "Marsh" "Wet."\nscene Road'), "Wet.") == ["gm"]
    assert "public" in readers(inn.run(line), "Wet.")
