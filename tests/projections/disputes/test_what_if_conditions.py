"""A what-if takes conditions into account, even those whose names the viewer may not see."""

import pytest

from projections.disputes.what_if import what_if_page

BRAWL = """
    actor Mira player Ana STR 6 AGI 2 FIT 9
    actor Bo player Ben STR 6 AGI 2 FIT 9
    actor Guard x2 STR 6 AGI 2 FIT 9
    condition Mira,Guard1 cursed strike -2 secret
    condition Bo dazed -1
    hand Mira Bo Guard
    play Mira strike STR 6 at Guard1
    play Bo strike STR 4 at Guard2
    play Guard1 strike STR 5 at Mira
    play Guard2 strike STR 3 at Bo
    reveal
    condition Guard2 charmed no-action secret
    resolve
"""


@pytest.fixture
def brawl(new_game):
    return new_game(BRAWL)


def ask(game, line, viewer="gm"):
    return what_if_page(game.view(viewer), "last", [line]).data


def changes(answer):
    return {r["what"]: r["imagined"] for r in answer["results"] if r["real"] != r["imagined"]}


def test_a_secret_condition_counts_once_for_every_viewer(brawl):
    for viewer in ("gm", "Ana", "Ben"):
        answer = ask(brawl, "card unused relevant STR", viewer)
        assert changes(answer) == {}, viewer
        assert "cursed" not in str(answer)


def test_a_what_if_can_lift_a_condition_and_be_applied(brawl):
    answer = ask(brawl, "lift Bo dazed")
    assert list(changes(answer).values()) == ["Phase 4: 2, succeeds", "2 body"]
    brawl.run("\n".join(answer["amendments"]))
    assert sum(stat.damage for stat in brawl.table.named("Guard2").stats.values()) == 2
    assert brawl.table.named("Bo").condition("dazed")
