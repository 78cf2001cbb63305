"""A secret card stays out of public events until it is played or turned up in the open."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from ledger.core.active_card import ActiveCard
from ledger.core.event import events_seen_by
from ledger.core.events.actors import ActorsAppeared
from ledger.core.secrets import PUBLIC
from ledger.games.no_dice.events.active import Showing
from ledger.games.no_dice.events.definitions import CardShown
from ledger.games.no_dice.rules import NoDiceDraft


def _cards_named(value: object) -> Iterator[str]:
    if isinstance(value, ActiveCard | Showing):
        if not value.is_item:
            yield value.name
    elif isinstance(value, Struct):
        if isinstance(card := getattr(value, "card", None), str):
            yield card
        yield from _cards_named(astuple(value))
    elif isinstance(value, tuple):
        for each in value:
            yield from _cards_named(each)


def show_cards_played(draft: NoDiceDraft) -> None:
    """Whichever rule has put a secret card's name before the public, its definition follows."""
    if not (secret := draft.table.secret_cards):
        return
    # An Actor that was concealed brings with it the cards that lie before it.
    appeared = (ref for e in draft.events if isinstance(e, ActorsAppeared) for ref in e.actors)
    actors = tuple(actor.seen_by(PUBLIC) for actor in draft.table.present(appeared))
    named = set(_cards_named((events_seen_by(draft.events, PUBLIC), actors)))
    for name in secret:
        if name in named:
            draft.emit(CardShown(draft.table.cards[name].not_naming(set(secret) - named)))
