"""A verifier written from docs/format.md alone. It uses none of the ledger's code."""

import json
import re
from hashlib import sha256

import pytest
import rfc8785

from ledger.core.event import TOPICS
from ledger.games import all_games
from tests.exports.archives import FIXTURES, exported
from tests.support.game import ROOT


def digest(value):
    return sha256(rfc8785.dumps(value)).hexdigest()


def receipt_of(text):
    header, *events, closing = (json.loads(line) for line in text.split("\n") if line.strip())
    assert (header["format"], header["version"]) == ("campaign-ledger-archive", 1)
    previous, entry, to_come = "0" * 64, 0, 0
    for version, event in enumerate(events, 1):
        if to_come == 0:
            entry, to_come = entry + 1, event["state"]["events"]
        to_come -= 1
        assert (event["record"], event["version"], event["entry"]) == ("event", version, entry)
        assert (event["topic"] == "CampaignCreated") == (version == 1)
        state = dict(event["state"])
        for name, part in state.items():
            if isinstance(part, dict) and "digest" in part:
                opened = {key: value for key, value in part.items() if key != "digest"}
                assert digest(opened) == part["digest"] if opened else header["viewer"] != "all"
                state[name] = {"digest": part["digest"]}
        covered = {"previous": previous, "campaign": header["campaign"], "state": state}
        previous = digest(covered | {k: event[k] for k in ("version", "entry", "topic", "time")})
        assert previous == event["hash"]
    receipt = f"{entry}:{previous}"
    assert to_come == 0
    assert closing == {
        "record": "end",
        "entries": entry,
        "events": len(events),
        "receipt": receipt,
        "checksum": digest({"header": header, "receipt": receipt}),
    }
    return receipt


@pytest.mark.parametrize("viewer", ["all", "gm", "public", "Ana"])
def test_it_reaches_the_ledgers_receipt(duel, viewer):
    duel.run('note "Zoë \\u2028 \\u007f \\u001b \U0001f409" secret\nplay Mira dodge AGI 2')
    assert receipt_of(exported(duel, "archive", viewer)) == duel.campaign.receipt


@pytest.mark.parametrize("name", ["no-dice", "no-dice-public", "2d6", "2d6-public"])
def test_it_reads_every_event_type(name):
    expected = json.loads((FIXTURES / "expected.json").read_bytes())[name.removesuffix("-public")]
    assert receipt_of((FIXTURES / f"{name}.jsonl").read_text("utf-8")) == expected["receipt"]


@pytest.mark.parametrize("old", ["The Old Mill", "The miller lies.", "he trips"])
def test_it_notices_a_change(old):
    with pytest.raises(AssertionError):
        receipt_of((FIXTURES / "no-dice.jsonl").read_text("utf-8").replace(old, "x", 1))


def test_the_page_lists_every_event_type_with_its_fields():
    all_games()
    page = (ROOT / "docs" / "format.md").read_text("utf-8")
    listed = {
        topic: re.findall(r"`(\w+)`", fields)
        for topics, fields in re.findall(r"^\| (`[A-Z].*?) \| (.*?) \|", page, re.MULTILINE)
        for topic in re.findall(r"`(\w+)`", topics)
    }
    assert listed == {topic: list(kind.__struct_fields__) for topic, kind in TOPICS.items()}
