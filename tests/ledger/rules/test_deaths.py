"""Death (E12), and returning from death or retirement (E13)."""

import pytest

from ledger import limits

PARTY = {
    "no-dice": """
        actor Brann player Bo STR 6 AGI 3 FIT 2
        actor Mira player Ana STR 4 AGI 5 FIT 2
        actor Guard x3 STR 5 AGI 3 FIT 2
    """,
    "2d6": """
        actor Brann player Bo melee +1 hp 6
        actor Mira player Ana melee +1 hp 6
        actor Guard x3 melee +1 hp 6
    """,
}
POOL = {"no-dice": "STR", "2d6": "hp"}


@pytest.fixture(params=PARTY)
def party(request, new_game):
    game = new_game(PARTY[request.param], request.param)
    game.stat = POOL[request.param]
    return game.run("item Brann maul\nitem Brann torch x3\ngain Brann gold 30")


def states(game, *names, viewer="all"):
    return [(game.sheet(n, viewer)["dead"], game.sheet(n, viewer)["out"]) for n in names]


def test_e12_the_dead_keep_their_sheets_for_give_and_pay(party):
    party.run('kill Brann for "the roof fell"')
    assert states(party, "Brann", "Mira", viewer="Ana") == [(True, True), (False, False)]
    assert party.events("ActorsDied", "Ana")[0]["death"]["reason"] == "the roof fell"
    party.run("""
        give Brann maul to Mira
        give Brann all to Mira
        pay Brann gold 10 to Mira
        expect Brann counter gold 20
        expect Mira counter gold 10
        describe Brann "He lies under the roof"
        note "We buried him" about Brann
        rename Brann Corpse
        retire Corpse
    """)


@pytest.mark.parametrize(
    "line",
    ["kill Brann", "rest Brann", "gain Brann gold 1", "pay Mira gold 1 to Brann", "ally Brann"],
)
def test_e12_all_else_refuses_the_dead(party, line):
    party.run("gain Mira gold 5\nkill Brann")
    refusal = party.refuses(line, "E12")
    assert "Brann is dead" in refusal
    assert "return" in refusal


def test_e12_groups_and_ranges_leave_their_dead_aside(party):
    party.run("kill Guard2\ngain Guard gold 1\ngain Guard1-3 gold 2")
    assert [len(party.sheet(f"Guard{n}")["counters"]) for n in (1, 2, 3)] == [1, 0, 1]
    party.run("pay Guard gold 1\nkill Guard").refuses("rest Guard", "E12")
    party.run("pay Guard1,Guard3 gold all to Mira\nexpect Mira counter gold 4")
    party.refuses("rest Guard1-3", "E12")


def test_e12_only_lasting_conditions_outlast_a_death(party):
    party.run(f"""
        condition Brann cursed
        condition Brann dazed rounds 2
        condition Brann wet until scene
        raise Brann {party.stat} 1 until scene
        kill Brann
        scene Later
    """)
    assert [each["name"] for each in party.sheet("Brann")["conditions"]] == ["cursed"]
    assert states(party, "Brann") == [(True, True)]


def test_e12_an_unmet_actor_dies_and_returns_unseen(party):
    before = party.status("Ana")["actors"]
    for line in ("kill Guard1", "return Guard1", "retire Guard1", "return Guard1"):
        assert party.record(line).line.audience == ("gm",)
        assert party.status("Ana")["actors"] == before
    assert "Guard" not in str(party.log("Ana"))


def test_e12_a_player_with_no_living_actor_still_writes_notes(party):
    party.run('kill Brann\nnote "Roll up another" to Bo').record('note "Avenge me"', author="Bo")
    assert party.table.players == ("Bo", "Ana")


def test_e12_a_death_in_a_round_unseats_and_drops_every_card(field):
    field.run("activate Guard1 mail\nactivate Guard1 ward WIL 1\nplay Guard1 strike STR 3 at Mira")
    field.run("play Mira strike STR 2 at Guard1\nkill Guard1")
    assert field.status()["hand"]["seats"] == ["Mira", "Guard2", "Guard3"]
    assert (field.active("Guard1"), field.pool("Guard1", "STR")) == ([], (6, 0, 0, 0))
    assert {change.rule for posting in field.steps[-1].entry.events[0].postings.open()
            for change in posting.cards} == {"E12"}  # fmt: skip
    field.round()
    assert field.pool("Guard1", "STR") == (6, 0, 0, 0)
    field.run("end hand\nkill Guard2").record("hand again")
    assert field.status()["hand"]["seats"] == ["Mira", "Guard3"]


def test_e12_the_environment_cannot_die(field):
    assert "Night is environment" in field.refuses("kill Night", "E12")
    assert "`retire`" in field.refuses("kill Night")


def test_e12_a_death_can_decide_a_combat(new_game):
    game = new_game(PARTY["2d6"], "2d6").run("combat Mira vs Guard1\nkill Guard1")
    assert [actor.name for actor in game.table.combatants()] == ["Mira"]
    assert game.table.is_decided


def test_e12_an_amendment_heals_the_sheet_and_raises_nobody(party):
    harm = "hp 6" if party.stat == "hp" else "body 11"
    party.run(f"damage Brann {harm}")
    blow = party.campaign.entry
    party.run(f'kill Brann\namend {blow} none today "heal Brann {harm}"')
    assert party.pool("Brann", party.stat) == (6, 0, 0, 0)
    assert states(party, "Brann") == [(True, True)]
    assert states(party.run("return Brann"), "Brann") == [(False, False)]


def test_e13_the_dead_return_as_their_pools_leave_them(party):
    harm = "hp" if party.stat == "hp" else "body"
    party.run(f"damage Guard1 {harm} 10\nkill Guard\nreturn Guard")
    assert states(party, "Guard1", "Guard2") == [(False, True), (False, False)]
    party.run("kill Brann").record("return br")
    assert party.steps[-1].entry.line.value == "return Brann"
    assert states(party.run("undo"), "Brann") == [(True, True)]


def test_e13_the_retired_return_with_their_last_sheets(party):
    party.run(f"damage Brann {party.stat} 2\ncounter Brann debt 4 secret\ncondition Brann cursed")
    sheet = party.sheet("Brann")
    party.run("condition Brann wet until scene\nretire Brann\nreturn brann")
    assert party.sheet("Brann") == sheet
    postings = party.steps[-1].entry.events[0].postings.open()
    assert {each.rule for each in (*postings[0].transfers, *postings[0].accounts)} == {"E13"}
    assert "debt" not in str(party.log("Ana"))


def test_e13_spent_points_are_still_spent(field):
    field.run("spend Spy AGI 3\nretire Spy\nreturn Spy")
    assert field.pool("Spy", "AGI") == (1, 0, 3, 0)
    assert {each.rule for each in field.steps[-1].entry.events[0].postings.open()[0].transfers} == {
        "E13"
    }


def test_e12_a_contest_that_is_set_aside_is_cut_to_first(field):
    assert "cut 1.1" in field.run("sequence Spy").refuses("kill Guard1", "E11")


def test_e13_a_series_returns_as_it_last_retired(party):
    party.run("retire Guard3\nkill Guard1\nretire Guard\nreturn Guard")
    assert party.table.named("Guard3") is None
    assert states(party, "Guard1", "Guard2") == [(False, False)] * 2


def test_e13_an_earlier_sheet_cannot_be_had_twice(party):
    party.run("retire Brann\nreturn Brann")
    assert "Brann is neither dead nor retired" in party.refuses("return Brann", "E13")
    assert "`heal`" in party.refuses("return Brann")
    assert "whole name" in party.refuses("return Nobody")
    party.run("pay Brann gold 30\nrename Brann Bran\nretire Bran")
    assert 'Nobody called "Brann"' in party.refuses("return Brann", "E13")
    party.run("return Bran\nexpect Bran counter gold 0")


def test_e13_a_name_in_use_again_must_be_freed_first(party):
    party.run("retire Brann\nspawn Mira as Brann")
    assert "rename" in party.refuses("return Brann", "E13")
    assert "Brann's name is in use again" in party.refuses("return Brann")
    party.run("rename Brann Twin\ngroup Brann Mira")
    assert "group NAME remove" in party.refuses("return Brann", "E13")
    party.run("group Brann remove Mira\nreturn Brann\nexpect Brann counter gold 30")


def test_e13_an_undone_retirement_is_none(party):
    party.run("retire Guard1\nundo\nrename Guard1 Osric").refuses("return Guard1", "E13")
    assert "neither dead nor retired" in party.refuses("return Guard", "E13")


def test_e13_the_cast_keeps_its_limit(party, monkeypatch):
    party.run("retire Guard1,Guard2")
    monkeypatch.setattr(limits, "ACTORS_IN_CAMPAIGN", 4)
    assert "Actors in a campaign" in party.run("return Guard1").refuses("return Guard2")
