"""The postings that format-1 events lack, worked out as release 1 behaved.

Release 1 decided these things each time that it replayed an event. This module is frozen, so that
its campaigns keep their past: it imports no rule, and must not follow a rule that changes.
"""

from collections.abc import Callable, Iterable
from functools import singledispatch

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.actor import Actor, PointsAt, place_of
from ledger.core.entry import Entry
from ledger.core.event import Event, PostingEvent
from ledger.core.events import actors, harm, items
from ledger.core.events.corrections import EntriesStruck
from ledger.core.journal import Journal, reversal
from ledger.core.postings import Place
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Shift, Taken
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events import active, hands, plays, points
from ledger.games.no_dice.table import NoDiceTable


def with_postings(entry: Entry, table: AnyTable, table_after: Callable[[int], AnyTable]) -> Entry:
    """The entry as format 2 has it, given the table before it."""
    events: list[Event] = []
    for event in entry.events:
        if isinstance(event, EntriesStruck):
            event = replace(event, postings=reversal(table, table_after(event.to)))
        elif isinstance(event, PostingEvent):
            _post(event, table, journal := Journal[Actor](), entry)
            event = replace(event, postings=journal.postings())
        events.append(event)
        table = event.apply(table)
    return replace(entry, events=tuple(events))


@singledispatch
def _post(event: Event, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    raise TypeError(f"format 1 has no {event.TOPIC}")


def _by_game(actor: Actor, no_dice: str, two_d6: str) -> str:
    return no_dice if isinstance(actor, NoDiceActor) else two_d6


def _in_sequence(table: NoDiceTable, sequence_rule: str, hand_rule: str) -> str:
    return sequence_rule if table.open_hand.is_sequence else hand_rule


def _has(entry: Entry, kind: type[Event]) -> bool:
    return any(isinstance(event, kind) for event in entry.events)


def _take(
    journal: Journal[Actor],
    actor: Actor,
    shift: Shift,
    taken: Iterable[Taken],
    to: Place,
    rule: str,
) -> None:
    """The event lists the points that were not available ones. The rest were."""
    own = [each for each in taken if (each.actor.id, each.stat) == (actor.id, shift.stat)]
    available = shift.points - sum(each.points for each in own)
    journal.move(actor, PointsAt(shift.stat, available, "available"), to, rule)
    for each in own:
        if each.place in ("unseen", "spent"):
            portion = PointsAt(each.stat, each.points, each.place)
        else:
            bids = {(bid.card, bid.entry): bid for bid in actor.bids(each.stat)}
            portion = replace(bids[each.card, each.entry], points=each.points)
        journal.take(actor, portion, to, rule)


def _drop(
    table: AnyTable, journal: Journal[Actor], actor: Actor, card: ActiveCard, rule: str
) -> None:
    to: Place = "available"
    if table.address is not None:
        to = "spent" if card.face == "up" else "unseen"
    journal.move_off_card(actor, card, to, "H11")
    journal.remove_card(actor, card, rule)


def _put_out(
    table: AnyTable, journal: Journal[Actor], actor: Actor, toggled: tuple[Ref, ...]
) -> None:
    if not actor.out and any(each.id == actor.id for each in toggled):
        for card in journal.so_far(actor).active:
            if card.maintained:
                _drop(table, journal, actor, card, "D4")


def _return_bids(journal: Journal[Actor], actor: NoDiceActor, rule: str) -> None:
    for laid in actor.laid:
        for portion in laid.points_by_place():
            journal.move(actor, portion, "available", rule)


def _stand_down(journal: Journal[Actor], actor: NoDiceActor, rule: str) -> None:
    _return_bids(journal, actor, rule)
    for card in actor.active:
        if not (card.is_item or card.maintained):
            journal.remove_card(actor, card, rule)


@_post.register
def _(event: actors.ActorsAdded, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    arrival = event.arrival.open()
    for actor in map(arrival.actor, arrival.actors):
        for each in arrival.stats:
            journal.add_points(actor, each.stat, each.points, _by_game(actor, "P4", "C1"))


@_post.register
def _(event: actors.ActorsRetired, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.present(event.actors.open()):
        journal.close_sheet(actor, _by_game(actor, "P4", "C1"))


@_post.register
def _(event: items.ItemLost, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.present(event.fate.open().actors):
        if card := actor.active_card(event.fate.open().item, is_item=True):
            journal.remove_card(actor, card, "P4")


@_post.register
def _(event: harm.DamageDealt, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.present(event.harm.open().actors):
        rule = _by_game(actor, "D3", "C7")
        for shift in event.shifts.open():
            if shift.actor.id == actor.id:
                _take(journal, actor, shift, event.taken.open(), "damage", rule)
        _put_out(table, journal, actor, event.harm.open().toggled)


@_post.register
def _(event: harm.DamageHealed, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    for shift in event.shifts.open():
        actor, healed = table.actors[shift.actor.id], PointsAt(shift.stat, shift.points, "damage")
        journal.move(actor, healed, "available", _by_game(actor, "D5", "C7"))


@_post.register
def _(event: harm.StatSet, table: AnyTable, journal: Journal[Actor], entry: Entry) -> None:
    change = event.change.open()
    for actor in table.present(change.actors):
        stat, old, rule = change.stat, actor.pool(change.stat), _by_game(actor, "D5", "C7")
        if change.maximum > old.maximum or stat not in actor.stats:
            journal.add_points(actor, stat, change.maximum - old.maximum, rule)
        else:
            excess = max(0, old.damage - change.maximum)
            lost = Shift(actor.ref, stat, old.maximum - change.maximum - excess)
            _take(journal, actor, lost, event.taken.open(), "outside", rule)
            journal.move(actor, PointsAt(stat, excess, "damage"), "outside", rule)
        _put_out(table, journal, actor, change.toggled)


@_post.register
def _(
    event: active.CardActivated, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    for placed in event.placed.open():
        actor, card = table.actors[placed.actor.id], placed.card
        source: Place = "available"
        if placed.from_play is not None:
            source, rule = "face-up-play", "H11"
        elif not _has(entry, hands.RoundEnded):
            rule = "H2"
        else:
            rule = "H5" if card.is_item else _in_sequence(table, "S5", "R3")
        for each in card.points:
            portion = PointsAt(each.stat, each.points, source, card.name, placed.from_play)
            journal.move(actor, portion, place_of(card), rule)
        journal.add_card(actor, card, rule)


@_post.register
def _(
    event: active.CardTurnedUp, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    actor, card = table.actors[event.placed.actor.id], event.placed.card
    journal.move_off_card(actor, replace(card, face="hidden"), "face-up-card", "R8")
    journal.change_card(actor, card, "R8")


@_post.register
def _(event: active.CardDropped, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    showing, rule = event.showing.open(), "H14" if _has(entry, hands.RoundEnded) else "H11"
    for actor in table.present(showing.actors):
        if card := actor.active_card(showing.name, is_item=showing.is_item):
            _drop(table, journal, actor, card, "S5" if type(event) is active.CardLapsed else rule)


@_post.register
def _(event: plays.BidPlaced, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    for play in event.plays.open():
        for bid in play.bids:
            portion = PointsAt(bid.stat, bid.points, "available", play.card, play.entry)
            journal.move(table.actors[play.actor.id], portion, "face-down-play", "H4")


@_post.register
def _(
    event: plays.PlayWithdrawn, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    for actor in table.present(event.actors):
        _return_bids(journal, actor, "H4")


@_post.register
def _(
    event: plays.ActionsAborted, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    _return_bids(journal, table.actors[event.actor.id], "S4")


@_post.register
def _(
    event: plays.CardsRevealed, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    for play in event.plays:
        actor = table.actors[play.actor.id]
        for laid in actor.laid:
            for portion in laid.points_by_place() if laid.play == play else ():
                journal.move(actor, portion, "face-up-play", _in_sequence(table, "S2", "H7"))


@_post.register
def _(event: hands.ActorsLeft, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.present(event.actors):
        _stand_down(journal, actor, "H14")


@_post.register
def _(event: hands.HandEnded, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.actors.values():
        _stand_down(journal, actor, _in_sequence(table, "S6", "H14"))


@_post.register
def _(event: hands.RoundEnded, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.actors.values():
        for card in actor.active:
            if card.maintained and not card.points[0].points:
                _drop(table, journal, actor, card, "D3")
            elif card.maintained and card.strength is not None:
                journal.change_card(actor, replace(card, strength=None), "H11")
            elif not (card.is_item or card.maintained or table.open_hand.is_sequence):
                journal.remove_card(actor, card, "R3")


@_post.register
def _(event: points.BidsSpent, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    for actor in table.participants():
        for portion in (
            portion for laid in actor.laid if laid.revealed for portion in laid.points_by_place()
        ):
            journal.move(actor, portion, "spent", _in_sequence(table, "S2", "H10"))


@_post.register
def _(
    event: points.PoolsRefreshed, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    spent = {(s.actor.id, s.stat): s.points for s in event.shifts + event.gm_shifts.open()}
    unseen = {(s.actor.id, s.stat): s.points for s in event.unseen_shifts.open()}
    rule, refreshed = "S3" if table.hand else "H13", {each for each, _ in spent | unseen}
    for actor in (actor for actor in table.actors.values() if actor.id in refreshed):
        for stat in actor.stats:
            key = (actor.id, stat)
            journal.move(actor, PointsAt(stat, spent.get(key, 0), "spent"), "available", rule)
            journal.move(actor, PointsAt(stat, unseen.get(key, 0), "unseen"), "available", rule)


@_post.register
def _(event: points.PointsSpent, table: NoDiceTable, journal: Journal[Actor], entry: Entry) -> None:
    expense = event.expense.open()
    for actor in table.present(expense.actors):
        spent = Shift(actor.ref, expense.stat, expense.points)
        _take(journal, actor, spent, event.taken.open(), "spent", "P2")


@_post.register
def _(
    event: points.PointsRefunded, table: NoDiceTable, journal: Journal[Actor], entry: Entry
) -> None:
    expense = event.expense.open()
    for actor in table.present(expense.actors):
        journal.move(actor, PointsAt(expense.stat, expense.points, "spent"), "available", "P2")
