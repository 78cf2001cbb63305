"""What the players' Actors gained and lost, netted over the session."""

from collections import Counter
from dataclasses import dataclass, field

from ledger.core.actor import Actor
from ledger.core.event import Event, actors_named, postings_of
from ledger.core.events.actors import ActorsAdded, ActorsRetired, PlayerSet
from ledger.core.events.counters import CounterGained, CounterPaid
from ledger.core.events.deaths import ActorsReturned
from ledger.core.events.items import ItemGained, QuantityGained
from ledger.core.events.sessions import ActorSpoke, NoteAdded, SceneSet
from ledger.core.events.stashes import StashAdded
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.core.values import Ref
from ledger.text import join_words, key_of
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.log.index_terms import items_moved
from projections.narration.lines import few_names
from projections.narration.narrative import Actors, Words
from projections.narration.words import balance_of, bracketed, quantity_of, the
from projections.renamings import Renaming, renamings_in
from projections.visibility import SeenStep

_PLAY = (SceneSet, NoteAdded, ActorSpoke, CounterGained, CounterPaid)


def _is_a_gift(event: Event) -> bool:
    if isinstance(event, ItemGained) and (holding := event.holding.value):
        return holding.giver is not None
    return isinstance(event, QuantityGained) and bool(event.lot.value and event.lot.value.other)


@dataclass
class _Changes:
    start: Actor
    counters: Counter[str] = field(default_factory=Counter)
    items: Counter[str] = field(default_factory=Counter)
    secret_items: set[str] = field(default_factory=set)

    def rename(self, renaming: Renaming) -> None:
        """Carry what has been counted of a secret over to its new name."""
        _, kind, old, new = renaming
        amounts = self.items if kind == "item" else self.counters
        amounts[new] += amounts.pop(old, 0)
        if kind == "item":
            self.start = self.start.with_item_renamed(old, new)
            self.secret_items = self.secret_items - {old} | {new}


class Gains:
    """Adds up the party's gains from the events, as a secret that comes out is no gain."""

    def __init__(self, chronicler: AnyChronicler, start: AnyTable) -> None:
        self._chronicler = chronicler
        self._party = {a.id: _Changes(a) for a in start.actors.values() if a.player or a.stash}
        self._arriving: list[Ref] = []  # their sheets are still being typed in

    def follow(self, step: SeenStep) -> None:
        """Count an entry's changes to the party's counters and items."""
        events = step.entry.events
        if self._arriving and self._is_play(step):
            self._party |= {a.id: _Changes(a) for a in step.before.table.present(self._arriving)}
            self._arriving = []
        renamings = [each for each in renamings_in(events) if each.holder.id in self._party]
        for renaming in renamings:
            self._party[renaming.holder.id].rename(renaming)
        for event in events:
            if isinstance(event, ActorsAdded) and (new := event.arrival.value) and new.player:
                self._arriving += new.actors
            elif isinstance(event, StashAdded):
                self._party[event.stash.id] = _Changes(step.after.table.actors[event.stash.id])
            elif isinstance(event, PlayerSet) and (new_hands := event.handover.value):
                joining = (ref for ref in new_hands.actors if ref.id not in self._party)
                self._arriving += joining if new_hands.player else ()
            elif isinstance(event, ActorsReturned):
                back = step.after.table.present(actors_named([event]))
                party = (a for a in back if a.owner != GM and a.id not in self._party)
                self._party |= {actor.id: _Changes(actor) for actor in party}
            for posting in (
                () if isinstance(event, ActorsRetired | ActorsReturned) else postings_of(event)
            ):
                if changes := self._party.get(posting.actor.id):
                    for change in posting.accounts:
                        if change.kind == "counter" and change.rule != "E16":
                            changes.counters[change.name] += change.amount
        self._count_items(step, [each for each in renamings if each.kind == "item"])

    def _count_items(self, step: SeenStep, renamings: list[Renaming]) -> None:
        made_room = {(each.holder.id, key_of(each.old)) for each in renamings}
        moved = (each for event in step.entry.events for each in items_moved(event))
        for ref, name in dict.fromkeys(moved):
            if changes := self._party.get(ref.id):
                before = [] if (ref.id, key_of(name)) in made_room else [(-1, step.before)]
                for sign, table_view in (*before, (1, step.after)):
                    actor = table_view.table.actors.get(ref.id)
                    if actor and (item := actor.item(name)):
                        changes.items[name] += sign * actor.quantity(name)
                        changes.secret_items |= {name} if item.secret else set()

    def _is_play(self, step: SeenStep) -> bool:
        """Return whether the entry is play, and so ends the typing in of new sheets."""
        return step.address is not None or any(
            isinstance(event, _PLAY)
            or _is_a_gift(event)
            or any(self._chronicler.happenings(event, step.after.table))
            or (
                isinstance(event, self._chronicler.DEEDS)
                and self._chronicler.narrator.ranked(event)
            )
            for event in step.entry.events
        )

    def listed(self, end: AnyTable, *, whole: bool) -> list[Words]:
        """Return a sentence for each Actor who gained or lost, or for several alike."""
        alike: dict[str, list[Ref]] = {}
        for actor in end.actors.values():
            changes = None if actor.dead else self._party.get(actor.id)
            if changes and not actor.masked and (told := self._told(changes, actor, whole=whole)):
                alike.setdefault(told, []).append(actor.ref)
        return [
            (Actors(same), f" each {told}." if same[1:] else f" {told}.")
            for told, same in alike.items()
        ]

    def _told(self, changes: _Changes, now: Actor, *, whole: bool) -> str:
        amounts = [*_counters(changes.counters, now), *_items(changes, now)]
        lists = {
            "gained": [text for amount, text in amounts if amount > 0],
            "parted with": [text for amount, text in amounts if amount < 0],
            "broke": _newly(changes.start, now, broken=True),
            "had mended": _newly(changes.start, now, broken=False),
        }
        clauses = [
            f"{verb} {join_words(texts) if whole else few_names(texts)}"
            for verb, texts in lists.items()
            if texts
        ]
        was, lasting = self._lasting(changes.start), self._lasting(now)
        if numbers := [
            f"{name} {value}" + (f" (was {was[name]})" if name in was else " (new)")
            for name, value in lasting.items()
            if value != was.get(name, self._chronicler.lacking(now))
        ]:
            clauses.append(f"ended with {join_words(numbers)}")
        return "; ".join(clauses)

    def _lasting(self, actor: Actor) -> dict[str, int]:
        numbers = self._chronicler.numbers(actor)
        for each in actor.adjustments:
            numbers[each.name] = numbers.get(each.name, 0) - each.change
        return numbers


def _counters(amounts: Counter[str], actor: Actor) -> list[tuple[int, str]]:
    told = []
    for name, amount in amounts.items():
        counter = actor.counter(name)
        marks = f"now {balance_of(counter)}" if counter else ""
        marks += ", secret" if counter and counter.secret else ""
        told.append((amount, f"{abs(amount):,} {name}" + (f" ({marks})" if marks else "")))
    return told


def _items(changes: _Changes, now: Actor) -> list[tuple[int, str]]:
    told = []
    for name, amount in changes.items.items():
        has = now.quantity(name) if now.item(name) else 0
        had = has - amount
        text = the(name) if max(had, has) <= 1 else quantity_of(name, abs(amount))
        marks = [f"now {has:,}"] if had > 0 and has else []
        marks += ["secret"] if name in changes.secret_items else []
        told.append((amount, text + bracketed(marks)))
    return told


def _newly(was: Actor, now: Actor, *, broken: bool) -> list[str]:
    olds = {item.name: item for item in was.items}
    kept = ((olds.get(item.name), item) for item in now.items)
    changed = (new for old, new in kept if old and old.broken != new.broken)
    return [the(item.name) for item in changed if item.broken == broken]
