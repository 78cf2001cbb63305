"""Running one command, from the command line or the shell, and turning faults into statuses."""

import sys
from collections.abc import Sequence

import typer
from typer.core import TyperGroup

from commands import terminal
from commands.files import streams
from ledger.errors import LedgerError

INTERRUPTED = 130


def run(program: TyperGroup, arguments: Sequence[str]) -> int:
    """Run one command, print any error on one line, and return the exit status."""
    # Completion is installed for the name that was typed.
    name = "campaign-ledger" if sys.argv[0].endswith("campaign-ledger") else "ledger"
    try:
        if not (status := program.main(arguments, name, standalone_mode=False)):
            sys.stdout.flush()
        return status or 0
    except SystemExit as stop:
        return int(stop.code or 0)
    except LedgerError as error:
        for line in error.lines():
            terminal.complain(line)
        return error.exit_status
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else name
        message = error.format_message()
        full_stop = "" if message.endswith((".", "?")) else "."
        terminal.complain(f"{message}{full_stop} See `{command} --help`.")
        return error.exit_code
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:  # from the flush; Typer turns an earlier one into status 1
        streams.flush_or_discard()
    except OSError as error:
        terminal.complain(f"{error.filename or 'Output'}: {error.strerror or error}.")
        return 1
    return 0
