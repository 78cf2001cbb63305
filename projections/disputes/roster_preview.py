"""Trying every row of a roster, so that one run finds all that the campaign would refuse."""

from itertools import groupby

from ledger import limits
from ledger.errors import LedgerError
from ledger.game import Game
from ledger.intents import read_line
from ledger.notation.lexer import split
from ledger.roster.reader import Roster
from projections.disputes.dry_run import dry_run
from projections.visibility import TableView

MOST_TOLD = limits.PROBLEMS_TOLD  # problems, remarks or names in one answer


def problems_of(sheet: Roster, game: Game, table_view: TableView) -> list[LedgerError]:
    """Return every problem of the roster, in the order of the rows."""
    found, table, entry = list(sheet.problems), table_view.table, table_view.entry
    for place, row in groupby(sheet.lines, key=lambda line: line.place):
        for at, line in enumerate(row):
            entry += 1
            draft = dry_run(table, entry)
            draft.throw_die = lambda sides: sides  # no rolled score gets a row refused
            try:
                words = split(line.text, newest=line.newest)
                intent, _ = read_line(game, table, words, from_file=True)
                intent.decide(draft)
                table = draft.table
            except LedgerError as error:
                found.append(error.at(place))
                if at == 0:
                    break  # the rest of the row is about an Actor that was not added
    return sorted(found, key=lambda problem: int((problem.place or "0").rpartition(":")[2]))
