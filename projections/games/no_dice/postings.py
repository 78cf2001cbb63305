"""Sentences for what an event's postings did that its own sentence does not say."""

from collections.abc import Iterator

from ledger.core.event import Event, postings_of
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.corrections import TablePutBack
from ledger.core.events.items import RoomMade
from ledger.core.postings import ON_CARDS, ON_PLAYS, CardChange, Posting, Transfer
from ledger.core.values import Ref, Shift
from ledger.games.no_dice.events.active import CardDropped, CardTurnedUp
from ledger.games.no_dice.events.points import BidsSpent, PoolsRefreshed
from projections.games.no_dice import deeds, words
from projections.narration.narrative import Actors, Sentence, Telling, Tone, log, reference, say

# What became of a card, by the rule that took it away.
_REMOVALS: dict[str, tuple[str, Tone]] = {
    "D3": ("runs out of points, and ends", "story"),
    "D4": ("ends, as they are out", "story"),
    "E7": ("is dropped, as they rest", "mechanics"),
    "E12": ("is no longer Active", "routine"),
    "R3": ("ends with the Round", "routine"),
}


def tell_postings(event: Event) -> Telling:
    """Say which cards changed, and which points moved, as a side effect of the event."""
    if isinstance(event, TablePutBack | RoomMade | CardTurnedUp | BidsSpent | PoolsRefreshed):
        return
    cards: dict[tuple[str, str, str, Tone], list[Ref]] = {}
    points: dict[str, list[Shift]] = {}
    for posting in postings_of(event):
        for change in _untold_changes(event, posting):
            told = (change.card.name, change.rule, *_fate(change))
            cards.setdefault(told, []).append(posting.actor)
        for transfer in () if isinstance(event, ActorsRetired) else posting.transfers:
            if label := _label(transfer):
                shift = Shift(posting.actor, transfer.stat, transfer.points)
                points.setdefault(label, []).append(shift)
    for (card, rule, fate, tone), owners in cards.items():
        ending = f" {fate}", reference(rule), "."
        if tone == "story":
            yield say(deeds.whose(owners, card), ending, style="notice")
        else:
            yield Sentence((Actors(owners), f"'s {card}", ending), tone, "quiet")
    for label, shifts in points.items():
        yield log(f"{label}: ", words.list_shifts(shifts), ".", style="quiet")


def _untold_changes(event: Event, posting: Posting) -> Iterator[CardChange]:
    last = {change.card.key: change for change in posting.cards}
    for change in last.values():
        # The end of a Round itself lists the emptied cards that everyone could see.
        listed = (
            (change.change, change.rule) == ("removed", "D3")
            and posting.known
            and change.card.face != "hidden"
        )
        if not (change.change == "added" or listed or isinstance(event, CardDropped)):
            yield change


def _fate(change: CardChange) -> tuple[str, Tone]:
    if change.change == "removed":
        return _REMOVALS.get(change.rule, ("is no longer Active", "mechanics"))
    if change.rule == "H11":
        return "is kept up, at the Strength of its points", "mechanics"
    return f"is left with {words.describe_points(change.card.points)}", "mechanics"


def _label(transfer: Transfer) -> str | None:
    source, to = transfer.source, transfer.to
    if source in (*ON_PLAYS, *ON_CARDS) and to == "available":
        return "Back to available"
    if source in ON_CARDS and transfer.rule == "H11":
        return "Spent"
    if source in ON_PLAYS and to in ("damage", "outside"):
        return "Taken from bids"
    if source in ("spent", "unseen") and to != "available":
        return "Taken from spent points"
    return None
