"""Any sheet gives Actors or a clear refusal, and no cell is lost or read as something else."""

import csv
import io
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import LedgerError, MalformedError
from ledger.games import game_of
from ledger.notation.files import decode
from ledger.notation.lexer import split
from ledger.text import tidy
from tests.fuzz.fuzzing import SYSTEMS, check_clear, fuzz, words
from tests.support.game import EXAMPLES
from tests.support.memory import Memory
from tests.support.rosters import roster_lines

pytestmark = pytest.mark.long


empty = cache(Memory)
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)


def added(system, text, ignore=()):
    game = empty(system).copy()
    for line in roster_lines(text, "f", game_of(system).roster, ignore):
        game.record(line.text, from_file=True)
    return list(game.campaign.table.actors.values())


def sheet(*rows, delimiter=","):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("system", SYSTEMS)
@fuzz(120)
@given(st.lists(st.tuples(st.integers(0, 250), st.integers(0, 8), words), max_size=4))
def test_a_damaged_sheet(system, splices):
    data = (EXAMPLES / f"{system}-roster.csv").read_bytes()
    for at, cut, word in splices:
        data = data[:at] + word.encode(errors="surrogatepass") + data[at + cut :]
    try:
        assert added(system, decode(data, "f"))
    except LedgerError as error:
        check_clear(error)
        assert splices


@pytest.mark.parametrize("system", SYSTEMS)
@fuzz(120)
@given(
    st.sampled_from(["Name", "Player", "Items", "Count", "Abilities", "Armor", "STR"]),
    phrases,
    st.sampled_from(",;\t"),
)
def test_any_cell_stays_in_its_column(system, column, cell, delimiter):
    row = {"Name": "Mira", "Player": "Ana", "STR": "3"} | {column: cell}
    last = [{"Name": "Last", "STR": "1"}.get(heading, "") for heading in row]
    try:
        text = sheet(list(row), list(row.values()), last, delimiter=delimiter)
        actors = added(system, text)
        lines = roster_lines(text, "f", game_of(system).roster)
    except LedgerError as error:
        check_clear(error)
        return
    assert actors[-1].name == "Last"
    if column != "Count":
        assert [actor.name for actor in actors] == [tidy(row["Name"].replace("\ufeff", "")), "Last"]
    # Were a cell's words dropped as a comment, a word after them would be dropped too.
    assert all(split(f"{line.text} end")[-1].text == "end" for line in lines)


@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_quote_that_is_never_closed_does_not_swallow_the_rows_below(ending):
    text = f'Name,STR,Notes\nMira,3,"tall\nBrute,9,{ending}'
    with pytest.raises(MalformedError, match=r"f:2: .*never closed"):
        added("no-dice", text, ["Notes"])


@pytest.mark.parametrize("item", ["sword #1 +2", "mail armor #2", "mail armor #2 secret"])
def test_a_hash_in_an_item_is_no_comment(item):
    with pytest.raises(LedgerError, match="#"):
        added("no-dice", sheet(["Name", "STR", "Items"], ["Mira", "3", item]))
