"""When plays and Active Cards leave the table, and where their points go."""

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.postings import Place
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules import NoDiceJournal
from ledger.games.no_dice.table import NoDiceTable


def return_bids(journal: NoDiceJournal, actor: NoDiceActor, rule: str) -> None:
    for laid in actor.laid:
        for portion in laid.points_by_place():
            journal.move(actor, portion, "available", rule)


def drop(
    table: NoDiceTable, journal: NoDiceJournal, actor: NoDiceActor, card: ActiveCard, rule: str
) -> None:
    """Post a card's removal. Its points are spent in a Hand, and otherwise available (H11)."""
    to: Place = "available"
    if table.hand or table.set_aside_with(actor):
        to = "spent" if card.face == "up" else "unseen"
    journal.move_off_card(actor, card, to, "H11")
    journal.remove_card(actor, card, rule)


def is_emptied(card: ActiveCard) -> bool:
    """Return whether a maintained card has lost all of its Relevant points."""
    return card.maintained and not card.masked and not card.points[0].points


def end_round_for(table: NoDiceTable, journal: NoDiceJournal, actor: NoDiceActor) -> None:
    """Post what the end of a Round does to each of an Actor's Active Cards."""
    for card in actor.active:
        if is_emptied(card):
            drop(table, journal, actor, card, "D3")
        elif card.maintained:
            if card.strength is not None:  # from here on, its points give its Strength
                journal.change_card(actor, replace(card, strength=None), "H11")
        elif not (card.is_item or table.open_hand.is_sequence):  # S5: it outlasts a reveal
            journal.remove_card(actor, card, "R3")


def clear_round_cards(journal: NoDiceJournal, actor: NoDiceActor, rule: str) -> None:
    """Post the return of an Actor's bids and the end of its guards, as it leaves a Hand."""
    return_bids(journal, actor, rule)
    for card in actor.active:
        if not (card.is_item or card.maintained):
            journal.remove_card(actor, card, rule)
