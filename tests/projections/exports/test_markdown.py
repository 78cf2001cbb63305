"""The Markdown reads as a story, and users' text stays text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger.notation.lexer import quote
from ledger.text import escape_controls
from projections.narration.render.markdown_text import plain
from tests.support.chronicles import HOSTILE, SAGA, hostile_game, markdown_of

pytestmark = pytest.mark.long


PARSER = MarkdownIt("gfm-like")


def inlines(markdown):
    return [t for block in PARSER.parse(markdown) for t in block.children or ()]


def shape(markdown):
    tokens = PARSER.parse(markdown)
    return [(t.type, [c.type for c in t.children or () if c.type != "text"]) for t in tokens]


@pytest.fixture(scope="module")
def saga(new_game):
    return markdown_of(new_game(SAGA))


def test_it_is_laid_out_by_session_scene_hand_and_round(saga):
    assert [line for line in saga.splitlines() if line.startswith("##")][:8] == [
        "## Before the first session",
        "## Session 1: The toll",
        "### Scene: A bridge at dusk",
        "#### Hand 1.1",
        "##### Round 1 (1.1.1)",
        "##### Round 2 (1.1.2)",
        "##### Round 3 (1.1.3)",
        "## Session 2: Smoke in the stacks",
    ]


def test_a_round_is_told_in_sentences_above_its_folded_table(saga):
    assert (
        "Mira strikes Brute with the dagger. Brute takes 3 body damage. Brute strikes Ilsa with "
        "the club. Ilsa takes 4 body damage (FIT 3 and STR 1).\n\n"
        "<details><summary>Bids and sums</summary>\n\n"
        "| Phase | Actor | Action | Bid | Strength | Against | Outcome |\n"
        "| --- | --- | --- | --- | --- | --- | --- |\n"
        "| 2 | Mira | strike at Brute | STR 4 AGI 2 | 6 (STR 4, dagger 2) | 3 (AGI) "
        "| 3: succeeds, 3 damage |\n"
        "| 5 | Brute | strike at Ilsa | STR 5 | 7 (STR 5, club 3, ruling -1) | 3 (AGI) "
        "| 4: succeeds, 4 damage |\n\n</details>"
    ) in saga


def test_what_is_alike_is_told_once(saga):
    assert "Ilsa uses blast on Looter1 and Looter2, and succeeds." in saga
    assert saga.count("Ilsa gets the dagger") == 1
    assert "gives the dagger" not in saga


def test_a_note_keeps_its_place_and_its_paragraphs(saga):
    assert "dusk\n\n> Rain on the planks" in saga
    assert "lit.\n>\n> Somebody waits under it.\n\n" in saga


def test_a_check_keeps_its_purpose_dice_modifiers_chance_and_rule(new_game):
    game = new_game(
        """
        actor Sasha player Bo thievery +4 hp 12
        actor Guard melee +1 hp 10
        check Sasha thievery easy roll 1+1 for "the gate"
        attack Guard melee vs Sasha thievery roll 8 5 roll 11 5
        """,
        "2d6",
    )
    text = markdown_of(game)
    assert "fails badly at an easy check of thievery, on a natural 2 (*“the gate”*)." in text
    assert "| 1+1 | thievery +4, situation +2 | 8 | 8 | 97.2% | critical failure (C3) |" in text
    assert "Guard attacks Sasha, and hits, after 1 tie. Sasha takes 3 damage." in text
    assert "| Guard | 8, then 11 | melee +1 | 12 | 9 (Sasha) |" in text


MARKUP = [*"\\`*_[]()<>|~$#^&=%:/@.-+!1 a\n\t", "www", "http", "com", "amp;", "mailto"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=12).map("".join).filter(str.strip))
def test_any_text_is_read_back_as_itself(text):
    for wrapped, blocks in (("{}", 3), ("# {}", 3), ("| {} |\n| --- |", 9)):
        markdown = wrapped.format(plain(text))
        assert len(PARSER.parse(markdown)) == blocks
        (token,) = inlines(markdown)
        assert token.type == "text"
        assert token.content.replace("\u2060", "") == " ".join(text.split())


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[[page]] ![[embed]]", r"\[\[page\]\] !\[\[embed\]\]"),
        ("#tag ^block", r"\#tag \^block"),
        ("$x$ ==loud== %%gone%%", r"\$x\$ \=\=loud\=\= \%\%gone\%\%"),
        ("a@b.example :smile:", r"a\@&#8288;b\.example \:&#8288;smile:"),
        ("It's 50% of 2 + 2 = 4, or -1 (at most).", "It's 50% of 2 + 2 = 4, or -1 (at most)."),
    ],
)
def test_what_only_obsidian_or_github_would_read_as_markup(typed, written):
    assert plain(typed) == written


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
def test_hostile_text_everywhere_gives_the_same_document_as_tame_text(new_game, system):
    tame = shape(markdown_of(hostile_game(new_game, system, "tame"), "all"))
    for text in HOSTILE:
        markdown = markdown_of(hostile_game(new_game, system, text), "all")
        assert shape(markdown) == tame, text
        read = "".join(token.content for token in inlines(markdown)).replace("\u2060", "")
        assert f"Scene: {escape_controls(text)}" in read


def test_no_line_of_a_note_or_a_reason_can_pass_for_a_result(duel):
    forged = "x\n\nMira's blow succeeds.\r# Session 9\u2028| 1 | Mira |"
    duel.run(f"note {quote(forged)}\ndamage Mira body 1 {quote(forged)}".replace("\r", "\\n"))
    lines = [line for line in markdown_of(duel).splitlines() if "blow" in line or "n 9" in line]
    assert lines == [
        "> Mira's blow succeeds.  ",
        "> \\# Session 9  ",
        "Mira takes 1 body damage (FIT 1): "
        "*“x Mira's blow succeeds. \\# Session 9 \\| 1 \\| Mira \\|”*.",
    ]
