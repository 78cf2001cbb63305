"""`ledger shell`."""

import os
import sys

import typer
from typer.core import TyperGroup

from commands.cli import options
from commands.shell.loop import converse
from commands.shell.plain import PlainKeyboard
from commands.shell.state import ShellState


def shell(context: typer.Context, campaign: options.Campaign = None) -> None:
    """Type any line of the notation, or any command without `ledger`. Tab completes.

    `play ACTOR` alone opens a prompt that shows nothing, for a laptop passed round the table.
    Ctrl-D or `exit` leaves.

    Example: ledger shell
    """
    program = context.find_root().command  # importing it from `main` would be a circle
    assert isinstance(program, TyperGroup)
    with ShellState(campaign) as state:
        if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            from commands.shell.screen import Screen  # a pipe does not pay for prompt_toolkit

            with Screen(state, program) as screen:
                status = converse(program, state, screen)
        else:
            status = converse(program, state, PlainKeyboard())
    raise typer.Exit(status)
