"""What No-Dice adds to completion: cards, Stats, and the order of a Round."""

from msgspec.structs import replace

from commands.entry.completion.vocabulary import Vocabulary
from commands.entry.completion.walk import Place
from ledger.errors import LedgerError
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.notation.hand_verbs import ACTIVE_CARD, IDLE_ITEMS
from ledger.games.no_dice.notation.phrases import STAT, USED_CARD, USED_ITEM, Stat, joined_points
from ledger.games.no_dice.notation.subjects import MAY_LEAVE_OUT_ACTOR, fill_in_subject
from ledger.games.no_dice.rules.active import idle_gear
from ledger.games.no_dice.stats import SPELLINGS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.grammar import Slot
from ledger.notation.lexer import Word
from ledger.notation.reader import AnyReader, Reader
from ledger.notation.slots import KnownName
from projections.narration.lines import Json

# The shell needs `fill_in_subject`, and may not import a game itself.
__all__ = ["NoDiceVocabulary", "fill_in_subject"]

_OFFERS = {"play": "cards", "activate": "activate_cards"}


def _bids_apart(words: list[Word]) -> list[Word]:
    """Split `agi3` into two words, and drop the commas between Stats."""
    apart: list[Word] = []
    for word in words:
        last = apart[-1].text.lower() if apart and not apart[-1].quoted else ""
        if not word.quoted and (joined := joined_points(word.text)):
            apart += map(Word, joined)
        elif word != Word(",") or not (last.isdecimal() or last in SPELLINGS):
            apart.append(word)
    return apart


class NoDiceVocabulary(Vocabulary[NoDiceTable, NoDiceActor]):
    VERBS_IN_CHOICES = ("play", "pass", "withdraw", "abort", "activate", "drop")

    def is_open(self, verb: str) -> bool:
        table, hand = self.table, self.table.hand
        if verb in ("hand", "sequence"):
            return hand is None or table.round_under_way() is None
        if verb in ("resolve", "ruling"):
            return bool(hand and hand.revealed)
        if verb == "leave":
            return hand is not None
        if verb in ("join", "reveal") and (hand is None or hand.revealed):
            return False
        if verb == "reveal":
            played = any(actor.has_played for actor in table.participants())
            return played and (table.open_hand.is_sequence or not table.awaited())
        return super().is_open(verb)

    def readings(self, words: list[Word], begun: str) -> list[list[Word]]:
        if len(words) > 1:
            return [_bids_apart(self._with_actor(words) or words)]
        # A bare Tab offers the Actor. Once a word is begun, it may also be the card.
        implied = begun and (self._with_actor(words) or self._with_actor([*words, Word(begun)]))
        if not implied or words[0].text.lower() in ("pass", "withdraw", "abort"):
            return [words]
        return [words, [word for word in implied if word != Word(begun)]]

    def _with_actor(self, words: list[Word]) -> list[Word] | None:
        """Return the words with their Actor written in, if they leave it out."""
        if words[0].text.lower() not in MAY_LEAVE_OUT_ACTOR:
            return None
        author, keywords = self.table_view.viewer, self.game.keywords
        line: AnyReader = Reader(
            words, self.table, author=author, usage="", keywords=keywords, from_file=False
        )
        try:
            return [words[0], *line.coming()] if fill_in_subject(line) else None
        except LedgerError:
            return None

    def fits(self, actor: str, place: Place) -> bool:
        found = self.table.actors[actor]
        if place.verb in ("withdraw", "abort") and found.player and found.has_played:
            # The rules look for the card, which is not on the GM's table.
            if (hand := self.table.hand) is None or not self.table.is_seated(found):
                return False
            return not hand.revealed and hand.is_sequence == (place.verb == "abort")
        return super().fits(actor, place)

    def _offered(self, place: Place) -> list[Json]:
        """Return the cards that the line's Actors may use with this verb."""
        kind = _OFFERS[place.verb]
        return [offer for a in self.subjects(place) for offer in self.choices(a.id)[kind]]

    def _offer(self, place: Place) -> Json | None:
        if not place.cards:
            return None
        return next((o for o in self._offered(place) if o["card"] == place.cards[-1]), None)

    def _cards(self, place: Place) -> list[str]:
        """Return the cards that can come next. After most, that is only a companion."""
        offers = [offer for offer in self._offered(place) if offer["relevant"]]
        if place.cards and not self.table.cards[place.cards[0]].companion:
            offers = [offer for offer in offers if offer["companion"]]
        return [offer["card"] for offer in offers if offer["card"] not in place.cards]

    def names(self, slot: Slot, place: Place) -> list[str]:
        subjects, offer = self.subjects(place), self._offer(place)
        if slot is USED_CARD:
            return self._cards(place)
        if slot is USED_ITEM:
            return list(offer["items"]) if offer else []
        if slot is STAT and offer:
            return [stat for stat, most in offer["most"].items() if most]
        if slot is ACTIVE_CARD:
            return [card["name"] for a in subjects for card in self.choices(a.id)["drop"]]
        if slot is IDLE_ITEMS:
            return [item for a in subjects for item in self.choices(a.id)["activate_items"]]
        return super().names(slot, place)

    def with_name(self, slot: Slot, name: str, place: Place) -> Place:
        if slot is USED_CARD:
            place = replace(place, cards=(*place.cards, name))
        return super().with_name(slot, name, place)

    def named(self, slot: KnownName, word: Word, place: Place) -> str | None:
        if isinstance(slot, Stat):
            return SPELLINGS.get(word.text.lower())
        return super().named(slot, word, place)

    def allows(self, keyword: str, place: Place) -> bool:
        hand = self.table.hand
        if place.verb == "end" and keyword != "session":
            return hand is not None and hand.kind.lower() == keyword
        if keyword == "again":
            seats = set(self.table.last_seats)
            return bool(seats) and all(seats.isdisjoint(c.members) for c in self.table.contests)
        if keyword == "gear":
            idle = (item for actor in self.subjects(place) for item in idle_gear(self.table, actor))
            allowed = self.names(IDLE_ITEMS, place)
            return any(item.name in allowed and not item.secret for item in idle)
        if keyword == "pause":
            return any(offer["refreshes"] for offer in self._offered(place))
        if keyword == "maintain":
            return bool((offer := self._offer(place)) and offer["maintainable"])
        if keyword == "and" and place.verb in _OFFERS:
            return bool(self._cards(place))
        if keyword in ("card", "item") and place.verb == "drop":  # only to tell two apart
            names = [name.casefold() for name in self.names(ACTIVE_CARD, place)]
            return len(place.subjects) == 1 and len(set(names)) < len(names)
        return super().allows(keyword, place)
