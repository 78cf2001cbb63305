"""The offers for a half-typed line. They hold only what the viewer may see."""

import re
from collections.abc import Iterable

from commands.entry.completion.vocabulary import AnyVocabulary, Bestiaries, Vocabulary
from commands.entry.completion.walk import Walk
from commands.games.no_dice.completion import NoDiceVocabulary
from commands.games.two_d6.completion import TwoD6Vocabulary
from ledger.core.values import Value
from ledger.errors import LedgerError
from ledger.notation.lexer import Word, split
from ledger.text import key_of
from projections.games import read_side_of
from projections.visibility import TableView

_VOCABULARIES: dict[str, type[AnyVocabulary]] = {
    "no-dice": NoDiceVocabulary,
    "2d6": TwoD6Vocabulary,
}
_QUOTES = '"\u201c\u201d\u201e'
# As the lexer splits, except that a comma is a word and the last quote may still be open.
_PIECE = re.compile(rf"[{_QUOTES}](?:[^{_QUOTES}\\]|\\.?)*+[{_QUOTES}]?|,|[^\s,{_QUOTES}]+")
LONGEST = 400  # characters; a longer line is prose, or a paste
Offer = tuple[str, str]  # a word, and how it is typed


class HalfLine(Value):
    words: list[Word]  # those that are finished
    typed: str  # the one under the cursor, which an offer replaces

    @property
    def begun(self) -> str:
        return self.typed.strip(_QUOTES).replace('\\"', '"')

    def fitting(self, offers: Iterable[Offer]) -> list[Offer]:
        begun = key_of(self.begun)
        return [offer for offer in dict.fromkeys(offers) if key_of(offer[0]).startswith(begun)]


def half_line(text: str) -> HalfLine | None:
    """Split the text before the cursor. Return None for a comment, or what cannot be read."""
    if len(text) > LONGEST:
        return None
    pieces = [found[0] for found in _PIECE.finditer(text)]
    if any(piece.startswith("#") for piece in pieces):
        return None
    unfinished = pieces and pieces[-1] != "," and text.endswith(pieces[-1])
    typed = pieces.pop() if unfinished else ""
    try:
        return HalfLine([word for piece in pieces for word in split(piece)], typed)
    except LedgerError:
        return None


def vocabulary_of(
    table_view: TableView, bestiaries: Bestiaries = dict, *, shared_screen: bool = False
) -> AnyVocabulary:
    """Return the game's vocabulary. It caches, so keep it until the table changes."""
    return _VOCABULARIES.get(table_view.system, Vocabulary)(
        table_view, bestiaries, shared_screen=shared_screen
    )


def offers_for(line: HalfLine, vocabulary: AnyVocabulary) -> list[Offer]:
    if not line.words:
        return [(verb, verb) for verb in vocabulary.verbs(line.begun.lower())]
    name = line.words[0].text.lower()
    if not vocabulary.may_say(name):
        return []
    verb, begun = vocabulary.game.verbs[name], key_of(line.begun)
    walks = (Walk(each, vocabulary.take) for each in vocabulary.readings(line.words, line.begun))
    slots = [slot for walk in walks for slot in walk.what_follows(verb)]
    return line.fitting(o for slot, place in slots for o in vocabulary.offers(slot, place, begun))


def offers_for_odds(line: HalfLine, vocabulary: AnyVocabulary) -> list[Offer]:
    """Return the offers for the line that follows `odds`."""
    if not line.words:
        return [(verb, verb) for verb in read_side_of(vocabulary.game.system).presenter.ODDS_VERBS]
    return [offer for offer in offers_for(line, vocabulary) if offer[0] != "roll"]
