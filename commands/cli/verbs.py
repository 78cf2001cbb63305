"""Every verb of the notation as a command."""

import os
from typing import Annotated

import typer

from commands.cli import options
from commands.cli.index import COMMANDS
from ledger.core.secrets import GM
from ledger.errors import MalformedError
from ledger.games import all_games
from ledger.notation.lexer import line_from_arguments
from ledger.notation.verb import Verb
from ledger.text import excerpt, join_words, nearest


def _help(name: str, verbs: dict[str, Verb]) -> str:
    same = len({verb.usage for verb in verbs.values()}) == 1 and len(verbs) > 1
    parts = [next(iter(verbs.values())).summary]
    for system, verb in verbs.items():
        forms = verb.usage.replace(f" | {name} ", f"\n\n{name} ")
        parts += [forms if same else f"In {system}:\n\n{forms}"]
        parts += [f"\b\nExample:\n  ledger {verb.example}"]
        if same:
            break
    return "\n\n".join(parts)


def _in_each_game(name: str) -> dict[str, Verb]:
    verbs = {game.system: game.verbs[name] for game in all_games() if name in game.verbs}
    if name == "campaign":
        raise MalformedError(
            "`campaign` may only be the first line of a file. Use: ledger new NAME"
        )
    if not verbs:
        close = nearest(name, [*COMMANDS, *(verb for game in all_games() for verb in game.verbs)])
        way_out = f"Did you mean {join_words(close, 'or')}?" if close else "See `ledger --help`."
        raise MalformedError(f"{excerpt(name)} is not a command. {way_out}")
    return verbs


def record_without_options(name: str, words: list[str]) -> None:
    """Most lines have no option, and Typer's parser imports pydantic: a fifth of the command."""
    from commands.support.recording import record_line

    _in_each_game(name)
    campaign = os.environ.get(options.CAMPAIGN_SETTING) or None
    record_line(line_from_arguments([name, *words]), campaign, GM, as_json=False, key=None)


def add_verb(app: typer.Typer, name: str) -> typer.Typer:
    verbs = _in_each_game(name)

    # Unknown options are let through as words, so that -2 is a number.
    @app.command(help=_help(name, verbs), context_settings={"ignore_unknown_options": True})
    def verb(
        words: Annotated[list[str] | None, typer.Argument(metavar="WORDS", hidden=True)] = None,
        campaign: options.Campaign = None,
        viewer: options.Viewer = "gm",
        as_json: options.AsJson = False,
        key: options.Key = None,
    ) -> None:
        from commands.support.recording import (
            record_line,  # `--help` does not load the database driver
        )

        for word in words or ():
            if word.startswith("--") and word[2:3].isalpha() and " " not in word:
                raise MalformedError(
                    f"{excerpt(word)} is not an option. See `ledger {name} --help`; to use it as "
                    "a text, put it in double quotes inside single ones."
                )
        record_line(line_from_arguments([name, *(words or ())]), campaign, viewer, as_json, key)

    return app
