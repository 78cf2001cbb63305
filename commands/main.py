"""The `ledger` program: one Typer application."""

import gc
import sys
from collections.abc import Sequence
from typing import Annotated, cast

import typer

from commands.cli import options, running
from commands.cli.parsing import HELP_SETTINGS
from commands.files import streams
from commands.program import Program, command_names
from ledger.errors import MalformedError

_LONG_RUNNING = ("serve", "shell", "import", "rebuild")

app = typer.Typer(cls=Program, context_settings=HELP_SETTINGS, rich_markup_mode="rich")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, subcommand_metavar="COMMAND [WORDS]...")
def _ledger(
    context: typer.Context,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Records tabletop games. Start with `ledger demo`, then `ledger new NAME`.

    `ledger COMMAND --help` gives the details, with an example.
    """
    if context.invoked_subcommand is None:
        if PROGRAM.leading_options(context):
            raise MalformedError("The command is missing. `ledger --help` lists them.")
        print(context.get_help())


@app.command("help", hidden=True, context_settings={"ignore_unknown_options": True})
def _help(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND", autocompletion=command_names)
    ] = None,
) -> None:
    """List the commands, or give the details of one."""
    raise typer.Exit(run([names[0], "--help"] if names else ["--help"]))


PROGRAM = cast(Program, typer.main.get_command(app))


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    return running.run(PROGRAM, arguments)


def main() -> None:
    # A one-shot command ends before its garbage matters, and collecting costs a third of it.
    if not set(sys.argv) & set(_LONG_RUNNING):
        gc.disable()
    streams.prepare()
    status = run(sys.argv[1:])
    streams.flush_or_discard()
    gc.freeze()
    sys.exit(status)
