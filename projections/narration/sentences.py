"""The events that every game shares, each in both voices."""

from datetime import date
from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event, Withheld
from ledger.core.events import actors, corrections, harm, items, sessions
from ledger.core.values import Shift
from ledger.text import join_words
from projections.narration import campaign_sentences
from projections.narration.brief import is_brief
from projections.narration.lines import Line, because, names, quoted
from projections.narration.narrative import (
    PLAIN_NOTE,
    Aside,
    Heading,
    Quoted,
    for_reason,
    record,
    say,
)
from projections.narration.narrator import Telling
from projections.narration.sheet_words import name_of
from projections.narration.words import (
    amending,
    describe_item,
    does,
    few,
    gives,
    long_date,
    narrate_item,
    some_of,
    the,
)

_MOST_ADDED = 6  # of more new Actors, the log names only the first and the last


class Wording:
    """What these sentences have to ask of a game."""

    HIT_POINTS: str | None = None  # the Stat that damage goes to without saying

    def sheet(self, arrival: Arrival) -> list[str]:
        return [f"{each.stat} {each.points}" for each in arrival.stats]

    def role(self, arrival: Arrival) -> str | None:
        """What the new Actors are added as, unless they are ordinary."""
        return None


@singledispatch
def tell(event: Event, game: Wording) -> Telling:
    return campaign_sentences.tell(event)


@tell.register
def _(event: Withheld, game: Wording) -> Telling:
    return iter(())


@tell.register
def _(event: sessions.CampaignCreated, game: Wording) -> Telling:
    yield Line(f"The campaign {quoted(event.name)} begins, playing {event.system}.", "heading")


@tell.register
def _(event: sessions.SessionStarted, game: Wording) -> Telling:
    why = ", as none was open" if event.automatic else because(event.title)
    title = f": {event.title}" if event.title else ""
    played = f", played on {event.date}" if event.date else ""
    yield Line(f"Session {event.session} starts{why}{played}.", "heading")
    day = long_date(date.fromisoformat(event.date)) if event.date else ""
    text, anchor = f"Session {event.session}{title}", f"session-{event.session}"
    yield Heading("part", text, anchor, day, title=event.title or "")


@tell.register
def _(event: sessions.SessionEnded, game: Wording) -> Telling:
    yield Line(f"Session {event.session} ends.", "heading")


@tell.register
def _(event: sessions.SceneSet, game: Wording) -> Telling:
    yield Line(f"Scene: {quoted(event.title)}", "heading")
    yield Heading("scene", f"Scene: {event.title}", title=event.title)


@tell.register
def _(event: sessions.RoundBegan, game: Wording) -> Telling:
    # A chronicle heads a Round only once something happens in it.
    if not event.on_timeline:
        yield Line(f"Round {event.address.rpartition('.')[2]} begins ({event.address}).", "quiet")


@tell.register
def _(event: sessions.NoteAdded, game: Wording) -> Telling:
    if note := event.note.value:
        label = "Secret note" if note.secret and not note.to else PLAIN_NOTE
        label = "Waiting note" if event.is_waiting else label
        label += f" to {note.to}" if note.to else ""
        label += f" about {name_of(note.about)}" if note.about else ""
        yield Line(f"{label}{amending(note.amends)}: {quoted(note.text)}")
        if event.is_waiting:  # the story tells it when the players meet its subject
            yield record(f"{label}: ", Quoted(note.text))
        else:
            yield Aside("secret" if note.secret or note.to else "note", (label,), note.text)


@tell.register
def _(event: actors.ActorsAdded, game: Wording) -> Telling:
    if (new := event.arrival.value) is None:
        return
    sheet, role = game.sheet(new), game.role(new)
    arrives = does(new.actors, "is added", "are added")
    if len(new.actors) > _MOST_ADDED and not is_brief():
        arrives = f"{new.actors[0].name} to {new.actors[-1].name} are added"
    short = f"{arrives}, played by {new.player}" if new.player else f"{arrives}, run by the GM"
    plays = f"{new.player} plays" if new.player else "The GM prepares"
    narrative = f"{plays} {some_of(new.actors)}"
    if role:
        short += f", as {role}"
        narrative += f" as {role}"
    if sheet:
        short += f": {', '.join(sheet)}"
        narrative += f", {'each with' if len(new.actors) > 1 else 'with'} {join_words(sheet)}"
    yield Line(f"{short}.")
    yield record(f"{narrative}.")


@tell.register
def _(event: actors.ActorsAppeared, game: Wording) -> Telling:
    yield Line(f"{does(event.actors, 'is', 'are')} now known to the players.", "quiet")
    yield say(f"{does(few(event.actors), 'enters', 'enter')} the story.")


@tell.register
def _(event: actors.ActorRenamed, game: Wording) -> Telling:
    if renaming := event.renaming.value:
        yield Line(f"{renaming.actor.name} is now called {renaming.name}.")
        yield say(f"From now on, {renaming.actor.name} is known as {renaming.name}.")


@tell.register
def _(event: actors.PlayerSet, game: Wording) -> Telling:
    if handover := event.handover.value:
        who, player = handover.actors, handover.player
        yield Line(f"{does(who, 'is', 'are')} now played by {player or 'the GM'}.")
        yield record(f"{player or 'The GM'} takes over {some_of(who)}.")


@tell.register
def _(event: actors.ActorsRetired, game: Wording) -> Telling:
    if retired := event.actors.value:
        yield Line(f"{does(retired, 'retires', 'retire')}.")
        yield say(f"{does(few(retired), 'leaves', 'leave')} the story.")


@tell.register
def _(event: actors.GroupFormed, game: Wording) -> Telling:
    if group := event.group.value:
        yield Line(f"The group {group.name} is {names(group.members)}.")
        yield record(f"{does(few(group.members), 'makes', 'make')} up the group {group.name}.")


@tell.register
def _(event: items.ItemGained, game: Wording) -> Telling:
    if (holding := event.holding.value) is None:
        return
    has = f"{does(holding.actors, 'has', 'each have')} {describe_item(holding.item)}"
    item, secretly = narrate_item(holding.item), ", in secret" if holding.item.secret else ""
    if holding.giver:
        yield Line(f"{has}, from {holding.giver.name}.")
        yield say(f"{gives(holding.giver.name, item, some_of(holding.actors))}{secretly}.")
    else:
        yield Line(f"{has}.")
        yield record(f"{does(few(holding.actors), 'carries', 'each carry')} {item}{secretly}.")


@tell.register
def _(event: items.ItemLost, game: Wording) -> Telling:
    if (fate := event.fate.value) is None:
        return
    if fate.receiver:
        logged = f"{names(fate.actors)} gives {fate.item} to {fate.receiver.name}"
        told = gives(some_of(fate.actors), the(fate.item), fate.receiver.name)
    else:
        logged = f"{does(fate.actors, 'no longer has', 'no longer have')} {fate.item}"
        told = f"{does(few(fate.actors), 'parts', 'part')} with {the(fate.item)}"
    yield Line(f"{logged}{because(fate.reason)}.")
    yield say(told, *for_reason(fate.reason))


@tell.register
def _(event: items.ItemConditionChanged, game: Wording) -> Telling:
    if (fate := event.fate.value) and event.BROKEN:
        yield Line(f"{names(fate.actors)}'s {fate.item} is broken.")
        yield say(f"{does(few(fate.actors), 'breaks', 'break')} {the(fate.item)}.")
    elif fate:
        yield Line(f"{names(fate.actors)}'s {fate.item} is mended.")
        yield say(f"{does(few(fate.actors), 'has', 'have')} repaired {the(fate.item)}.")


def _damage(hurt: harm.Harm, game: Wording) -> str:
    kind = "damage" if hurt.to == game.HIT_POINTS else f"{hurt.to} damage"
    return f"{hurt.amount} {kind}"


def _where(hurt: harm.Harm, shifts: tuple[Shift, ...] | None, game: Wording) -> tuple[str, str]:
    """Where the points went, in each voice, unless that is just where they were sent."""
    if shifts is None:
        return "", ""
    if len(hurt.actors) > 1:
        each = {tuple((s.stat, s.points) for s in shifts if s.actor == a) for a in hurt.actors}
        if len(each) > 1 or not is_brief():
            return "", ""
        shifts = tuple(shift for shift in shifts if shift.actor == hurt.actors[0])
    if [(shift.stat, shift.points) for shift in shifts] == [(hurt.to, hurt.amount)]:
        return "", ""
    whole = sum(shift.points for shift in shifts) >= hurt.amount
    short = join_words(f"{shift.stat} {shift.points}" for shift in shifts)
    narrative = join_words(f"{shift.points} to {shift.stat}" for shift in shifts)
    if not shifts:
        short = narrative = "to no effect"
    elif not whole:
        short = f"only {short}"
    elif len(shifts) == 1:
        narrative = f"to {shifts[0].stat}"
    return f" ({short})", "" if hurt.to == game.HIT_POINTS else f", {narrative}"


@tell.register
def _(event: harm.DamageDealt, game: Wording) -> Telling:
    if (hurt := event.harm.value) is None or not hurt.amount:
        return
    who, damage = hurt.actors, _damage(hurt, game)
    short, narrative = _where(hurt, event.shifts.value, game)
    why = amending(hurt.amends) + because(hurt.reason)
    yield Line(f"{does(who, 'takes', 'each take')} {damage}{short}{why}.", "bad")
    yield say(
        f"{does(few(who), 'takes', 'each take')} {damage}{narrative}", *for_reason(hurt.reason)
    )
    if hurt.toggled:
        yield Line(f"{does(hurt.toggled, 'is', 'are')} out.", "bad")
        yield say(f"That puts {some_of(hurt.toggled)} out.")


@tell.register
def _(event: harm.DamageHealed, game: Wording) -> Telling:
    if (hurt := event.harm.value) is None:
        return
    who, shifts = hurt.actors, event.shifts.value
    where, _ = _where(hurt, shifts, game)
    why = amending(hurt.amends) + because(hurt.reason)
    healed = f"{does(few(who), 'is', 'are each')} healed of up to {_damage(hurt, game)}"
    if shifts and len(who) == 1:
        healed = f"{names(who)} recovers {join_words(f'{s.points} {s.stat}' for s in shifts)}"
    yield Line(f"{does(who, 'heals', 'each heal')} {hurt.amount} {hurt.to}{where}{why}.", "good")
    yield say(healed, *for_reason(hurt.reason))
    if hurt.toggled:
        yield Line(f"{does(hurt.toggled, 'is', 'are')} no longer out.", "good")
        yield say(f"{does(few(hurt.toggled), 'is', 'are')} no longer out.")


@tell.register
def _(event: harm.StatSet, game: Wording) -> Telling:
    if change := event.change.value:
        who, maximum = change.actors, f"a maximum of {change.maximum}"
        yield Line(f"{names(who)}: {change.stat} now has {maximum}.")
        yield record(f"{does(few(who), 'now has', 'now have')} {maximum} {change.stat}.")
        if change.toggled:
            yield Line(f"That changes whether {does(change.toggled, 'is', 'are')} out.", "notice")
            yield record(f"That changes whether {does(few(change.toggled), 'is', 'are')} out.")


# A chronicle words the next three itself, as it links them to other entries.


@tell.register
def _(event: corrections.EntriesStruck, game: Wording) -> Telling:
    yield Line(f"Undo, back to just after entry {event.to}{because(event.reason)}.", "notice")
    if event.seen:
        yield Line("The first try was seen: cards had been turned up, or dice rolled.", "notice")


@tell.register
def _(event: corrections.DisputeRaised, game: Wording) -> Telling:
    about = event.about if "." in event.about else f"entry {event.about}"
    yield Line(f"Dispute about {about}: {quoted(event.text)}", "notice")


@tell.register
def _(event: corrections.DisputeSettled, game: Wording) -> Telling:
    yield Line(f"Dispute {event.dispute} is {event.verdict}: {quoted(event.text)}", "notice")
