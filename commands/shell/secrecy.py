"""Which part of a typed line may stay on the screen and in the history."""

from commands.games.no_dice.completion import fill_in_subject
from ledger.core.actor import Actor
from ledger.core.rules.concealed_names import name_in
from ledger.core.secrets import EVERYONE, GM
from ledger.core.values import Value
from ledger.errors import LedgerError
from ledger.games import game_of
from ledger.notation.lexer import Word, split
from ledger.notation.reader import AnyReader, Reader
from ledger.service import Recorded
from ledger.text import key_of
from projections.visibility import TableView

FACE_DOWN = ("play", "activate", "drop")  # after WHO, these may name a card that nobody has seen
TAKING_BACK = ("undo", "redo", "withdraw", "abort", "drop", "leave")
_FACES = ("hidden", "veiled")


class Opening(Value):
    """The verb and WHO of a line whose rest may be face down."""

    verb: str
    who: str  # as the notation spells it
    actors: tuple[Actor, ...]
    is_whole_line: bool
    is_implied: bool  # the line left WHO out

    @property
    def text(self) -> str:
        return f"{self.verb} {self.who}"


def opening_of(words: list[Word], table_view: TableView | None) -> Opening | None:
    """Return the opening of a line that may be face down. Raise if its WHO is not understood."""
    verb = words[0].text.lower()
    if table_view is None or verb not in FACE_DOWN:
        return None
    if verb not in (game := game_of(table_view.system)).verbs:
        return None
    usage, keywords = game.verbs[verb].usage, game.keywords
    line: AnyReader = Reader(
        words, table_view.table, author=GM, usage=usage, keywords=keywords, from_file=False
    )
    is_implied = fill_in_subject(line)
    actors = line.who().actors
    return Opening(verb, line.said[1], actors, not line.more(), is_implied)


def _says(words: list[Word], *keywords: str) -> bool:
    return any(not word.quoted and word.text.lower() in keywords for word in words)


def text_for_history(
    text: str, words: list[Word], table_view: TableView | None, result: Recorded | None
) -> str | None:
    """Return what the history may hold of a line of the notation.

    That is all of it if it was recorded for everyone, or else what opens the hidden prompt.
    """
    if result and result.steps and (line := result.steps.entries[0].line).audience == EVERYONE:
        # A cut is recorded by its address, but may have been typed with a concealed Actor's name.
        return line.value if _says(words[:1], "cut") else text
    try:
        opening = opening_of(words, table_view)
    except LedgerError:  # the word in WHO's place could be the card
        return None
    if opening is None or names_unknown_actor(opening.who, table_view):
        return None
    return opening.verb if opening.is_implied else opening.text


def names_unknown_actor(text: str, table_view: TableView | None) -> bool:
    """Return whether the text names an Actor or a group that the players do not know of."""
    if table_view is None:
        return False
    table = table_view.table
    secret = {key for key, group in table.groups.items() if group.secret}
    unknown = (actor for actor in table.actors.values() if not actor.known)
    return key_of(text.strip('"')) in secret or name_in(text, table, unknown) is not None


def text_for_screen(text: str, table_view: TableView | None) -> str:
    """Return the line as it stays on the screen, without a player's face-down card."""
    try:
        words = split(text)
        opening = opening_of(words, table_view) if words else None
    except LedgerError:
        return text
    if opening is None or opening.is_whole_line or not any(a.player for a in opening.actors):
        return text
    face_down = opening.verb == "play" or _says(words, *_FACES)
    return f"{opening.text} (face down)" if face_down else text
