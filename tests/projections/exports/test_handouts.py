"""Each player's page holds their secrets, and nobody else's."""

import re

import pytest

from ledger import RefusedError
from tests.support.folders import exported_files

GAME = """
    actor Mira player Ana STR 3 AGI 5
    actor "<b>Odo</b>" player "../Ben" STR 7 AGI 3
    actor Brute STR 9
    item Mira stiletto secret
    counter "<b>Odo</b>" debts 40 secret
    describe Mira "A changeling." secret
    session "The toll"
    note "The <script>bridge</script> is out."
    note "You know the tollman." to Ana
    session "The ford"
    gain Mira silver 12
    note "Your cousin waits." to "../Ben"
"""
SECRETS = {"Ana.html": ("stiletto", "the tollman"), "Ben.html": ("debts", "Your cousin")}


@pytest.fixture(scope="module")
def game(new_game):
    return new_game(GAME)


def test_each_page_has_its_players_secrets_and_no_others(game):
    pages = exported_files(game, "handouts")
    assert pages.keys() == SECRETS.keys()
    for path, page in pages.items():
        for owner, secrets in SECRETS.items():
            assert [secret in page for secret in secrets] == [owner == path] * 2
        assert "changeling" not in page
        assert "Brute" not in page


def test_another_viewer_gets_one_page_of_what_they_see(game):
    assert exported_files(game, "handouts", "Ana").keys() == {"Ana.html"}
    ((path, page),) = exported_files(game, "handouts", "public").items()
    assert path == "public.html"
    assert not any(secret in page for secrets in SECRETS.values() for secret in secrets)


def test_the_gms_own_page_says_which_description_is_secret(game):
    sheets = exported_files(game, "handouts", "gm")["gm.html"].split('id="recap"')[0]
    assert re.search(r"Secret:(<[^>]+>)+A changeling", sheets)


def test_a_session_has_its_own_recap_and_the_sheets_as_it_ended(game):
    page = exported_files(game, "handouts", session=1)["Ana.html"]
    assert "the tollman" in page
    assert "silver" not in page


def test_it_reads_on_a_phone_as_sheet_recap_and_story(game, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.set_content(exported_files(game, "handouts")["Ben.html"])
    assert page.locator("nav li a").all_inner_texts()[:2] == ["Your sheet", "The recap"]
    sheet = page.locator(".handout-sheet")
    assert sheet.locator("h3").inner_text() == "<b>Odo</b>"
    assert "debts 40 (secret)" in sheet.inner_text()
    assert sheet.locator(".stats").evaluate("e => getComputedStyle(e).display") == "grid"
    assert (
        "Your cousin waits." in page.locator("#recap ~ .aside:has(~ #story)").all_inner_texts()[-1]
    )
    assert "The <script>bridge</script> is out." in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_without_players_there_is_no_handout(new_game):
    with pytest.raises(RefusedError, match="Nobody plays an Actor yet"):
        exported_files(new_game(), "handouts")
