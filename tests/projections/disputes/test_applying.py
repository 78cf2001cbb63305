"""Carrying a what-if out: the lines that it offers, and `--apply`."""

import pytest

from projections.disputes.what_if import what_if
from tests.support.random_play import play_randomly

TABLE = """
campaign Ferry no-dice
actor Mira player Ana STR 3 AGI 4 FIT 3 QUI 2
actor Brute STR 9 AGI 3 FIT 4 INT 3
session
hand Mira Brute
"""
DODGE, QUICK_DODGE = "play Mira dodge AGI 3 QUI 1", "play Mira dodge AGI 3 QUI 2"
BLOW = "play Brute strike STR 5 AGI 3 at Mira"
AMENDS = '"what-if upheld" amends 9'


def played(cli, *plays, name="Ferry"):
    cli.lines("\n".join([TABLE, *plays, "reveal", "resolve"]), "--name", name)
    return cli


@pytest.fixture
def ferry(cli):
    """Entry 9 resolves a Round in which Mira dodges too late, and takes 1 FIT."""
    return played(cli, DODGE, BLOW)


def ask(cli, *lines):
    return cli("whatif 1.1.1 --json", *lines).json


def pools(cli, *actors):
    return [cli("sheet --json", actor).json["pools"] for actor in actors or ("Mira", "Brute")]


def test_the_offer_is_shown_and_only_apply_records_it(ferry):
    lines = [f"heal Mira FIT 1 {AMENDS}", f"spend Mira QUI 1 {AMENDS}"]
    receipt = ferry("receipt").out
    assert f"--apply records: {' '.join(lines)}" in ferry("whatif last", QUICK_DODGE).words
    assert (ask(ferry, QUICK_DODGE)["amendments"], ferry("receipt").out) == (lines, receipt)
    assert [each["line"] for each in ask(ferry, QUICK_DODGE, "--apply")["entries"]] == lines
    ferry("verify")


@pytest.mark.parametrize(
    ("real", "imagined"),
    [
        ((DODGE, BLOW), (QUICK_DODGE, BLOW)),
        ((QUICK_DODGE, BLOW), (DODGE, BLOW)),
        # The harder blow spills into STR and AGI, and takes points that she bid.
        ((DODGE, BLOW), ("play Mira strike STR 3 at Brute", "play Brute strike STR 9 at Mira")),
        (("play Mira strike STR 3 at Brute", "play Brute strike STR 9 at Mira"), (DODGE, BLOW)),
        ((DODGE, BLOW), ("pass Mira", "play Brute move AGI 1")),
    ],
)
def test_the_sheets_end_as_if_it_had_been_played_that_way(cli, real, imagined):
    wanted = pools(played(cli, *imagined, name="Imagined"))
    assert pools(played(cli, *real)) != wanted
    ask(cli, *imagined, "--apply")
    assert pools(cli) == wanted
    assert ask(cli, *imagined, "--apply")["entries"] == []


def test_it_can_be_applied_again_after_an_undo(ferry):
    ask(ferry, QUICK_DODGE, "--apply")
    again = ferry("whatif last --apply", QUICK_DODGE).words
    assert "allowed for: 10 and 11. There is no line to record" in again
    ferry("undo to 9")
    assert len(ask(ferry, QUICK_DODGE, "--apply")["entries"]) == 2
    assert pools(ferry)[0]["FIT"]["damage"] == 0


def test_two_who_apply_at_once_record_it_once(new_game):
    game = new_game(TABLE.replace("campaign Ferry no-dice", "")).round(DODGE, BLOW)
    offers = [what_if(game.view(), "last", [QUICK_DODGE]) for _ in range(2)]
    results = [game.ledger.run("\n".join(x.offer.lines), game.id, key=x.key) for x in offers]
    assert [result.repeated for result in results] == [False, True]


def test_an_amendment_typed_by_hand_is_allowed_for_and_not_reversed(ferry):
    ferry.lines("heal Mira FIT 1 amends 9\ndamage Brute FIT 1 amends 9")
    assert ask(ferry, QUICK_DODGE)["amendments"] == [f"spend Mira QUI 1 {AMENDS}"]
    assert ask(ferry, DODGE, "--apply")["entries"] == []


def test_it_uses_todays_names_and_says_who_has_retired(ferry):
    ferry.lines('end hand\nrename Mira "Mira the Bold"')
    answer = ask(ferry, QUICK_DODGE)
    assert answer["amendments"] == [f'heal "Mira the Bold" FIT 1 {AMENDS}']
    assert answer["not_amended"] == ["The Hand is over, so its spent points no longer matter."]
    ferry.lines('retire "Mira the Bold"\nactor Mira FIT 3\ndamage Mira FIT 2')
    answer = ask(ferry, QUICK_DODGE, "--apply")
    assert (answer["entries"], "since retired" in answer["not_amended"][0]) == ([], True)


def test_it_says_what_no_line_makes_up(cli):
    played(cli, "play Mira sneak AGI 1 at Brute", "play Brute observe INT 3 maintain")
    cli.lines("play Mira move AGI 1\npass Brute\nreveal\nresolve")
    left = " ".join(ask(cli, "pass Brute", "set Brute INT 1")["not_amended"])
    assert "There is 3 INT to refund for Brute, who has 0 spent." in left
    assert "Brute's observe would not be Active" in left
    assert "0 would have noticed Mira's sneak, not 1" in left
    assert "`set Brute INT 1` is only supposed" in left
    assert "played since stands" in left
    cli("drop Brute observe")
    assert ask(cli, "pass Brute")["amendments"] == [f"refund Brute INT 3 {AMENDS}"]


def test_points_that_a_pause_has_refreshed_are_left_alone(cli):
    cli.lines(TABLE.replace("hand", "sequence") + "play Mira move AGI 1\nreveal\nresolve")
    assert ask(cli, "play Mira move AGI 2")["amendments"][0].startswith("spend Mira AGI 1")
    cli.lines("play Mira pause AGI\nreveal\nresolve")
    answer = ask(cli, "play Mira move AGI 2")
    assert (answer["amendments"], "Pause" in answer["not_amended"][0]) == ([], True)


def test_a_face_down_card_changes_no_word_of_the_answer(cli):
    answers = []
    for number, bid in enumerate(("AGI 1", "AGI 1 QUI 1")):
        played(cli, DODGE, BLOW, name=f"Twin{number}")
        cli.lines(f"play Mira dodge {bid}")
        answers.append(cli("whatif 1.1.1 --apply", QUICK_DODGE).words)
    assert answers[0] == answers[1]
    assert "1 QUI cannot be spent yet" in answers[0]


@pytest.mark.parametrize("viewer", ["Ana", "public", "all"])
def test_only_the_gm_is_offered_lines_or_may_apply(ferry, viewer):
    receipt = ferry("receipt").out
    answer = ask(ferry, QUICK_DODGE, "--as", viewer)
    assert (answer["changed"], answer["amendments"], answer["not_amended"]) == (True, [], [])
    assert "Only the GM" in ferry(f"whatif last --apply --as {viewer}", QUICK_DODGE, status=1).err
    assert ferry("receipt").out == receipt


def test_a_what_if_that_needs_a_ruling_is_not_applied(ferry):
    assert "Add a `ruling`" in ferry("whatif last --apply", "play Mira climb AGI 1", status=1).err
    assert ask(ferry, "play Mira climb AGI 1")["amendments"] == []


def test_it_works_in_the_shell(ferry):
    shown = ferry("shell", stdin=f'whatif last "{QUICK_DODGE}" --apply\n').words
    assert shown.count("amends entry 9") == 2
    assert pools(ferry)[0]["FIT"]["damage"] == 0


def test_in_random_play_every_offer_is_accepted(new_game):
    game, recorded = play_randomly(new_game(), 30, 350), 0
    for entry in game.log(types=["RoundEnded"]):
        if lines := what_if(game.view(), entry["address"], ["pass all"]).offer.lines:
            game.run("\n".join(lines))
            recorded += len(lines)
            assert what_if(game.view(), entry["address"], ["pass all"]).offer.lines == ()
    assert recorded
