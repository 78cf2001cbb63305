"""Carrying a what-if out: the lines that it offers, and `--apply`."""

import pytest

from ledger import RefusedError
from ledger.notation.lexer import split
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


def played(cli, *plays, name="Ferry"):
    cli.lines("\n".join([TABLE, *plays, "reveal", "resolve"]), "--name", name)
    return cli


@pytest.fixture
def ferry(cli):
    """Entry 9 resolves a Round in which Mira dodges too late, and takes 1 FIT."""
    return played(cli, DODGE, BLOW)


def ask(cli, *lines):
    return cli("whatif 1.1.1 --json", *lines).json


def today(cli, *lines):
    """The plain lines by which the amendment would make up the difference."""
    (line,) = ask(cli, *lines)["amendments"]
    return [word.text for word in split(line.partition(" today ")[2]) if word.quoted]


def pools(cli, *actors):
    return [cli("sheet --json", actor).json["pools"] for actor in actors or ("Mira", "Brute")]


def test_the_offer_is_shown_and_only_apply_records_it(ferry):
    lines = [f'amend 9 "{QUICK_DODGE}" open today "heal Mira FIT 1" "spend Mira QUI 1"']
    receipt = ferry("receipt").out
    assert "1 less FIT damage for Mira, leaving 0" in ferry("whatif last", QUICK_DODGE).words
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
    assert "nothing was recorded" in ferry("whatif last --apply", QUICK_DODGE).words
    ferry("undo")
    assert pools(ferry)[0]["FIT"]["damage"] == 1
    assert len(ask(ferry, QUICK_DODGE, "--apply")["entries"]) == 1
    assert pools(ferry)[0]["FIT"]["damage"] == 0


def test_two_who_apply_at_once_record_it_once(new_game):
    game = new_game(TABLE.replace("campaign Ferry no-dice", "")).round(DODGE, BLOW)
    first, second = (what_if(game.view(), "last", [QUICK_DODGE]) for _ in range(2))
    game.record(first.offer.line, turn=first.turn)
    with pytest.raises(RefusedError, match="moved on"):
        game.record(second.offer.line, turn=second.turn)


def test_an_amendment_typed_by_hand_is_allowed_for_and_not_reversed(ferry):
    ferry.lines("heal Mira FIT 1 amends 9\ndamage Brute FIT 1 amends 9")
    assert today(ferry, QUICK_DODGE) == ["spend Mira QUI 1"]
    assert ask(ferry, DODGE, "--apply")["entries"] == []


def test_it_uses_todays_names_and_says_who_has_retired(ferry):
    ferry.lines('end hand\nrename Mira "Mira the Bold"')
    assert today(ferry, QUICK_DODGE) == ['heal "Mira the Bold" FIT 1']
    assert "the refresh after the Hand absorbed" in ask(ferry, QUICK_DODGE)["since"][0]
    ferry.lines('retire "Mira the Bold"\nactor Mira FIT 3\ndamage Mira FIT 2')
    assert today(ferry, QUICK_DODGE) == []
    assert "since retired" in ask(ferry, QUICK_DODGE)["not_amended"][0]


def test_it_says_what_no_line_makes_up(cli):
    played(cli, "play Mira sneak AGI 1 at Brute", "play Brute observe INT 3 maintain")
    cli.lines("play Mira move AGI 1\npass Brute\nreveal\nresolve")
    answer = ask(cli, "pass Brute", "set Brute INT 4")
    left = " ".join(answer["not_amended"])
    assert "Brute has 3 INT on a card" in answer["left_over"][0]
    assert "Brute's observe would not be Active" in left
    assert "0 would have noticed Mira's sneak, not 1" in left
    assert "`set Brute INT 4` is only supposed" in left
    assert "Later results stand" in left
    cli("drop Brute observe")
    assert today(cli, "pass Brute") == ["refund Brute INT 3"]


def test_points_that_a_pause_has_refreshed_are_left_alone(cli):
    cli.lines(TABLE.replace("hand", "sequence") + "play Mira move AGI 1\nreveal\nresolve")
    assert today(cli, "play Mira move AGI 2") == ["spend Mira AGI 1"]
    cli.lines("play Mira pause AGI\nreveal\nresolve")
    answer = ask(cli, "play Mira move AGI 2")
    assert (answer["today"], "a Pause absorbed" in answer["since"][0]) == ([], True)


def test_a_face_down_card_changes_no_word_of_the_answer(cli):
    answers = []
    for number, bid in enumerate(("AGI 1", "AGI 1 QUI 1")):
        played(cli, DODGE, BLOW, name=f"Twin{number}")
        cli.lines(f"play Mira dodge {bid}")
        answers.append(cli("whatif 1.1.1", QUICK_DODGE).words)
        assert "face down" in cli("whatif 1.1.1 --apply", QUICK_DODGE, status=1).err
    assert answers[0] == answers[1]
    assert "Wait for the reveal" in answers[0]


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
    assert "Entry 9 is amended" in shown
    assert pools(ferry)[0]["FIT"]["damage"] == 0


def test_in_random_play_every_offer_is_accepted(new_game):
    game, recorded = play_randomly(new_game(), 30, 350), 0
    for entry in game.log(types=["RoundEnded"]):
        if line := what_if(game.view(), entry["address"], ["pass all"]).offer.line:
            game.run(line)
            recorded += 1
            assert what_if(game.view(), entry["address"], ["pass all"]).offer.line is None
    assert recorded


def test_a_line_recorded_as_a_players_is_supposed_as_theirs(new_game):
    game = new_game("""
        actor Mira player Ana STR 4
        actor Tomas player Bo STR 4
        gain Mira gold 20
        counter Tomas gold 50 secret
        as Ana "pay Mira gold 5 to Tomas"
    """)
    answer = what_if(game.view(), str(game.table.entry), ["pay Mira gold 3 to Tomas"])
    game.run(answer.offer.line)
    mira, tomas = (game.table.named(name).counters for name in ("Mira", "Tomas"))
    assert [each.balance for each in mira] == [17]
    assert sorted((each.secret, each.balance) for each in tomas) == [(False, 3), (True, 50)]
