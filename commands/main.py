"""The `ledger` program: finds the command, runs it, and turns faults into exit statuses."""

import gc
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from inspect import cleandoc
from typing import Any

import typer

from commands.cli.index import COMMANDS
from commands.support import terminal
from ledger.errors import LedgerError, MalformedError

_LEADING_OPTIONS = {"--campaign": 2, "--as": 2, "--key": 2, "--json": 1}
_LONG_RUNNING = ("serve", "shell", "import", "rebuild")
_INTERRUPTED = 130


def new_app() -> typer.Typer:
    # Plain help: Rich would take the notation's [brackets] for markup.
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _app_for(name: str) -> typer.Typer:
    if name not in COMMANDS:
        from commands.cli.verbs import add_verb

        return add_verb(new_app(), name)
    module, _, attribute = COMMANDS[name].where.partition(":")
    target = getattr(import_module(f"commands.{module}"), attribute)
    if isinstance(target, typer.Typer):
        return target
    app = new_app()
    details = cleandoc(target.__doc__ or "").replace("Example: ", "\b\nExample:\n  ")
    # A what-if's line may hold a number such as -2.
    settings = {"ignore_unknown_options": name == "whatif"}
    app.command(help=f"{COMMANDS[name].summary}\n\n{details}", context_settings=settings)(target)
    return app


@cache
def command_for(name: str) -> Any:
    """Typer's parser for a command. It is kept, as the shell runs many."""
    return typer.main.get_command(_app_for(name))


def _command_first(arguments: Sequence[str]) -> list[str]:
    """Options may stand before the command too: ledger --campaign X status."""
    at = 0
    while at < len(arguments) and (option := arguments[at].partition("=")[0]) in _LEADING_OPTIONS:
        at += _LEADING_OPTIONS[option] if option == arguments[at] else 1
    if at and at >= len(arguments):
        raise MalformedError("The command is missing. `ledger --help` lists them.")
    return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]]


def _dispatch(arguments: Sequence[str]) -> None:
    name, *rest = _command_first(arguments) or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("--help", "-h", "help"):
        from commands.cli.overview import overview

        terminal.show(overview())
    elif name == "--version":
        from importlib.metadata import version

        print(f"campaign-ledger {version('campaign-ledger')}")
    else:
        _invoke(name.lower(), rest)


def _invoke(name: str, words: list[str]) -> None:
    if name not in COMMANDS and not any(word.startswith("--") for word in words):
        from commands.cli.verbs import record_without_options

        return record_without_options(name, words)
    command_for(name).main(args=words, prog_name=f"ledger {name}")
    return None


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        try:
            _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except LedgerError as error:
        terminal.complain(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as in `ledger log | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        terminal.complain(f"{error.filename or 'Output'}: {error.strerror or error}.")
        return 1
    return 0


def main() -> None:
    # A one-shot command ends before its garbage matters, and collecting costs a third of it.
    if not set(sys.argv) & set(_LONG_RUNNING):
        gc.disable()
    terminal.prepare()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
