"""Events as a chronicle tells them. These are the shared ones; each game registers its own.

Events arrive already filtered, so a sealed part that has no value is simply not told.
"""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from importlib import import_module
from typing import Any

from ledger.core.event import Event
from ledger.core.events import actors, harm, items, sessions
from ledger.core.values import Item, Ref, Shift
from ledger.games import FOLDERS
from ledger.text import join_words
from projections.exports.chronicle.blocks import Aside, Heading, Quoted, Sentence, Told

Telling = Iterator[Told]
_MOST_NAMED = 8


class Chronicler:
    """What a game adds to a chronicle. Entries and Actors arrive already filtered."""

    GAME = ""
    HAND_TOPICS: tuple[str, ...] = ()  # the events whose headings join the contents

    def tell(self, events: Sequence[Event]) -> Telling:
        for event in events:
            if not _is_told_by_the_gain(event, events):
                yield from narrate(event)

    def resume(self, table: Any) -> None:
        """The story is taken up in the middle of a Hand."""

    def open_hand(self, table: Any) -> tuple[str, Heading] | None:
        """The name of the Hand in play, and the heading of its Round."""
        return None

    def active(self, actor: Any) -> tuple[str, ...]:
        return ()

    def plays(self, actor: Any) -> tuple[str, ...]:
        """What the Actor has laid, and is yet to resolve."""
        return ()

    def talents(self, actor: Any) -> tuple[str, ...]:
        return ()


def _is_told_by_the_gain(event: Event, entry: Sequence[Event]) -> bool:
    """A gift is a loss and a gain, and a viewer may see either or both."""
    return isinstance(event, items.ItemLost) and any(
        isinstance(other, items.ItemGained) and other.holding.value for other in entry
    )


def chronicler_of(system: str) -> Chronicler:
    module = import_module(f"projections.games.{FOLDERS[system]}.chronicle")
    chronicler: Chronicler = module.CHRONICLER()
    return chronicler


@singledispatch
def narrate(event: Event) -> Telling:
    raise NotImplementedError(f"a chronicle cannot tell {event.TOPIC}")


def say(*phrase: str | Quoted) -> Sentence:
    return Sentence(phrase)


def record(*phrase: str | Quoted) -> Sentence:
    return Sentence(phrase, "bookkeeping")


def some_of(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 2], f"{len(names) - _MOST_NAMED + 2:,} others"]
    return join_words(names)


def who(refs: Sequence[Ref]) -> str:
    return some_of([ref.name for ref in refs])


def do(refs: Sequence[Ref], singular: str, plural: str) -> str:
    return f"{who(refs)} {singular if len(refs) == 1 else plural}"


def the(item: str) -> str:
    """`the dagger`, but `Excalibur` and `a lucky coin`."""
    bare = not item[:1].islower() or item.startswith(("a ", "an ", "the "))
    return item if bare else f"the {item}"


def for_reason(reason: str | None) -> tuple[str | Quoted, ...]:
    """The end of a sentence."""
    return (" (", Quoted(reason), ").") if reason else (".",)


def item_traits(item: Item) -> str:
    traits = [f"{bonus.value:+} to {bonus.name}" for bonus in item.bonuses]
    traits += [f"armor {item.armor}"] * bool(item.armor) + ["broken"] * item.broken
    return f" ({', '.join(traits)})" if traits else ""


@narrate.register(sessions.CampaignCreated)
@narrate.register(sessions.SessionEnded)
@narrate.register(sessions.RoundBegan)
def untold(event: Event) -> Telling:
    """The headings and the boards show these."""
    return iter(())


@narrate.register
def _(event: sessions.SessionStarted) -> Telling:
    title = f": {event.title}" if event.title else ""
    yield Heading("part", f"Session {event.session}{title}", f"session-{event.session}")


@narrate.register
def _(event: sessions.SceneSet) -> Telling:
    yield Heading("scene", f"Scene: {event.title}")


@narrate.register
def _(event: sessions.NoteAdded) -> Telling:
    if (note := event.note.value) and note.secret:
        yield Aside("secret", ("Secret note",), note.text)
    elif note:
        yield Aside("note", ("Note",), note.text)


@narrate.register
def _(event: actors.ActorsAdded) -> Telling:
    if new := event.arrival.value:
        sheet = [f"{each.name} {each.value:+}" for each in new.modifiers]
        sheet += [f"{each.stat} {each.points}" for each in new.stats]
        having = f", {'each ' * (len(new.actors) > 1)}with {join_words(sheet)}" if sheet else ""
        verb = f"{new.player} plays" if new.player else "The GM prepares"
        yield record(f"{verb} {who(new.actors)}{' as environment' * new.environment}{having}.")


@narrate.register
def _(event: actors.ActorsAppeared) -> Telling:
    yield say(f"{do(event.actors, 'enters', 'enter')} the story.")


@narrate.register
def _(event: actors.ActorRenamed) -> Telling:
    if renaming := event.renaming.value:
        yield say(f"From now on, {renaming.actor.name} is known as {renaming.name}.")


@narrate.register
def _(event: actors.PlayerSet) -> Telling:
    if handover := event.handover.value:
        yield record(f"{handover.player or 'The GM'} takes over {who(handover.actors)}.")


@narrate.register
def _(event: actors.ActorsRetired) -> Telling:
    if retired := event.actors.value:
        yield say(f"{do(retired, 'leaves', 'leave')} the story.")


@narrate.register
def _(event: actors.GroupFormed) -> Telling:
    if group := event.group.value:
        yield record(f"{do(group.members, 'makes', 'make')} up the group {group.name}.")


@narrate.register
def _(event: items.ItemGained) -> Telling:
    if holding := event.holding.value:
        item = the(holding.item.name) + item_traits(holding.item)
        item += ", in secret" * holding.item.secret
        if holding.giver:
            yield say(f"{holding.giver.name} gives {who(holding.actors)} {item}.")
        else:
            yield record(f"{do(holding.actors, 'carries', 'each carry')} {item}.")


@narrate.register
def _(event: items.ItemLost) -> Telling:
    if (fate := event.fate.value) and fate.receiver:
        yield say(f"{who(fate.actors)} gives {fate.receiver.name} {the(fate.item)}.")
    elif fate:
        yield say(f"{do(fate.actors, 'parts', 'part')} with {the(fate.item)}.")


@narrate.register
def _(event: items.ItemConditionChanged) -> Telling:
    if fate := event.fate.value:
        verbs = ("breaks", "break") if event.BROKEN else ("has repaired", "have repaired")
        yield say(f"{do(fate.actors, *verbs)} {the(fate.item)}.")


def _where(told: harm.Harm, shifts: tuple[Shift, ...] | None) -> str:
    if shifts is None or len(told.actors) > 1 or told.to == "hp":
        return ""
    if [(shift.stat, shift.points) for shift in shifts] == [(told.to, told.amount)]:
        return ""
    if len(shifts) == 1 and shifts[0].points == told.amount:
        return f", to {shifts[0].stat}"
    return f", {join_words(f'{s.points} to {s.stat}' for s in shifts) or 'to no effect'}"


@narrate.register
def _(event: harm.DamageDealt) -> Telling:
    if (told := event.harm.value) and told.amount:
        what = f"{told.amount} damage" if told.to == "hp" else f"{told.amount} {told.to} damage"
        takes, where = do(told.actors, "takes", "each take"), _where(told, event.shifts.value)
        yield say(f"{takes} {what}{where}", *for_reason(told.reason))
        if told.toggled:
            yield say(f"That puts {who(told.toggled)} out.")


@narrate.register
def _(event: harm.DamageHealed) -> Telling:
    if told := event.harm.value:
        what = f"{told.amount} damage" if told.to == "hp" else f"{told.amount} {told.to} damage"
        healed = f"{do(told.actors, 'is', 'are each')} healed of up to {what}"
        if (shifts := event.shifts.value) and len(told.actors) == 1:
            healed = (
                f"{who(told.actors)} recovers {join_words(f'{s.points} {s.stat}' for s in shifts)}"
            )
        yield say(healed, *for_reason(told.reason))
        if told.toggled:
            yield say(f"{do(told.toggled, 'is', 'are')} no longer out.")


@narrate.register
def _(event: harm.StatSet) -> Telling:
    if change := event.change.value:
        has = do(change.actors, "now has", "now have")
        yield record(f"{has} a maximum of {change.maximum} {change.stat}.")
        if change.toggled:
            yield record(f"That changes whether {do(change.toggled, 'is', 'are')} out.")
