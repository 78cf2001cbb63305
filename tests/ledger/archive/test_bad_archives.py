"""A cut, altered or newer archive is refused whole, with the place and the cause."""

import gzip
import io

import pytest

from ledger import LedgerError
from ledger.archive import reader
from projections.audit.archive import verify_archive
from tests.support.archives import FIXTURES, imported, records_of, rehashed, text_of
from tests.support.cli import spawn
from tests.support.databases import sql_row

pytestmark = pytest.mark.long


TEXT = (FIXTURES / "2d6.jsonl").read_text("utf-8")
LINES = TEXT.splitlines(keepends=True)
RECEIPT = records_of(TEXT)[-1]["receipt"]
TABLES = ("campaigns", "events", "session_log", "actor_pools", "snapshots")


def verified(data):
    data = data.encode() if isinstance(data, str) else data
    return verify_archive(io.BytesIO(data), "test.jsonl").data


@pytest.fixture
def refusal(ledger):
    def sizes():
        return [sql_row(ledger, f"SELECT count(*) FROM {table}") for table in TABLES]

    def refuse(data):
        before = sizes()
        with pytest.raises(LedgerError) as raised:
            imported(ledger, data)
        assert sizes() == before
        assert raised.value.exit_status in (1, 2)
        return str(raised.value)

    return refuse


def test_a_cut_at_any_line_end_or_inside_any_line(refusal):
    for kept in range(1, len(LINES)):
        whole = "".join(LINES[:kept])
        assert f"test.jsonl:{kept}: The archive is cut short" in refusal(whole)
        assert f":{kept + 1}: The archive is cut short" in refusal(whole + LINES[kept][:-9])
        assert verified(whole)["first_bad_line"] == kept
    assert ":1: The archive is cut short" in refusal(TEXT[:70])


def test_no_byte_can_change_unnoticed():
    data = TEXT.encode()
    for at in [*range(len(LINES[0])), *range(0, len(data), 61), *range(len(data) - 200, len(data))]:
        changed = data[:at] + (b"1" if data[at : at + 1] != b"1" else b"2") + data[at + 1 :]
        try:
            assert not verified(changed)["ok"], at
        except LedgerError:
            assert at < len(LINES[0])  # no header, or that of another format


ALTERED = {
    "a public value": ('"text":"takes', '"text":"eats', ":16: Entry 12: event 15 (ActionDenied)"),
    "a sealed value": ('"natural":2', '"natural":3', ":10: Entry 8: the sealed part `result`"),
    "the title": ("Glass House", "Brick House", "The header, or the checksum"),
    "the game": ('"system":"2d6"', '"system":"no-dice"', "names another game"),
    "a line left out": (LINES[3], "", ":4: Entry 3: event 3 is missing"),
    "a line twice": (LINES[3], LINES[3] * 2, ":5: Entry 4: event 4 is missing or out of place"),
    "the last entry left out": (LINES[-2], "", "Entry 14: it is missing"),
    "no events": ("".join(LINES[1:-1]), "", ":2: An event should stand here"),
    "two archives": (LINES[-1], LINES[-1] + TEXT, "Something follows the closing record"),
    "a fraction": ('"rules":1', '"rules":1.0', "not a whole one"),
    "a huge number": ('"rules":1', '"rules":9007199254740992', "too large"),
    "an endless number": ('"rules":1', '"rules":' + "9" * 5000, ":2: "),
    "a NUL": ("takes the piano", "\\u0000", "NUL"),
    "half a character": ("takes the piano", "\\ud800", ":16: This line is not JSON"),
    "nesting": ('"rules":1', '"rules":' + "[" * 40 + "]" * 40, "nested too deeply"),
    "endless nesting": ('"rules":1', '"rules":' + "[" * 99_999, "nested too deeply"),
    "a member twice": ('"rules":1', '"rules":2,"rules":1', "names one member twice"),
    "a member's name": ('"rules":1', '"rules":1,"é":1', "not plain ASCII"),
    "a member more": ('"entry":2,', '"entry":2,"x":1,', ":3: This line is no record"),
    "a type": ('"entry":2,', '"entry":"2",', ":3: This line is no record"),
    "an audience": ('"audience":["gm"]', '"audience":"gm"', "not a list of viewers"),
}


@pytest.mark.parametrize("change", ALTERED)
def test_an_altered_archive(refusal, change):
    old, new, told = ALTERED[change]
    assert told in refusal(altered := TEXT.replace(old, new, 1))
    assert not verified(altered)["ok"]


def test_a_redacted_archive_cannot_pass_for_a_whole_one(refusal):
    public = (FIXTURES / "2d6-public.jsonl").read_text("utf-8")
    assert "sealed part" in refusal(public.replace('"viewer":"public"', '"viewer":"all"'))


def test_a_redacted_archive_says_that_it_cannot_vouch_for_what_is_left_out(cli):
    told = cli("verify", FIXTURES / "no-dice-public.jsonl").words
    assert "Nothing shows whether a part that was left out was really secret" in told


def test_a_newer_format_is_named_whatever_else_it_holds(refusal):
    told = refusal('{"format": "campaign-ledger-archive", "version": 3, "novel": 1.5}\n\xff')
    assert "test.jsonl:1: This archive is in format 3" in told
    assert "Install a newer" in told


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "empty"),
        (gzip.compress(TEXT.encode()), "Unpack it"),
        (b"campaign X 2d6\n", "ledger run FILE"),
        (b'{"a": 1}\n', "not an archive"),
        ("".join(LINES[1:]), "not an archive"),
    ],
    ids=["empty", "packed", "notation", "json", "headless"],
)
def test_other_files(refusal, data, told):
    assert told in refusal(data)


def test_a_line_is_read_only_up_to_the_limit(refusal, monkeypatch):
    monkeypatch.setattr(reader, "LINE_BYTES", 5_000)
    assert ":2: This line is longer than the limit" in refusal(LINES[0] + "x" * 20_000)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\n\n").encode(),
        TEXT.rstrip().encode(),
        text_of(dict(reversed(record.items())) for record in records_of(TEXT)).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "blank lines", "no last newline", "respelled"],
)
def test_what_editors_do_is_no_alteration(data):
    found = verified(data)
    assert (found["ok"], found["receipt"]) == (True, RECEIPT)


UNFIT = "not one that the ledger could have written"
# The first event of a topic, the path to a member, its new value, and what the refusal says.
REHASHED = [
    ("CampaignCreated", "topic", "SceneSet", "begins with its campaign's creation"),
    ("SceneSet", "topic", "CampaignCreated", "begins with its campaign's creation"),
    ("SceneSet", "topic", "os:system", 'type "os:system", which this program does not know'),
    ("SceneSet", "state.class_version", 2, 'a later shape of "SceneSet"'),
    ("SceneSet", "time", "2024-05-17T19:30:00+02:00", "has a time"),
    ("SceneSet", "time", "2016-12-31T23:59:60.000000+00:00", "has a time"),
    ("SceneSet", "time", "0001-01-01T00:00:00.000000+00:00", "has a time"),
    ("SceneSet", "state.title", 7, f"Entry 20 is {UNFIT}"),
    ("SceneSet", "state.line.value", "scene a\nundo", f"Entry 20 is {UNFIT}"),
    ("CampaignCreated", "state.setup", {}, f"Entry 1 is {UNFIT}"),
    ("SessionStarted", "state.session", 2**40, UNFIT),
    ("NoteAdded", "state.note.value", None, UNFIT),
    ("ItemGained", "state.holding.value.actors.0.id", "99.1", UNFIT),
    ("SequenceBegan", "state.seats.0.id", "99.1", UNFIT),
    ("ActionResolved", "state.outcome.strength.0.kind", "luck", UNFIT),
    ("EntriesStruck", "state.to", 0, UNFIT),
    ("EntriesStruck", "state.to", 999, UNFIT),
    ("DisputeRaised", "state.about", "x", UNFIT),
    ("DisputeSettled", "state.dispute", 3, UNFIT),
]


@pytest.mark.parametrize(("topic", "path", "value", "told"), REHASHED)
def test_a_sound_chain_around_nonsense(refusal, topic, path, value, told):
    records = records_of((FIXTURES / "no-dice.jsonl").read_text("utf-8"))
    holder = next(record for record in records if record.get("topic") == topic)
    *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in way:
        holder = holder[step]
    holder[last] = value
    assert told in refusal(rehashed(records))


def test_rehashing_alone_is_caught_only_by_a_receipt(ledger, cli):
    text = rehashed(records_of(TEXT))
    assert imported(ledger, text).campaign.entry == 14
    found = cli("verify - --json --receipt", RECEIPT, stdin=text, status=1).json
    assert found["first_bad_entry"] == 14


def test_verifying_a_file_needs_no_database(tmp_path):
    done = spawn("verify", FIXTURES / "2d6-public.jsonl", "--receipt", RECEIPT)
    assert "Entries 1 to 14 are those of the receipt" in done.words
    assert not (tmp_path / "home").exists()


def test_verify_names_the_place(cli):
    told = cli("verify -", stdin=TEXT.replace("the piano", "the spoon"), status=1).words
    assert "does NOT verify. Entry 12:" in told
    assert "(line 16). Use another copy" in told
    assert "Cannot read nowhere.jsonl" in cli("verify nowhere.jsonl", status=2).err
