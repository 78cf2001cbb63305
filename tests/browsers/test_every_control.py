"""Every control on every tab is used once, in the examples, and no page may show a fault."""

import pytest
from msgspec.structs import replace

from commands.files.input import example_text
from ledger.notation.files import SourceLines
from ledger.script import Script
from tests.commands.web.tabletop import SCREEN, Device
from tests.support.game import Game
from tests.support.serving import serving

# Uses the first control of a kind that it has not used before, and returns its name.
USE_THE_NEXT = """(used) => {
    const nameOf = (control) => [
        control.closest("section")?.className,
        control.closest("[aria-label]")?.getAttribute("aria-label").split(/[: ]/)[0],
        control.matches(".chip, .chip *, [aria-label]") || control.id || control.textContent,
    ].join(" ").replace(/\\d+/g, "");
    const kinds = "button, summary, select, textarea, input:not([type=file]), a:not([target])";
    const control = [...document.querySelectorAll(`main :is(${kinds})`)]
        .find((each) => !used.includes(nameOf(each)) && each.textContent !== "Cancel");
    if (!control) return null;
    const name = nameOf(control);
    if (control.matches("select")) control.selectedIndex = control.length - 1;
    else if (control.matches("input, textarea")) control.value = control.inputMode ? "2" : "a";
    else control.click();
    for (const event of ["input", "change"]) control.dispatchEvent(new Event(event));
    return name;
}"""


@pytest.mark.parametrize("role", ["gm", "player"])
@pytest.mark.parametrize("example", ["salt-bell", "tallow-mill"])
def test_no_control_breaks_its_page(browser, ledger, shared_url, example, role):
    script = Script.of(SourceLines(example_text(example), example))
    game = Game(ledger, ledger.run_script(replace(script, title=f"{example} {role}")).campaign)
    with serving(shared_url, game.id) as server:
        seat = server.seat(game, "gm" if role == "gm" else game.view().players()[0])
        device, used, asked = Device(browser.new_context(**SCREEN), seat.link), [], set()
        page = device.page
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("request", asked.add)
        page.on("requestfinished", asked.discard)
        page.on("requestfailed", asked.discard)

        def settle():
            page.wait_for_timeout(30)
            while any(not each.url.endswith("/stream") for each in asked):
                page.wait_for_timeout(30)

        tabs = page.get_by_role("navigation").get_by_role("link")
        tabs.first.wait_for()
        for tab in tabs.all_inner_texts():
            for _ in range(2):  # a link may have led away from it
                device.open(tab)
                settle()
                while name := page.evaluate(USE_THE_NEXT, used):
                    used.append(name)
                    settle()
                    assert device.faults == [], name
                    assert page.locator(".fault").count() == 0, name
        assert len(used) > 50
