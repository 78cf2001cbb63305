"""Every verb of the notation as a command."""

from typing import Annotated

import typer

from commands import terminal
from commands.after_change import reporting
from commands.cli import options
from commands.current_campaign import chosen_campaign, open_ledger
from commands.files.input import piped_text, place_of_dash
from ledger.core.secrets import ALL
from ledger.errors import MalformedError
from ledger.games import all_games
from ledger.notation.lexer import line_from_arguments
from ledger.text import excerpt
from projections.queries.entry_report import line_report_data, report_lines
from projections.view import View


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
    line = line_from_arguments(arguments)
    with open_ledger() as ledger:
        view = View(ledger, chosen_campaign(ledger, campaign), viewer)
        result = ledger.record(view.id, line, key=key, as_all=view.viewer == ALL)
        with reporting(ledger, view.listing, result):
            if as_json:
                terminal.show_json(line_report_data(view, view.result(result)))
            else:
                terminal.show(report_lines(view, view.result(result)))
