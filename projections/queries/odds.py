"""The chances of a roll, from the table as its viewer may see it. Its game does the counting."""

from ledger.errors import MalformedError
from ledger.notation.lexer import split
from projections.narration.lines import Page
from projections.view import View


def odds_page(view: View, line: str) -> Page:
    if not (words := split(line)):
        raise MalformedError("Give a roll, as in: odds attack Sasha sword vs Guard1 agility")
    return view.presenter.odds(view.table_view().table, words)
