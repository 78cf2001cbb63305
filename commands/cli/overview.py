"""`ledger --help`."""

from collections.abc import Iterator

from commands.cli.index import SECTIONS
from ledger.games import all_games
from projections.text.lines import BLANK, Line


def _section(title: str, summaries: dict[str, str]) -> Iterator[Line]:
    yield from (BLANK, Line(title, "heading"))
    yield from (Line(summary, lead=f"  {name:<10}") for name, summary in summaries.items())


def overview() -> Iterator[Line]:
    yield Line("Usage: ledger COMMAND [WORDS]... [--campaign NAME] [--as VIEWER] [--json]")
    yield BLANK
    yield Line("Records tabletop games. Start with `ledger demo`, then `ledger new NAME`.")
    yield Line("`ledger COMMAND --help` gives the details, with an example.")
    for title, commands in SECTIONS.items():
        yield from _section(title, {name: command.summary for name, command in commands.items()})
    games = all_games()
    shared = [name for name in games[0].verbs if all(name in game.verbs for game in games)]
    yield from _section("Verbs of every game", {n: games[0].verbs[n].summary for n in shared})
    for game in games:
        own = {name: verb.summary for name, verb in game.verbs.items() if name not in shared}
        yield from _section(f"Verbs of {game.system}", own)
