"""What an event's postings did that its own sentence does not say."""

from collections.abc import Iterator

from ledger.core.event import Event, postings_of
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.corrections import EntriesStruck
from ledger.core.postings import ON_CARDS, ON_PLAYS, CardChange, Posting, Transfer
from ledger.core.values import Ref, Shift
from ledger.games.no_dice.events.active import CardDropped, CardTurnedUp
from ledger.games.no_dice.events.points import BidsSpent, PoolsRefreshed
from projections.games.no_dice import deeds, words
from projections.narration.brief import is_brief
from projections.narration.lines import Line, names
from projections.narration.narrative import say
from projections.narration.narrator import Telling

# By the rule that took a card away: the short voice, and the narrative if it is worth a sentence.
_REMOVALS = {
    "D3": ("has no points left, and is dropped", "runs out of points, and ends"),
    "D4": ("is dropped, as they are out", "ends there"),
    "E7": ("is dropped, as they rest", None),
    "R3": ("ends with the Round", None),
}


def tell_postings(event: Event) -> Telling:
    if isinstance(event, EntriesStruck | CardTurnedUp | BidsSpent | PoolsRefreshed):
        return
    cards: dict[tuple[str, str, str | None], list[Ref]] = {}
    points: dict[str, list[Shift]] = {}
    for posting in postings_of(event):
        for change in _untold_changes(event, posting):
            short, narrative = _wording(change)
            told = (change.card.name, f"{short} ({change.rule})", narrative)
            cards.setdefault(told, []).append(posting.actor)
        for transfer in () if isinstance(event, ActorsRetired) else posting.transfers:
            if label := _label(transfer):
                shift = Shift(posting.actor, transfer.stat, transfer.points)
                points.setdefault(label, []).append(shift)
    for (card, short, narrative), owners in cards.items():
        yield Line(f"{names(owners)}'s {card} {short}.", "notice" if narrative else "quiet")
        if narrative:
            yield say(f"{deeds.whose(tuple(owners), card)} {narrative}.")
    for label, shifts in points.items():
        yield Line(f"{label}: {words.describe_shifts(tuple(shifts))}.", "quiet")


def _untold_changes(event: Event, posting: Posting) -> Iterator[CardChange]:
    last = {change.card.key: change for change in posting.cards}
    for change in last.values():
        # The end of a Round itself lists the emptied cards that everyone could see.
        listed = (
            (change.change, change.rule) == ("removed", "D3")
            and posting.known
            and change.card.face != "hidden"
        )
        # That a guard ends with its Round goes without saying.
        routine = is_brief() and (change.change, change.rule) == ("removed", "R3")
        if not (change.change == "added" or listed or routine or isinstance(event, CardDropped)):
            yield change


def _wording(change: CardChange) -> tuple[str, str | None]:
    if change.change == "removed":
        return _REMOVALS.get(change.rule, ("is no longer Active", None))
    if change.rule == "H11":
        return "is kept up, at the Strength of its points", None
    return f"is left with {words.describe_points(change.card.points)}", None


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
