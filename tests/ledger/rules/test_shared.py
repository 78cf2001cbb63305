"""What holds in every game: the cast, items, sessions, notes and corrections."""

import pytest

from ledger.errors import LimitError
from tests.support.latest import audiences, pick, told, topics, transfers


@pytest.fixture(params=["no-dice", "2d6"])
def cast(request, new_game):
    sheet = "FIT 3" if request.param == "no-dice" else "hp 3"
    lines = f"actor Mira player Ana {sheet}\nactor Guard x2 {sheet}\nitem Mira,Guard Rope"
    return new_game(lines, request.param)


@pytest.fixture
def notes(new_game):
    """Entries 2, 3 and 4."""
    return new_game("note two\nnote three\nnote four")


def items(game, actor):
    return [item["name"] for item in game.sheet(actor)["items"]]


def test_p4_only_a_players_actor_arrives_in_public(new_game):
    game = new_game("actor Mira player Ana STR 1")
    assert audiences(game, "ActorsAdded") == [{"arrival": "public"}]
    assert game.status()["groups"] == []
    assert audiences(game.run("actor Guard x2 STR 1"), "ActorsAdded") == [{"arrival": "gm"}]
    assert [pick(actor, "id name") for actor in game.status()["actors"]] == [
        ("2.1", "Mira"),
        ("3.1", "Guard1"),
        ("3.2", "Guard2"),
    ]


def test_p4_no_two_actors_or_groups_share_a_name(cast):
    for line in ("actor MIRA", "actor Mira x2", "rename Guard1 mira", "group Mira Guard"):
        assert "already an Actor" in cast.refuses(line)
    assert "already a group" in cast.refuses("rename Mira Guard")
    assert "already an Actor" in cast.run("actor Scout x2").refuses("actor Scout2")
    assert cast.run("rename Mira MIRA").sheet("Mira")["name"] == "MIRA"


def test_p4_a_name_has_at_most_80_characters_with_its_number(cast):
    cast.refuses(f"actor {'n' * 80} x2", error=LimitError)
    assert cast.run(f"actor {'n' * 79} x2").table.named(f"{'n' * 79}2")


def test_p4_a_campaign_holds_only_so_many_actors(cast, monkeypatch):
    monkeypatch.setattr("ledger.limits.ACTORS_IN_CAMPAIGN", 5)
    cast.refuses("actor Rat x3", error=LimitError)
    assert len(cast.run("actor Rat x2").table.actors) == 5


@pytest.mark.parametrize(
    ("line", "topic", "part"),
    [
        ("rename {} Other", "ActorRenamed", "renaming"),
        ("retire {}", "ActorsRetired", "actors"),
        ("set {} player gm", "PlayerSet", "handover"),
        ("group Pair {}", "GroupFormed", "group"),
        ("item {} lamp", "ItemGained", "holding"),
        ("lose {} rope", "ItemLost", "fate"),
        ("break {} rope", "ItemBroken", "fate"),
    ],
)
def test_p4_nothing_about_an_unknown_actor_is_public(cast, line, topic, part):
    assert audiences(cast.copy().run(line.format("Mira")), topic) == [{part: "public"}]
    assert audiences(cast.run(line.format("Guard1")), topic) == [{part: "gm"}]
    assert topics(cast) == [topic]


def test_p4_an_actor_given_to_a_player_becomes_known(cast):
    cast.run("set Guard1 player Bo")
    assert topics(cast) == ["ActorsAppeared", "PlayerSet"]
    assert audiences(cast, "PlayerSet") == [{"handover": "public"}]
    assert cast.sheet("Guard1", "public")["player"] == "Bo"


def test_p4_a_group_with_any_of_the_gms_actors_is_secret_and_can_be_formed_again(cast):
    cast.run("group Party Mira")
    assert cast.status("public")["groups"] == [{"name": "Party", "members": ["Mira"]}]
    cast.run("group Party Mira,Guard1")
    assert cast.status("public")["groups"] == []
    assert cast.status("gm")["groups"][-1] == {"name": "Party", "members": ["Mira", "Guard1"]}


def test_p4_a_secret_item_is_for_its_owner_and_the_gm(cast):
    cast.run("item Mira charm secret")
    assert audiences(cast, "ItemGained") == [{"holding": "gm Ana"}]
    seen = [len(cast.sheet("Mira", viewer)["items"]) for viewer in ("Ana", "gm", "public")]
    assert seen == [2, 2, 1]
    assert audiences(cast.run("break Mira charm"), "ItemBroken") == [{"fate": "gm Ana"}]
    cast.run("actor Odo player Bo\ngive Mira charm to Odo")
    assert audiences(cast, "ItemLost") == [{"fate": "gm Ana"}]
    assert audiences(cast, "ItemGained") == [{"holding": "gm Bo"}]


def test_p4_giving_names_the_other_side_only_if_the_players_know_it(cast):
    cast.run("actor Odo player Bo")
    for giver, receiver, named in [
        ("Mira", "Odo", ("Odo", "Mira")),
        ("Odo", "Guard1", (None, "Odo")),
        ("Guard1", "Mira", ("Mira", None)),
    ]:
        cast.run(f"item {giver} lamp replace\ngive {giver} lamp to {receiver}")
        (lost,), (gained,) = told(cast, "ItemLost"), told(cast, "ItemGained")
        assert (lost["fate"]["receiver"], gained["holding"]["giver"]) == named
        assert ("lamp" in items(cast, giver), "lamp" in items(cast, receiver)) == (False, True)
    assert "already holds" in cast.refuses("give Mira rope to Mira")


def test_p4_a_repeated_item_keeps_each_sheets_spelling(cast):
    cast.run("lose Guard2 rope\nitem Guard ROPE armor 1")
    assert (items(cast, "Guard1"), items(cast, "Guard2")) == (["Rope"], ["ROPE"])
    cast.run("lose Guard rope")
    assert (items(cast, "Guard1"), items(cast, "Guard2")) == ([], [])


def test_p4_everyone_named_must_hold_the_item(cast):
    cast.run("lose Guard2 rope")
    cast.refuses("lose Guard rope", "P4" if cast.campaign.system == "no-dice" else "C5")


def test_p5_only_what_is_whole_breaks_and_only_what_is_broken_is_repaired(cast):
    assert "not broken" in cast.refuses("repair Guard1 rope")
    cast.run("break Guard1 rope\nbreak Guard rope")
    assert [event["fate"]["actors"] for event in told(cast, "ItemBroken")] == [["Guard2"]]
    assert "already broken" in cast.refuses("break Guard rope")
    assert cast.run("repair Guard rope").sheet("Guard1")["items"][0]["broken"] is False


def test_a_session_ends_the_one_before_it(cast):
    cast.refuses("end session")
    cast.run("session\nsession Second")
    assert told(cast, "SessionEnded")[0]["session"] == 1
    started = pick(told(cast, "SessionStarted")[0], "session title automatic")
    assert started == (2, "Second", False)
    assert cast.run("scene Bridge").status()["scene"] == "Bridge"
    assert told(cast.run("end session"), "SessionEnded")[0]["session"] == 2


@pytest.mark.parametrize(
    ("line", "author", "audience"),
    [
        ("note hm", "Ana", "public"),
        ("note hm secret", "Ana", "gm Ana"),
        ("note hm secret", "gm", "gm"),
    ],
)
def test_a_secret_note_is_for_its_author_and_the_gm(cast, line, author, audience):
    cast.record(line, author=author)
    assert audiences(cast, "NoteAdded") == [{"note": audience}]
    assert told(cast, "NoteAdded")[0]["note"]["text"] == "hm"


@pytest.mark.parametrize(
    ("system", "line"),
    [
        *(("no-dice", f"{verb} Mira FIT 1") for verb in ("damage", "heal", "spend", "refund")),
        *(("2d6", f"{verb} Mira hp 1") for verb in ("damage", "heal")),
        ("2d6", "note oops"),
    ],
)
def test_only_an_entry_that_stands_can_be_amended(new_game, system, line):
    begin = (
        "actor Mira FIT 3\nspend Mira FIT 1" if system == "no-dice" else "actor Mira hp 3\nnote a"
    )
    game = new_game(f"{begin}\nnote four\nundo", system)
    assert "was undone" in game.refuses(f"{line} amends 4")
    assert "no entry 6: the latest is 5" in game.refuses(f"{line} amends 6")
    assert "no entry 0" in game.refuses(f"{line} amends 0")
    for entry in (1, 5):
        amending = game.copy().run(f"{line} amends {entry}").steps[-1].entry
        assert amending.amended_entries() == (entry,)


def struck(game):
    return pick(told(game, "EntriesStruck")[0], "to reason seen")


def test_each_undo_strikes_the_latest_entry_that_stands_but_never_the_first(notes):
    assert "not 3" in notes.refuses("undo 3")
    assert [struck(notes.run(line)) for line in ("undo 4", "undo slip", "undo")] == [
        (3, None, False),
        (2, "slip", False),
        (1, None, False),
    ]
    for line in ("undo", "undo to 0"):
        assert "creation" in notes.refuses(line)


def test_an_undo_goes_back_only_to_a_table_that_stands(notes):
    assert "Nothing stands after" in notes.refuses("undo to 4")
    assert "no entry 5" in notes.refuses("undo to 5")
    notes.run("undo to 2\nnote six")
    assert "was undone" in notes.refuses("undo to 3")
    assert struck(notes.run("undo to 5")) == (2, None, False)
    assert "Nothing stands after" in notes.run("undo to 1").refuses("undo to 1")


def test_undoing_what_was_seen_needs_a_reason(duel):
    duel.run("play Mira move AGI 2\npass all\nreveal\nresolve")
    revealed = duel.campaign.entry - 1
    assert struck(duel.run("undo")) == (revealed, None, False)
    assert transfers(duel) == [
        "Mira 2 AGI: spent > available (undo)",
        "Mira 2 AGI: available > face-up-play move (undo)",
    ]
    assert "Give a reason" in duel.refuses("undo")
    assert struck(duel.run("undo early")) == (revealed - 1, "early", True)


def test_a_dispute_is_about_an_entry_or_something_that_was_played(duel):
    duel.round("play Mira move AGI 1")
    assert "no entry" in duel.refuses(f"dispute {duel.campaign.entry + 1} why")
    for about in (str(duel.campaign.entry), "1.1", "1.1.2"):
        duel.run(f"dispute {about} why")
        assert pick(told(duel, "DisputeRaised")[0], "about text") == (about, "why")
    duel.run("undo")
    for about in ("1.2", "1.1.2"):
        assert "Nothing was played" in duel.refuses(f"dispute {about} why")


def test_a_verdict_settles_one_open_dispute(notes):
    assert "No dispute is open" in notes.refuses("settle last upheld yes")
    notes.run("dispute 2 a\ndispute 3 b\ndispute 4 c\nsettle last upheld yes")
    assert pick(told(notes, "DisputeSettled")[0], "dispute verdict text") == (7, "upheld", "yes")
    assert "not an open dispute" in notes.refuses("settle 7 rejected no")
    assert notes.run("settle 5 rejected no").status()["open_disputes"] == [6]
