"""Neither a file that records nothing nor a handover is a quiet way to see a player's card."""

import pytest

from ledger import LedgerError
from tests.support.memory import Memory

TABLE = """
    actor Mira player Ana AGI 5 FIT 3 INT 4
    actor Brute STR 9 AGI 3
    hand Mira Brute
"""
PLAYED = TABLE + "play Mira climb AGI 4\npass Brute"
HIDDEN = TABLE + "activate Mira dodge AGI 4 hidden"


def refusal(game, lines, **options):
    with pytest.raises(LedgerError) as raised:
        game.ledger.run(lines, game.id, **options)
    return raised.value


@pytest.mark.parametrize("after", ["ruling Mira move void", "ruling Mira climb void", "resolv"])
def test_nothing_may_follow_a_reveal_of_a_card_that_was_laid_before(new_game, after):
    game, lines = new_game(PLAYED), f"note first\nreveal\n{after}"
    checked = game.ledger.run(lines, game.id, check=True)
    assert (len(checked.entries), checked.withheld, checked.expectations) == (1, 2, 0)
    error = refusal(game, lines)
    assert (error.place, error.rule, "climb" in str(error)) == ("line:2", None, False)
    assert "--as all" in str(error)


def test_a_file_may_end_with_the_reveal_or_see_all(new_game):
    game = new_game(PLAYED)
    assert "They turned up climb" in str(
        refusal(game, "reveal\nruling Mira move void", as_all=True)
    )
    assert len(game.ledger.run("note first\nreveal", game.id).entries) == 2
    assert len(game.ledger.run("ruling Mira climb difficulty 1\nresolve", game.id).entries) == 2


def test_an_expectation_neither_confirms_nor_denies_a_bid(new_game):
    game = new_game(PLAYED)
    assert len({str(refusal(game, f"expect Mira AGI bid {guess}")) for guess in (0, 4)}) == 1
    assert len({game.refuses(f"expect Mira AGI bid {guess}") for guess in (0, 4)}) == 1
    assert game.record("expect Mira AGI bid 4", as_all=True).expectations == 1
    assert "the table says: 5" in str(refusal(game, "expect Mira AGI maximum 1"))
    assert "the table says: 9" in str(refusal(game, "expect Brute STR available 1"))


def test_the_command_checks_such_an_expectation_only_as_all(cli):
    cli.lines("campaign Peek no-dice\n" + PLAYED)
    assert "--as all" in cli("expect Mira AGI bid 4", status=1).err
    cli("expect Mira AGI bid 4 --as all")


@pytest.mark.parametrize(
    "lines",
    [
        "undo\nreveal",
        "play Mira move AGI 1\nundo to 6\nreveal",
        "undo\nwithdraw Mira\nundo\nreveal",
    ],
)
def test_an_undo_in_the_file_does_not_bring_a_withdrawn_card_to_light(new_game, lines):
    game = new_game(PLAYED + "\nwithdraw Mira")
    assert "Nothing may follow" in str(refusal(game, f"{lines}\nruling Mira move void"))


@pytest.mark.parametrize(
    ("table", "first"), [(TABLE, "pass Mira\nundo"), (PLAYED, "undo\nwithdraw Mira")]
)
def test_a_file_that_laid_the_cards_itself_is_told_everything(new_game, table, first):
    lines = f"{first}\nplay Mira climb AGI 4\npass Brute\nreveal\nruling Mira move void"
    assert "They turned up climb" in str(refusal(new_game(table), lines))


def test_a_line_for_a_player_with_a_hidden_card_is_taken_only_by_itself(new_game):
    game = new_game(HIDDEN)
    for check in (False, True):
        assert "by itself" in str(refusal(game, "play Mira move AGI 1", check=check))
    game.record("play Mira move AGI 1")
    assert len(game.ledger.run("play Brute move AGI 1\nreveal", game.id).entries) == 2


def test_checking_a_handover_shows_no_hidden_bid(cli):
    cli.lines("campaign Peek no-dice\n" + HIDDEN)
    lines = "note first\nset Mira player gm"
    assert cli.lines(lines, "--check", "--json").json["withheld"] == 1
    assert "AGI" not in cli.lines(lines, "--check").out
    assert cli.lines(lines, "--check", "--json", "--as", "all").json["withheld"] == 0


@pytest.mark.parametrize("afterwards", ["", "set Mira player Ana"])
def test_undoing_a_handover_of_a_hidden_card_needs_a_reason_and_is_marked(afterwards):
    game = Memory(lines=HIDDEN)
    undo = f"undo to {game.campaign.entry}"
    game.run(f"set Mira player gm\n{afterwards}")
    assert "showed face-down cards to a new owner" in game.refuses(undo)
    assert not game.decide(undo, rules=1).events[0].seen
    assert game.record(f'{undo} "a slip"').events[0].seen


def test_undoing_a_handover_that_showed_no_card_needs_no_reason():
    assert not Memory(lines=TABLE + "set Mira player gm").record("undo").events[0].seen


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
def test_handing_over_secret_items_is_remarked_on(system):
    game = Memory(system, "actor Wick\nactor Odo\nitem Wick locket secret\nitem Odo rope")
    (remark,) = game.record("set Wick player Ben").remarks
    assert remark.value.startswith("Ben can now see Wick's secrets: locket.")
    assert game.record("set Odo player Ben").remarks == ()
    assert game.record("set Wick player gm").remarks == ()
