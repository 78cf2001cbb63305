"""Any file is imported whole, or refused clearly with nothing left behind."""

import io
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import LedgerError
from ledger.archive.reader import ArchiveReader
from projections.audit.verify import verify
from tests.fuzz.fuzzing import SYSTEMS, check_clear, fuzz, words, work_of
from tests.support.archives import exported, imported, records_of, rehashed
from tests.support.databases import sql_rows

pytestmark = pytest.mark.long


GAMES = {
    "no-dice": """
        actor Mira player Ana STR 4 AGI 5
        actor Guard x2 STR 3 AGI 1 FIT 1
        item Mira dagger strike +2
        activate Mira dagger veiled
        hand Mira Guard
        play Mira strike STR 3 at Guard1 with dagger
        play Guard dodge AGI 1 maintain
        reveal
        ruling Mira strike modifier +1
        resolve
        note "Zoë" secret
        undo
        dispute 1.1.1 why
    """,
    "2d6": """
        actor Sasha player Ana melee +2 hp 9
        actor Guard melee +0 hp 3
        item Guard mail armor 1
        check Sasha melee hard roll 4+5
        attack Sasha melee vs Guard roll 11 3
    """,
}
storable = words.filter(lambda word: "\ud800" not in word)
values = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 1001, 2**31, 2**53 - 1, "1", "2.1"]) | storable,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(storable, inner, max_size=2),
    max_leaves=3,
)
junk = st.binary(max_size=3) | st.sampled_from(
    [
        b"[" * 5_000,
        b"9" * 5_000,
        b"1e999",
        b"\\ud800",
        b"\\u0000",
        b"\n",
        b"null",
        b'"',
        b"\xff\xfe",
    ]
)


@pytest.fixture(scope="module")
def archive_of(new_game):
    return cache(lambda system: exported(new_game(GAMES[system], system), "archive"))


def read(data):
    archive = ArchiveReader(io.BytesIO(data), "f")
    return archive.header, [row for row, _ in archive.events()]


@fuzz(200)
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 40), junk), min_size=1, max_size=2))
def test_changed_bytes_are_refused_or_mean_the_same(archive_of, splices):
    data = whole = archive_of("2d6").encode()
    for place, cut, inserted in splices:
        at = place % len(data)
        data = data[:at] + inserted + data[at + cut :]
    try:
        assert read(data) == read(whole)
    except LedgerError as error:
        check_clear(error)


def slots(value):
    """Each place in the JSON that holds something, less what the chain itself needs."""
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for key, member in members:
        if key not in ("digest", "salt"):
            yield value, key
            if isinstance(member, dict | list):
                yield from slots(member)


@pytest.mark.parametrize("system", SYSTEMS)
@fuzz(40)
@given(st.randoms(use_true_random=True), values)
def test_a_sound_chain_around_anything(archive_of, ledger, system, chance, value):
    records = records_of(archive_of(system))
    holder, key = chance.choice(list(slots(chance.choice(records[1:-1])["state"])))
    holder[key] = value
    count = "SELECT count(*) FROM events"
    before = sql_rows(ledger, count)
    try:
        game = imported(ledger, rehashed(records))
    except LedgerError as error:
        check_clear(error)
        assert sql_rows(ledger, count) == before
        return
    # What is stored can never be taken out, so it has to be readable for good.
    verify(ledger, ledger.catalog.find(game.id))
    for viewer in ("all", "public"):
        assert game.status(viewer)["entry"] == len(game.log(viewer, struck=True))
    assert game.record("note after").entries


def test_reading_twice_as_much_is_twice_the_work(new_game):
    small, large = (exported(new_game("note x\n" * n), "archive").encode() for n in (100, 200))
    assert len(read(large)[1]) > 200  # or a refusal would do
    assert work_of(lambda: read(large)) < 2.2 * work_of(lambda: read(small))
