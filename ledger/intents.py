"""Reading a line's words as an intent, with the verbs of the campaign's game."""

from ledger.core.draft import LATEST_RULES, Intent
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.errors import ForbiddenError, MalformedError, RefusedError
from ledger.game import Game
from ledger.games import all_games
from ledger.notation.lexer import SplitLine, Word, list_of
from ledger.notation.reader import NO_BESTIARY, AnyReader, Bestiary, Reader
from ledger.notation.verb import Verb
from ledger.text import excerpt, join_words, key_of, nearest

MISPLACED_CAMPAIGN = "`campaign` may only be the first line of a file. Use: ledger new NAME"


def read_line(
    game: Game,
    table: AnyTable,
    words: list[Word],
    *,
    author: str = GM,
    from_file: bool = False,
    rules: int = LATEST_RULES,
    bestiary: Bestiary = NO_BESTIARY,
    is_request: bool = False,
) -> tuple[Intent, AnyReader]:
    """Return the line's intent, and the reader that holds its canonical form.

    A player's request may hold whatever the GM's line may, but is read with the player's knowledge.
    """
    sender = GM if is_request else author
    if words[0].text.lower() in ("help", "?") and not words[0].quoted:
        raise MalformedError(_help(game, words[1:], sender))
    verb = _verb_for(game, words[0], sender)
    if isinstance(words, SplitLine) and words.newest:
        words = _for_newest(table, words)
    line: AnyReader = Reader(
        words,
        table,
        author=author,
        usage=verb.usage,
        keywords=game.keywords,
        from_file=from_file,
        rules=rules,
        bestiary=bestiary,
        is_request=is_request,
    )
    intent = verb.read(line)
    line.finish()
    return intent, line


def _for_newest(table: AnyTable, words: SplitLine) -> list[Word]:
    """Return the line with a group's newest members in place of the group, if it has older ones."""
    verb, who, *rest = words
    group = table.groups.get(key_of(who.text))
    if group is None or len(group.members) <= words.newest:
        return words
    names = (table.actors[member].name for member in group.members[-words.newest :])
    return [verb, *list_of(names), *rest]


def _verbs_of(game: Game, author: str) -> list[str]:
    return sorted(verb.name for verb in game.verbs.values() if author == GM or verb.for_players)


def _help(game: Game, about: list[Word], author: str) -> str:
    """Return the answer to `help`. It is raised as a refusal, since it records nothing."""
    if about and about[0].text.lower() != "help":
        verb = _verb_for(game, Word(about[0].text), author)
        return f"{verb.summary} Write: {verb.usage}. For example: {verb.example}"
    # It is a seat that asks for help with a line, and none may send `expect`.
    verbs = join_words((verb for verb in _verbs_of(game, author) if verb != "expect"), "or")
    return f"A line begins with {verbs}. For the form of one, send: help VERB"


def _verb_for(game: Game, word: Word, author: str) -> Verb:
    """Return the verb that the word names, if this author may send it."""
    name = "" if word.quoted else word.text.lower()
    verb = game.verbs.get(name)
    if verb is not None and (author == GM or verb.for_players):
        return verb
    if name == "campaign" and author == GM:
        raise MalformedError(MISPLACED_CAMPAIGN)
    if verb is not None or name == "campaign":
        allowed = join_words(each.name for each in game.verbs.values() if each.for_players)
        raise ForbiddenError(
            f"Only the GM may send `{name}`, so ask for it as a request. "
            f"A player may send {allowed}."
        )
    for other in all_games():
        if name in other.verbs:
            if author != GM and not other.verbs[name].for_players:
                raise ForbiddenError(f"Only the GM may send `{name}`.")
            way_out = game.instead.get(name) or game.instead["*"]
            raise RefusedError(
                f"`{name}` belongs to {other.system}, and this campaign plays {game.system}. "
                f"Write: {way_out}"
            )
    close = nearest(word.text, _verbs_of(game, author))
    way_out = f"Did you mean {join_words(close, 'or')}?" if close else "`help` lists them."
    raise MalformedError(f"{excerpt(word.text)} is not a verb. {way_out}")
