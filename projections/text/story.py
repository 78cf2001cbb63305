"""Events as plain sentences. Each game registers its own; these are the shared ones.

Events arrive already filtered, so a sealed part that has no value is simply not told.
"""

from collections import Counter
from collections.abc import Iterator
from functools import singledispatch

from ledger.core.event import Event
from ledger.core.events import actors, corrections, harm, items, sessions
from ledger.core.values import Item, Ref, Shift
from ledger.store.entries import Entry
from ledger.text import join_words
from projections.text.lines import Line, because, does, names, quoted

Told = Iterator[Line]
SEALED = Line("(Recorded, and sealed from this viewer.)", "quiet")


@singledispatch
def tell(event: Event) -> Told:
    raise NotImplementedError(f"no sentence for {event.TOPIC}")


def story_of(entry: Entry) -> list[Line]:
    """That an entry exists is always public, so there is at least one line."""
    return [line for event in entry.events for line in tell(event)] or [SEALED]


def describe_item(item: Item) -> str:
    traits = [f"{bonus.name} {bonus.value:+}" for bonus in item.bonuses]
    traits += [f"armor {item.armor}"] * bool(item.armor)
    traits += ["broken"] * item.broken + ["secret"] * item.secret
    return f"{item.name} ({', '.join(traits)})" if traits else item.name


def amending(entry: int | None) -> str:
    return f" (amends entry {entry})" if entry else ""


def describe_shifts(shifts: tuple[Shift, ...]) -> str:
    by_actor: dict[Ref, Counter[str]] = {}
    for shift in shifts:
        by_actor.setdefault(shift.actor, Counter())[shift.stat] += shift.points
    alike: dict[str, list[Ref]] = {}
    for actor, points in by_actor.items():
        alike.setdefault(", ".join(f"{s} {n}" for s, n in points.items()), []).append(actor)
    return "; ".join(f"{names(who)} {points}" for points, who in alike.items())


@tell.register
def _(event: sessions.CampaignCreated) -> Told:
    yield Line(f"The campaign {quoted(event.name)} begins, playing {event.system}.", "heading")


@tell.register
def _(event: sessions.SessionStarted) -> Told:
    why = ", as none was open" if event.automatic else because(event.title)
    yield Line(f"Session {event.session} starts{why}.", "heading")


@tell.register
def _(event: sessions.SessionEnded) -> Told:
    yield Line(f"Session {event.session} ends.", "heading")


@tell.register
def _(event: sessions.SceneSet) -> Told:
    yield Line(f"Scene: {quoted(event.title)}", "heading")


@tell.register
def _(event: sessions.RoundBegan) -> Told:
    if not event.on_timeline:
        yield Line(f"Round {event.address.rpartition('.')[2]} begins ({event.address}).", "quiet")


@tell.register
def _(event: sessions.NoteAdded) -> Told:
    if note := event.note.value:
        kind = "Secret note" if note.secret else "Note"
        yield Line(f"{kind}{amending(note.amends)}: {quoted(note.text)}")


@tell.register
def _(event: actors.ActorsAdded) -> Told:
    if new := event.arrival.value:
        sheet = [f"{each.name} {each.value:+}" for each in new.modifiers]
        sheet += [f"{each.stat} {each.points}" for each in new.stats]
        whose = f"played by {new.player}" if new.player else "run by the GM"
        whose += ", as environment" * new.environment
        arrives = does(new.actors, "is added", "are added")
        if len(new.actors) > 6:
            arrives = f"{new.actors[0].name} to {new.actors[-1].name} are added"
        yield Line(f"{arrives}, {whose}{': ' * bool(sheet)}{', '.join(sheet)}.")


@tell.register
def _(event: actors.ActorsAppeared) -> Told:
    yield Line(f"{does(event.actors, 'is', 'are')} now known to the players.", "quiet")


@tell.register
def _(event: actors.ActorRenamed) -> Told:
    if renaming := event.renaming.value:
        yield Line(f"{renaming.actor.name} is now called {renaming.name}.")


@tell.register
def _(event: actors.PlayerSet) -> Told:
    if handover := event.handover.value:
        whose = handover.player or "the GM"
        yield Line(f"{does(handover.actors, 'is', 'are')} now played by {whose}.")


@tell.register
def _(event: actors.ActorsRetired) -> Told:
    if retired := event.actors.value:
        yield Line(f"{does(retired, 'retires', 'retire')}.")


@tell.register
def _(event: actors.GroupFormed) -> Told:
    if group := event.group.value:
        yield Line(f"The group {group.name} is {names(group.members)}.")


@tell.register
def _(event: items.ItemGained) -> Told:
    if holding := event.holding.value:
        has = does(holding.actors, "has", "each have")
        giver = f", from {holding.giver.name}" if holding.giver else ""
        yield Line(f"{has} {describe_item(holding.item)}{giver}.")


@tell.register
def _(event: items.ItemLost) -> Told:
    if (fate := event.fate.value) and fate.receiver:
        yield Line(f"{names(fate.actors)} gives {fate.item} to {fate.receiver.name}.")
    elif fate:
        yield Line(f"{does(fate.actors, 'no longer has', 'no longer have')} {fate.item}.")


@tell.register
def _(event: items.ItemConditionChanged) -> Told:
    if fate := event.fate.value:
        yield Line(
            f"{names(fate.actors)}'s {fate.item} is {'broken' if event.BROKEN else 'mended'}."
        )


def _where(told: harm.Harm, shifts: tuple[Shift, ...] | None) -> str:
    if shifts is None or len(told.actors) > 1:
        return ""
    if [(shift.stat, shift.points) for shift in shifts] == [(told.to, told.amount)]:
        return ""
    if not shifts:
        return " (to no effect)"
    short = "only " * (sum(shift.points for shift in shifts) < told.amount)
    return f" ({short}{join_words(f'{shift.stat} {shift.points}' for shift in shifts)})"


@tell.register
def _(event: harm.DamageDealt) -> Told:
    if (told := event.harm.value) and told.amount:
        takes, where = does(told.actors, "takes", "each take"), _where(told, event.shifts.value)
        what = "damage" if told.to == "hp" else f"{told.to} damage"
        why = f"{amending(told.amends)}{because(told.reason)}"
        yield Line(f"{takes} {told.amount} {what}{where}{why}.", "bad")
        if told.toggled:
            yield Line(f"{does(told.toggled, 'is', 'are')} out.", "bad")


@tell.register
def _(event: harm.DamageHealed) -> Told:
    if told := event.harm.value:
        heals, where = does(told.actors, "heals", "each heal"), _where(told, event.shifts.value)
        why = f"{amending(told.amends)}{because(told.reason)}"
        yield Line(f"{heals} {told.amount} {told.to}{where}{why}.", "good")
        if told.toggled:
            yield Line(f"{does(told.toggled, 'is', 'are')} no longer out.", "good")


@tell.register
def _(event: harm.StatSet) -> Told:
    if change := event.change.value:
        yield Line(f"{names(change.actors)}: {change.stat} now has a maximum of {change.maximum}.")
        if change.toggled:
            yield Line(f"That changes whether {does(change.toggled, 'is', 'are')} out.", "notice")


@tell.register
def _(event: corrections.EntriesStruck) -> Told:
    yield Line(f"Undo, back to just after entry {event.to}{because(event.reason)}.", "notice")
    if event.seen:
        yield Line("The first try was seen: cards had been turned up, or dice rolled.", "notice")


@tell.register
def _(event: corrections.DisputeRaised) -> Told:
    about = event.about if "." in event.about else f"entry {event.about}"
    yield Line(f"Dispute about {about}: {quoted(event.text)}", "notice")


@tell.register
def _(event: corrections.DisputeSettled) -> Told:
    yield Line(f"Dispute {event.dispute} is {event.verdict}: {quoted(event.text)}", "notice")
