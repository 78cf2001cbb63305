"""The page, in Chromium, opened from a file as a player would open it."""

from itertools import pairwise, product
from uuid import uuid4

import pytest

from ledger.text import escape_controls
from tests.support.chronicles import SAGA, hostile_game, html_of

pytestmark = pytest.mark.long


CONTRAST = """(element) => {
    const light = (colour) => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    let behind = element;
    while (getComputedStyle(behind).backgroundColor.endsWith(", 0)")) behind = behind.parentElement;
    const pair = [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
    const [ink, paper] = pair.map(light);
    return ink / paper;
}"""


@pytest.fixture(scope="module")
def saga(new_game):
    return html_of(new_game(SAGA))


@pytest.fixture(scope="module")
def tabs(browser):
    """One with scripts and one without. Opening a tab takes longer than most tests."""
    contexts = {
        on: browser.new_context(offline=True, java_script_enabled=on) for on in (True, False)
    }
    return {on: context.new_page() for on, context in contexts.items()}


@pytest.fixture
def trouble(tabs):
    """Whatever a page fetches or complains of. A test must leave none."""
    found = []

    def notice(what):
        if not getattr(what, "url", "").endswith(".chronicle.html"):
            found.append(what)

    events = list(product(tabs.values(), ("request", "console", "pageerror")))
    for page, event in events:
        page.on(event, notice)
    yield found
    for page, event in events:
        page.remove_listener(event, notice)
    assert found == []


@pytest.fixture
def opened(tabs, trouble, tmp_path):
    def open_page(html, *, script=True, width=1200, scheme="light"):
        page, path = tabs[script], tmp_path / f"{uuid4()}.chronicle.html"
        path.write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 700})
        page.emulate_media(media="screen", color_scheme=scheme)
        page.goto(path.as_uri())
        return page

    return open_page


def test_the_contents_lead_to_their_headings(opened, saga):
    page = opened(saga)
    page.get_by_role("navigation").get_by_role("link", name="Sequence 2.1").click()
    assert page.locator(":target").inner_text() == "Sequence 2.1"
    levels = page.eval_on_selector_all("h1,h2,h3,h4,h5", "all => all.map(h => +h.tagName[1])")
    assert {1, 2, 3} <= set(levels)
    assert all(b <= a + 1 for a, b in pairwise(levels))


def test_on_a_phone_every_fight_is_in_the_contents_with_who_fought_and_a_way_back(opened, new_game):
    fights = "scene Again\nhand Mira Brute\nend hand\n" * 12
    game = new_game(f"actor Mira player Ana STR 3\nactor Brute STR 3\n{fights}")
    page = opened(html_of(game), width=360)
    assert page.locator("nav ol").evaluate("list => list.scrollHeight === list.clientHeight")
    page.get_by_role("link", name="Hand 1.12: Mira and Brute").click()
    back = page.get_by_role("link", name="Contents", exact=True)
    assert 0 < back.bounding_box()["y"] < 700
    back.click()
    assert page.locator(":target").get_attribute("id") == "contents"


LEFT_EDGES = """(element, words) => words.map((word) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
    range.setEnd(texts.currentNode, range.startOffset + word.length);
    return range.getBoundingClientRect().left;
})"""


def test_right_to_left_words_stand_in_their_order(opened, new_game):
    went, market, avi, dan = "ذهب", "السوق", "אבי", "דן"
    text = f'"{went} Orrin إلى {market}"'
    page = opened(html_of(new_game(f"""
        actor {avi} player Ana STR 3
        actor {dan} player Bo STR 3
        actor Odo player Cy STR 3
        scene {text}
        note {text}
        gain {avi},{dan},Odo gold 5 {text}
    """)))  # fmt: skip
    for place, words in [
        ("h3.scene", ["Scene", market, "Orrin", went]),
        (".to-scene", [market, "Orrin", went]),
        ("blockquote", [market, "Orrin", went]),
        (".story", [avi, dan, "Odo", market, "Orrin", went]),
    ]:
        edges = page.locator(place).evaluate(LEFT_EDGES, words)
        assert edges == sorted(edges), place


def test_the_keyboard_steps_through_a_hand(opened, saga):
    page = opened(saga)
    for fold in page.locator(".steps > summary").all():
        fold.press("Enter")
    stepper = page.get_by_role("region", name="Step through Hand 1.1")
    mira = stepper.locator(".seat").first

    def agility():
        return mira.locator("li", has_text="AGI").get_by_role("img").get_attribute("aria-label")

    assert agility() == "6 of 6 available"
    stepper.get_by_role("button", name="Next").press("Enter")
    assert agility() == "4 of 6 available, 2 bid, changed"
    assert "dodge (AGI 2 QUI 1, maintained)" in mira.inner_text()
    assert "Mira dodges." in stepper.inner_text()
    assert stepper.locator("[aria-live]").text_content() == "After Round 1 (2 of 4)"
    stepper.get_by_role("slider").press("ArrowRight")
    assert agility() == "2 of 6 available, 2 bid, 2 spent, changed"
    assert "Pools not shown. 4 damage" in stepper.locator(".seat").last.inner_text()
    stepper.get_by_role("slider").press("End")
    stepper.get_by_role("button", name="Next").press("Enter")
    assert stepper.locator("figcaption").inner_text() == "At the end (4 of 4)"
    assert "At the start" in page.get_by_role("region", name="Sequence 2.1").inner_text()


@pytest.mark.parametrize("script", [True, False])
def test_a_sum_unfolds_with_or_without_the_script(opened, saga, script):
    page = opened(saga, script=script)
    blow = page.locator(".workings details", has_text="Brute: strike at Mira")
    assert not blow.is_visible()
    page.locator("summary", has_text="Bids and sums").first.press("Enter")
    assert not blow.get_by_role("table").is_visible()
    blow.locator("summary").press("Enter")
    assert "-1\tMira's charm, as armor\tR3 (house)" in blow.get_by_role("table").inner_text()
    assert page.locator("main > .board:visible").count() == (0 if script else 9)
    assert page.get_by_role("button", name="Unfold everything").is_visible() == script


def test_everything_unfolds_on_request_and_on_paper(opened, saga):
    page = opened(saga)
    folded = page.locator("details > :not(summary)")
    page.get_by_role("button", name="Unfold everything").click()
    assert folded.filter(visible=True).count() == folded.count() > 10
    page.get_by_role("button", name="Fold everything").click()
    assert folded.filter(visible=True).count() == 0
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    folded = page.locator("details:not(.steps) > :not(summary)")
    assert folded.filter(visible=True).count() == folded.count()
    assert page.locator("main > .board:visible").count() == 9
    assert page.locator("button:visible").count() == 0


def test_charts_are_drawn_to_scale_and_have_their_numbers_in_words(opened, saga):
    page = opened(saga)
    page.get_by_text("The session in charts").first.click()
    chart = page.locator(".chart", has_text="Damage over time").first
    bars = [
        chart.get_by_role("img", name=name).locator(".damage").last for name in ("Ilsa", "Mira")
    ]
    four, one = (bar.bounding_box()["height"] for bar in bars)
    assert four == pytest.approx(4 * one)
    assert "Hand 1.1, after Round 2: 4 so far." in chart.locator("dl").text_content()


def test_a_check_shows_its_dice_and_its_chance(opened, new_game):
    game = new_game("actor Sasha player Bo stealth +1\ncheck Sasha stealth roll 5+6", "2d6")
    page = opened(html_of(game))
    page.get_by_text("Dice and sums").click()
    check = page.locator(".workings summary")
    dice = check.get_by_role("img", name="Sasha rolled 5 and 6").locator("svg").all()
    assert [die.locator("circle").count() for die in dice] == [5, 6]
    assert "12 against 8, 58.3% chance" in check.inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_in_light_and_dark(opened, saga, scheme):
    page = opened(saga, scheme=scheme)
    for text in (".story", ".bookkeeping", ".round", ".success .verdict", ".failure .verdict"):
        ratio = page.locator(text).first.evaluate(CONTRAST)
        assert (ratio if scheme == "dark" else 1 / ratio) >= 4.5, text


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
def test_nothing_is_wider_than_a_small_phone(opened, new_game, system):
    html = html_of(hostile_game(new_game, system, "W" * 70), "all")
    page = opened(html, width=320)
    page.get_by_role("button", name="Unfold everything").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
def test_hostile_text_everywhere_gives_the_same_elements_as_tame_text(opened, new_game, system):
    def read(text):
        page = opened(html_of(hostile_game(new_game, system, text), "all"))
        assert page.locator("h3.scene").first.inner_text() == f"Scene: {escape_controls(text)}"
        return page.eval_on_selector_all("*", "a => a.map(e => e.tagName + e.getAttributeNames())")

    hostile = '</title></script>"><svg onload=alert(1)> &lt; {{ 7*7 }} \x1b[31m\u202e'
    assert read(hostile) == read("tame")


def test_the_policy_lets_no_other_script_run(opened, trouble, saga):
    page = opened(saga.replace("</main>", "<script>document.title = 'ran'</script></main>"))
    assert page.title() != "ran"
    assert "Content Security Policy" in trouble.pop().text
