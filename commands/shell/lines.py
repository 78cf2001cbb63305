"""Doing one typed line: a line of the notation, a command, or one of the shell's own words."""

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from typer.core import TyperGroup

from commands import terminal
from commands.after_change import reporting
from commands.cli.index import COMMANDS, SECTIONS, section_line
from commands.cli.running import run
from commands.files.input import no_file_refusal, place_of_dash
from commands.shell.hidden_prompt import ask_and_record, without_quoting
from commands.shell.keyboard import Keyboard
from commands.shell.secrecy import (
    TAKING_BACK,
    names_unknown_actor,
    opening_of,
    text_for_history,
    text_for_screen,
)
from commands.shell.state import ShellState
from ledger.core.secrets import GM, PUBLIC
from ledger.errors import LedgerError, MalformedError, RefusedError
from ledger.games import all_games, game_of
from ledger.notation.lexer import Word, quote, split
from ledger.service import Recorded
from ledger.text import excerpt, join_words, nearest
from projections.narration.lines import BLANK, Line
from projections.queries.entry_report import report_lines
from projections.undoing import question_before

OWN_WORDS = {
    "help": "List what can be typed. `help NAME` gives the details of one.",
    "clear": "Wipe the screen and its scrollback.",
    "exit": "Leave the shell, as Ctrl-D does.",
}
NOT_HERE = {
    "shell": "This is the shell.",
    "serve": "`serve` keeps running, so give it a terminal of its own: ledger serve",
}
_READING_FILES = ("run", "roster", "import", "verify")
_PROGRAM = re.compile(r"\s*(campaign-)?ledger\s+(?=\S)", re.IGNORECASE)
_HELP = ("--help", "-h", "-help")
_SYNONYMS = {"quit": "exit", "?": "help"} | dict.fromkeys(_HELP, "help")
_OPTION = re.compile(r"--[a-z]|-h(elp)?$")


class LeaveError(Exception):
    """The user asked to leave."""


def strip_program_name(text: str) -> str:
    """Strip a leading `ledger`, as messages and the manual say `ledger use NAME`."""
    return text[found.end() :] if (found := _PROGRAM.match(text)) else text


def do_line(program: TyperGroup, state: ShellState, keyboard: Keyboard, text: str) -> int:
    """Record or run one typed line, remember what may be kept of it, and return its status."""
    text = strip_program_name(text).strip()
    keyboard.remember(text, permanent=False)
    if not (words := split(text)):
        return 0
    name = words[0].text.lower()
    name = _SYNONYMS.get(name, name)
    if name in (*COMMANDS, *OWN_WORDS, "shell", "--version"):
        is_secret = name == "notify" or names_unknown_actor(text, state.table_view)  # as a URL is
        is_kept = name != "exit" and not is_secret
        keyboard.remember(text if is_kept else "", permanent=is_kept)
        with keyboard.lent() if Word("--step") in words else nullcontext():
            return _run_command(program, state, name, words[1:])
    if name != "campaign" and not any(name in game.verbs for game in all_games()):
        raise _unknown(state, words[0].text)
    arguments = [quote(word.text) if word.quoted else word.text for word in words]
    if place_of_dash(arguments):
        raise no_file_refusal()
    result, status = None, 1
    try:
        if any(not word.quoted and _OPTION.match(word.text) for word in words):
            # An --as that was typed comes later, and wins.
            status = run(program, [name, f"--as={_answered_as(state, name)}", *arguments[1:]])
        else:
            result, status = _record(state, keyboard, text, words), 0
        return status
    finally:
        kept = text_for_history(text, words, state.table_view, result)
        keyboard.remember(kept or "", permanent=bool(kept))
        if status:  # so that a refused line can be mended
            keyboard.remember(text, permanent=False)


def _answered_as(state: ShellState, verb: str) -> str:
    """Return whose answer to show. Taking a card back must not show it on a shared screen."""
    return PUBLIC if state.is_screen_shared and verb in TAKING_BACK else GM


def _record(state: ShellState, keyboard: Keyboard, text: str, words: list[Word]) -> Recorded | None:
    view = state.view()
    terminal.show(state.catch_up())
    if (opening := opening_of(words, state.table_view)) and opening.is_whole_line:
        return ask_and_record(state, keyboard, opening)
    if sys.stdin.isatty():
        _ask_before_large_undo(state, keyboard, text)
    try:
        result = state.ledger.record(view.id, text)
    except LedgerError as error:
        if opening and state.is_screen_shared and text_for_screen(text, state.table_view) != text:
            raise without_quoting(error, opening.verb) from None
        raise
    with reporting(state.ledger, view.listing, result):
        view = state.view(_answered_as(state, words[0].text.lower()))
        terminal.show(report_lines(view, view.result(result)))
    return result


def _ask_before_large_undo(state: ShellState, keyboard: Keyboard, text: str) -> None:
    view, agreed = state.view(_answered_as(state, "undo")), ""
    while question := question_before(state.ledger, view, text, agreed):
        terminal.show([Line(question, "notice")])
        with keyboard.lent():
            print("Go on? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise RefusedError("Nothing was undone.")
        agreed = question


def _run_command(program: TyperGroup, state: ShellState, name: str, words: list[Word]) -> int:
    arguments = [_argument(word) for word in words]
    wants_help = any(argument in _HELP for argument in arguments)
    if name in NOT_HERE and not wants_help:
        raise RefusedError(NOT_HERE[name])
    if name in _READING_FILES and "-" in arguments:
        raise MalformedError("The shell is using standard input. Name a file.")
    about_a_command = name == "help" and words and arguments[0] not in (*OWN_WORDS, *_SYNONYMS)
    if about_a_command or name not in OWN_WORDS:
        return run(program, [name, *arguments])
    if name == "help" or wants_help:
        terminal.show(_help(state))
    elif name == "clear":
        print("\x1b[H\x1b[2J\x1b[3J" if sys.stdout.isatty() else "", end="")
    else:
        raise LeaveError
    return 0


def _argument(word: Word) -> str:
    at_home = word.text.startswith("~/") and not word.quoted
    return str(Path.home() / word.text[2:]) if at_home else word.text


def _verbs(state: ShellState) -> list[str]:
    return list(game_of(state.table_view.system).verbs) if state.table_view else []


def _unknown(state: ShellState, word: str) -> MalformedError:
    close = nearest(word, [*_verbs(state), *COMMANDS, *OWN_WORDS])
    way_out = f"Did you mean {join_words(close, 'or')}?" if close else "`help` lists them."
    return MalformedError(f"{excerpt(word)} is not a verb or a command. {way_out}")


def _help(state: ShellState) -> Iterator[Line]:
    if verbs := _verbs(state):
        yield section_line("Verbs", sorted(verbs))
    for title, commands in SECTIONS.items():
        yield section_line(title, [name for name in commands if name not in NOT_HERE])
    yield BLANK
    if "play" in verbs:
        hidden = "Ask for the card and the bid at a prompt that shows nothing."
        yield Line(hidden, lead=f"{'play ACTOR':<12}")
    yield from (Line(summary, lead=f"{name:<12}") for name, summary in OWN_WORDS.items())
    yield Line("Tab completes, Up and Ctrl-R recall a line, and Ctrl-C drops one.", "quiet")
