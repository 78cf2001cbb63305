"""A 2d6 campaign with combats, in the chronicles, the recap and the other exports."""

import csv
import io
import re

import pytest

from projections.queries.about import subject_lines, subject_report
from projections.queries.search import search
from projections.queries.stats import stats_data
from tests.projections.exports.test_notation import body as notation_body
from tests.projections.exports.test_notation import rerun
from tests.projections.exports.test_recaps import body, told
from tests.support.archives import exported
from tests.support.chronicles import html_of, markdown_of
from tests.support.game import EXAMPLES

OVER_A_BREAK = """
    character Wren player Ana shape 7 agility 7 mind 8 soul 8 sword 3 lore 2 climb 1
    character Ilse player Bo shape 2 agility 7 mind 9 soul 12 magical 3 lore 2 herbs 1
    creature Orc x2 medium shape 7 agility 7
    session One
    combat Orc vs Wren Ilse roll 4 9
    attack Wren sword vs Orc1 roll 7 6
    next
    attack Orc1 vs Ilse roll 11 3
    session Two
    attack Orc1 vs Wren roll 8 6
    next
    condition Orc2 dazed rounds 3
    dispute 1.1 "who began it?"
    next
    next
    end combat
    recover Ilse roll 5
    lower Wren shape 2 until scene
    raise Wren mind 1
"""


@pytest.fixture(scope="module")
def mill(new_game):
    lines = (EXAMPLES / "tallow-mill.ledger").read_text("utf-8").split('" 2d6\n', 1)[1]
    return new_game(lines, "2d6")


@pytest.fixture(scope="module")
def broken_off(new_game):
    return new_game(OVER_A_BREAK, "2d6")


def boards(page):
    return re.findall(r'data-hand="Combat 1.1">\n<figcaption>(.*?)<', page)


def test_a_combat_has_contents_rounds_and_boards_in_the_games_own_words(mill):
    page, text = html_of(mill), markdown_of(mill)
    assert "Combat 1.1: Wren, Ilse and Pell against Grub, Hound1 and Hound2</a>" in page
    assert boards(page) == [
        *("At the start", "After Round 1", "After Round 2", "At the end, before recovery"),
    ]
    assert "Marks show where each combat begins." in page
    assert "##### Round 1 (1.1.1)\n\n**†** *A dispute about this Round" in text
    assert "| Wren (played by Ana) | hp 12/16 |" in text
    assert "| Grub (out) | not shown | 22 in this combat |" in text
    assert "Hand" not in text + page[page.index("<main") : page.index("</main>")]


def test_the_key_to_a_board_has_no_bids_and_no_spent_points(mill):
    keys = re.findall(r'<p class="key".*?</p>', html_of(mill), re.DOTALL)
    assert set(re.findall(r"</i> (bid|spent|available|damage)", "".join(keys))) == {
        "available",
        "damage",
    }


def test_the_story_tells_spells_recoveries_and_advancements_and_the_cast_has_the_card(mill):
    story, _, cast = markdown_of(mill).partition("## The cast")
    for sentence in (
        "Ilse botches a spell to create energy, on a natural 2 (*“a flash to blind them”*)",
        "Ilse struggles to recover, and pulls through.",
        "Ilse trains in magical, but gets no better.",
        "Pell trains, and learns swimming.",
    ):
        assert sentence in story
    assert 'Soul 6 (+0) | sword +4; stealth +2; climb +1 | "barge guard" |' in cast
    assert "locked in his own chain" in cast
    assert "old foreman" not in cast
    assert "old foreman" in markdown_of(mill, "gm").partition("## The cast")[2]


def test_a_combat_outlasts_a_session_and_a_round_never_played_has_no_heading(broken_off):
    text = markdown_of(broken_off)
    assert re.findall(r"^#{3,} (.*)", text, re.MULTILINE) == [
        *("Combat 1.1", "Round 1 (1.1.1)"),
        *("Combat 1.1, continued", "Round 1 (1.1.1)", "Round 2 (1.1.2)"),
    ]
    assert re.findall(r"(\w+) holds back", text) == ["Ilse", "Orc2", "Wren"]
    assert "about Combat 1.1 (still open)" in text
    assert "| Orc1 | not shown | 4 in this combat |" in markdown_of(broken_off, session=2)
    assert boards(html_of(broken_off, session=2))[:2] == ["As play resumes", "After Round 1"]


def test_a_recap_tells_how_a_combat_ended_and_what_followed(mill):
    first, second = told(mill, session=1), told(mill, session=2)
    assert "Wren, Ilse and Pell fight Grub, Hound1 and Hound2. Ilse botches a spell" in first
    assert (
        "After 3 Rounds, Ilse, Pell, Grub and Hound1 are out, and Hound2 has left. "
        'The fate of Grub: "locked in his own chain'
    ) in first
    assert "Pell is treated, and is back in action. Ilse recovers unaided.\n" in second
    assert "sword 4 (was 3)" in second
    assert "swimming 0 (new)" in second


def test_a_recap_takes_up_a_combat_and_counts_only_lasting_changes(broken_off):
    assert "A combat is still in play, with Orc1, Orc2, Wren and Ilse." in told(
        broken_off, session=1
    )
    assert body(broken_off)[:4] == [
        "Wren and Ilse still fight Orc1 and Orc2. Wren takes 2 damage. "
        "After 2 Rounds, Ilse is out.",
        "Ilse is too badly hurt to go on, and retires from the action.",
        "Gained and lost",
        "Wren ended with mind 9 (was 8).",
    ]
    assert "Ilse is out (hp 0 of 4) and retired from the action." in body(broken_off)


def test_about_tells_only_the_blows_that_put_someone_out(mill):
    lines = [line.text for line in subject_lines(subject_report(mill.view("public"), "Grub"))]
    assert [line[: line.rindex(")") + 1] for line in lines if " attacks " in line] == [
        "Grub (hook) attacks Pell (agility)",
        "Wren (agility, sword) attacks Grub (agility)",
    ]


@pytest.mark.parametrize("words", ["hedge witch", "own chain", "tallow catches", "create energy"])
def test_search_finds_backgrounds_fates_mishaps_and_spells(mill, words):
    assert len(list(search(mill.view("public"), words))) == 1


def test_an_initiative_or_an_advancement_is_a_roll_and_no_try(new_game):
    lines = "actor Ulf hp 5\nactor Orc hp 5\ncombat Ulf vs Orc roll 9 4\nadvance Ulf bow roll 9"
    game = new_game(f"{lines}\ncast Ulf feel time roll 3", "2d6")
    _, ulf = stats_data(game.view())["actors"]
    assert (ulf["attempts"], ulf["successes"], ulf["rolls"]) == (1, 0, 3)


def test_the_further_columns_come_last_and_only_with_the_rolls_that_need_them(mill, new_game):
    rows = list(csv.DictReader(io.StringIO(exported(mill, "csv", "public")[1:])))
    plain = exported(new_game("actor Ulf\ncheck Ulf", "2d6"), "csv")[1:].splitlines()[0].split(",")
    further = ["combat", "round", "focus", "locus", "skill"]
    assert list(rows[0]) == plain + further
    latest = {row["kind"]: [row[name] for name in ("actor", "total", *further)] for row in rows}
    assert latest["initiative"] == ["Wren", "9", "1", "1", "", "", ""]
    assert latest["attack"] == ["Wren", "17", "1", "3", "", "", ""]
    assert latest["cast"] == ["Ilse", "3", "1", "1", "create", "energy", ""]
    assert latest["recover"] == ["Ilse", "8", "", "", "", "", ""]
    assert latest["advance"] == ["Pell", "8", "", "", "", "", "swimming"]


def test_the_notation_checks_actions_scores_and_skills_and_runs_again(mill):
    lines = notation_body(exported(mill, "ledger"))
    expected = {"expect Wren actions 1", "expect Ilse score mind 10", "expect Wren skill sword 4"}
    assert expected <= set(lines)
    assert notation_body(exported(rerun(mill), "ledger")) == lines
