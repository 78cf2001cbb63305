"""Sentences for sessions, scenes and Rounds, and for notes, speech, descriptions and free rolls."""

from datetime import date

from ledger.core.event import Withheld
from ledger.core.events import contests, descriptions, rolls, sessions
from ledger.core.events.house_rules import HouseRuleSet
from ledger.core.secrets import EVERYONE, GM_ONLY
from ledger.text import counted, join_words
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
    for_page,
    log,
    record,
    reference,
    say,
    spell,
)
from projections.narration.sentences.base import Wording, tell
from projections.narration.words import (
    amending,
    describe_faces,
    in_secret,
    long_date,
    name_of,
    session_heading,
)

_PACES = {
    ("pace", "live"): "the game is played live",
    ("pace", "post"): "the game is played by post",
}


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
    day = long_date(date.fromisoformat(event.date)) if event.date else ""
    text, anchor = session_heading(event), f"session-{event.session}"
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
def _(event: descriptions.Described, game: Wording) -> Telling:
    if (portrait := event.portrait.value) is None:
        return
    name, text = name_of(portrait.subject), portrait.text
    if event.portrait.audience == GM_ONLY and not portrait.secret:
        # The story tells it when the players learn of it.
        yield record("The GM's description of ", name, ": ", Quoted(text))
        return
    label = ("The secret of ", name) if portrait.secret else name
    yield log(label, ": ", Quoted(text))
    yield Aside("secret" if portrait.secret else "description", spell(label, "chronicle"), text)


@tell.register
def _(event: rolls.DiceThrown, game: Wording) -> Telling:
    if (roll := event.roll.value) is None:
        return
    throw, opening = roll.throw, in_secret(event.roll.audience != EVERYONE)
    how = describe_faces(throw) if throw.faces else "thrown at the table"
    total = str(throw.total)
    if throw.formula.counts_successes:
        total = counted(throw.total, "success", "successes")
    who = (roll.actor, " rolls") if roll.actor else f"{'the' if opening else 'The'} dice come up"
    result = who, f" {total} on {throw.formula}", detail(f" ({how})")
    purpose = (", for ", Quoted(roll.purpose)) if roll.purpose else ()
    verdict = "a success" if roll.succeeds else "a failure"
    against = "" if roll.against is None else f", against {roll.against}: {verdict}"
    rank = Rank.EVENT if purpose else Rank.DETAIL if roll.actor and against else None
    yield say(opening, result, purpose, against, ".", rank=rank)
