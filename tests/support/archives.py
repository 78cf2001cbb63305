"""Exporting and importing from tests, and writing archives that the ledger never would."""

import io
import json
from hashlib import sha256
from uuid import uuid4

import rfc8785

from ledger.archive.reader import ArchiveReader
from projections.audit.importing import restore
from projections.exports.formats import format_for
from projections.progress import no_progress
from tests.support.game import ROOT, Game

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"


def exported(game, name, viewer="all", session=None):
    return "".join(format_for(name, None).chunks(game.view(viewer), session, no_progress))


def imported(ledger, data, name=None):
    data = data.encode() if isinstance(data, str) else data
    result = restore(ledger, ArchiveReader(io.BytesIO(data), "test.jsonl"), name)
    return Game(ledger, result.listing.id)


def records_of(text):
    return [json.loads(line) for line in text.splitlines()]


def text_of(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def digest(value):
    return sha256(rfc8785.dumps(value)).hexdigest()


def is_part(member):
    return isinstance(member, dict) and "digest" in member


def link(previous, campaign, event):
    state = {k: {"digest": v["digest"]} if is_part(v) else v for k, v in event["state"].items()}
    covered = {name: event[name] for name in ("version", "entry", "topic", "time")}
    return digest(covered | {"previous": previous, "campaign": campaign, "state": state})


def rehashed(records):
    """A sound chain around whatever the events hold, as a campaign that no database has."""
    header, *events, _ = records
    header = header | {"campaign": str(uuid4()), "title": f"Rehashed {uuid4().hex}"}
    previous = "0" * 64
    for event in events:
        for part in filter(is_part, event["state"].values()):
            part["digest"] = digest({name: part[name] for name in ("audience", "salt", "value")})
        previous = event["hash"] = link(previous, header["campaign"], event)
    receipt = f"{events[-1]['entry']}:{previous}"
    closing = {"record": "end", "entries": events[-1]["entry"], "events": len(events)}
    closing |= {"receipt": receipt, "checksum": digest({"header": header, "receipt": receipt})}
    return text_of([header, *events, closing])
