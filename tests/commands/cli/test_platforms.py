"""What is chosen for each system, with the system passed in."""

import asyncio
from pathlib import Path

import pytest
import uvicorn

from commands.web.server import event_loop
from ledger.home import default_home, home_warning, private_folder_mode
from ledger.postgres.server import flush_settings

pytestmark = pytest.mark.long


USUAL = "AppData/Local/campaign-ledger"
IN_THE_STORE = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/"
    "campaign-ledger"
)
SAFE = ".campaign-ledger"


@pytest.mark.parametrize(
    ("platform", "existing", "chosen"),
    [
        ("win32", [], SAFE),
        ("win32", [USUAL], USUAL),
        ("win32", [IN_THE_STORE], IN_THE_STORE),
        ("win32", [USUAL, IN_THE_STORE], USUAL),
        ("win32", [SAFE, USUAL, IN_THE_STORE], SAFE),
        ("darwin", [SAFE], USUAL),
        ("linux", [], USUAL),
    ],
)
def test_a_new_home_outlives_python_and_an_old_one_is_found(
    tmp_path, monkeypatch, platform, existing, chosen
):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for folder in existing:
        (tmp_path / folder).mkdir(parents=True)
    assert (found := default_home(platform, tmp_path / USUAL)) == tmp_path / chosen
    assert (f"move {found} to {tmp_path / SAFE}" in str(home_warning(found))) == (
        chosen == IN_THE_STORE
    )


@pytest.mark.parametrize(
    ("platform", "method", "mode"),
    [("linux", None, 0o700), ("darwin", "fsync_writethrough", 0o700), ("win32", "fsync", 0o777)],
)
def test_commits_are_flushed_and_folders_made_as_the_system_needs(platform, method, mode):
    assert flush_settings(platform).get("wal_sync_method") == method
    assert private_folder_mode(platform) == mode


def test_on_windows_uvicorn_is_given_the_selector_loop():
    config = uvicorn.Config("unused:app", loop=event_loop("win32"), log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    assert event_loop("linux") == event_loop("darwin") == "auto"
