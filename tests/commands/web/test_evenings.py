"""An evening in each game in Chromium, with axe-core on each screen.

With LEDGER_TEST_PICTURES set to a folder, each screen is pictured there at each size and light.
"""

import os
from itertools import product
from pathlib import Path

import pytest

from tests.commands.web import evenings
from tests.commands.web.tabletop import PHONE, SCREEN, Device
from tests.support.serving import serving

AXE = Path(__file__).parents[3] / "tools/pages/node_modules/axe-core/axe.min.js"
SIZES = {"phone": (360, 740), "laptop": (1280, 720), "television": (1920, 1080)}
# axe-core is slow, and these two cover both layouts and both sets of colours.
AUDITED = {("phone", "light"), ("laptop", "dark")}
VIOLATIONS = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"]});
    return violations.flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`));
}"""
OVERFLOWS = """() => {
    const {scrollWidth, clientWidth} = document.documentElement;
    const runsOff = (table) => table.getBoundingClientRect().right >
        (table.closest(".panel")?.getBoundingClientRect().right ?? Infinity);
    return [
        scrollWidth > clientWidth && "it scrolls sideways",
        [...document.querySelectorAll("table")].some(runsOff) && "a table runs off its panel",
    ].filter(Boolean);
}"""


def findings_on(page, name):
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()} }} }}")
    own_size, found = page.viewport_size, set()
    for (size, (width, height)), light in product(SIZES.items(), ("light", "dark")):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=light, reduced_motion="reduce")
        checks = [OVERFLOWS, VIOLATIONS] if (size, light) in AUDITED else [OVERFLOWS]
        for check in checks:
            found |= {f"{name}, {size}, {light}: {each}" for each in page.evaluate(check)}
        if folder := os.environ.get("LEDGER_TEST_PICTURES"):
            page.screenshot(path=Path(folder, f"{name}-{size}-{light}.png"), full_page=True)
    page.set_viewport_size(own_size)
    return found


@pytest.mark.long
@pytest.mark.parametrize("evening", [evenings.no_dice, evenings.two_d6])
def test_an_evening_from_an_empty_home_with_no_notation(evening, private_home, browser):
    devices, findings = [], set()

    def look(name, device):
        findings.update(findings_on(device.page, f"{evening.__name__}-{name}"))

    with serving(None, None, home=private_home) as server:

        def sit(token, kind):
            context = browser.new_context(**{"phone": PHONE, "screen": SCREEN}[kind])
            devices.append(Device(context, f"{server.url}/#{token}"))
            return devices[-1]

        for chronicle in evening(sit(server.token, "screen"), sit, look):
            assert "That cannot be right" in chronicle
            assert "The keeper is a spy" not in chronicle
        assert [fault for device in devices for fault in device.faults] == []
    assert sorted(findings) == []
