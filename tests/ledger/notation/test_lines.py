"""How a line is read, and how it is written back."""

import pytest

from ledger import ForbiddenError, MalformedError, RefusedError
from ledger.errors import AmbiguousError, ExpectationError, LimitError
from ledger.notation.lexer import line_from_arguments, split
from projections.audit.verify import verify


def recorded(game, line):
    return game.record(line).steps.entries[0].line.value


@pytest.mark.parametrize(
    "line",
    [
        "PLAY mira STRIKE str3 1 agility AT brute",
        "play Mira strike at Brute AGI 1 STR 3 # the big one",
        "\tplay\u00a0Mi  stri 3str agi1 at \u201cBr\u201d ",
    ],
)
def test_loose_input_has_one_canonical_form(duel, line):
    assert recorded(duel, line) == "play Mira strike STR 3 AGI 1 at Brute"


def test_a_clause_belongs_to_the_nearest_card_before_it(duel):
    duel.record("play Mira throw with dagger AGI 1 and sneak at Brute AGI 2")
    throw, sneak = duel.sheet("Mira")["plays"]
    assert (throw["item"], throw["targets"]) == ("dagger", [])
    assert (sneak["item"], sneak["targets"]) == (None, ["Brute"])


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (r'"a \"b\" \\ c\nd"', 'a "b" \\ c\nd'),
        ("\u201ccurly words\u201d", "curly words"),
        ("\u201che said \u201cno\u201d twice\u201d", "he said \u201cno\u201d twice"),
        ('"he said \u201cno\u201d"', "he said \u201cno\u201d"),
        ('"half curled\u201d', "half curled"),
        ("\u201eunten oben\u201c", "unten oben"),
        ("it's#1,really", "it's#1,really"),
        ('"# no comment"', "# no comment"),
        ('"secret"', "secret"),
        (r'"\u001b[31m"', "\x1b[31m"),
    ],
)
def test_texts_keep_what_was_meant_and_read_back_the_same(duel, typed, text):
    assert split(recorded(duel, f"note {typed}"))[1].text == text
    assert duel.events("NoteAdded", "public")[-1]["note"]["text"] == text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya Mira dodge AGI 1", "Did you mean play?"),
        ("play Mira dodge", "a bid, such as AGI 2"),
        ("play Mira dodge AGI", "number of AGI points"),
        ("play Mira dodge AGI -1", "0 or more"),
        ("play Mira dodge AGI 1.5", '"1.5"'),
        ("play Mira dodge AGI 1 AGI 2", "AGI is given twice"),
        ("play Mira dodge AGI 1 quickly", '"quickly" is not understood'),
        ('play Mira dodge AGI 1 "maintain"', "not understood"),
        ("play Mira strike STR 1 at Brute at Brute", "at is given twice"),
        ("pass Mira,", "line ends"),
        ("pass Mira,,Brute", "comma"),
        ("pass Mira,Mira", "twice"),
        ('note "two" words', "needs quotes"),
        ('note "never closed', "never closed"),
        ('note "a"b', "touches"),
        (r'note "C:\dir"', "not an escape"),
        ('note ""', "empty"),
        ("note a\x00b", "\\u0000"),
        (r'note "\ud800"', "stored"),
        ("note a\nnote b", "more than one line"),
        ("note a # b\nnote c", "more than one line"),
        ("reveal now", "not understood"),
        ('actor "a\\u001bb" STR 1', "control character"),
        ("actor A,B STR 1", "comma"),
        ("campaign Other no-dice", "ledger new"),
        ("# nothing", "nothing to record"),
    ],
)
def test_a_malformed_line_names_its_cause(duel, line, cause):
    assert cause in duel.refuses(line, error=MalformedError)


def test_an_exact_name_wins_and_a_prefix_does_only_when_typed_and_unique(new_game):
    game = new_game("actor Al AGI 1\nactor Alba AGI 1\nactor Albrecht AGI 1")
    assert recorded(game, "spend al AGI 1") == "spend Al AGI 1"
    assert recorded(game, "spend albr AGI 1") == "spend Albrecht AGI 1"
    assert "Alba or Albrecht" in game.refuses("spend alb AGI 1", error=AmbiguousError)
    with pytest.raises(RefusedError, match=r"line:1: .*Did you mean Albrecht"):
        game.run("refund albr AGI 1")


@pytest.mark.parametrize(
    ("added", "typed"),
    [
        ("D'Arcy", "d\u2019arcy"),
        ("D\u2019Arcy", "D'Arcy"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Zoe\u0308", "zo\u00eb"),
    ],
)
def test_two_ways_of_typing_a_name_find_one_actor(new_game, added, typed):
    game = new_game(f"actor {added} AGI 2\nspend {typed} AGI 1\nexpect {added} AGI spent 1")
    assert "already an Actor" in game.refuses(f"actor {typed} AGI 1")


@pytest.mark.parametrize("line", ["actor GM STR 1", "actor X player Public", "group all Mira"])
def test_a_viewer_is_no_name(duel, line):
    assert "is a viewer" in duel.refuses(line)


def test_names_join_with_or_without_spaces_and_quotes(new_game):
    game = new_game('actor A AGI 9\nactor "Old Tom" AGI 9\nactor at AGI 9')
    for who in ('A,"Old Tom",at', 'A, "Old Tom" , at', '"A, Old Tom,at"'):
        assert recorded(game, f"spend {who} AGI 1") == 'spend A,"Old Tom","at" AGI 1'


@pytest.mark.parametrize(
    ("at_limit", "past_it", "named"),
    [
        (f"actor {'n' * 80}", f"actor {'m' * 81}", "80 characters"),
        (f"note {'t' * 20_000}", f"note {'t' * 20_001}", "20,000 characters"),
        ("note x".ljust(65_536), "note x".ljust(65_537), "65,536 bytes"),
        ("actor N STR 1000", "actor M STR 1001", "1,000"),
        ("note x amends 1", f"actor M STR {'9' * 5000}", "1,000"),
    ],
    ids=["name", "text", "line", "number", "huge number"],
)
def test_past_a_limit_comes_a_refusal_that_names_it(duel, at_limit, past_it, named):
    duel.record(at_limit)
    assert named in duel.refuses(past_it, error=LimitError)


@pytest.mark.parametrize(
    "line",
    [
        "expect Mira AGI available 5",
        "expect Mira AGI current 4",
        "expect Mira dodge phase 1",
        "expect Mira dodge outcome 0",
        "expect Mira active dagger",
        "expect Mira out",
        "expect round 2",
        "expect hand over",
    ],
)
def test_a_false_expectation_fails(duel, line):
    duel.run("play Mira dodge AGI 2").refuses(line, error=ExpectationError, as_all=True)


def test_a_true_expectation_sees_secrets_and_records_nothing(duel):
    entry = duel.run("play Mira dodge AGI 2").campaign.entry
    result = duel.ledger.run(
        "expect Mira AGI bid 2\nexpect Mira dodge phase 2\nexpect round 1", duel.id, as_all=True
    )
    assert (result.expectations, result.entries, duel.campaign.entry) == (3, [], entry)


@pytest.mark.parametrize(
    "line",
    [
        "reveal",
        "undo",
        "pass all",
        "pass Brute",
        "activate Brute nothing",
        "set Mira STR 9",
        "expect round 1",
    ],
)
def test_a_player_sends_only_their_own_moves(duel, line):
    duel.refuses(line, author="Ana", error=ForbiddenError)


def test_a_players_line_records_who_sent_it(duel):
    duel.record("play Mira dodge AGI 1", author="ana")
    assert duel.log("public", last=1)[0]["author"] == "Ana"
    duel.refuses("note hello", author="public", error=ForbiddenError)
    duel.refuses("note hello", author="Stranger", error=ForbiddenError)


@pytest.mark.parametrize(
    "line", ["check Sasha roll 12", "check Sasha roll ?6+6", "check Sasha easy", "check Sasha +1"]
)
def test_a_players_check_names_no_dice_and_no_situation(new_game, line):
    game = new_game("actor Sasha player Bo stealth +1", "2d6")
    game.refuses(line, author="Bo", error=ForbiddenError)
    assert game.record("check Sasha stealth", author="Bo").entries == [3]
    assert verify(game.ledger, game.view().listing).findings == []


@pytest.mark.parametrize(
    ("argument", "word"),
    [
        ("two words", "two words"),
        ("#1", "#1"),
        ('say "no"', 'say "no"'),
        ("a\\b c", "a\\b c"),
        ('"at"', "at"),
    ],
)
def test_a_shell_argument_stays_one_word(argument, word):
    assert [each.text for each in split(line_from_arguments(["note", argument]))] == ["note", word]
