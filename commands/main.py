"""The `ledger` program: one Typer application."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from importlib.metadata import version
from inspect import cleandoc
from itertools import chain
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

from commands import terminal
from commands.cli import database, options, running, verbs
from commands.cli.index import COMMANDS, SECTIONS, section_line
from commands.current_campaign import campaign_in_settings
from commands.files import streams
from ledger.errors import MalformedError
from ledger.intents import MISPLACED_CAMPAIGN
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
    raise MalformedError(MISPLACED_CAMPAIGN)


def _with_example_unwrapped(text: str) -> str:
    return cleandoc(text).replace("Example: ", "\b\nExample:\n  ")


def _build() -> TyperGroup:
    """Add every command and every verb, and return the program that Typer makes of them."""
    others: dict[str, Callable[..., None]] = {"shell": shell, "verb": verbs.record}
    for name, function in (COMMANDS | others).items():
        if function is database.db:
            app.add_typer(database.app, name=name)
            continue
        # A line of the notation may hold a word such as -2.
        settings = {"ignore_unknown_options": name in ("verb", "whatif", "odds")}
        text = _with_example_unwrapped(function.__doc__ or "")
        app.command(name, help=text, context_settings=settings)(function)
    program = cast(TyperGroup, typer.main.get_command(app))
    # The verbs differ only in name and help, and Typer is slow to build a command.
    any_verb = program.commands.pop("verb")
    for name in chain.from_iterable(verbs.by_game().values()):
        verb = copy(any_verb)
        verb.name, verb.help = name, _with_example_unwrapped(verbs.help_text(name))
        program.add_command(verb)
    return program


PROGRAM = _build()


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    return running.run(PROGRAM, arguments)


def main() -> None:
    gc.freeze()  # the modules are no garbage, so the collector need not search them again
    gc.set_threshold(20_000)
    streams.prepare()
    status = run(sys.argv[1:])
    streams.flush_or_discard()
    sys.exit(status)
