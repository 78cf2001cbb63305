"""Every verb of the notation as a command."""

from typing import Annotated

import typer

from commands.cli import options
from commands.files.piped_text import piped_text, place_of_dash
from commands.support.recording import record_line
from ledger.errors import MalformedError
from ledger.games import all_games
from ledger.notation.lexer import line_from_arguments
from ledger.text import excerpt


def by_game() -> dict[str, list[str]]:
    """Return the verbs' names, under "every game" or the game that has them."""
    games = all_games()
    shared = [name for name in games[0].verbs if all(name in game.verbs for game in games)]
    own = {game.system: sorted(game.verbs.keys() - shared) for game in games}
    return {"every game": sorted(shared)} | own


def help_text(name: str) -> str:
    """Return a verb's summary, with its usage and an example for each game in which they differ."""
    verbs = {game.system: game.verbs[name] for game in all_games() if name in game.verbs}
    first = next(iter(verbs.values()))
    if len(verbs) > 1 and all(verb.usage == first.usage for verb in verbs.values()):
        sections = {"": first}
    else:
        sections = {f"In {system}:\n\n": verb for system, verb in verbs.items()}
    parts = [first.summary]
    for heading, verb in sections.items():
        forms = verb.usage.replace(f" | {name} ", f"\n\n{name} ")
        parts += [heading + forms, f"Example: ledger {verb.example}"]
    return "\n\n".join(parts)


def record(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORDS", hidden=True)] = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
    encoding: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Record the line that the command's name and its words make."""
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
