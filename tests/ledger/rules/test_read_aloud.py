"""Notes to several players (N1), prepared notes (N2) and what characters say (N3)."""

import pytest

from ledger.errors import AmbiguousError, ForbiddenError, MalformedError
from projections.audit.decisions import fault_in
from tests.support.latest import audiences, told, topics
from tests.support.memory import Memory

INN = """
    actor Mira player Ana STR 4
    actor "Old Bo" player Ben STR 3
    actor Cy player Cleo STR 3
    actor Guard x2 STR 3
    actor Spy STR 3
    hide Spy
    show Guard1
    group Scouts Mira Cy Guard2
"""
EVERYONE = ["gm", "Ana", "Ben", "Cleo", "public"]


@pytest.fixture(scope="module")
def prepared():
    return Memory("no-dice", INN)


@pytest.fixture
def inn(prepared):
    game = prepared.copy()
    yield game
    assert fault_in(game.steps[-1], game) is None


def readers(game, text):
    return [viewer for viewer in EVERYONE if text in str(game.log(viewer))]


def prepare(game, line):
    return game.run(f"{line} secret").campaign.entry


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ('"Psst." to Ana,Ben', "Ana,Ben"),
        ('"Psst." to Ana, Cy and Old Bo', "Ana,Cleo,Ben"),
        ('"Psst." to Scouts,Ana', "Ana,Cleo"),
        ('to Ana,"Old Bo" "Psst."', "Ana,Ben"),
        ('to Scouts "Psst."', "Ana,Cleo"),
    ],
)
def test_n1_a_note_is_for_each_player_who_is_named(inn, typed, players):
    assert inn.record(f"note {typed}").line.value == f'note "Psst." to {players}'
    assert set(readers(inn, "Psst.")) == {"gm", *players.split(",")}


@pytest.mark.parametrize(
    "typed",
    ["run to Ana,Ben", "run to Ana and Ben", "run to Scouts", "to Ana,Ben run", "to Scouts run"],
)
def test_n1_a_bare_text_that_may_be_private_is_refused(inn, typed):
    inn.refuses(f"note {typed}", error=AmbiguousError)


def test_n1_only_players_are_written_to(inn):
    inn.refuses('note "Psst." to Ana,Guard')
    inn.refuses('note "Psst." to Ana,gm', error=MalformedError)
    assert readers(inn.run("note they run to Mira and Cy"), "they run") == EVERYONE


def test_n2_a_prepared_note_is_shown_once_and_an_undo_puts_it_back(inn):
    first, second = prepare(inn, 'note "Smoke." about Mira'), prepare(inn, 'note "Fire."')
    assert inn.table.seen_by("Ana").prepared_notes == ()
    assert readers(inn.run(f"show note {first}"), "Smoke.") == EVERYONE
    note = told(inn, "NoteAdded")[0]["note"]
    assert (note["shows"], note["secret"], note["about"]["actors"]) == (first, False, ["Mira"])
    assert inn.table.prepared_notes == (second,)
    inn.refuses(f"show note {first}", "N2")
    assert readers(inn.run("undo"), "Smoke.") == ["gm"]
    assert inn.table.prepared_notes == (first, second)
    inn.run("undo").refuses(f"show note {second}", "N2")
    assert readers(inn.run(f"show note {first} to Scouts"), "Smoke.") == ["gm", "Ana", "Cleo"]


def test_n2_only_a_secret_note_of_the_gms_is_prepared(inn):
    inn.run('note "a"\nnote "b" to Ana secret\nnote "c" about Guard2\nnote "d" secret amends 2')
    inn.record('note "e" secret', author="Ana")
    for entry in range(inn.campaign.entry + 2):
        inn.refuses(f"show note {entry}", "N2")


def test_n2_a_shown_note_gives_no_foe_away(inn):
    naming, about = prepare(inn, 'note "A spy waits."'), prepare(inn, 'note "Tall." about Spy')
    assert f"show note {naming} open" in inn.refuses(f"show note {naming}")
    assert "open" not in inn.refuses(f"show note {about} to Ana")
    inn.refuses(f"show note {naming} to Ana open", error=MalformedError)
    assert readers(inn.run(f"show note {naming} open"), "A spy waits.") == EVERYONE
    assert readers(inn.run(f"show note {about}"), "Tall.") == ["gm"]
    assert inn.table.prepared_notes == ()
    assert readers(inn.run("show Spy"), "Tall.") == EVERYONE


@pytest.mark.parametrize(
    ("subject", "since", "about"),
    [
        ("Guard2", "rename Guard2 Vell\nshow Vell", {"name": "Vell", "actors": ["Vell"]}),
        ("Guard", "scene Yard", {"name": "Guard", "actors": ["Guard1"]}),
        ('"The Pit"', "scene Yard", {"name": "The Pit", "actors": []}),
        ("Spy", "retire Spy", None),
    ],
)
def test_n2_its_subject_is_as_the_players_now_know_it(inn, subject, since, about):
    entry = prepare(inn, f'note "Hm." about {subject}')
    assert told(inn.run(f"{since}\nshow note {entry}"), "NoteAdded")[0]["note"]["about"] == about


def test_n2_an_actor_may_be_called_note(inn):
    entry = prepare(inn.run("actor Note STR 1"), 'note "Hm."')
    assert topics(inn.run("show note")) == ["ActorsAppeared"]
    assert topics(inn.run(f"show note {entry}")) == ["NoteAdded"]


def test_n3_a_player_speaks_for_their_own_actors(inn):
    inn.refuses("say Cy Halt!", error=ForbiddenError, author="Ana")
    assert inn.record("say Old Bo a Spy!", author="Ben").line.value == 'say "Old Bo" "a Spy!"'
    assert inn.log("public", last=1)[0]["text"] == ['Old Bo says: "a Spy!"']
    inn.record('say Mira "Hush." secret', author="Ana")
    assert audiences(inn, "ActorSpoke") == [{"speech": "gm Ana"}]


def test_n3_speaking_aloud_makes_an_actor_known(inn):
    assert topics(inn.run('say Guard2 "Soon." secret')) == ["ActorSpoke"]
    assert readers(inn, "Guard2") == ["gm"]
    assert topics(inn.run("say Guard2 Halt!")) == ["ActorsAppeared", "ActorSpoke"]
    assert readers(inn, "Halt!") == EVERYONE


def test_n3_speech_gives_no_concealed_actor_away(inn):
    inn.refuses('say Spy "Boo."', "N3")
    inn.refuses('say Spy "Boo." open', "N3")
    inn.refuses('say Guard1 "Find the Spy."')
    assert readers(inn.run('say Spy "The Spy is me." secret'), "Spy") == ["gm"]
    assert readers(inn.run('say Guard1 "Find the Spy." open'), "Find") == EVERYONE


def test_n2_a_group_is_told_under_its_name_and_less_those_who_have_left(inn):
    entry = prepare(inn.run("actor Rat x3 STR 1"), 'note "Hm." about Rat')
    inn.run(f"retire Rat1\nshow note {entry}")
    assert told(inn, "NoteAdded")[0]["note"]["about"]["actors"] == ["Rat2", "Rat3"]
    (shown,) = told(inn.run("show Rat2"), "NoteShown")
    assert shown["note"]["about"] == {"name": "Rat", "actors": ["Rat2"]}


def test_only_so_many_things_are_described(inn, monkeypatch):
    monkeypatch.setattr("ledger.limits.DESCRIPTIONS", 2)
    inn.run('describe "Pit" "Deep."\ndescribe "Yard" "Wide."\ndescribe Pit "Deeper."')
    assert "note TEXT about NAME" in inn.refuses('describe "Well" "Dry."')
    assert inn.decide('describe "Well" "Dry."', rules=2).events


def test_a_concealed_actors_own_description_may_name_it(inn):
    assert readers(inn.run('describe Spy "The Spy limps."'), "limps") == ["gm"]
