"""Recording a twin campaign, and reading it in every way."""

import pytest
from freezegun import freeze_time

from tests.secrecy.twin_readings import EXPORTS, NO_DICE_READINGS, NOISE, READINGS, with_json


@pytest.fixture
def readings(cli, databases, monkeypatch):
    def read(script, viewer, commands=None):
        with databases.fresh() as url, freeze_time("2027-05-17 19:30"):
            monkeypatch.setenv("LEDGER_DATABASE_URL", url)
            entries = len(cli.lines(script, "--json").json["entries"])
            if commands is None:
                commands = with_json(READINGS + NO_DICE_READINGS * ("no-dice" in script)) + EXPORTS
                commands += [f"explain {entry}" for entry in range(8, entries + 1)]
            results = {each: cli(f"{each} --as {viewer}", status=None) for each in commands}
        return {c: (r.status, NOISE.sub("*", r.out), r.err) for c, r in results.items()}

    return read
