"""One real Postgres for the whole run, started the way the product starts its own."""

import gc
import os
import shutil
import tempfile
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest

from ledger import Ledger
from ledger.postgres import server
from ledger.postgres.cluster import Cluster
from projections import keep_current
from tests.support.cli import Cli
from tests.support.databases import Databases
from tests.support.game import DUEL, Game
from tests.support.mailbox import open_mailbox
from tests.support.programs import BROWSERS, program

_SHARED_HOME = "LEDGER_TEST_HOME"
_IN_MEMORY = "/dev/shm"
# Each window would load the address bar's popups, as pages of their own, which takes more time than
# ours do. The flag replaces Playwright's, so those of its features that matter here are repeated.
_UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch"
)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported and collected lasts the whole run, so it is never searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def _folder_in_memory():
    """Most tests need a real Postgres, and no real disk. Those of `private_home` get both."""
    try:
        found = os.statvfs(_IN_MEMORY)
    except OSError:
        return None
    has_room = found.f_bavail * found.f_frsize > 4 * 2**30
    runs_programs = not found.f_flag & os.ST_NOEXEC  # Postgres may have to be downloaded into it
    return _IN_MEMORY if has_room and runs_programs and os.access(_IN_MEMORY, os.W_OK) else None


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # Not under pytest's own folder, which the account that runs Postgres cannot enter.
        home = Path(tempfile.mkdtemp(prefix="ledger-tests-", dir=_folder_in_memory())).resolve()
        os.environ[_SHARED_HOME] = str(home)
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
        config.add_cleanup(lambda: server.stop(Cluster(home)))


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test may reach the developer's own campaigns."""
    for name in ("LEDGER_DATABASE_URL", "LEDGER_CAMPAIGN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LEDGER_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def databases():
    return Databases(Cluster(Path(os.environ[_SHARED_HOME])))


@pytest.fixture
def url(databases):
    """A migrated database that no other test uses."""
    with databases.fresh() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def shared_url(databases):
    with databases.fresh() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def ledger(shared_url):
    """For tests that keep to campaigns of their own."""
    with keep_current(Ledger(shared_url)) as opened:
        yield opened


@pytest.fixture(scope="session")
def new_game(ledger):
    def start(lines="", system="no-dice"):
        game = Game(ledger, ledger.create(f"Game {uuid4().hex}", system).campaign)
        return game.run(lines) if lines else game

    return start


@pytest.fixture
def duel(new_game):
    return new_game(DUEL)


@pytest.fixture
def cli(url, monkeypatch, capsys):
    """The command line, run in this process on a database of its own."""
    monkeypatch.setenv("LEDGER_DATABASE_URL", url)
    return Cli(capsys, monkeypatch)


@pytest.fixture
def lose_database(databases, monkeypatch):
    """A function that leaves `cli` with its home, and an empty database."""
    with databases.fresh() as empty:
        yield lambda: monkeypatch.setenv("LEDGER_DATABASE_URL", empty)


@pytest.fixture
def mailbox():
    with open_mailbox() as opened:
        yield opened


@pytest.fixture(scope="module")
def chromium():
    """Launches the machine's own Chromium, driven by Playwright."""
    from playwright.sync_api import sync_playwright

    flags = ["--disable-quic", f"--disable-features={_UNWANTED_FEATURES}"]
    found = program(*BROWSERS)
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=found, args=flags)


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium() as launched:
        yield launched


@pytest.fixture
def private_home(databases, monkeypatch):
    """A LEDGER_HOME for a private Postgres of the test's own, which is stopped afterwards."""
    home = Path(tempfile.mkdtemp(prefix="ledger-home-")).resolve()
    monkeypatch.setenv("LEDGER_HOME", str(home))
    monkeypatch.setenv("LEDGER_POSTGRES_PATH", str(databases.programs))
    yield home
    for data in list(home.glob("**/postgres/data")):
        server.stop(Cluster(data.parent.parent))
    shutil.rmtree(home, ignore_errors=True)
