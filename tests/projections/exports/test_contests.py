"""The stories tell each contest whole, and as what it is: a fight, a debate or a chase."""

import os
from itertools import groupby

import pytest

from projections.exports.chronicle.span import Span
from projections.exports.chronicle.threads import thread_by_thread
from tests.projections.disputes.test_carrying import amend
from tests.projections.exports.test_recaps import body
from tests.support.chronicles import html_of, markdown_of
from tests.support.folders import exported_files
from tests.support.random_play import play_randomly

ROUND = "pass all\nreveal\nresolve"
CASTS = {
    "no-dice": """
        rule turn-order free
        card rebuke relevant PRE opposing WIL damage spirit
        card dread relevant WIL opposing WIL damage mind
        actor Pip player Ana STR 9 AGI 9 FIT 9 PRE 9 WIL 9
        actor Mira player Bo STR 9 AGI 9 FIT 9 PRE 9
        actor Thug STR 3 AGI 9 FIT 3 WIL 2 PRE 2 REA 9
        actor Rat STR 1 AGI 1 FIT 3
        session
    """,
    "2d6": """
        actor Pip player Ana melee +3 hp 12
        actor Mira player Bo melee +3 hp 12
        actor Thug melee +1 hp 9
        actor Rat melee +1 hp 9
        session
    """,
}
# For each game: the lines that begin a contest, play one Round of it, and end it.
CONTESTS = {
    "no-dice": ("hand {0} {1}", "play {0} strike STR 3 at {1}\n" + ROUND, "end hand"),
    "2d6": (
        "combat {0} vs {1} roll 9 3",
        "attack {0} melee vs {1} melee roll 7 6\nnext\nnext",
        "end combat",
    ),
}


def pieces(system, scene, *pair):
    begin, one_round, end = (lines.format(*pair) for lines in CONTESTS[system])
    opening = f'scene "{scene}" with {pair[0]}\nnote "Dark in the {scene}."\n{begin}'
    return f"{opening}\n{one_round}", f'{one_round}\nnote "{pair[1]} pleads."', end


def story(game, **options):
    """Less the first line and the last, which have the title and the receipt."""
    return "\n".join(markdown_of(game, **options).strip().splitlines()[1:-1])


@pytest.mark.parametrize("system", CASTS)
def test_interleaved_contests_read_as_if_played_one_after_the_other(new_game, system):
    attic, cellar = pieces(system, "attic", "Pip", "Thug"), pieces(system, "cellar", "Mira", "Rat")
    hurt = f"damage Pip {'body' if system == 'no-dice' else 'hp'} 1"
    in_turn = [attic[0], hurt, *attic[1:], *cellar]
    mixed = [attic[0], cellar[0], hurt, "cut Pip", attic[1], "cut Mira", cellar[1]]
    mixed += ["cut Pip", attic[2], "cut Mira", cellar[2]]
    plain, split = (new_game("\n".join([CASTS[system], *way]), system) for way in (in_turn, mixed))
    assert body(split) == body(plain)
    assert body(split)[:3] == ["Pip: attic", '"Dark in the attic."', "Pip fights Thug."]
    assert story(split) == story(plain)
    assert "Scene with Mira: cellar" in story(split)
    assert "As it is set aside" not in html_of(split)


def test_help_arrives_after_its_own_fight_and_the_scene_is_named_again(new_game):
    game = new_game(f"""{CASTS["no-dice"]}
        scene Yard
        hand Pip Thug
        play Pip strike STR 1 at Thug\n{ROUND}
        scene "Cellar" with Mira
        hand Mira Rat
        play Mira strike STR 9 at Rat\n{ROUND}
        end hand
        cut Pip
        join Mira
        play Mira strike STR 1 at Thug\n{ROUND}
        end hand
    """)
    assert body(game)[:5] == [
        "Yard",
        "Mira: Cellar",
        "Mira fights Rat. After 1 Round, Rat is out.",
        "Yard",
        "Pip fights Thug. Mira joins in. After 2 Rounds, nobody is hurt.",
    ]
    assert "Mira joins in." in story(game).partition("Hand 1.1")[2]


@pytest.mark.parametrize("system", CASTS)
def test_contests_that_outlast_a_session_are_each_taken_up_in_the_next(new_game, system):
    attic, cellar = pieces(system, "attic", "Pip", "Thug"), pieces(system, "cellar", "Mira", "Rat")
    lines = [CASTS[system], attic[0], cellar[0], "session", "cut Pip", attic[1], "cut Mira"]
    game = new_game("\n".join([*lines, *cellar[1:], "cut Pip", attic[2]]), system)
    first, second = (" ".join(body(game, session=number)) for number in (1, 2))
    assert first.count("it is not over") == first.count("is still in play after 1 Round") == 2
    assert second.index("Mira still fights Rat") < second.index("Pip still fights Thug")
    assert second.count("After 2 Rounds") == 2
    for chronicle in (story(game), story(game, session=2)):
        assert chronicle.count("1.1, continued") == chronicle.count("1.2, continued") == 1


def test_a_secret_entry_brings_no_waiting_contest_into_the_story(new_game):
    lines = f'{CASTS["no-dice"]}\nhand Pip Thug\nsession\n{{}}\nscene "Inn" with Mira\nnote Ale'
    plain, secretive = (new_game(lines.format(line)) for line in ("", "note Trap secret"))
    assert body(secretive) == body(plain)
    assert story(secretive) == story(plain)


@pytest.mark.parametrize("system", CASTS)
@pytest.mark.parametrize("seed", range(15 if os.environ.get("LEDGER_TEST_SOAK") else 1))
def test_random_play_is_told_once_and_each_contest_in_one_piece(new_game, system, seed):
    game = play_randomly(new_game(system=system), seed, 150)
    span = Span(game.view("public"), None)
    steps = [step for step in span.steps() if span.stands(step.entry)]
    told = list(thread_by_thread(steps))
    assert sorted(each.step.entry.number for each in told) == [s.entry.number for s in steps]
    rounds = (each for each in told if any(event.ROUTINE for event in each.step.entry.events))
    runs = [key for key, _ in groupby((x.step.session, x.contest) for x in rounds if x.contest)]
    assert len(runs) == len(set(runs))


def test_a_debate_is_no_fight_and_tells_what_they_were_after(new_game):
    game = new_game(f"""{CASTS["no-dice"]}
        hand Pip Mira Thug
        play Pip persuade 1 at Thug for "the key"
        play Mira rebuke 3 at Thug\n{ROUND}
        play Pip persuade 5 at Thug for "the key"\n{ROUND}
        end hand
    """)
    assert body(game)[0] == (
        'Pip and Mira argue with Thug. Pip tries to persuade Thug, but narrowly fails ("the key"). '
        'Pip persuades Thug ("the key"). Thug takes 1 spirit damage. '
        "Mira uses rebuke on Thug, and succeeds."
    )


@pytest.mark.parametrize(
    ("plays", "told"),
    [
        ("Pip move 3\nplay Thug move 3", "Pip races Thug. Pip and Thug keep pace."),
        ("Pip move 3\nplay Thug move 4 at Pip", "Thug chases Pip. Thug covers the most ground."),
        (
            'Pip move 5 at Thug for "cutting him off"\nplay Thug move 4 for "reaching the gate"',
            'Pip chases Thug. Thug succeeds at "reaching the gate". '
            'Pip succeeds at "cutting him off". Pip covers the most ground.',
        ),
        ("Pip move 3\npass Thug", "Pip faces Thug."),
        (
            "Pip dread 1 at Thug\npass Thug",
            "Pip contends with Thug. Pip tries to use dread on Thug, but ",
        ),
        ("Pip rebuke 3 at Thug\nplay Thug strike 1 at Pip", "Pip fights Thug."),
    ],
)
def test_what_is_played_says_what_kind_of_contest_it_is(new_game, plays, told):
    game = new_game(f"{CASTS['no-dice']}\nhand Pip Thug\nplay {plays}\nreveal\nresolve\nend hand")
    assert body(game)[0].startswith(told)


def test_an_amended_action_keeps_its_purpose_and_a_void_one_is_gone(new_game):
    lines = f"hand Pip Thug\nplay Pip persuade 1 at Thug for mercy\n{ROUND}\nend hand"
    game = new_game(f"{CASTS['no-dice']}\n{lines}")
    amend(game, "1.1.1", "play Pip persuade 5 at Thug")
    assert body(game)[0] == 'Pip argues with Thug. Pip persuades Thug ("mercy").'
    amend(game, "1.1.1", "ruling Pip persuade void")
    assert "mercy" not in body(game)[0]
    assert body(game)[-1].startswith("As amended: This no longer happens: ")


def test_a_roll_is_told_if_it_has_a_purpose(new_game):
    game = new_game('session\nroll d20+5 is 17 for "Thorn attacks"\nroll d6')
    assert body(game) == ['The dice come up 17 on 1d20+5, for "Thorn attacks".']


def test_a_gift_between_players_is_told_once_in_the_vault(new_game):
    lines = "item Pip rope\ngain Pip gold 5\ngive Pip rope to Mira\npay Pip gold 2 to Mira"
    files = exported_files(new_game(f"{CASTS['no-dice']}\n{lines}"), "vault")
    for name in ("Pip", "Mira"):
        told = files[f"Actors/{name}.md"].partition("## Story")[2].splitlines()
        both = [line for line in told if "Pip" in line and "Mira" in line]
        assert len(both) == 2
