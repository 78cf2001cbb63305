"""The `ledger` program: one Typer application."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from inspect import cleandoc
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

from commands import terminal
from commands.cli import database, options, running, verbs
from commands.cli.index import COMMANDS, SECTIONS, section_line
from commands.current_campaign import campaign_in_settings
from commands.files import streams
from ledger.errors import MalformedError
from projections.narration.lines import BLANK, Line

_FIRST_COMMANDS = (
    *("demo", "new", "actor", "roster", "serve", "shell"),
    *("status", "log", "undo", "recap", "export", "doctor"),
)


def _normalize(name: str) -> str:
    """Ignore letter case, and read -h as -help: a short option would be picked out of -5h."""
    return "help" if name == "h" else name.lower()


app = typer.Typer(
    add_help_option=False,  # Typer's own would be one list of a hundred commands
    context_settings={"help_option_names": ["--help", "-h"], "token_normalize_func": _normalize},
    rich_markup_mode=None,  # Rich would take the notation's [brackets] for markup
)


def _overview() -> Iterator[Line]:
    yield Line("Usage: ledger [OPTIONS] COMMAND [WORDS]...")
    yield from (BLANK, Line("Records tabletop games. Start with these:", "heading"))
    for name in _FIRST_COMMANDS:
        yield Line(PROGRAM.commands[name].get_short_help_str(terminal.WIDTH), lead=f"  {name:<8}")
    yield BLANK
    yield from (section_line(title, commands) for title, commands in SECTIONS.items())
    yield BLANK
    yield from (section_line(f"Verbs of {game}", names) for game, names in verbs.by_game().items())
    yield BLANK
    yield section_line("Options", (option.opts[0] for option in PROGRAM.params))
    yield from (BLANK, Line("`ledger COMMAND --help` gives the details, with an example."))


def _show_help(asked: bool) -> None:
    if asked:
        terminal.show(_overview())
        raise typer.Exit


def _show_version(asked: bool) -> None:
    if asked:
        print(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _ledger(
    context: typer.Context,
    campaign: options.Campaign = None,
    viewer: Annotated[str | None, options.VIEWER] = None,
    as_json: options.AsJson = False,
    key: options.Key = None,
    show_version: Annotated[bool, typer.Option("--version", callback=_show_version)] = False,
    show_help: Annotated[bool, typer.Option("--help", "-h", callback=_show_help)] = False,
) -> None:
    """Hand the options that stand before a command to that command, as its defaults."""
    typed = {name: value for name, value in context.params.items() if value not in (None, False)}
    if (command := context.invoked_subcommand) is None:
        if typed:
            raise MalformedError("The command is missing. `ledger --help` lists them.")
        terminal.show(_overview())
        return
    taken = {option.name for option in PROGRAM.commands[command].params}
    for option in PROGRAM.params:
        if option.name in typed.keys() - taken:
            context.fail(f"`{command}` does not take {option.opts[0]}.")
    context.default_map = {command: {"campaign": campaign_in_settings()} | typed}


def shell(campaign: options.Campaign = None) -> None:
    """Type lines with completion, on one open connection.

    Type any line of the notation, or any command without `ledger`. Tab completes.

    `play ACTOR` alone opens a prompt that shows nothing, for a laptop passed round the table.
    Ctrl-D or `exit` leaves.

    Example: ledger shell
    """
    from commands.shell.loop import run_shell  # no other command pays for prompt_toolkit

    raise typer.Exit(run_shell(PROGRAM, campaign))


def command_names() -> list[str]:
    return [name for name, command in PROGRAM.commands.items() if not command.hidden]


@app.command("help", hidden=True, context_settings={"ignore_unknown_options": True})
def _help(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND", autocompletion=command_names)
    ] = None,
) -> None:
    """List the commands, or give the details of one."""
    raise typer.Exit(run([names[0], "--help"] if names else ["--help"]))


@app.command("campaign", hidden=True, context_settings={"allow_extra_args": True})
def _campaign() -> None:
    """Begin a campaign, as the first line of a file. Anywhere else, use `new`."""
    raise MalformedError("`campaign` may only be the first line of a file. Use: ledger new NAME")


def _add_command(name: str, function: Callable[..., None], text: str) -> None:
    # A line of the notation may hold a word such as -2.
    takes_a_line = function is verbs.record or name in ("whatif", "odds")
    text = text.replace("Example: ", "\b\nExample:\n  ")  # \b keeps it from being wrapped
    app.command(name, help=text, context_settings={"ignore_unknown_options": takes_a_line})(
        function
    )


def _build() -> TyperGroup:
    """Add every command and every verb, and return the program that Typer makes of them."""
    for name, function in (COMMANDS | {"shell": shell}).items():
        if function is database.db:
            app.add_typer(database.app, name=name)
        else:
            _add_command(name, function, cleandoc(function.__doc__ or ""))
    for names in verbs.by_game().values():
        for name in names:
            _add_command(name, verbs.record, verbs.help_text(name))
    return cast(TyperGroup, typer.main.get_command(app))


PROGRAM = _build()


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    return running.run(PROGRAM, arguments)


def main() -> None:
    gc.freeze()  # the modules are no garbage, so the collector need not search them again
    streams.prepare()
    status = run(sys.argv[1:])
    streams.flush_or_discard()
    sys.exit(status)
