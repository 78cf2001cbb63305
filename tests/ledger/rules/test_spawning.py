"""Series, and copies of a sheet (E8)."""

import pytest

from projections.audit.decisions import fault_in


def cast(game):
    return [actor.name for actor in game.table.actors.values()]


def groups(game):
    return {group["name"]: group["members"] for group in game.status()["groups"]}


@pytest.mark.parametrize("line", ["actor guard x2 STR 1", "spawn Guard x2", "spawn Guard3 x2"])
def test_e8_a_series_goes_on_from_its_highest_number_with_its_group(new_game, line):
    game = new_game(f"actor Guard x4 STR 3\nretire Guard1 Guard2\n{line}")
    assert groups(game) == {"Guard": ["Guard3", "Guard4", "Guard5", "Guard6"]}


def test_e8_with_no_group_a_typed_series_begins_at_1_if_it_can(new_game):
    game = new_game("actor Rat3 STR 1")
    assert cast(game.copy().run("actor Rat x2 STR 1")) == ["Rat3", "Rat1", "Rat2"]
    assert cast(game.copy().run("actor Rat x3 STR 1")) == ["Rat3", "Rat4", "Rat5", "Rat6"]
    assert cast(game.run("spawn Rat3")) == ["Rat3", "Rat4"]


def test_e8_a_series_may_have_a_space_before_its_numbers(new_game):
    game = new_game('actor "Guard 1" STR 1\nspawn "Guard 1"\nspawn "Guard 1" x2')
    assert groups(game) == {"Guard": ["Guard 2", "Guard 3", "Guard 4"]}


def test_e8_a_name_that_is_no_series_is_taken(new_game):
    game = new_game("actor Harl STR 1\ngroup Party Harl")
    for line in ("actor Party x2 STR 1", "actor Harl x2 STR 1", "spawn Harl as Harl"):
        game.refuses(line)
    game.run("spawn Harl\nspawn Harl x2\nspawn Harl as Osric")
    assert cast(game) == ["Harl", "Harl1", "Harl2", "Harl3", "Osric"]
    assert list(groups(game)) == ["Party"]


def test_e8_a_series_outlasts_the_renaming_of_its_members(new_game):
    game = new_game("actor Wolf x1 STR 1\nrename Wolf1 Fang\nspawn Fang as Wolf")
    assert groups(game) == {"Wolf": ["Fang", "Wolf1"]}


def test_e8_a_copy_is_unhurt_unknown_and_the_gms(new_game):
    game = new_game("""
        card hex relevant WIL ability
        actor Mira player Ana STR 4 AGI 2 FIT 3 WIL 2
        ability Mira hex 2 secret
        soak Mira FIT STR AGI
        item Mira darts x3 throw +1 armor 1 secret
        counter Mira mana 2 max 5
        describe Mira "Quick."
    """)
    whole = game.table.named("Mira")
    game.run("""
        damage Mira STR 2
        break Mira darts
        raise Mira AGI 3 until scene
        condition Mira dazed
        spawn Mira x2 as Double
    """)
    assert fault_in(game.steps[-1], game) is None
    for copy in map(game.table.named, ("Double1", "Double2")):
        for part in ("stats", "items", "accounts", "abilities", "soak", "conditions"):
            assert getattr(copy, part) == getattr(whole, part), part
        assert (copy.player, copy.known, copy.descriptions[0].text) == (None, False, "Quick.")
    assert "Double" not in str(game.log("Ana"))


def test_e8_a_copy_of_a_concealed_actor_is_concealed(new_game):
    game = new_game("actor Spy AGI 3\nhide Spy\nspawn Spy")
    assert game.table.named("Spy1").concealed


def test_e8_a_2d6_sheet_is_copied_too(new_game):
    game = new_game('actor Orc "war cry" +2 hp 5\nitem Orc hide armor 1', "2d6")
    orc = game.table.named("Orc")
    game.run('damage Orc hp 5\nlower Orc "war cry" 1 until scene\nspawn Orc')
    copy = game.table.named("Orc1")
    assert (copy.modifiers, copy.stats, copy.items) == (orc.modifiers, orc.stats, orc.items)


def test_e8_a_copys_skill_is_put_back_no_lower_than_its_sources_will_be(new_game):
    game = new_game("creature Orc medium axe 2\nraise Orc axe 1 until scene", "2d6")
    game.run("set Orc axe 0\nspawn Orc\nscene Later")
    assert [game.sheet(name)["modifiers"] for name in ("Orc", "Orc1")] == [{"axe": 0}] * 2


def test_e8_an_unknown_sheet_is_refused_with_the_way_out(new_game):
    refusal = new_game("actor Guard x2 STR 1").refuses("spawn Gaurd", "E8")
    assert "Did you mean Guard?" in refusal
    assert "from CAMPAIGN" in refusal
