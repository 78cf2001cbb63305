"""The pages while the party is split."""

import pytest
from playwright.sync_api import expect

SPLIT = """
    actor Mira player Ana STR 4 AGI 5
    actor Odo player Bo STR 4 AGI 5
    actor Brute STR 9
    actor Rat STR 2
    hand Mira Brute
    hand Odo Rat
"""


@pytest.mark.long
def test_the_gm_cuts_with_a_button_and_a_player_is_told_to_wait(sit, new_game):
    game = new_game(SPLIT)
    gm, ana = sit(game, "gm"), sit(game, "Ana")
    ana.shows("A Hand, with Mira, Brute", ".set-aside").shows("set aside", ".controls")
    expect(ana.page.get_by_role("button", name="Play face down")).to_have_count(0)
    gm.tap("Cut to Mira").shows("Cut to Odo", ".step-bar")
    ana.shows("your turn", ".controls")
    expect(ana.page.locator(".set-aside")).to_have_count(0)
