"""A chronicle tells a campaign's life once, in order, and in the place where it belongs."""

import pytest

from projections.exports.chronicle.span import Span
from projections.exports.chronicle.teller import chronicle_of
from projections.narration.document import Board, Charts
from projections.narration.render.html_charts import damage_panels, ticks
from projections.progress import no_progress
from projections.queries.stats import stats_data
from tests.support.chronicles import html_of, markdown_of
from tests.support.game import ROOT

pytestmark = pytest.mark.long


SALT_BELL = ROOT / "examples" / "salt-bell.ledger"
CAST = """
    actor Mira player Ana STR 4 AGI 1 FIT 9
    actor Guard x2 STR 3 AGI 1 FIT 9
"""


@pytest.fixture(scope="module")
def salt_bell(new_game):
    lines = SALT_BELL.read_text("utf-8").splitlines()
    return new_game("\n".join(line for line in lines if not line.startswith("campaign")))


@pytest.fixture(scope="module")
def story(salt_bell):
    return markdown_of(salt_bell)


@pytest.fixture(scope="module")
def broken_hand(new_game):
    return new_game(f"""{CAST}
        hand Mira Guard1
        damage Guard1 body 4
        play Mira move AGI 1
        pass Guard1
        reveal
        resolve
        condition Mira dazed until session
        session Two
        damage Guard1 body 1
        play Mira strike STR 1 at Guard1
        dispute 1.1.2 "it was more"
    """)


def blocks_of(game, kind, viewer="public", session=None):
    blocks = chronicle_of(Span(game.view(viewer), session), no_progress, illustrated=True).blocks
    return [block for block in blocks if isinstance(block, kind)]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.mark.parametrize(
    "sentence",
    [
        "*Friday 6 September 2024*",
        "Mira, Odo and Ilse each gain 20 silver",
        "Mira, Odo and Ilse each pay 12 silver to Old Tam",
        "Mira, Odo and Ilse are soaked until the scene ends",
        "Mira, Odo and Ilse rest.",
        "Mira parts with one of the arrows.",
        "one salve to Old Tam",
        "Salt Bell from Vell",
        "11 on 3d6",
        "Odo's WIL rises by 1. Odo is deafened",
    ],
)
def test_each_thing_is_told_once(story, sentence):
    assert story.count(sentence) == 1


def test_the_gm_sees_both_halves_of_a_payment_and_is_told_one(salt_bell):
    text = markdown_of(salt_bell, "gm")
    assert "receives" not in text
    assert text.count("one salve") == 2  # one given, and one used


def test_what_runs_out_or_is_shown_stands_beside_its_cause(story):
    assert in_order(story, "no longer soaked", "Scene: A fire")
    assert in_order(story, "Vell enters", "The wreckers' chief", "Stoker enters")
    assert "After session" not in story


def test_the_cast_has_descriptions_counters_quantities_conditions_and_clocks(salt_bell, story):
    for text in (story, html_of(salt_bell)):
        cast = text.rpartition("The cast")[2]
        for part in ("An eel-catcher", "silver 39", "arrows x9", "deafened (observe -2)", "1 of 4"):
            assert part in cast
        assert "lets the wreckers through" not in text
    assert "lets the wreckers through" in markdown_of(salt_bell, "gm").rpartition("The cast")[2]


def test_what_runs_out_with_a_session_is_not_in_the_next(broken_hand):
    assert "no longer dazed" in markdown_of(broken_hand, session=1)
    assert "dazed" not in markdown_of(broken_hand, session=2)


@pytest.mark.parametrize("session", [None, 2])
def test_a_hand_keeps_its_disputes_and_its_damage_over_a_break(broken_hand, session):
    second = markdown_of(broken_hand, session=session).partition("## Session 2")[2]
    assert "Round 2 (1.1.2)\n\n**†** *A dispute about this Round" in second
    assert blocks_of(broken_hand, Board, session=session)[-1].actors[-1].damage_taken == 5


def test_a_disputed_round_has_no_empty_heading_in_the_session_before(new_game):
    game = new_game(f"{CAST}hand Mira Guard1\nsession Two\npass Mira\ndispute 1.1.1 why")
    assert "Round 1" not in markdown_of(game, session=1)
    assert markdown_of(game).count("A dispute about this Round") == 1


def test_an_amendment_stays_with_the_round_that_it_corrects(new_game):
    game = new_game(f"{CAST}hand Mira Guard1\npass Mira\nplay Guard1 strike STR 3 at Mira")
    game.run("reveal\nresolve")
    text = markdown_of(game.run(f"heal Mira body 1 amends {game.campaign.entry}\npass all"))
    assert in_order(text, "Round 1", "Mira is healed", "which amends", "Round 2")


def test_equal_blows_are_separate_and_a_groups_damage_is_for_each(new_game):
    game = new_game(f"""{CAST}
        hand Mira Guard
        pass Mira
        play Guard1 strike STR 1 at Mira
        play Guard2 strike STR 1 at Mira
        reveal
        resolve
        pass Mira
        play Guard strike STR 2 at Mira
        reveal
        resolve
        damage Guard body 2
        end hand
    """)
    assert "Guard1 and Guard2 together strike Mira." in markdown_of(game)
    assert "Guard1 and Guard2 each strike Mira, but only just." in markdown_of(game)
    assert "2 each in this Hand" in markdown_of(game)
    assert "2 damage</b> taken by each in this Hand" in html_of(game)


def test_cards_that_turn_up_and_are_never_resolved_are_still_told(new_game):
    game = new_game(f"{CAST}hand Mira Guard1\npass Mira\nplay Guard1 strike STR 3 at Mira\nreveal")
    assert in_order(markdown_of(game), "Round 1", "Guard1 tries to strike Mira.")
    assert "tries" not in markdown_of(game.run("resolve"))


def test_the_campaigns_chart_has_a_mark_for_each_session(new_game):
    busy = "session\n" + "damage Mira body 1\nheal Mira body 1\n" * 4
    charts = blocks_of(new_game(f"{CAST}{busy}session\nsession\ndamage Mira body 1"), Charts)[-1]
    assert [label for _, label in ticks(charts)] == ["Session 1", "2", "3"]


def test_charts_equal_stats_for_a_passer_by_and_for_a_rest(new_game):
    game = new_game(f"""{CAST}
        hand Mira Guard1
        actor Rat FIT 5
        join Rat
        damage Rat body 2
        leave Rat
        retire Rat
        damage Mira body 3
        end hand
        rest Mira
    """)
    for viewer in ("gm", "public"):
        actors = stats_data(game.view(viewer))["actors"]
        stats = {each["name"]: (each["damage_taken"], each["healed"]) for each in actors}
        assert stats == {"Mira": (3, 3), "Rat": (2, 0)}
        panels = damage_panels(blocks_of(game, Charts, viewer)[-1])
        headlines = {panel.name: panel.headline for panel in panels}
        assert headlines == {"Mira": "3 in all, 3 healed", "Rat": "2 in all"}


def test_markdown_isolates_right_to_left_text(new_game):
    text = markdown_of(new_game('scene "ذهب Orrin إلى السوق"'))
    assert "### Scene: &#8295;ذهب Orrin إلى السوق&#8297;\n" in text
