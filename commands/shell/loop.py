"""Reading a line and doing it, until the user leaves. No fault ends the loop."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from typer.core import TyperGroup

from commands import terminal
from commands.cli.running import INTERRUPTED
from commands.files import streams
from commands.shell.keyboard import Keyboard
from commands.shell.lines import LeaveError, do_line
from commands.shell.screen import Screen
from commands.shell.state import ShellState
from ledger.errors import LedgerError


def _ignore(*_: object) -> None:
    """Ignore a signal. It is not SIG_IGN, which a Postgres started from here would inherit."""


def _interrupt_once(*_: object) -> NoReturn:
    signal.signal(signal.SIGINT, _ignore)
    raise KeyboardInterrupt


@contextmanager
def _on_ctrl_c(*, interrupt: bool) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, _interrupt_once if interrupt else _ignore)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _attempt(program: TyperGroup, state: ShellState, keyboard: Keyboard, text: str) -> int:
    """Do one line, and turn any fault into a message and a status."""
    try:
        with _on_ctrl_c(interrupt=True):
            status = do_line(program, state, keyboard, text)
    except (LeaveError, BrokenPipeError):
        raise
    except LedgerError as error:
        state.forget_own()
        terminal.complain(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:  # its message is left out, as it could quote a hidden line
        state.disconnect()
        terminal.complain(
            f"That line met a fault in the program ({type(error).__name__}). The shell goes on; "
            "`log --last 3` shows what stands."
        )
        return 1
    if status == INTERRUPTED:
        state.disconnect()
        if not sys.stdin.isatty():
            raise KeyboardInterrupt  # the rest of a script must not run without this line
        terminal.complain("Interrupted. If anything was recorded, it follows.")
    return status


def run_shell(program: TyperGroup, campaign: str | None) -> int:
    """Run the shell until the user leaves. Return the exit status: for a pipe, its last line's."""
    with ShellState(campaign) as state:
        if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            with Screen(state, program) as screen:
                return _read_lines(program, state, screen)
        return _read_lines(program, state, Keyboard())


def _read_lines(program: TyperGroup, state: ShellState, keyboard: Keyboard) -> int:
    status, at_terminal = 0, sys.stdin.isatty()
    with _on_ctrl_c(interrupt=not at_terminal):
        while True:
            with suppress(OSError):  # a script's lines are recorded, though nobody reads
                terminal.show(state.catch_up())
            streams.flush_or_discard()
            try:
                text = keyboard.read()
                if text.strip():
                    status = _attempt(program, state, keyboard, text)
            except LeaveError:
                return 0
            except EOFError:
                return 0 if at_terminal else status
