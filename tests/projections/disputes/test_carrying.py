"""An old mistake costs today only what has outlasted all that followed, and shows where it was."""

import pytest

from ledger import MalformedError, RefusedError
from projections.disputes.replay import as_amended
from projections.disputes.what_if import what_if

pytestmark = pytest.mark.long


CAST = """
actor Mira player Ana STR 5 AGI 4 FIT 6 QUI 2
actor Odo player Bo STR 5 AGI 2 FIT 3
actor Ogre STR 9 AGI 2 FIT 12
counter Mira gold 0
session
"""
MISTAKE = "7"  # the first entry after the cast
BLOW = """
hand Mira Odo Ogre
play Mira strike STR 3 at Ogre
play Odo strike STR 3 at Ogre
play Ogre strike STR 6 at Mira
reveal
resolve
"""


def amend(game, at, *lines):
    answer = what_if(game.view(), at, list(lines))
    game.record(answer.offer.line, turn=answer.turn)
    return answer.consequences


@pytest.mark.parametrize(
    ("played", "right", "expected", "left_over"),
    [
        ("damage Mira FIT 2; heal Mira FIT 1", "none", "FIT damage 0", "1 is left"),
        ("damage Mira FIT 2; rest Mira; damage Mira FIT 3", "none", "FIT damage 3", ""),
        ("damage Odo FIT 1; rest Mira", "damage Mira FIT 3", "FIT damage 0", ""),
        ("gain Mira gold 500; pay Mira gold 30", "gain Mira gold 50", "counter gold 20", ""),
        ("gain Mira gold 500; pay Mira gold 400", "gain Mira gold 50", "counter gold 0", "350 is"),
        ("gain Mira gold 500; counter Mira gold 7", "gain Mira gold 50", "counter gold 7", ""),
        ("gain Mira gold 9; retire Mira; return Mira", "gain Mira gold 5", "counter gold 5", ""),
        ("damage Mira FIT 2; kill Mira", "none", "FIT damage 0", ""),
        ("damage Mira FIT 1; heal Mira FIT 4", "damage Mira FIT 5", "FIT damage 1", ""),
        ("damage Mira body 1; damage Mira FIT 4", "damage Mira FIT 4", "FIT damage 6", "2 is"),
    ],
)
def test_only_the_lasting_difference_is_carried(new_game, played, right, expected, left_over):
    game = new_game(CAST + played.replace("; ", "\n"))
    found = amend(game, MISTAKE, right)
    game.run(f"expect Mira {expected}")
    assert [left_over in each for each in found.left_over] == [True] * bool(left_over)


def test_a_misspelt_counter_and_the_wrong_payee_are_put_right(new_game):
    game = new_game(CAST + 'gain Mira "gems" 9\ngain Mira gold 5\npay Mira gold 4 to Ogre')
    amend(game, MISTAKE, "gain Mira gold 9")
    amend(game, "9", "pay Mira gold 2 to Odo")
    counters = [game.campaign.table.named(name).counters for name in ("Mira", "Odo", "Ogre")]
    assert [[(c.name, c.balance) for c in each] for each in counters] == [
        [("gold", 12)],
        [("gold", 2)],
        [],
    ]


def test_items_come_back_as_they_were_and_a_clock_stops_at_its_end(new_game):
    game = new_game(CAST + "item Mira darts x20 throw +1 secret\nlose Mira darts x20")
    game.run("clock Flood 4\ntick Flood 1\ntick Flood 2")
    held = game.ledger.history.at(game.id, 7).table.named("Mira").items
    amend(game, "8", "lose Mira darts x2")
    assert game.campaign.table.named("Mira").inventory() == [(held[0], 18)]
    assert "1 is left over" in amend(game, "10", "tick Flood 3").left_over[0]
    game.run("expect clock Flood 4")
    assert "darts" not in str(game.log("public"))


@pytest.mark.parametrize(
    ("played", "right", "cause"),
    [
        ("counter Mira fame 5 secret", "counter Mira fame 5 open", "fame would be in the open"),
        ("counter Mira gold 0 secret", "none", "gold would be in the open"),
        ("counter Mira fame 5 max 8", "counter Mira fame 12 max 20", "another maximum"),
        ("item Mira ring", "item Mira ring secret", "ring would be secret"),
        ("item Mira ring strike +1", "item Mira ring strike +3", "another kind.*`item`"),
    ],
)
def test_what_differs_in_more_than_its_amount_is_not_amended(new_game, played, right, cause):
    with pytest.raises(RefusedError, match=cause):
        amend(new_game(CAST + played), MISTAKE, right)


@pytest.mark.parametrize(
    ("entry", "supposed", "mira", "ogre"),
    [
        ("11", ["pay Mira gold 50 to Ogre"], 46, (59, 59)),
        ("11", ["pay Mira gold 20 to Ogre", "pay Mira gold 50 to Ogre"], 46, (59, 59)),
        ("11", ["pay Mira gold 50 to Ogre", "none"], 96, (9, 10)),
        ("10", ["gain Ogre gold 4"], 66, (42, 42)),
    ],
)
def test_an_amended_payment_raises_a_hidden_maximum_to_fit(new_game, entry, supposed, mira, ogre):
    game = new_game(CAST + "show Ogre\ngain Mira gold 100\ncounter Ogre gold 4 max 10")
    game.run("gain Ogre gold 1")
    for amount in (30, 4):
        game.record(f"pay Mira gold {amount} to Ogre", author="Ana")
    for line in supposed:
        assert amend(game, entry, line).left_over == []
    paid, received = (game.table.named(name).counter("gold") for name in ("Mira", "Ogre"))
    assert (paid.balance, (received.balance, received.maximum)) == (mira, ogre)


def test_a_later_amendment_knows_of_an_earlier_one_that_was_recorded_after_its_entry(new_game):
    game = new_game(CAST + "damage Mira FIT 2\ndamage Mira FIT 3\nheal Mira FIT 4")
    amend(game, MISTAKE, "none")
    game.run("damage Mira FIT 1")
    amend(game, "8", "damage Mira FIT 5")
    game.run("expect Mira FIT damage 2")


def test_a_correction_by_hand_is_never_counted_twice(new_game):
    game = new_game(CAST + "damage Mira FIT 4\nheal Mira FIT 2 amends 7\ndamage Mira FIT 1")
    for right, damage in (("damage Mira FIT 2", 3), ("none", 1), ("damage Mira FIT 4", 5)):
        amend(game, MISTAKE, right)
        game.run(f"expect Mira FIT damage {damage}")
    game.run("heal Mira FIT 1 amends 7\ndamage Mira STR 1")
    amend(game, "14", "none")
    game.run("expect Mira FIT damage 4\nexpect Mira STR damage 0")


def test_a_forgotten_weapon_counts_once_it_is_supposed_to_be_active(new_game):
    game = new_game(CAST + "item Odo axe strike +2" + BLOW)
    amend(game, "1.1.1", "activate Odo axe")
    game.run("expect Ogre FIT damage 4")


def test_a_supposed_play_that_is_replaced_is_not_kept(new_game):
    game = new_game(CAST + BLOW)
    for bid in (8, 7):
        amend(game, "1.1.1", f"play Ogre strike STR {bid} at Mira")
    assert "STR 8" not in game.log(last=1)[0]["line"]


def test_a_failed_recovery_can_be_rolled_otherwise(new_game):
    game = new_game(COMBAT + "end combat\nrecover Pell roll 3", "2d6")
    amend(game, "last", "recover Pell roll 11")
    game.run("expect Pell hp 4")


def test_a_campaign_with_amendments_and_an_attached_what_if_is_imported_whole(cli, tmp_path):
    cli.lines(f'campaign Ford no-dice{CAST}damage Mira FIT 4\ndispute 7 "it was 2" whatif none')
    cli("whatif 7 none --uphold 8")
    cli("export -o", str(tmp_path / "ford.jsonl"))
    before = cli("log --json").json
    cli("import --name Copy", str(tmp_path / "ford.jsonl"))
    assert cli("log --json --campaign Copy").json == before


def test_a_dodged_blow_does_not_heal_a_later_fall(new_game):
    game = new_game(CAST + BLOW + "end hand\nrest Mira\ndamage Mira FIT 3")
    found = amend(game, "1.1.1", "play Mira dodge AGI 4 QUI 2")
    game.run("expect Mira FIT damage 3")
    assert any("a rest absorbed the 2 less FIT damage" in each for each in found.since)


def test_two_amendments_of_one_round_both_count(new_game):
    game = new_game(CAST + BLOW + "expect Ogre FIT damage 2")
    amend(game, "1.1.1", "ruling Odo strike modifier +3")
    amend(game, "1.1.1", "ruling Mira strike modifier +1")
    game.run('expect Ogre FIT damage 6\nundo "no"\nexpect Ogre FIT damage 5')


COMBAT = """
character Pell player Bo shape 4 agility 5 mind 5 soul 5
creature Orc medium shape 5 agility 5 melee 2
combat Orc vs Pell roll 10 3
damage Pell 4
attack Orc melee vs Pell roll 10 6
"""


def test_one_who_would_have_stood_recovers_fully(new_game):
    game = new_game(COMBAT + "expect Pell out\nend combat\ntreat Pell\nexpect Pell hp 4", "2d6")
    amend(game, "1.1", "Orc hard", "item Pell mail armor 2")
    game.run("expect Pell hp 8")


def test_one_who_would_have_been_out_does_not_recover(new_game):
    game = new_game(COMBAT.replace("10 6", "6 6") + "end combat\nexpect Pell hp 8", "2d6")
    amend(game, "1.1", "Orc easy")
    game.run("expect Pell out")


def test_a_try_can_be_supposed_otherwise_by_its_line_or_by_the_sheet(new_game):
    game = new_game(CAST + "try Mira climb difficulty 6")
    for line in ("try Mira climb difficulty 4", "condition Mira roped climb +2"):
        for viewer in ("gm", "Ana"):
            (row,) = what_if(game.view(viewer), MISTAKE, [line]).page().data["results"]
            assert (row["real"][-5:], row["imagined"][-8:]) == ("fails", "succeeds")


@pytest.mark.parametrize(
    ("at", "line", "cause"),
    [
        ("2", "none", "moved no damage"),
        (MISTAKE, "note hello", "suppose a line that begins with"),
        (MISTAKE, "pay Mira gold 9", "has 0 gold"),
        ("1.1.1", "none", "cannot be taken away"),
    ],
)
def test_what_cannot_be_supposed_says_why(new_game, at, line, cause):
    with pytest.raises(RefusedError, match=cause):
        what_if(new_game(CAST + "gain Mira gold 5" + BLOW).view(), at, [line])


def test_an_amend_line_without_todays_change_points_to_the_what_if(new_game):
    with pytest.raises(MalformedError, match="whatif 7"):
        new_game(CAST + "gain Mira gold 5").record('amend 7 "gain Mira gold 50"')


@pytest.mark.parametrize("viewer", ["gm", "Ana"])
def test_an_amendment_shows_wherever_the_original_does(cli, viewer):
    cli.lines(f"campaign Ford no-dice{CAST}{BLOW}end hand\nend session\nsession")
    cli.lines("dispute 1.1.1 why")
    cli("whatif 1.1.1 --uphold 16", "play Mira dodge AGI 4 QUI 2")
    assert cli("disputes --json").json[0]["verdict"] == "upheld"
    for command in ("replay 1.1.1", "explain 1.1.1", "export --format markdown --session 1"):
        assert "As amended" in cli(f"{command} --as {viewer}").out
    assert "(amended by entry 17)" in cli(f"log --as {viewer}").out
    first, second = (cli(f"recap --session {n} --as {viewer}").words for n in (1, 2))
    assert "As played:" in first.partition("Mira takes 2")[0]
    assert "From before this session: 2 less FIT damage for Mira" in second
    taken = {
        a["name"]: a["damage_taken"] for a in cli(f"stats --json --as {viewer}").json["actors"]
    }
    assert taken["Mira"] == 0


def test_a_what_if_on_a_dispute_is_for_the_gm_and_its_author(new_game):
    game = new_game(CAST + BLOW)
    game.record('dispute 1.1.1 "my ring" whatif "item Mira ring armor 2 secret"', author="Ana")
    seen = {viewer: str(game.log(viewer, last=1)) for viewer in ("gm", "Ana", "Bo")}
    assert [viewer for viewer, log in seen.items() if "armor 2" in log] == ["gm", "Ana"]
    assert "my ring" in seen["Bo"]


def test_a_dispute_keeps_its_mark_in_the_session_that_its_round_carries_over_to(cli):
    cli.lines(f'campaign Ford no-dice{CAST}hand Mira Ogre\ndispute 1.1.1 "who began?"\nsession')
    cli.lines("play Mira move AGI 1\npass Ogre\nreveal\nresolve")
    chronicle = cli("export --format markdown --session 2").words
    assert "A dispute about this Round was raised in entry 8" in chronicle


@pytest.mark.parametrize("viewer", ["gm", "all", "Ana", "Bo"])
def test_an_amended_result_reads_the_same_to_the_owner_of_a_hidden_card(new_game, viewer):
    game = new_game(CAST + "item Odo coat armor 3 secret\nhand Mira Odo")
    game.record("activate Odo coat hidden", author="Bo")
    game.round("play Mira move AGI 1")
    entry = game.campaign.entry
    amend(game, str(entry), "play Mira strike STR 5 at Odo")
    game.run("expect Odo FIT damage 3")
    view = game.view(viewer)
    with view.reading():
        assert "Odo takes 3" in " ".join(as_amended(view, view.logged(entry)).sentences)


@pytest.mark.parametrize(
    ("played", "supposed", "is_warned"),
    [
        ("try Mira AGI difficulty 3", "try Mira AGI difficulty 9", False),
        ("try Mira AGI difficulty 3", "condition Mira cursed AGI -2 secret", True),
        ("try Ogre AGI difficulty 3 secret", "set Ogre AGI 9", False),
    ],
)
def test_the_gm_is_told_when_players_will_not_read_the_new_result(
    new_game, played, supposed, is_warned
):
    game = new_game(CAST + played)
    left = what_if(game.view(), "last", [supposed]).not_amended
    assert any("will not read" in str(each) for each in left) == is_warned
