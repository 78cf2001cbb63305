"""Sessions, chronicles, spreadsheets and backups, on a clock that the test holds."""

import csv
import os
import time

import pytest
from freezegun import freeze_time

from commands.backups.pruning import KEPT
from ledger.home import home
from tests.support.archives import records_of

pytestmark = pytest.mark.long


BEFORE_MIDNIGHT, AFTER_MIDNIGHT = "2027-12-31T23:59:59.999999", "2028-01-01T00:00:00.000000"


@pytest.fixture
def zone(monkeypatch):
    """Moves this machine, and its sessions with Postgres, to a time zone."""
    with monkeypatch.context() as settings:

        def move_to(name):
            settings.setenv("TZ", name)
            settings.setenv("PGTZ", name)
            time.tzset()

        move_to("UTC")
        yield move_to
    time.tzset()


@pytest.fixture
def clock(cli, zone):
    with freeze_time(BEFORE_MIDNIGHT) as frozen:
        cli.lines('campaign "The Old Mill" no-dice\nactor Mira player Ana AGI 5\nsession')
        yield frozen


@pytest.fixture
def new_year(cli, clock):
    """A session with an Action on each side of midnight."""
    cli("try Mira climb difficulty 1")
    clock.move_to(AFTER_MIDNIGHT)
    cli("try Mira climb difficulty 2")
    return cli


def backups():
    return sorted(path.name for path in (home() / "backups").glob("*.jsonl"))


def sessions_backed_up():
    return sorted(int(name.partition("-session-")[2].partition("-")[0]) for name in backups())


def test_a_session_runs_over_midnight(new_year):
    entries = new_year("log --session 1 --type ActionTried --json").json
    assert [entry["time"] for entry in entries] == [
        f"{BEFORE_MIDNIGHT}+00:00",
        f"{AFTER_MIDNIGHT}+00:00",
    ]
    assert new_year("export --format markdown").out.count("Friday 31 December 2027") == 1
    assert "January" not in new_year("export --format markdown").out
    new_year("session")
    assert "Saturday 1 January 2028" in new_year("export --format markdown --session 2").out


@pytest.mark.parametrize("form", ["markdown", "html"])
@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("America/Los_Angeles", "Friday 31 December 2027"),
        ("Europe/London", "Friday 31 December 2027"),
        ("Asia/Kathmandu", "Saturday 1 January 2028"),
        ("Pacific/Kiritimati", "Saturday 1 January 2028"),
    ],
)
def test_a_chronicle_has_the_day_that_it_was_where_it_is_exported(cli, zone, form, name, day):
    with freeze_time(BEFORE_MIDNIGHT):
        cli.lines("campaign Mill 2d6\nsession\nnote begun")
    zone(name)
    assert day in cli("export --format", form).out


def test_a_chronicle_keeps_the_summer_time_of_the_session(cli, zone):
    with freeze_time("2027-06-30 23:30"):
        cli.lines("campaign Mill 2d6\nsession\nnote begun")
    zone("Europe/London")
    with freeze_time("2027-12-01"):
        assert "Thursday 1 July 2027" in cli("export --format markdown").out


def test_times_in_a_spreadsheet_are_in_utc_wherever_it_is_exported(new_year, zone):
    zone("Asia/Kathmandu")
    rows = csv.DictReader(new_year("export --format csv").out.splitlines())
    assert [row["time"] for row in rows] == [f"{BEFORE_MIDNIGHT}+00:00", f"{AFTER_MIDNIGHT}+00:00"]
    new_year("verify")


def test_a_clock_that_is_put_back_changes_no_order(cli, clock):
    clock.move_to("2027-01-01")
    cli("note later")
    assert [entry["time"][:10] for entry in cli("log --last 2 --json").json] == [
        "2027-12-31",
        "2027-01-01",
    ]
    cli("verify")


def test_a_backup_is_named_for_its_campaign_its_session_and_the_time_in_utc(cli, zone):
    zone("Asia/Kathmandu")
    with freeze_time(BEFORE_MIDNIGHT):
        cli.lines('campaign "The Old Mill" 2d6\nsession\nend session')
    (campaign,) = cli("list --json").json
    mark = cli("verify --json").json["receipt"][-6:]
    assert backups() == [f"the-old-mill-session-1-20271231T235959Z-{mark}-{campaign['id']}.jsonl"]


def test_the_latest_backups_are_kept_whatever_their_titles_and_files_say(cli, clock):
    for session in range(1, 12):
        clock.tick(3600)
        cli("retitle", f"Mill {99 - session}")
        cli("session")
        for age, name in enumerate(backups()[::-1]):  # as after copying the folder
            os.utime(home() / "backups" / name, (1000 - age, 1000 - age))
    assert sessions_backed_up() == list(range(12 - KEPT, 12))


def test_the_latest_backups_of_one_second_are_kept(cli, clock):
    for _ in range(11):
        cli("session")
    assert sessions_backed_up() == list(range(12 - KEPT, 12))


def test_a_session_that_is_ended_twice_in_one_second_has_one_backup_with_everything(cli, clock):
    for line in ("end session", "undo", "note forgotten", "end session"):
        cli(line)
    (name,) = backups()
    assert records_of((home() / "backups" / name).read_text()) == records_of(cli("export").out)


def test_a_new_backup_is_kept_though_the_clock_was_put_back(cli, clock):
    for _ in range(KEPT):
        cli("session")
    clock.move_to("2020-01-01")
    cli("end session")
    assert sessions_backed_up() == list(range(2, KEPT + 2))
