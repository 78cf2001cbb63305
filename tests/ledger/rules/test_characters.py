"""Scores, skills, creatures, advancement and spells (G1 to G4, G9 to G11)."""

import pytest

from ledger import AmbiguousError, ForbiddenError, MalformedError
from tests.support.latest import remarks

ZEPHYR = "character Zephyr player Ana shape 7 agility 11 mind 6 soul 6 sword 3 stealth 2 lore 1"


@pytest.fixture
def game(new_game):
    return new_game(f"{ZEPHYR} background sailor\nactor Old agility +1 hp 5", "2d6")


def scores(game, name):
    return {score: each["score"] for score, each in game.sheet(name)["scores"].items()}


def terms(game, topic="CheckRolled"):
    side = game.events(topic)[-1]["result"]["sides"][0]
    return [(t["kind"], t["name"], t["value"], t["rule"], t["basis"]) for t in side["terms"]]


def test_g1_each_score_has_its_modifier(game):
    found = []
    for score in range(17):
        game.run(f"set Zephyr soul {score}\ncheck Zephyr soul roll 7")
        ((kind, name, value, rule, basis),) = terms(game)
        assert (kind, name, rule) == ("score", "soul", "G1")
        assert basis == ("game" if 2 <= score <= 12 else "house")
        found.append(value)
    assert found == [-2, -2, -2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_g1_a_score_drops_for_a_while(game):
    game.run("lower Zephyr agility 3 until scene\nexpect Zephyr score agility 8")
    game.run("check Zephyr agility roll 7\nexpect Zephyr check total 7")
    game.run("scene Dawn\nexpect Zephyr score agility 11")
    assert "cannot go below 1" in game.refuses("lower Zephyr shape 7", "E4")
    assert "cannot go below 0" in game.refuses("lower Zephyr soul 7", "E4")


def test_g1_a_condition_can_name_a_score(game):
    game.run("condition Zephyr limping agility -1\ncheck Zephyr agility roll 7")
    game.run("expect Zephyr check total 8")


def test_g1_a_signed_score_is_not_guessed_at(game):
    game.refuses("set Zephyr agility +1", "G1", error=AmbiguousError)
    game.refuses("character Max shape +1 agility 7 mind 7 soul 7", "G1", error=AmbiguousError)
    assert "lacks mind and soul" in game.refuses("character Max shape 7 agility 7", "G1")


def test_g1_on_a_sheet_without_scores_their_names_are_modifiers(game):
    game.run("set Old shape +2\nset Old background -1\ncheck Old shape,background roll 7")
    assert terms(game) == [
        ("skill", "shape", 2, "C1", "game"),
        ("skill", "background", -1, "C1", "game"),
    ]
    assert "Old has no scores" in game.refuses("set Zephyr,Old agility 9", "G1")
    game.run(
        "raise Zephyr,Old agility 1\nexpect Zephyr score agility 12\nexpect Old skill agility 2"
    )
    assert (scores(game, "Old"), game.sheet("Zephyr")["modifiers"].get("agility")) == ({}, None)


def test_g1_a_foes_card_is_secret(game):
    game.run("creature Orc medium background raider\nshow Orc\nset Orc mind 3")
    assert not {"scores", "size", "background"} & set(game.sheet("Orc", "Ana"))
    seen = game.table.seen_by("Ana").named("Orc")
    assert (seen.scores, seen.size, seen.background) == ((), None, None)
    assert not any(word in str(game.log("Ana")) for word in ("raider", "medium", "Mind 3"))
    assert len(game.events("ScoresGiven", "Ana")) == 1  # Zephyr's


def test_g2_hit_points_follow_shape_and_keep_the_damage(game):
    game.run("expect Zephyr hp 14\ndamage Zephyr 5\nset Zephyr shape 9\nexpect Zephyr hp 13")
    game.run("lower Zephyr shape 7 until scene\nexpect Zephyr out")
    game.run("scene Dawn\nexpect Zephyr hp 13")
    game.run("set Zephyr agility 3\nset Zephyr shape 9")
    assert game.pool("Zephyr", "hp") == (13, 0, 0, 5)


def test_g2_a_typed_maximum_moves_with_shape(game):
    assert "twice Shape (G2)" in remarks(game, "creature Ox large shape 10 hp 25")
    game.run("raise Ox shape 1\nexpect Ox hp 27")
    game.refuses("set Ox shape 0", "G2")


def test_g3_a_skill_adds_its_level_and_a_background_nothing(game):
    game.run("check Zephyr sword,background,unskilled roll 7")
    assert terms(game) == [
        ("skill", "sword", 3, "G3", "game"),
        ("background", "background", 0, "G3", "house"),
        ("skill", "unskilled", -1, "C1", "game"),
    ]
    game.run("creature Rat tiny").refuses("check Rat background", "C1")
    game.run("set Rat background ship's cat\ncheck Rat background")
    assert game.sheet("Rat")["background"] == "ship's cat"


@pytest.mark.parametrize(
    "line",
    [
        "set Zephyr sword 5",
        "set Zephyr sword -1",
        "raise Zephyr sword 2",
        "creature Orc medium axe 5",
        "creature Orc medium axe -1",
        'set Zephyr "Shape" 2',
        'creature Orc medium "background" 2',
        "character Max shape 9 agility 9 mind 2 soul 9 axe 3 bow 2",
    ],
)
def test_g3_caps_refuse(game, line):
    game.refuses(line, "G3")


def test_g3_a_background_is_no_number_to_raise(game):
    assert "Choose from shape" in game.refuses("raise Zephyr background 1", "C1")


def test_g3_levels_total_twice_mind(game):
    game.run("set Zephyr swim 4\nraise Zephyr lore 2")
    assert "total 13, and a Mind of 6 allows 12" in game.refuses("set Zephyr climb 1", "G3")
    game.refuses("raise Zephyr stealth 1", "G3")
    game.run("lower Zephyr swim 4 until scene\nraise Zephyr mind 3 until scene")
    game.refuses("raise Zephyr stealth 1", "G3")
    game.refuses("lower Zephyr swim 1", "E4")
    game.run("scene Dawn\nset Zephyr mind 2\nset Zephyr climb 0\nset Zephyr sword 2")
    game.run("set Old sword +9\nraise Old sword 1")


def test_g3_a_low_rolled_mind_stands(game):
    game.dice = (1,)
    said = remarks(game, "character Max axe 3 bow 2 lore 1")
    assert "a Mind of 2 allows 4 (G3)" in said
    game.run("spawn Max as Twin")
    assert scores(game, "Twin") == dict.fromkeys(("shape", "agility", "mind", "soul"), 2)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("shape 12 agility 2 mind 8 soul 8 a 3 b 2 c 1 d 0", ""),
        ("a 2 b 2 c 2", ""),
        ("shape 2d6 agility 7 mind 7 soul 7 a 2 b 2 c 2", ""),
        ("shape 8 agility 8 mind 8 soul 8 a 2 b 2 c 2", "share 30 points, and these have 32"),
        ("shape 13 agility 1 mind 8 soul 8 a 2 b 2 c 2", "unlike shape 13 and agility 1"),
        ("a 3 b 3", "3 skills share 6 points, and this sheet has 6 in 2 skills"),
        ("a 1 b 1 c 1", "this sheet has 3 in 3 skills"),
        ("a 4 b 1 c 1", "no new skill is over 3, unlike a"),
        ("", "this sheet has none"),
    ],
)
def test_g4_a_departure_is_remarked_on(game, card, said):
    heard = remarks(game, f"character Max {card}")
    assert said in heard
    assert ("(G4)" in heard) == bool(said)


def test_g4_rolled_scores_are_recorded_with_their_faces(game):
    line = game.record("character Max soul 9 mind 2d6 agility 2d6 shape 3d6+1").line.value
    assert line == "character Max shape 3d6+1 agility 2d6 mind 2d6 soul 9 roll ?3,5,2 ?2,3 ?5,2"
    assert scores(game, "Max") == {"shape": 11, "agility": 5, "mind": 7, "soul": 9}
    again = line.replace("Max", "Rex")
    game.refuses(again, "G4", error=MalformedError)  # only a file may say so
    game.dice = (6,)
    assert scores(game.run(again), "Rex") == scores(game, "Max")
    for broken in (again[:-5], f"{again} ?1,1", again.replace("?5,2", "?7,2")):
        game.refuses(broken.replace("Rex", "Tex"), error=MalformedError, from_file=True)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("bow +2, sleight of hand 1", 'bow 2 "sleight of hand" 1'),
        ("background ship's cook bow 2", 'bow 2 background "ship\'s cook"'),
        ("background raised by wolves", 'background "raised by wolves"'),
    ],
)
def test_g4_a_card_is_typed_as_it_is_written(game, typed, recorded):
    line = game.record(f"character Max Shape 7, Agility 7, Mind 7, Soul 7, {typed}").line.value
    assert line == f"character Max shape 7 agility 7 mind 7 soul 7 {recorded}"


def test_g4_a_name_without_its_quotes_is_no_skill(game):
    said = game.refuses(
        "character Max the Bold shape 3 agility 7 mind 7 soul 7", error=MalformedError
    )
    assert "the Bold has no level" in said
    assert "given twice" in game.refuses("character Max bow 1 Bow 2", error=MalformedError)


@pytest.mark.parametrize(
    ("size", "lowest", "highest"),
    [
        ("tiny", (1, 1), (3, 6)),
        ("small", (1, 1), (6, 6)),
        ("medium", (2, 2), (12, 12)),
        ("large", (3, 4), (18, 14)),
        ("very large", (4, 2), (24, 12)),
        ("massive", (5, 1), (30, 10)),
        ("colossal", (6, 1), (36, 8)),
    ],
)
def test_g11_a_creature_rolls_by_its_size(game, size, lowest, highest):
    for face, (shape, agility) in ((1, lowest), (6, highest)):
        game.dice = (face,)
        assert remarks(game, f"creature Beast{face} {size}") == ""
        assert scores(game, f"Beast{face}") == {"shape": shape, "agility": agility}
        assert game.sheet(f"Beast{face}")["hp"] == 2 * shape


def test_g11_each_of_a_pack_rolls_its_own_and_a_spawn_copies(game):
    assert (
        game.record("creature Rat small x2").line.value == "creature Rat x2 small roll ?3 ?5 ?2 ?2"
    )
    game.run("set Rat1 background sewers\nlower Rat1 shape 1 until scene\nspawn Rat1 as Pet")
    assert [scores(game, name)["shape"] for name in ("Rat1", "Rat2", "Pet")] == [2, 2, 3]
    pet = game.sheet("Pet")
    assert (pet["hp"], pet["size"], pet["background"]) == (6, "small", "sewers")
    assert "tiny, small" in game.refuses("creature Bat huge", "G11")


def test_g9_eight_or_more_raises_a_skill(game):
    game.run(
        "condition Zephyr blessed +2\nadvance Zephyr sword roll 7\nexpect Zephyr skill sword 3"
    )
    game.run("expect Zephyr check failure\nexpect Zephyr check total 7")
    assert game.record("advance Zephyr SWORD roll 8").line.value == "advance Zephyr sword roll 8"
    game.run("expect Zephyr skill sword 4\nexpect Zephyr check success")
    assert game.events("AdvancementRolled", "public")[-1]["skill"] == {"name": "sword", "value": 4}


def test_g9_a_new_skill_starts_at_0(game):
    assert "Did you mean stealth" in game.refuses("advance Zephyr stealht roll 2")
    game.record("advance Zephyr sleight of hand roll 4+4")
    assert game.sheet("Zephyr")["modifiers"] == {
        "sword": 3,
        "stealth": 2,
        "lore": 1,
        "sleight of hand": 0,
    }


def test_g9_the_caps_refuse_the_roll(game):
    game.run("set Zephyr sword 4\nlower Zephyr sword 1 until scene")
    game.refuses("advance Zephyr sword", "G3")
    game.refuses("advance Zephyr agility", "G3")
    game.run("set Zephyr mind 3").refuses("advance Zephyr lore", "G3")
    game.run("advance Zephyr swim roll 9\nexpect Zephyr skill swim 0")


def test_g9_a_foe_advances_in_secret(game):
    game.run("set Old axe -3\nadvance Old axe roll 8\nexpect Old skill axe -2")
    assert "Old" not in str(game.log("Ana"))
    game.run("set Old axe +4").refuses("advance Old axe", "G3")
    game.refuses("advance Zephyr lore", error=ForbiddenError, author="Ana")


def test_g10_a_spell_is_a_check_on_the_magical_skill(game):
    game.run("set Zephyr Magical 2\nitem Zephyr wand")
    line = game.record("cast Zephyr cre ener roll 7 with wand hard for a light").line.value
    assert line == 'cast Zephyr create energy hard with wand for "a light" roll 7'
    assert [term[1:3] for term in terms(game, "SpellCast")] == [
        ("Magical", 2),
        (None, -2),
        ("wand", 1),
    ]
    game.run("expect Zephyr check total 8\nexpect Zephyr check success")
    assert game.events("SpellCast", "public")[0]["spell"] == {"focus": "create", "locus": "energy"}


def test_g10_without_the_skill_a_caster_is_unskilled(game):
    assert "casts unskilled" in remarks(game, "cast Zephyr feel mind", author="Ana")
    game.run("expect Zephyr check total 7\nset Zephyr magic 1")
    assert remarks(game, "cast Zephyr feel mind") == ""
    game.run("expect Zephyr check total 9")


def test_g10_refusals(game):
    assert "convey, feel" in game.refuses("cast Zephyr burn matter", "G10")
    assert "energy, matter" in game.refuses("cast Zephyr create fire", "G10")
    game.refuses("cast Zephyr control mind soul", error=MalformedError)
    game.run("damage Zephyr 14").refuses("cast Zephyr create body", "C7")


def test_g10_a_secret_spell_is_sealed_and_a_mishap_is_not(game):
    game.run("cast Old destroy time secret")
    assert not any(word in str(game.log("Ana")) for word in ("Old", "destroy"))
    game.run("mishap Old the clocks stop")
    assert game.log("Ana")[-1]["text"][-1].endswith('"the clocks stop".')
    assert game.table.named("Old").known


def test_g1_a_foes_new_numbers_stay_on_its_secret_sheet(new_game):
    game = new_game("creature Orc medium shape 6 agility 6 axe 1\nshow Orc\nsession", "2d6")
    start = game.campaign.entry
    game.run("set Orc agility 11\nset Orc background butler\nadvance Orc axe roll 9")
    assert [entry["passed_over"] for entry in game.log("public")[start:]] == [True] * 3
    game.run("cast Orc feel time roll 9 for spying secret")
    assert "result" not in game.events("SpellCast", "public")[0]
    assert game.events("SpellCast")[0]["result"]["purpose"] == "spying"


def test_g1_a_score_and_a_background_are_terms_of_their_actor(new_game):
    game = new_game("creature Orc medium shape 6 agility 6 background cook", "2d6")
    game.run("check Orc agility,background roll 7")
    orc = game.table.named("Orc")
    assert [term.actor for term in orc.last_check.terms] == [orc.ref, orc.ref]


def test_g2_hit_points_that_are_twice_shape_get_no_remark(new_game):
    decision = new_game("", "2d6").decide("creature Orc medium shape 6 agility 6 hp 12")
    assert decision.remarks == ()


def test_g9_a_natural_12_is_no_critical_and_a_skill_at_0_counts_towards_the_cap(new_game):
    game = new_game("character Ulf shape 9 agility 9 mind 2 soul 9 bow 3 lore 0", "2d6")
    game.run("advance Ulf bow roll 12")
    result = game.events("AdvancementRolled")[0]["result"]
    assert (result["rule"], result["sides"][0]["critical"]) == ("G9", False)
    assert "Ulf's skills would total 5" in game.refuses("advance Ulf lore roll 12", "G3")


@pytest.mark.parametrize(
    "line", ["cast Ulf feel time with charm", "oppose Ulf with charm vs Eir with charm"]
)
def test_g10_an_open_roll_names_no_secret_item_and_has_six_sided_dice(new_game, line):
    game = new_game("actor Ulf player Ana\nactor Eir player Bo\nitem Ulf,Eir charm secret", "2d6")
    game.dice = (7, 7, 1, 2)  # a die of six sides shows 1 for the 7
    rolled = game.record(line).events[-1].result.value
    assert {term.name for side in rolled.sides for term in side.terms} <= {None, "unskilled"}
    assert rolled.sides[0].rolls[0].faces == (1, 1)


@pytest.mark.parametrize(
    ("background", "typed", "recorded", "total"),
    [
        ("Apprentice Mage", "", " background", 7),
        ("Apprentice Mage", " unskilled", " unskilled", 6),
        ("shaman", " background", " background", 7),
        ("shaman", "", "", 6),
        ("image maker", "", "", 6),
        ("mage hunter", "", "", 6),
        ("witch of the fens", "", " background", 7),
    ],
)
def test_g10_a_mages_background_casts_at_level_0(game, background, typed, recorded, total):
    game.run(f'set Zephyr background "{background}"')
    line = game.record(f"cast Zephyr create energy{typed} roll 7").line.value
    assert line == f"cast Zephyr create energy{recorded} roll 7"
    game.run(f"expect Zephyr check total {total}")


def test_g10_a_skill_comes_before_a_background_and_nobody_casts_with_one_they_lack(game):
    game.run('character Pim shape 7 agility 7 mind 8 soul 8 magical 2 background "mage"')
    game.run("cast Pim create energy roll 7\nexpect Pim check total 9\nactor Rat hp 1")
    game.refuses("cast Rat create energy background", "G10")
