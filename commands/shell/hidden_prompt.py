"""The hidden prompt's conversation. Nothing typed there is shown, so no refusal may quote it."""

import sys

import psycopg

from commands import terminal
from commands.after_change import reporting
from commands.shell.keyboard import Keyboard
from commands.shell.secrecy import Opening
from commands.shell.state import ShellState
from ledger.core.secrets import PUBLIC
from ledger.errors import (
    AmbiguousError,
    DamagedError,
    LedgerError,
    LimitError,
    MalformedError,
    NoDatabaseError,
    RefusedError,
)
from ledger.notation.lexer import split
from ledger.service import Recorded
from ledger.text import escape_controls
from projections.games import read_side_of
from projections.narration.lines import Line
from projections.queries.entry_report import report_lines
from projections.visibility import TableView

_FORMS = {
    "play": "CARD [STAT] N [[STAT] N] [at WHO] [with ITEM], or pass",
    "activate": "ITEM or CARD [STAT] N, and then hidden or veiled",
    "drop": "CARD-OR-ITEM",
}
_FAULTS = {
    "H1": "It is not this Actor's turn",
    "H2": "It is too late to put that down",
    "H3": "An Actor plays once in a Round: one card, or one and a companion",
    "H4": "The bid is too large, or is not on the card's Stats",
    "H5": "The card, its item or its Target is not open to this Actor",
    "H11": "That cannot be maintained, or is not Active",
    "H12": "There is nothing left to bid",
    "R6": "That Actor cannot be helped",
}
_KINDS: dict[type[LedgerError], str] = {
    MalformedError: "That could not be read",
    LimitError: "A number or a word is past the limit",
    AmbiguousError: "A name fits more than one thing",
}


def without_quoting(error: LedgerError, verb: str) -> LedgerError:
    """Return an error with the same rule and kind, in words that quote nothing that was typed."""
    if isinstance(error, NoDatabaseError | DamagedError) or isinstance(
        error.__cause__, psycopg.Error
    ):
        return error
    if error.rule:
        cause = f"{_FAULTS.get(error.rule, 'The rules do not allow that here')} ({error.rule})"
    else:
        cause = _KINDS.get(type(error), "A name was not recognised")
    form = "" if error.rule else f" The form is {_FORMS[verb]}."
    return type(error)(f"{cause}. Nothing was recorded.{form}", rule=error.rule)


def _check_can_act(opening: Opening, table_view: TableView) -> None:
    """Refuse an Actor who cannot act. `drop` passes, as the GM's table has no hidden card."""
    presenter = read_side_of(table_view.system).presenter
    legal = (presenter.choices(actor, table_view.table)["verbs"] for actor in opening.actors)
    wanted = {"play", "pass"} if opening.verb == "play" else {opening.verb}
    if opening.verb != "drop" and not any(wanted.intersection(verbs) for verbs in legal):
        step = presenter.next_step(table_view.table)
        way_out = f"Next: {step}" if step else "No Hand is open."
        raise RefusedError(f"{opening.who} cannot {opening.verb} now. {way_out}")


def _whole_line(opening: Opening, typed: str) -> str:
    words = [word.text.lower() for word in split(typed)]
    if words == ["pass"] and opening.verb == "play":
        return f"pass {opening.who}"
    # Out of habit, some begin with the verb and the name again.
    if typed.lower().startswith(f"{opening.text.lower()} "):
        return typed
    if words and words[0].startswith(","):
        raise MalformedError("A comma here would add to WHO.")
    return f"{opening.text} {typed}"


def ask_and_record(state: ShellState, keyboard: Keyboard, opening: Opening) -> Recorded | None:
    """Ask until a line is recorded, or the user gives up. A pipe has one try, on its next line."""
    view, table_view, asking = state.view(PUBLIC), state.table_view, sys.stdin.isatty()
    assert table_view is not None
    if asking:
        _check_can_act(opening, table_view)
        guide = f"Type {_FORMS[opening.verb]}. Nothing shows. Ctrl-U starts over; Ctrl-C cancels."
        terminal.show([Line(guide, "quiet")])
    state.is_screen_shared = True
    while typed := keyboard.read_hidden(f"{escape_controls(opening.text)} (hidden)> ").strip():
        try:
            result = state.ledger.record(view.id, _whole_line(opening, typed), turn=table_view.turn)
        except LedgerError as error:
            fault = without_quoting(error, opening.verb)
        else:
            # As the public sees it, even for the GM's own Actors.
            with reporting(state.ledger, view.listing, result):
                terminal.show(report_lines(view, view.result(result)))
            return result
        state.forget_own()
        terminal.show(state.catch_up())
        if state.table_view is None or state.table_view.turn != table_view.turn:
            raise RefusedError("The table has moved on, so nothing was recorded. Look again.")
        if not asking:
            raise fault
        terminal.complain(f"{fault} Type it again, or press Enter to give up.")
    terminal.remark("Nothing was recorded.")
    return None
