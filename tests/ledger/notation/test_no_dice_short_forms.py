"""No-Dice lines with a Stat or the Actor left out, and with commas or spaces in their lists."""

import pytest

from ledger.errors import AmbiguousError, LedgerError, MalformedError
from tests.support.memory import Memory


@pytest.fixture
def ford():
    lines = """
        card ward relevant WIL maintainable
        actor Odo player Bo STR 7 AGI 4 QUI 2 WIL 3
        actor Wick player Cy STR 2 AGI 5 INT 4
        actor Guard x3 STR 3 AGI 2 FIT 4 INT 3
        actor Rat AGI 1
        actor Cat AGI 2
        item Odo axe strike +2
        item Guard mail armor 2
        hand Odo Wick Guard
    """
    return Memory("no-dice", lines)


def read_as(game, line, **options):
    """The canonical line, which must stand alone and read back as itself."""
    decision = game.decide(line, **options)
    again = game.decide(decision.line.value, from_file=True, **options)
    assert (again.line, again.events) == (decision.line, decision.events)
    return decision.line.value


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("play Odo strike 7 at Guard1", "play Odo strike STR 7 at Guard1"),
        ("play Odo strike at Guard1 7", "play Odo strike STR 7 at Guard1"),
        ("play Odo strike 3 1", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike 3, 1", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike 3 AGI 1", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike 3 STR 1", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike STR 3 1", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike 1 AGI 3 STR", "play Odo strike STR 3 AGI 1"),
        ("play Odo strike STR 3, AGI 1, at Guard1", "play Odo strike STR 3 AGI 1 at Guard1"),
        ("play Odo strike str3,agi1", "play Odo strike STR 3 AGI 1"),
        ("play Odo str STR 3", "play Odo strike STR 3"),
        ("play strike 3 and sneak 2 1", "play Odo strike STR 3 and sneak AGI 2 QUI 1"),
        ("play sh 2 at Guard2", "play Odo shoot AGI 2 at Guard2"),
        ("activate Odo dodge 2 hidden", "activate Odo dodge AGI 2 hidden"),
        ("activate Odo ward 2", "activate Odo ward WIL 2"),
        ("activate axe", "activate Odo axe"),
        ("actor Elk STR 2, AGI 4 , FIT 1", "actor Elk STR 2 AGI 4 FIT 1"),
        ("actor Elk AGI 4,STR 2, player Di", "actor Elk player Di STR 2 AGI 4"),
        ("soak Odo STR, AGI,FIT", "soak Odo STR AGI FIT"),
        ("pass", "pass Odo"),
        ("pass Odo Wick", "pass Odo,Wick"),
        ("join Rat Cat", "join Rat,Cat"),
        ("leave Guard1 Guard2", "leave Guard1,Guard2"),
    ],
)
def test_a_short_form_is_recorded_in_full(ford, typed, canonical):
    assert read_as(ford, typed) == canonical


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("play Odo strike 3 1 1", "left over"),
        ("play Odo ward 2 1", "takes only WIL"),
        ("play Odo strike AGI 1 3", "AGI is given twice"),
        ("play Odo sneak 3 at Guard 1", "part of a name"),
        ("play Odo strike 3 +2", "not understood"),
        ("play Odo STR 3", "a Stat with its card left out"),
        ("play Odo strike 3 AGI", "needs at least 1 point of STR"),
        ("actor Elk STR 1,000", "1,000"),
        ("actor Elk 3", "a Stat and a number"),
        ("activate mail", "Guard1, Guard2 or Guard3"),
        ("withdraw", "names no Actor"),
        ("play Oda strike 3", "Did you mean Odo"),
    ],
)
def test_what_could_be_misread_is_refused(ford, typed, said):
    assert said in ford.refuses(typed, error=LedgerError)


def test_the_turn_moves_on_and_runs_out(ford):
    ford.run("play dodge 2")
    assert read_as(ford, "withdraw") == "withdraw Odo"
    assert read_as(ford, "pass") == "pass Wick"
    ford.run("pass\npass\npass\npass")
    assert "nobody's turn" in ford.refuses("pass", "H1")
    assert read_as(ford, "withdraw Odo Wick") == "withdraw Odo,Wick"


def test_in_free_order_the_gm_names_the_actor_and_a_player_need_not(ford):
    ford.run("rule turn-order free")
    assert "Odo, Wick, Guard1" in ford.refuses("play dodge 2", error=AmbiguousError)
    assert read_as(ford, "play dodge 2", author="Cy") == "play Wick dodge AGI 2"
    assert read_as(ford, "activate observe 2", author="Cy") == "activate Wick observe INT 2"
    assert read_as(ford, "soak AGI,STR", author="Cy") == "soak Wick AGI STR"


def test_a_players_bare_line_is_never_for_another_actor(ford):
    assert "It is Odo's turn, not Wick's" in ford.refuses("pass", "H1", author="Cy")


def test_a_name_wins_over_a_card(ford):
    ford.run("rename Guard1 dodge\nrename Wick Blockhead\nrule turn-order free")
    assert read_as(ford, "play dodge strike 2") == "play dodge strike STR 2"
    assert read_as(ford, "play block strike 2") == "play Blockhead strike STR 2"
    assert read_as(ford, "play block 2", author="Bo") == "play Odo block STR 2"
    assert "2 is not a card" in ford.refuses("play dodge 2").replace("'", "").replace('"', "")


def test_an_unknown_actors_name_takes_no_card_from_a_player(ford):
    ford.run("actor dodge AGI 1")
    assert read_as(ford, "play dodge 2", author="Bo") == "play Odo dodge AGI 2"


def test_a_hidden_card_does_not_tell_the_gm_whose_it_is(ford):
    unaware = ford.refuses("drop dodge", error=MalformedError)
    ford.record("activate dodge 2 hidden", author="Bo")
    assert ford.refuses("drop dodge", error=MalformedError) == unaware
    assert read_as(ford, "drop dodge", author="Bo") == "drop Odo dodge"


def test_a_ruling_finds_the_only_such_card(ford):
    ford.run("play strike 3 at Guard1\nplay shoot 2 at Guard1\nplay Guard strike 2 at Odo")
    ford.refuses("ruling shoot void", "R2")
    ford.run("reveal")
    assert read_as(ford, "ruling shoot difficulty 1") == "ruling Wick shoot difficulty 1"
    assert "Odo or Guard1" in ford.refuses("ruling strike void", error=AmbiguousError)
    assert "Nobody has" in ford.refuses("ruling climb void", "R2")


def test_a_ruling_takes_a_groups_play_as_one(ford):
    ford.run("pass\npass\nplay Guard strike 2 at Odo\nreveal")
    assert read_as(ford, "ruling strike void") == "ruling Guard1,Guard2,Guard3 strike void"


def test_in_a_sequence_the_only_actor_is_meant(ford):
    ford.run("end hand\nsequence Odo\nplay move 2")
    assert read_as(ford, "abort") == "abort Odo"
    assert read_as(ford, "play pause AGI") == "play Odo pause AGI"
