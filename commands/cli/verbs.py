"""Every verb of the notation as a command."""

from typing import TYPE_CHECKING, Annotated

import typer

from commands.cli import options
from commands.cli.parsing import QuickCommand
from commands.files.piped_text import piped_text, place_of_dash
from ledger.errors import MalformedError
from ledger.games import SYSTEMS, all_games, game_of
from ledger.notation.lexer import line_from_arguments
from ledger.text import excerpt

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter


def is_verb(name: str) -> bool:
    """Loads no more games than it has to."""
    return any(name in game_of(system).verbs for system in SYSTEMS)


def panels() -> dict[str, dict[str, str]]:
    """Each verb's summary, under the games that have it."""
    games = all_games()
    found: dict[str, dict[str, str]] = {}
    for game in games:
        for name, verb in game.verbs.items():
            whose = "every game" if all(name in each.verbs for each in games) else game.system
            found.setdefault(f"Verbs of {whose}", {}).setdefault(name, verb.summary)
    return found


def _help(name: str) -> str:
    verbs = {game.system: game.verbs[name] for game in all_games() if name in game.verbs}
    first = next(iter(verbs.values()))
    if len(verbs) > 1 and all(verb.usage == first.usage for verb in verbs.values()):
        sections = {"": first}
    else:
        sections = {f"In {system}:\n\n": verb for system, verb in verbs.items()}
    parts = [first.summary]
    for heading, verb in sections.items():
        forms = verb.usage.replace(f" | {name} ", f"\n\n{name} ")
        parts += [heading + forms, f"\b\nExample:\n  ledger {verb.example}"]
    return "\n\n".join(parts)


class VerbCommand(QuickCommand):
    def format_help_text(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        self.help = _help(str(self.name))  # only now, as it loads every game
        super().format_help_text(ctx, formatter)


def record(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORDS", hidden=True)] = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
    encoding: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    from commands.support.recording import record_line  # `--help` loads no database driver

    for word in words or ():
        if word.startswith("--") and word[2:3].isalpha() and " " not in word:
            raise MalformedError(
                f"{excerpt(word)} is not an option. See `{context.command_path} --help`; to use "
                "it as a text, put it in double quotes inside single ones."
            )
    arguments = [str(context.info_name), *(words or ())]
    if at := place_of_dash(arguments):
        arguments[at] = piped_text(encoding)
    elif encoding is not None:
        raise MalformedError("--encoding is for a text from a file, as in: ledger note - < FILE")
    record_line(line_from_arguments(arguments), campaign, viewer, as_json, key)
