"""What a player's request means, and whether it still means that when the GM reads it.

A request is read on the player's own copy of the table, and is kept written out in full. So a
shortened name, a group or a default is settled before the GM's authority comes to it.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger import limits
from ledger.core.table import AnyTable
from ledger.errors import ForbiddenError, MalformedError, RefusedError
from ledger.game import Game
from ledger.intents import read_line
from ledger.notation.lexer import split
from ledger.notation.reader import AnyReader
from ledger.store.requests import Reading, StoredRequest
from ledger.text import key_of

_DISPUTE_IT = 'To object to an entry: dispute ENTRY "why"'
# What a correction does changes with every entry, and the others read what a player cannot see.
_NEVER_REQUESTED = {
    **dict.fromkeys(("undo", "redo", "amend"), _DISPUTE_IT),
    **dict.fromkeys(("spawn", "as", "expect", "campaign"), "Send the GM a secret note instead."),
}
# These act on whichever contest has the table's attention.
_ABOUT_THE_CONTEST = ("end", "next", "join", "pass", "reveal", "resolve")
_WAY_OUT = "Change the line, or decline it."


def _written_out(reader: AnyReader) -> str:
    return " ".join(reader.said + reader.dice_typed)


def _contest_meant(table: AnyTable, reader: AnyReader) -> str | None:
    is_about_one = reader.verb in _ABOUT_THE_CONTEST and reader.said != ["end", "session"]
    return table.contest.address if is_about_one and table.contest else None


def read_request(game: Game, seen: AnyTable, player: str, text: str) -> Reading:
    """Return what a request means. `seen` is the player's table.

    No rule is tried, as the GM may have to supply something, or to do something else first.
    """
    limits.enforce(len(text), limits.REQUEST_CHARACTERS, "characters in a request")
    if not (words := split(text)):
        raise MalformedError("There is nothing to ask for: no line holds a verb.")
    if (verb := words[0].text.lower()) in _NEVER_REQUESTED:
        raise ForbiddenError(f"`{verb}` cannot be requested.", _NEVER_REQUESTED[verb])
    _, reader = read_line(
        game, seen, words, author=player, rules=game.rules_version, is_request=True
    )
    return Reading(_written_out(reader), sorted(reader.actors_read), _contest_meant(seen, reader))


def check_means_the_same(game: Game, table: AnyTable, request: StoredRequest) -> None:
    """Refuse a request that on the GM's table would be anything but what the player asked for."""
    words = split(request.line)
    _, reader = read_line(game, table, words, rules=game.rules_version)
    if request.actors is not None:
        if (line := _written_out(reader)) != request.line:
            raise RefusedError(f"It would now be read as `{line}`.", _WAY_OUT)
        if _contest_meant(table, reader) != request.contest:
            then = f"in {request.contest}" if request.contest else "outside any contest"
            raise RefusedError(f"It was asked {then}, and the table has moved on.", _WAY_OUT)
        for actor in table.actors.values():
            if actor.id in reader.actors_read and actor.out and reader.verb == "attack":
                raise RefusedError(f"{actor.name} is out.", _WAY_OUT)
            if actor.id in reader.actors_read and actor.id not in request.actors:
                raise RefusedError(
                    f"{actor.name} is not the Actor who had that name when it was asked.", _WAY_OUT
                )
    seen = _names(table.seen_by(request.player), reader.actors_read)
    hidden = _names(table, reader.actors_read) - seen
    for word in words[1:]:
        if key_of(word.text) in hidden:
            raise RefusedError(
                f"{word.text} is also the name of something that {request.player} cannot see.",
                _WAY_OUT,
            )


def _names(table: AnyTable, ids: Iterable[str]) -> set[str]:
    """Return the keys of all the names that a line about these Actors could mean."""
    named = {each: table.actors[each] for each in ids if each in table.actors}
    things = replace(table, actors=named).names_of_things()
    things += (counter.name for actor in named.values() for counter in actor.counters)
    actors = (actor.name for actor in table.actors.values())
    return {*map(key_of, [*things, *actors]), *table.groups}
