"""Twin campaigns that differ only in secrets look the same to whoever may not see them."""

import shutil

import pytest

from commands.cli.index import SECTIONS
from tests.secrecy.twin_readings import (
    ASKING_AFTER_SECRETS,
    COMBAT_READINGS,
    EXPORTS,
    NO_DICE_READINGS,
    NOISE,
    NOTEBOOK_READINGS,
    READINGS,
    REFUSED,
    UNDONE_READINGS,
    with_json,
)
from tests.secrecy.twin_scripts import (
    BETWEEN_FIGHTS,
    COMBAT,
    NO_DICE,
    READ_ALOUD,
    TWO_D6,
    UNDONE,
    UNDONE_TITLES,
    WORDS_OF,
    twin,
)
from tests.support.memory import Memory


@pytest.mark.parametrize(
    ("script", "viewer"),
    [(NO_DICE, "public"), (NO_DICE, "Ana"), (NO_DICE, "gm"), (TWO_D6, "public"), (TWO_D6, "Bo")],
    ids=lambda value: value.split()[2] if "\n" in value else value,
)
def test_twins_look_the_same_in_every_command_and_format(readings, script, viewer):
    scripts = [twin(script, viewer, second) for second in (False, True)]
    assert scripts[0] != scripts[1]
    one, other = (readings(each, viewer) for each in scripts)
    for command in one:
        assert one[command] == other[command], command
    # Twins that are both refused, or both silent, would look alike and show nothing.
    refused = {command.removesuffix(" --json") for command, (status, *_) in one.items() if status}
    assert refused == set(REFUSED[script.split()[2], viewer])
    assert [command for command, (_, out, err) in one.items() if not (out or err)] == []


@pytest.mark.parametrize(
    ("system", "viewer"), [("no-dice", "Ana"), ("no-dice", "public"), ("2d6", "Bo")]
)
def test_twins_look_the_same_between_fights(readings, tmp_path, system, viewer):
    script = BETWEEN_FIGHTS.format(system=system, **WORDS_OF[system])
    compare_with_folders(readings, tmp_path, script, viewer, with_json(NOTEBOOK_READINGS))


@pytest.mark.parametrize(("system", "viewer"), [("no-dice", "Ana"), ("2d6", "public")])
def test_twins_look_the_same_once_their_differences_are_undone(readings, tmp_path, system, viewer):
    script = UNDONE.format(system=system, titles=UNDONE_TITLES, **WORDS_OF[system])
    titles = ["status --all --at 27", "cards --at 27", "explain 25", "explain 26"]
    compare_with_folders(readings, tmp_path, script, viewer, with_json(UNDONE_READINGS + titles))


def test_twins_look_the_same_whatever_is_prepared_or_said_in_secret(readings, tmp_path):
    asked = ["log", "recap", "prepared", "about Brute", "search maid", "explain 14", "explain 19"]
    compare_with_folders(readings, tmp_path, READ_ALOUD, "Bo", with_json(asked))


def test_twins_have_the_same_archive_once_their_differences_are_undone(readings):
    script = UNDONE.format(system="2d6", titles="", **WORDS_OF["2d6"])
    one, other = (readings(twin(script, "Bo", second), "Bo", EXPORTS[:1]) for second in (0, 1))
    assert one == other


def test_twins_look_the_same_through_a_combat_and_its_aftermath(readings, tmp_path):
    asked = [each for each in with_json(COMBAT_READINGS) if each != "log --json"]
    compare_with_folders(readings, tmp_path, COMBAT, "Ana", asked)
    # The log's JSON lists the types of sealed events, and a success has one more than a failure.
    script = COMBAT.replace("roll <gm:4|10>", "roll <gm:8|10>").split("2d6", 1)[1]
    one, other = (Memory("2d6", twin(script, "Ana", second)).log("Ana") for second in (False, True))
    assert one == other


def compare_with_folders(readings, tmp_path, script, viewer, asked):
    told = []
    formats = ["vault"] if viewer == "public" else ["vault", "handouts"]
    for second in (False, True):
        folders = [f"export --format {each} -o {tmp_path / each}" for each in formats]
        # The archive and `verify` count the events of an expiry, as docs/format.md says.
        commands = asked + ASKING_AFTER_SECRETS + EXPORTS[1:] + folders
        results = readings(twin(script, viewer, second), viewer, commands)
        assert {c for c, (status, *_) in results.items() if status} == set(ASKING_AFTER_SECRETS)
        for each in formats:
            pages = [path for path in (tmp_path / each).rglob("*.*") if path.name[0] != "."]
            assert pages
            results |= {path: NOISE.sub("*", path.read_text("utf-8")) for path in pages}
            shutil.rmtree(tmp_path / each)
        told.append(results)
    assert told[0].keys() == told[1].keys()
    for command in told[0]:
        assert told[0][command] == told[1][command], command


def test_the_comparison_would_notice_a_secret(readings):
    one, other = (readings(twin(TWO_D6, "public", second), "gm") for second in (False, True))
    assert {"status", "log --json", "stats", *EXPORTS} <= {c for c in one if one[c] != other[c]}


def test_every_reading_command_is_compared():
    asked = READINGS + NO_DICE_READINGS + NOTEBOOK_READINGS + COMBAT_READINGS
    compared = {command.split()[0] for command in asked}
    assert {*SECTIONS["Reading"], *SECTIONS["Settling an argument"]} <= compared
