"""`as`: the GM records a line as a player's would be decided (E16)."""

from collections.abc import Callable
from functools import partial

from ledger.core.draft import Draft, Intent
from ledger.core.secrets import GM_ONLY
from ledger.notation.grammar import Phrase
from ledger.notation.lexer import split
from ledger.notation.reader import AnyReader
from ledger.notation.slots import PLAYER, Text
from ledger.notation.verb import Verb
from ledger.text import join_words

# From a player, these are accepted even where a secret would have the GM's line refused.
OWN_SHEET_VERBS = ("pay", "share", "give", "lose", "describe")


class AsPlayer(Intent):
    player: str
    read: Callable[[Draft], Intent]

    def decide(self, draft: Draft) -> None:
        draft.author = self.player
        self.read(draft).decide(draft)


def as_verb(read_inner: Callable[..., Intent]) -> Verb:
    """Return the verb. `read_inner` reads the line inside it, for a draft and an author."""

    def read(line: AnyReader) -> Intent:
        player = line.choose(line.table.players, "a player", "E16")
        words = split(line.text("a line in quotes"))
        if not words or words[0].text not in OWN_SHEET_VERBS:
            verbs = join_words(OWN_SHEET_VERBS, "or")
            raise line.malformed(f"The line in quotes must begin with {verbs}.")
        line.line_audience = GM_ONLY  # that it is needed can tell of a secret
        return AsPlayer(player, partial(read_inner, words, author=player))

    summary = "Record a line as it would be decided if a player had sent it."
    return Verb("as", Phrase(PLAYER, Text("LINE")), summary, 'as Ana "lose Mira rope"', read)
