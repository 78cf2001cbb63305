"""A what-if keeps to the rules of its Round's day, and to who was concealed then."""

import json

import pytest
from msgspec.structs import replace

from ledger import RefusedError
from ledger.games import game_of
from projections.disputes.what_if import what_if_page

NO_CHANGE = "card unused relevant STR"


@pytest.fixture
def heist(new_game):
    return new_game("""
        actor Mira player Ana STR 6 AGI 5 FIT 3 INT 4
        actor Guard x3 STR 3 AGI 2 FIT 3 INT 3
        actor Vell STR 9 AGI 7 FIT 3 INT 4
        hand Mira Guard
    """)


def ask(game, *lines, viewer="gm"):
    return what_if_page(game.view(viewer), "last", list(lines)).data


def test_a_round_of_version_1_is_decided_by_version_1(heist, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ledger.campaign.game_of", lambda s: replace(game_of(s), rules_version=1))
        heist.round("play Mira sneak AGI 3 at Guard1", "play Guard observe INT 3")
    sneak = ask(heist, "play Mira sneak AGI 4 at Guard1")["results"][0]
    # By R10, all three guards would count.
    assert (sneak["real"], sneak["imagined"]) == ("Phase 3: 0, succeeds", "Phase 4: 1, succeeds")


@pytest.mark.parametrize("viewer", ["gm", "Ana"])
def test_a_watcher_who_is_given_away_later_in_the_round_is_concealed_until_then(heist, viewer):
    heist.run("hide Vell\njoin Vell\nactivate Vell observe INT 4")
    heist.round("play Mira sneak AGI 3", "play Vell strike STR 6 at Mira")
    assert not ask(heist, NO_CHANGE, viewer=viewer)["changed"]
    assert "Vell would have stayed concealed" in " ".join(ask(heist, "pass Vell")["not_amended"])


def test_only_the_gm_is_told_what_a_concealed_watcher_would_have_seen(heist):
    heist.run("hide Vell\njoin Vell").round("play Mira sneak AGI 3", "play Vell observe INT 4")
    answer = ask(heist, "play Mira sneak AGI 4")
    (truth,) = (each for each in answer["results"] if "concealed watchers" in each["what"])
    assert (truth["real"], truth["imagined"]) == ("Phase 3: -1, fails", "Phase 4: 0, succeeds")
    assert "0 would have noticed Mira's sneak, not 1" in answer["not_amended"][0]
    assert "Vell" not in json.dumps(ask(heist, "play Mira sneak AGI 4", viewer="Ana"))


def test_amending_a_concealed_actor_tells_the_players_nothing_of_it(heist):
    heist.run("hide Vell\njoin Vell").round("play Vell sneak AGI 4")
    lines = ask(heist, "play Vell sneak AGI 5")["amendments"]
    assert heist.run("\n".join(lines)).pool("Vell", "AGI") == (2, 0, 5, 0)
    assert "Vell" not in json.dumps(heist.log("Ana"))


def test_an_undone_entry_does_not_stand_for_the_round_that_was_played_in_its_place(heist):
    start = heist.campaign.entry
    undone = heist.round("play Mira strike STR 3 at Guard1").campaign.entry
    heist.run(f"undo to {start} misheard").round("play Mira strike STR 5 at Guard2")
    with pytest.raises(RefusedError, match=f"Entry {undone} was undone"):
        what_if_page(heist.view(), str(undone), ["pass Mira"])


def test_damage_to_the_body_and_to_the_mind_is_not_added_together(heist):
    heist.run("card taunt relevant INT opposing AGI damage mind\njoin Vell")
    heist.round("play Mira taunt INT 3 at Guard1", "pass Guard", "play Vell strike STR 4 at Guard1")
    results = {each["what"]: each for each in ask(heist, "pass Vell")["results"]}
    damage = results["Damage to Guard1"]
    assert (damage["real"], damage["imagined"]) == ("2 body and 1 mind", "1 mind")


def test_an_imagined_helper_takes_the_target_of_whoever_is_helped(heist):
    heist.round("pass Mira", "play Guard1 strike STR 3 at Mira")
    results = ask(heist, "play Guard2 strike STR 3 helping Guard1")["results"]
    assert [each["imagined"] for each in results] == [None, "Phase 3: -1, fails"]
