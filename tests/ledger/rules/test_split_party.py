"""E11: several open contests, cutting between them, and scenes for part of the party."""

import pytest

from ledger import limits
from ledger.errors import AmbiguousError, ForbiddenError, LimitError, RefusedError
from tests.support.memory import Memory


@pytest.fixture
def game():
    lines = """
        card darkness relevant PRE maintainable hinders strike
        card ward relevant WIL maintainable guards strike
        actor Mira player Ana STR 5 AGI 5 FIT 3 PRE 3 WIL 3
        actor Odo player Bo STR 5 AGI 5 FIT 3
        actor Wick player Cy STR 5 AGI 5 FIT 3
        actor Brute STR 5 AGI 1 FIT 9
        actor Rat STR 5 AGI 1 FIT 9
        actor Fire environment STR 5 AGI 5
        rule turn-order free
    """
    return Memory("no-dice", lines)


@pytest.fixture
def fights():
    lines = """
        actor Mira player Ana melee +1 hp 9
        actor Odo player Bo melee +1 hp 9
        actor Orc melee +0 hp 9
        actor Rat melee +0 hp 9
        combat Mira vs Orc roll 9 3
    """
    return Memory("2d6", lines)


def places(game):
    return game.table.address, [each.round_address for each in game.table.set_aside]


def conditions(game, actor):
    return [each.name for each in game.table.named(actor).conditions]


def test_e11_beginning_another_sets_one_aside_and_cut_returns(game):
    game.run("hand Mira Brute").round("play Mira move AGI 1")
    turns = [game.campaign.turn]
    turns.append(game.run("hand Odo Rat").campaign.turn)
    assert places(game) == ("1.2.1", ["1.1.2"])
    for name in ("Mira", "1.1", '"1.1"', "1.1.2", "Wick Brute"):
        assert game.decide(f"cut {name}").line.value == "cut 1.1"
    turns.append(game.run("cut Brute").campaign.turn)
    assert places(game) == ("1.1.2", ["1.2.1"])
    assert len(set(turns)) == 3
    assert places(game.run("undo")) == ("1.2.1", ["1.1.2"])
    assert places(game.run("redo")) == ("1.1.2", ["1.2.1"])


def test_e11_the_others_wait_for_a_cut_when_one_ends(game):
    game.run("hand Mira Brute\nhand Odo Rat\nsequence Wick")
    assert "Hand 1.1 and Hand 1.2 are" in str(game.decide("end sequence").remarks[0].value)
    game.run("end sequence\nend session")
    assert places(game) == (None, ["1.1.1", "1.2.1"])
    for line in ("pass Odo", "reveal", "end hand", "join Wick"):
        told = "Hand 1.1 and Hand 1.2 are set aside (E11). The GM turns back with: cut ADDRESS"
        assert told in game.refuses(line)
    assert game.run("cut 1.1").table.in_session
    assert places(game) == ("1.1.1", ["1.2.1"])


def test_e11_what_cut_refuses(game):
    assert "nothing to cut to" in game.refuses("cut 1.1", "E11")
    game.run("hand Mira Brute\nhand Odo Rat")
    assert "attention (E11). Play on" in game.refuses("cut Odo", "E11")
    assert "Cut to 1.1" in game.refuses("cut 1.3", "E11")
    assert "Wick is in no open contest" in game.refuses("cut Wick", "E11")
    game.refuses("cut Mira,Odo", error=AmbiguousError)
    game.refuses("cut Mira", error=ForbiddenError, author="Ana")


def test_e11_an_actor_sits_in_one_contest(game):
    game.run("hand Mira Brute")
    assert "end hand" in game.refuses("hand Odo Mira", "H1")
    game.run("hand Odo Rat")
    for line in ("hand Wick Mira", "sequence Mira", "join Mira"):
        assert "cut 1.1" in game.refuses(line, "H1")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("play Odo move AGI 1", "Odo has cards on the table"),
        ("play Fire move AGI 1", "Fire has cards on the table"),
        ("pass Rat", "Rat has passed"),
        ("play Odo move AGI 1\npass Rat\nreveal", "face up"),
    ],
)
def test_e11_a_hand_is_set_aside_only_between_rounds(game, lines, cause):
    game.run(f"hand Mira Brute\nhand Odo Rat\n{lines}")
    assert cause in game.refuses("cut Mira", "E11")
    assert cause in game.refuses("sequence Wick", "E11")


def test_e11_those_set_aside_do_not_act(game):
    game.run("item Mira sword\nsequence Mira Brute\nplay Mira move AGI 1\nhand Odo Rat")
    lines = ["play Mira move AGI 1", "pass Mira", "withdraw Mira", "leave Mira", "rest Brute"]
    lines += ["try Brute climb difficulty 1", "retire Brute", "activate Mira sword"]
    for line in lines:
        assert "cut 1.1" in game.refuses(line, "E11")
    assert "Mira is in Sequence 1.1, which is set aside" in game.refuses("pass Mira")
    assert "set aside" in game.refuses("play Odo strike STR 1 at Brute", "H5")
    game.run("end hand\nsequence Odo").refuses("abort Mira", "E11")


def test_e11_each_contest_refreshes_its_own(game):
    game.run("hand Mira Wick Brute")
    game.round("play Mira move AGI 2", "play Wick move AGI 1", "play Fire move AGI 3")
    game.run("leave Wick\nhand Odo Rat").round("play Odo move AGI 1")
    game.run("end hand\nsequence Wick\ncut Mira")

    def spent():
        return [game.pool(name, "AGI")[2] for name in ("Mira", "Wick", "Fire", "Odo")]

    assert spent() == [2, 1, 3, 0]
    game.run("end hand")
    assert spent() == [0, 1, 0, 0]
    game.run("cut Wick\nend sequence")
    assert spent() == [0, 0, 0, 0]


def test_e11_a_sequence_keeps_its_queue_timeline_and_guards(game):
    game.run("sequence Mira Brute\nplay Mira dodge AGI 1\nplay Brute move AGI 1\nreveal\nresolve")
    game.run("play Brute strike STR 3 at Mira\nplay Fire move AGI 4")
    before = game.table
    assert game.active("Mira") == ["dodge"]
    game.run("hand Odo Rat").refuses("play Fire move AGI 1", "E11")
    game.round("play Odo move AGI 1").run("end hand\ncut 1.1")
    assert game.table.hand == before.hand
    for name in ("Mira", "Brute", "Fire"):
        assert game.table.named(name) == before.named(name)


def test_e11_conditions_count_only_their_bearers_rounds(game):
    game.run("hand Mira Brute\ncondition Mira,Odo dazed rounds 1\nhand Odo Rat")
    game.round("play Odo move AGI 1")
    assert (conditions(game, "Mira"), conditions(game, "Odo")) == (["dazed"], [])
    game.run("cut Mira").round("play Mira move AGI 1")
    assert conditions(game, "Mira") == []


def test_e11_a_card_that_is_set_aside_reaches_only_its_target(game):
    game.run("activate Mira darkness PRE 2\nactivate Mira ward WIL 1 at Rat\nhand Mira Brute")
    game.run("hand Odo Rat").round("play Odo strike STR 4 at Rat")
    assert game.outcome("Odo", "strike") == 4 - 1 - 1  # Rat's AGI and the ward, but no darkness
    game.run("end hand\ndrop Mira darkness")
    assert game.pool("Mira", "PRE") == (1, 0, 2, 0)


def test_e11_a_contest_that_is_set_aside_keeps_someone_in_view(game):
    game.run("hand Brute Rat\nhand Mira Odo\nhide Rat")
    assert "Hand 1.1" in game.refuses("hide Brute", "H17")
    decision = game.decide("cut Rat")
    assert decision.line.seen_by("Ana").value == "cut 1.1"
    assert game.table.seen_by("Ana").set_aside[0].seats == (game.table.named("Brute").id,)


def test_e11_older_rules_refuse_a_second_contest(game, fights):
    game.run("hand Mira Brute")
    for table, line, rule in ((game, "hand Odo Rat", "H1"), (fights, "combat Odo vs Rat", "G5")):
        with pytest.raises(RefusedError, match=r"1\.1 is still open.* end ") as refusal:
            table.decide(line, rules=2)
        assert refusal.value.rule == rule


def test_e11_open_contests_have_a_limit(game):
    most = limits.OPEN_CONTESTS
    game.run(f"actor Ant x{most} AGI 1")
    game.run("\n".join(f"sequence Ant{n + 1}" for n in range(most)))
    refusal = game.refuses("sequence Mira", error=LimitError)
    assert refusal.endswith(f"open contests, and this makes {most + 1}. End one first.")


def test_e11_a_scene_for_some_ends_only_their_conditions(game):
    game.run("condition Mira,Odo wet until scene\nraise Mira,Odo STR 1 until scene")
    game.run('scene "The cellar" with Mira,Rat')
    assert (conditions(game, "Mira"), conditions(game, "Odo")) == ([], ["wet"])
    game.run("expect Mira STR maximum 5\nexpect Odo STR maximum 6")
    assert game.table.named("Rat").known
    assert '"Dinner" with WHO' in game.decide("scene Dinner with Mira").remarks[0].value
    assert conditions(game.run("scene Dinner with Mira"), "Odo") == []
    assert game.table.scene == "Dinner with Mira"


def test_e11_an_open_scene_names_no_concealed_actor(game):
    game.run("hide Rat").refuses('scene "Below" with Mira,Rat', "E11")
    game.run('scene "Below" with Mira,Rat,Brute secret')
    seen = game.table.seen_by("Ana")
    assert (seen.scene, seen.scenes, seen.named("Brute")) == (None, (), None)


def test_e11_a_cut_brings_back_the_contests_scene(game):
    game.run('sequence Wick\nscene "Roof" with Mira,Odo secret\nhand Mira Brute')
    game.run('scene "Cellar" with Odo\nhand Odo Rat')

    def scene_of(who):
        return game.run(f"cut {who}").table.scene, game.table.scene_is_secret

    assert list(map(scene_of, ("Mira", "Odo", "Wick"))) == [
        ("Roof", True),
        ("Cellar", False),
        (None, False),
    ]
    game.run('scene Dawn\nscene "Yard" with Odo')
    assert [scene_of(who)[0] for who in ("Mira", "Odo")] == ["Dawn", "Yard"]
    game.run("end session")
    assert scene_of("Mira") == (None, False)


def test_e11_a_scene_is_over_once_all_have_left_it(game):
    game.run('sequence Wick\nscene "Roof" with Mira\nscene "Cellar" with Mira\nsequence Mira')
    assert game.run("cut Wick").table.scene is None
    game.run('scene "Yard" with Mira,Odo\nscene "Well" with Mira\nscene "Gate" with Odo')
    assert [scene.title for scene in game.table.scenes] == ["Well", "Gate"]


def test_e11_no_title_tells_whom_a_secret_scene_is_for(game):
    game.run('scene Dawn\nhand Mira Brute\nscene "Below" with Odo secret\nhand Odo Rat\ncut Mira')
    assert (game.table.scene, game.table.seen_by("Ana").scene) == ("Dawn", None)


def test_e11_a_combat_is_set_aside_only_between_rounds(fights):
    assert "end combat" in fights.refuses("combat Odo vs Orc", "G5")
    for line in ("act Mira move", "next"):
        assert "is under way (E11). Finish it" in fights.run(line).refuses(
            "combat Odo vs Rat", "E11"
        )
    fights.run("next\ncombat Odo vs Rat roll 9 3")
    assert places(fights) == ("1.2.1", ["1.1.2"])


def test_e11_a_side_that_loses_its_turn_has_begun_no_round(fights):
    fights.run("condition Mira bound no-action\ncombat Odo vs Rat roll 9 3\ncut Orc")
    assert [actor.name for actor in fights.table.yet_to_act()] == ["Orc"]


def test_e11_those_in_another_combat_do_not_fight_or_recover(fights):
    fights.run("join Odo\nleave Odo\ndamage Mira,Odo 2\ndamage Orc 9\ncombat Odo vs Rat roll 9 3")
    for line in ("act Mira move", "attack Mira melee vs Rat", "attack Odo melee vs Mira"):
        assert "cut 1.1" in fights.refuses(line, "E11")
    fights.refuses("leave Mira", "E11")
    fights.refuses("join Mira", "G5")
    fights.refuses("treat Orc", "G8")
    fights.run("check Mira melee\ncut Mira\nend combat\nexpect Mira hp 9\nexpect Odo hp 7")
    for line in ("next", "end combat"):
        assert "cut 1.2" in fights.refuses(line, "E11")
    fights.run("cut Odo\nend combat\nexpect Odo hp 9")


def test_e11_the_status_lists_what_is_set_aside(game, fights):
    game.run("hide Rat\nsequence Mira Rat\nhand Odo Brute")
    waiting = {"kind": "sequence", "title": "Sequence 1.1", "address": "1.1.1", "round": 1}
    assert game.status("Ana")["set_aside"] == [waiting | {"seats": ["Mira"]}]
    assert game.status("gm")["set_aside"] == [waiting | {"seats": ["Mira", "Rat"]}]
    status = fights.run("combat Odo vs Rat roll 9 3\nend combat").status()
    assert (status["combat"], status["next"]) == (None, "cut 1.1.")
    assert status["set_aside"][0]["seats"] == ["Mira", "Orc"]
