"""Sentences for the sessions, Actors, items, harm and corrections that every game shares."""

from collections.abc import Mapping
from datetime import date
from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event, Withheld
from ledger.core.events import actors, contests, corrections, deaths, harm, items, sessions
from ledger.core.events.house_rules import HouseRuleSet
from ledger.core.secrets import EVERYONE
from ledger.core.values import Ref, Shift
from ledger.text import join_words
from projections.narration import campaign_sentences
from projections.narration.campaign_sentences import gift, item_lost
from projections.narration.lines import some_of
from projections.narration.narrative import (
    PLAIN_NOTE,
    Actors,
    Aside,
    Detail,
    Heading,
    Quoted,
    Rank,
    Reader,
    Reason,
    Reference,
    Sentence,
    Telling,
    Thing,
    Words,
    detail,
    figures,
    for_page,
    log,
    record,
    reference,
    say,
    spell,
)
from projections.narration.words import (
    amending,
    does,
    in_secret,
    long_date,
    name_of,
    the_item,
    traits_of,
)

_PACES = {
    ("pace", "live"): "the game is played live",
    ("pace", "post"): "the game is played by post",
}


class Wording:
    """What these sentences have to ask of a game."""

    HIT_POINTS: str | None = None  # the Stat that damage goes to without saying
    HOUSE_RULES: Mapping[tuple[str, str], str] = {}  # what each value of each rule means

    def sheet(self, arrival: Arrival) -> list[str]:
        """Return the numbers on a new Actor's sheet."""
        return [f"{each.stat} {each.points}" for each in arrival.stats]

    def role(self, arrival: Arrival) -> str | None:
        """Return what the new Actors are added as, unless they are ordinary."""
        return None


@singledispatch
def tell(event: Event, game: Wording) -> Telling:
    """Yield the sentences of an event that is not the game's own."""
    return campaign_sentences.tell(event)


@tell.register
def _(event: Withheld, game: Wording) -> Telling:
    return iter(())


@tell.register
def _(event: sessions.CampaignCreated, game: Wording) -> Telling:
    yield log(
        "The campaign ", Quoted(event.name), f" begins, playing {event.system}.", style="heading"
    )


@tell.register
def _(event: sessions.SessionStarted, game: Wording) -> Telling:
    why = ", as none was open" if event.automatic else Reason(event.title)
    played = f", played on {event.date}" if event.date else ""
    yield log(f"Session {event.session} starts", why, f"{played}.", style="heading")
    title = f": {event.title}" if event.title else ""
    day = long_date(date.fromisoformat(event.date)) if event.date else ""
    text, anchor = f"Session {event.session}{title}", f"session-{event.session}"
    yield Heading("part", text, anchor, day, title=event.title or "")


@tell.register
def _(event: HouseRuleSet, game: Wording) -> Telling:
    meanings = {**_PACES, **game.HOUSE_RULES}
    rule = meanings.get((event.rule, event.value), f"{event.rule} is {event.value}")
    setting = reference(f"{event.rule} {event.value}")
    yield record("From here on, by house rule", setting, f", {rule}.")


@tell.register
def _(event: sessions.SessionEnded, game: Wording) -> Telling:
    yield log(f"Session {event.session} ends.", style="heading")


@tell.register
def _(event: sessions.SceneSet, game: Wording) -> Telling:
    who = (", with ", Actors(event.actors)) if event.actors else ()
    yield log("Scene: ", Thing(event.title, Quoted(event.title)), who, style="heading")
    whose = f" with {some_of(event.actors)}" if event.actors else ""
    yield Heading("scene", f"Scene{whose}: {event.title}", title=event.title)


@tell.register
def _(event: sessions.RoundBegan, game: Wording) -> Telling:
    # A chronicle heads a Round only once something happens in it.
    if not event.on_timeline:
        number = event.address.rpartition(".")[2]
        yield log(f"Round {number} begins", reference(event.address), ".", style="quiet")


@tell.register
def _(event: contests.ContestSetAside, game: Wording) -> Telling:
    yield log(
        Reference(f"{event.kind} {event.address}", f"The {event.kind}"),
        " is set aside.",
        style="quiet",
    )


@tell.register
def _(event: contests.ContestResumed, game: Wording) -> Telling:
    yield log(
        "Cut to ",
        Reference(f"{event.kind} {event.address}", f"the {event.kind} that was set aside"),
        ".",
        style="heading",
    )


def _note_label(event: sessions.NoteAdded) -> Words:
    note = event.note.open()
    kind = "Secret note" if note.secret and not note.to else PLAIN_NOTE
    about = (" about ", name_of(note.about)) if note.about else ()
    return (
        "Waiting note" if event.is_waiting else kind,
        f" to {join_words(note.recipients)}" if note.to else "",
        reference(f"prepared in entry {note.shows}") if note.shows else "",
        Detail(about, ("json", "log", "chronicle", "recap")),  # a vault files it under its subject
        amending(note.amends),
        Detail(" (a correction)" if note.amends else "", ("recap",)),
    )


def note_aside(event: sessions.NoteAdded, reader: Reader, *, linked: bool = False) -> Aside:
    """Return a note that the viewer may read, under its label, which is `linked` for a page."""
    words = for_page(_note_label(event), reader) if linked else _note_label(event)
    label, text = spell(words, reader), event.note.open().text
    return Aside("note" if event.note.audience == EVERYONE else "secret", label, text)


@tell.register
def _(event: sessions.NoteAdded, game: Wording) -> Telling:
    if (note := event.note.value) is None:
        return
    words = _note_label(event), ": ", Quoted(note.text)
    if event.is_waiting:  # the story tells it when the players meet its subject
        yield record(words)
    else:
        yield log(words)
        yield note_aside(event, "chronicle")


@tell.register
def _(event: sessions.ActorSpoke, game: Wording) -> Telling:
    if speech := event.speech.value:
        opening = in_secret(event.speech.audience != EVERYONE)
        says = opening, speech.actor, " says: ", Quoted(speech.text)
        yield Sentence(says, rank=Rank.NOTE, stands_alone=True)


@tell.register
def _(event: actors.ActorsAdded, game: Wording) -> Telling:
    if (new := event.arrival.value) is None:
        return
    role = f", as {role_name}" if (role_name := game.role(new)) else ""
    each = "each " if len(new.actors) > 1 else ""
    sheet = f", {each}with {join_words(numbers)}" if (numbers := game.sheet(new)) else ""
    if new.player:
        joins = does(new.actors, "joins", "join"), f" the party, played by {new.player}"
        yield record(joins, figures(role, sheet), ".", rank=Rank.VITAL)
    else:
        yield record("The GM adds ", Actors(new.actors), f"{role}{sheet}.")


@tell.register
def _(event: actors.ActorsAppeared, game: Wording) -> Telling:
    known = detail(", now known to the players")
    yield say(does(event.actors, "enters", "enter"), " the story", known, ".", style="quiet")


@tell.register
def _(event: actors.ActorRenamed, game: Wording) -> Telling:
    if new := event.renaming.value:
        yield say(
            new.actor,
            " is now called ",
            Ref(new.actor.id, new.name),
            ".",
            rank=Rank.EVENT,
            concern="known",
        )


@tell.register
def _(event: actors.PlayerSet, game: Wording) -> Telling:
    if handover := event.handover.value:
        player, rank = handover.player or "The GM", Rank.EVENT if handover.player else None
        yield record(f"{player} now plays ", Actors(handover.actors), ".", rank=rank)


@tell.register
def _(event: actors.ActorsRetired, game: Wording) -> Telling:
    if retired := event.actors.value:
        retires = does(retired, "retires", "retire")
        yield say(retires, " from the story.", rank=Rank.VITAL, concern="party")


@tell.register
def _(event: actors.SideChanged, game: Wording) -> Telling:
    if change := event.allegiance.value:
        verbs = ("joins", "join") if change.ally else ("leaves", "leave")
        yield say(does(change.actors, *verbs), " the party's side.", rank=Rank.EVENT)


@tell.register
def _(event: deaths.ActorsDied, game: Wording) -> Telling:
    if death := event.death.value:
        dies = does(death.actors, "dies", "die"), Reason(death.reason), "."
        yield Sentence(dies, style="bad", rank=Rank.VITAL, stands_alone=bool(death.reason))


@tell.register
def _(event: deaths.ActorsReturned, game: Wording) -> Telling:
    if returning := event.returning.value:
        yield say(does(returning.actors, "returns", "return"), " to the story.", rank=Rank.VITAL)
        if returning.still_out:
            yield say(does(returning.still_out, "is", "are"), " still out.", style="notice")


@tell.register
def _(event: actors.GroupFormed, game: Wording) -> Telling:
    if group := event.group.value:
        yield record(
            f"The group {group.name} is ", Actors(group.members) if group.members else "gone", "."
        )


@tell.register
def _(event: items.ItemGained, game: Wording) -> Telling:
    if (holding := event.holding.value) is None:
        return
    who, item, opening = holding.actors, holding.item, in_secret(holding.item.secret)
    what = " ", the_item(item.name), figures(traits_of(item))
    if holding.giver:
        yield gift(opening, does(who, "gets", "each get"), what, " from ", holding.giver, ".")
    else:
        yield record(opening, does(who, "carries", "each carry"), what, ".")


@tell.register
def _(event: items.ItemLost, game: Wording) -> Telling:
    if fate := event.fate.value:
        loses = item_lost(fate.actors, the_item(fate.item), fate.receiver)
        yield gift(loses, Reason(fate.reason), ".")


@tell.register
def _(event: items.ItemConditionChanged, game: Wording) -> Telling:
    if fate := event.fate.value:
        verbs = ("breaks", "break") if event.BROKEN else ("has repaired", "have repaired")
        yield say(does(fate.actors, *verbs), " ", the_item(fate.item), ".")


def _amount(hurt: harm.Harm, game: Wording) -> str:
    kind = "damage" if hurt.to == game.HIT_POINTS else f"{hurt.to} damage"
    return f"{hurt.amount} {kind}"


def _where(hurt: harm.Harm, shifts: tuple[Shift, ...] | None) -> str:
    """Say which Stats the points went to, if that is news and is the same for every Actor."""
    if shifts is None:
        return ""
    by_actor: dict[Ref, list[tuple[str, int]]] = {actor: [] for actor in hurt.actors}
    for shift in shifts:
        by_actor[shift.actor].append((shift.stat, shift.points))
    went, *others = by_actor.values()
    if went == [(hurt.to, hurt.amount)] or any(each != went for each in others):
        return ""
    if not went:
        return " (to no effect)"
    only = "only " if sum(points for _, points in went) < hurt.amount else ""
    return f" ({only}{join_words(f'{stat} {points}' for stat, points in went)})"


def _marked(where: str, hurt: harm.Harm, *, in_story: bool) -> Detail:
    """Mark where the points went. For several Actors at once, only the joined log says."""
    if len(hurt.actors) > 1:
        return Detail(where, ("log",))
    return figures(where) if in_story else detail(where)


def _rank_of(hurt: harm.Harm) -> Rank | None:
    """Rank damage or healing. Outside a fight, a recap has it only for the sake of its reason."""
    if hurt.reason and hurt.toggled:
        return Rank.FORTUNE
    return Rank.DETAIL if hurt.reason and not hurt.amends else None


@tell.register
def _(event: harm.DamageDealt, game: Wording) -> Telling:
    if (hurt := event.harm.value) is None or not hurt.amount:
        return
    takes = does(hurt.actors, "takes", "each take"), f" {_amount(hurt, game)}"
    where = _where(hurt, event.shifts.value)
    # A vault's page of one Actor lacks the Action that dealt the blow.
    dealer = Detail((" from ", Actors(hurt.by)) if hurt.by else (), ("vault",))
    shown = _marked(where, hurt, in_story=hurt.to != game.HIT_POINTS)
    why = amending(hurt.amends), Reason(hurt.reason), "."
    yield say(takes, dealer, shown, why, style="bad", rank=_rank_of(hurt))
    yield from tell_out(hurt.toggled)


def tell_out(who: tuple[Ref, ...]) -> Telling:
    """Say who is put out, if anyone."""
    if who:
        yield say(does(who, "is", "are"), " out.", style="bad", rank=Rank.FORTUNE)


def tell_back_in_action(who: tuple[Ref, ...]) -> Telling:
    """Say who is no longer out, if anyone."""
    if who:
        yield say(does(who, "is", "are"), " no longer out.", style="good", rank=Rank.FORTUNE)


@tell.register
def _(event: harm.DamageHealed, game: Wording) -> Telling:
    if (cure := event.harm.value) is None:
        return
    shifts = event.shifts.value
    is_exact = shifts is not None and len(cure.actors) == 1
    amount = f" of {'' if is_exact else 'up to '}{_amount(cure, game)}"
    where = _marked(_where(cure, shifts), cure, in_story=True)
    healed = does(cure.actors, "is", "are each"), " healed", figures(amount), where
    why = amending(cure.amends), Reason(cure.reason), "."
    yield say(healed, why, style="good", rank=_rank_of(cure))
    yield from tell_back_in_action(cure.toggled)


@tell.register
def _(event: harm.ActorsRested, game: Wording) -> Telling:
    if rest := event.rest.value:
        free = detail(f", and {'are' if rest.actors[1:] else 'is'} free of damage")
        yield say(does(rest.actors, "rests", "rest"), free, ".", style="good")
        yield from tell_back_in_action(rest.toggled)


@tell.register
def _(event: harm.StatSet, game: Wording) -> Telling:
    if change := event.change.value:
        has = does(change.actors, "now has", "now have")
        amount = "no" if change.removed else f"a maximum of {change.maximum}"
        yield record(has, f" {amount} {change.stat}.")
        if change.toggled:
            toggled = does(change.toggled, "is", "are")
            yield record("That changes whether ", toggled, " out.", style="notice")


# A chronicle words undos, disputes and verdicts itself, as it links them to other entries.


@tell.register
def _(event: corrections.EntriesStruck, game: Wording) -> Telling:
    undo = "Undo", Reference(f", back to just after entry {event.to}")
    yield log(undo, Reason(event.reason), ".", style="notice")
    if event.seen:
        seen = "The first try was seen: cards had been turned up, or dice rolled."
        yield log(seen, style="notice")


@tell.register
def _(event: corrections.EntriesRestored, game: Wording) -> Telling:
    yield log(
        "Redo: all that ",
        Reference(f"entry {event.undo} undid", "was undone"),
        " stands again.",
        style="notice",
    )


@tell.register
def _(event: corrections.DisputeRaised, game: Wording) -> Telling:
    about = event.about if "." in event.about else f"entry {event.about}"
    yield log("Dispute", Reference(f" about {about}"), ": ", Quoted(event.text), style="notice")


@tell.register
def _(event: corrections.DisputeSettled, game: Wording) -> Telling:
    yield log(
        Reference(f"Dispute {event.dispute}", "The dispute"),
        f" is {event.verdict}: ",
        Quoted(event.text),
        style="notice",
    )
