"""The stories go by sides, and tell a death, what the dead leave, and loot that is shared."""

import pytest

from tests.projections.exports.test_contests import CASTS, CONTESTS, ROUND
from tests.projections.exports.test_recaps import body
from tests.support.chronicles import html_of, markdown_of
from tests.support.folders import exported_files
from tests.support.game import EXAMPLES


@pytest.fixture(scope="module")
def granary(new_game):
    text = (EXAMPLES / "winter-granary.ledger").read_text("utf-8")
    return new_game(text.split("no-dice\n", 1)[1])


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("hand Pip Rat Thug", "Pip fights Thug, with Rat there too."),
        ("ally Rat\nhand Pip Rat Thug", "Pip and Rat fight Thug."),
        ("hand Pip vs Mira Thug", "Pip fights Mira and Thug."),
        ("ally Rat\nhand Thug Rat vs Pip", "Pip fights Thug and Rat."),
    ],
)
def test_a_fight_goes_by_sides(new_game, lines, told):
    game = new_game(f"{CASTS['no-dice']}\n{lines}\nplay Pip strike 1 at Thug\n{ROUND}\nend hand")
    assert told in " ".join(body(game))


@pytest.mark.parametrize("system", CASTS)
def test_a_death_is_told_in_the_fight_and_under_the_cast(new_game, system):
    begin, one_round, end = (lines.format("Pip,Mira", "Thug,Rat") for lines in CONTESTS[system])
    one_round = one_round.replace("Pip,Mira", "Pip").replace("Thug,Rat", "Thug")
    lines = [CASTS[system], begin, one_round, 'kill Pip for "the roof falls"', "kill Rat", end]
    game = new_game("\n".join(lines), system)
    recap = " ".join(body(game))
    assert 'Pip dies ("the roof falls").' in recap
    assert "Pip and Rat are dead." in recap
    assert "Rat (now dead)" in recap
    assert not any(slip in recap for slip in ("left", "is out", "Rat dies", "Still open"))
    cast = markdown_of(game).partition("## The cast")[2]
    assert "Pip (played by Ana, dead)" in cast
    assert "Rat (dead)" in cast


def test_one_who_returns_in_the_fight_is_not_said_to_be_dead(new_game):
    lines = f"hand Pip Mira Thug\nplay Pip strike 1 at Thug\n{ROUND}\nkill Pip\nreturn Pip"
    recap = " ".join(body(new_game(f"{CASTS['no-dice']}\n{lines}\njoin Pip\nend hand")))
    assert "Pip dies. Pip returns to the story." in recap
    assert "dead" not in recap


def test_what_is_taken_from_a_dead_foe_is_no_gift_and_a_secret_stays_one(new_game):
    game = new_game(f"""{CASTS["no-dice"]}
        item Thug knife
        item Thug darts x3
        item Thug letter secret
        counter Thug gold 7
        show Thug
        kill Thug
        give Thug all to Pip
        pay Thug gold all to Pip
    """)
    for told in (" ".join(body(game)), markdown_of(game)):
        assert "Pip takes the knife and 3 darts from the dead Thug." in told
        assert "Pip takes 7 gold from the dead Thug." in told
        assert "letter" not in told
    assert "In secret, Pip gets one letter from Thug." in " ".join(body(game, "Ana"))


def test_the_example_tells_a_split_party_and_its_loss(granary):
    recap = body(granary, session=2)
    roofs = recap.index("Pip: Over the roofs")
    floor = recap.index("Isolde, Brann and Hale: The threshing floor")
    assert recap[roofs + 1].startswith("Pip chases Wisp.")
    assert recap[floor - 1] == "Pip gets the tally book from Wisp."
    assert recap[floor + 1].startswith('"The bins are full')
    assert recap[floor + 2].startswith("Crake says: ")
    assert recap[floor + 3].startswith("Isolde, Brann and Hale fight Crake, Porter1 and Porter2.")
    assert recap[floor + 4] == 'Brann dies ("under the fallen hoist").'
    assert "bins" not in " ".join(body(granary, session=1))


def test_the_example_tells_inheritance_and_shared_loot_in_every_story(granary):
    inherits = "inherits the maul and the mill key from"
    recap = " ".join(body(granary, session=3))
    assert all(inherits in told for told in (recap, markdown_of(granary), html_of(granary)))
    assert "Handcart shares out 105 crowns among Isolde, Pip and Edda." in recap
    assert "Edda gained 39 crowns (now 39), the maul and the mill key." in recap
    assert "Brann parted" not in recap
    vault = exported_files(granary, "vault", "public")
    assert vault["Actors/Brann.md"].count("inherits") == 2
    assert "gives" not in vault["Actors/Brann.md"]
    assert ", played by Ben, dead" in vault["Index.md"]


APART = """
    actor Wren player Ana bow +1 hp 10
    actor Hob player Bo axe +1 hp 10
    actor Tam player Cy axe +1 hp 10
    actor Ghoul claw +1 hp 10
    item Wren bow
    scene "Cistern" with Wren,Hob
    scene "Library" with Tam
    combat Tam vs Ghoul roll 9 3
    attack Tam axe at Ghoul roll 9 4
"""


def test_one_who_joins_a_fight_is_told_of_there_from_then_on(new_game):
    game = new_game(APART + "join Wren\nkill Wren\ngive Wren all to Hob\nreturn Wren", "2d6")
    recap = " ".join(body(game))
    assert recap.index("Wren dies") < recap.index("Wren returns")
    assert "is dead" not in recap


def test_damage_by_hand_puts_nobody_at_a_fight(new_game):
    assert "there too" not in " ".join(body(new_game(APART + "damage Tam,Hob hp 1", "2d6")))


def test_an_inheritance_from_elsewhere_is_told_after_the_death(new_game):
    lines = "actor Rat hp 3\ncombat Wren,Hob vs Rat roll 9 3\nkill Wren\ngive Wren bow to Tam"
    game = new_game(APART.replace("attack", "# ") + lines, "2d6")
    recap = " ".join(body(game))
    assert recap.index("Wren dies") < recap.index("Tam inherits")


def test_a_secret_thing_that_comes_with_all_the_rest_is_in_its_receivers_chronicle(new_game):
    game = new_game(APART + "item Wren pearl secret\ngive Wren all to Hob\nlose Hob pearl", "2d6")
    assert "Hob gets" in markdown_of(game, "Bo")


def test_a_secret_condition_has_a_word_in_a_chronicles_sum(new_game):
    lines = "condition Pip cursed strike -1 secret\ntry Pip strike difficulty 1"
    assert "secret -1" in markdown_of(new_game(f"{CASTS['no-dice']}\n{lines}"), "public")
