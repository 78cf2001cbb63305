"""A verifier and a fold written from docs/format.md alone. They use none of the ledger's code."""

import json
import re
from copy import deepcopy
from hashlib import sha256

import pytest
import rfc8785

from ledger.games import all_games
from projections.narration.lines import plain
from tests.support.archives import FIXTURES, exported
from tests.support.compatible import as_far_as
from tests.support.game import ROOT
from tests.support.random_play import play_randomly
from tests.support.releases import RELEASE_1

pytestmark = pytest.mark.long

PAGE = (ROOT / "docs" / "format.md").read_text("utf-8")


def digest(value):
    return sha256(rfc8785.dumps(value)).hexdigest()


def receipt_of(text):
    header, *events, closing = (json.loads(line) for line in text.split("\n") if line.strip())
    assert header["format"] == "campaign-ledger-archive"
    assert header["version"] in (1, 2)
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
    listed = {
        topic: re.findall(r"`(\w+)`", fields)
        for topics, fields in re.findall(r"^\| (`[A-Z].*?) \| (.*?) \|", PAGE, re.MULTILINE)
        for topic in re.findall(r"`(\w+)`", topics)
    }
    assert listed == {
        kind.TOPIC: [name for name in kind.__struct_fields__ if name != "concealed"]
        for game in all_games()
        for kind in game.events
    }


# The page's own table of places, and what each counts as.
COUNTS_AS = dict(re.findall(r"^\| `([a-z-]+)` \| `(available|bid|spent|damage)` \|", PAGE, re.M))


def post_transfer(pools, transfer):
    pool = pools.setdefault(transfer["stat"], dict.fromkeys(("maximum", *COUNTS_AS.values()), 0))
    if not transfer["points"]:
        pools[transfer["stat"]] = pools.pop(transfer["stat"])
    for place, points in (
        (transfer["from"], -transfer["points"]),
        (transfer["to"], transfer["points"]),
    ):
        if place != "outside":
            pool[COUNTS_AS[place]] += points
            pool["maximum"] += points
    assert min(pool.values()) >= 0


def post_change(cards, change):
    key = (change["card"]["name"], change["card"]["is_item"])
    assert (key in cards) == (change["change"] != "added")
    cards[key] = change["card"]
    if change["change"] == "removed":
        del cards[key]


def post_amount(accounts, change):
    key = (change["kind"], change["name"])
    balance = accounts.get(key, {"balance": 0})["balance"] + change["amount"]
    accounts[key] = {name: change[name] for name in ("kind", "name", "maximum", "secret")}
    accounts[key]["balance"] = balance
    assert balance >= 0
    if change["closed"]:
        assert accounts.pop(key)["balance"] == 0


def folded(text):
    """After each entry: everyone's pools, Active Cards and accounts, all in order."""
    pools, cards, accounts, tables = {}, {}, {}, {}
    for event in map(json.loads, text.split("\n")[1:-2]):
        for posting in event["state"].get("postings", {"value": []})["value"]:
            actor = posting["actor"]["id"]
            for transfer in posting["transfers"]:
                post_transfer(pools.setdefault(actor, {}), transfer)
            for stat in posting["closed"]:
                assert not any(pools[actor].pop(stat).values())
            for change in posting["cards"]:
                post_change(cards.setdefault(actor, {}), change)
            for change in posting["accounts"]:
                post_amount(accounts.setdefault(actor, {}), change)
        tables[event["entry"]] = (
            {actor: deepcopy(list(own.items())) for actor, own in pools.items() if own},
            {actor: list(own.values()) for actor, own in cards.items() if own},
            {holder: list(own.values()) for holder, own in accounts.items() if own},
        )
    return tables


def check_folds(game):
    tables = folded(exported(game, "archive"))
    assert len(tables) == game.campaign.entry > 100
    for step in game.view("all").steps(1, len(tables)):
        actors, clocks = step.after.table.actors.values(), step.after.table.clocks
        expected = [
            {a.id: list(a.pools().items()) for a in actors if a.stats},
            {a.id: a.active for a in actors if a.active},
            {a.id: a.accounts for a in actors if a.accounts}
            | ({"campaign": clocks} if clocks else {}),
        ]
        assert plain(tables[step.entry.number]) == plain(expected), step.entry.line.value


@pytest.mark.parametrize(
    ("system", "seed"), [*(("no-dice", n) for n in range(40, 44)), ("2d6", 44)]
)
def test_the_postings_add_up_to_the_table_after_every_entry(new_game, system, seed):
    check_folds(play_randomly(new_game(system=system), seed, 400))


def test_they_add_up_in_the_corners_of_the_rules_and_to_the_tables_of_release_1(new_game):
    corners, game = RELEASE_1.campaigns["corners"], new_game()
    events = map(json.loads, corners.archive.splitlines()[2:-1])
    game.run("\n".join(e["state"]["line"]["value"] for e in events if "line" in e["state"]))
    check_folds(game)
    for entry, (pools, cards, _) in folded(exported(game, "archive")).items():
        for actor in corners.tables["all"][entry]["actors"]:
            assert dict(pools.get(actor["id"], ())) == actor["pools"]
            names = [card["name"] for card in cards.get(actor["id"], ())]
            assert names == [card["card"] for card in actor["active"]]


def test_the_pages_example_is_what_the_ledger_writes(new_game):
    game = new_game(
        "actor Mira player Ana AGI 3 INT 3\nactivate Mira observe INT 2\ndamage Mira body 3"
    )
    shown = json.loads(re.search(r'^\{"actor".*?\[\]\}$', PAGE, re.MULTILINE | re.DOTALL)[0])
    del shown["cards"][0]["card"]["..."]
    (posting,) = json.loads(exported(game, "archive").split("\n")[-3])["state"]["postings"]["value"]
    assert as_far_as(posting, shown) == shown
