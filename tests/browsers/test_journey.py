"""A short journey in Firefox and WebKitGTK, through their own WebDrivers."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.programs import lacking, program
from tests.support.serving import PATIENCE, serving


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # it has only the table to talk to
    service = webdriver.FirefoxService(program("geckodriver"), env=home)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """It has no headless mode, so it gets a display of its own."""
    options = webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options.binary_location = str(found or lacking("WebKitGTK's MiniBrowser"))
    options.add_argument("--automation")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as display:
        try:
            settings = home | {"DISPLAY": f":{int(display.stdout.readline())}"}
            service = WebKitService(program("WebKitWebDriver"), env=settings)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            display.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        stale = [StaleElementReferenceException]
        self._until = WebDriverWait(driver, PATIENCE, 0.05, stale).until

    def _find(self, path):
        return self._until(lambda driver: driver.find_element(By.XPATH, path), path)

    def go(self, link):
        self.driver.get("about:blank")
        self.driver.get(link)
        return self

    def tap(self, *names):
        for name in names:
            named = f"starts-with(normalize-space(), '{name}') or @aria-label='{name}'"
            control = self._find(f"(//button|//a|//summary)[{named}][not(@aria-disabled='true')]")
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
        return self

    def enter(self, label, text):
        path = f"//label[normalize-space()='{label}']"
        self._find(f"{path}//input | //input[@id={path}/@for]").send_keys(text, Keys.ENTER)
        return self

    def shows(self, text):
        script = "return document.body.textContent"
        self._until(lambda driver: text in driver.execute_script(script), text)
        assert not self.driver.find_elements(By.CSS_SELECTOR, ".fault")
        return self


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_round_is_bid_resolved_replayed_and_found(launch, shared_url, duel, tmp_path):
    home = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    with serving(shared_url, duel.id) as server, launch(home) as driver:
        visitor, gm = Visitor(driver), server.seat(duel, "gm")
        visitor.go(f"{server.url}/#{server.start_token}").shows(duel.view().listing.title)

        visitor.go(server.seat(duel, "Ana").link).tap("dodge", "Bid 2 AGI", "Play face down")
        visitor.shows("Mira plays face down")
        gm.send("play Brute strike STR 8 at Mira")
        visitor.shows("Brute plays face down")  # by the stream
        visitor.tap("History", "Receipts and proof").shows("holds them all")

        visitor.go(gm.link).tap("Reveal", "Resolve").shows("Results of Round")
        visitor.tap("Replay it", "Next step", "Show on the shared screen")
        visitor.shows("The shared screen is showing")  # this banner moves whatever is tapped next
        visitor.tap("Table", "Story", "New scene").enter("Title", "Dawn").shows('Scene: "Dawn"')
        visitor.tap("Codex").enter("Words to find", "Dawn").shows("What happened")

        visitor.go(server.seat(duel, "public").link).shows("Replay: ").shows("step 2 of")
