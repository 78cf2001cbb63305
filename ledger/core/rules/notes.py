"""Notes, speeches and descriptions, and who gets to read them."""

from msgspec.structs import replace

from ledger import limits
from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.actors import ActorsAppeared
from ledger.core.events.descriptions import Described, DescriptionShown, NewDescription
from ledger.core.events.sessions import ActorSpoke, NoteAdded, NoteShown
from ledger.core.rules.actors import make_known
from ledger.core.rules.concealed_names import OpenText, concealed_name_in
from ledger.core.rules.corrections import check_amends
from ledger.core.secrets import EVERYONE, GM, GM_ONLY, PUBLIC, Audience, Sealed, gm_and, may_see
from ledger.core.subjects import Descriptions, Note, Speech, Subject
from ledger.core.table import AnyTable, Group
from ledger.core.values import collected, ids_of
from ledger.errors import ForbiddenError, RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.similarity import mistaken_for
from ledger.text import key_of


class AddNote(OpenText):
    note: Note

    def concealed_name(self, table: AnyTable) -> str | None:
        note = self.note
        if note.secret or note.to:
            return None
        return concealed_name_in(note.text, table, but=note.actors if self._waits(table) else ())

    def needs_open(self, table: AnyTable) -> bool:
        return bool(self._waits(table) or self._could_be_about(table) or super().needs_open(table))

    def _could_be_about(self, table: AnyTable) -> list[str]:
        """Return the unmet Actors for whose names the subject may be a slip, or a short form."""
        note = self.note
        if note.secret or note.to or note.about is None or note.about.actors:
            return []
        groups = (group for group in table.groups.values() if not table.any_known(group.members))
        actors = (actor for actor in table.actors.values() if not actor.known)
        return mistaken_for(note.about.name, (each.name for each in (*groups, *actors)))

    def _waits(self, table: AnyTable) -> bool:
        note = self.note
        return not (note.secret or note.to or note.about is None or _is_met(table, note.about))

    def decide(self, draft: Draft) -> None:
        note, table = self.note, draft.table
        check_amends(draft, note.amends)
        self.check_text(draft)
        if self.is_guarded(draft) and (unmet := self._could_be_about(table)):
            raise RefusedError(
                f"This could be about {unmet[0]}, whom the players have not met.",
                "Give that name in full, and the note will wait.",
                TypingHint("To tell them at once, add `open`."),
            )
        audience = gm_and(draft.author) if note.secret or note.to else EVERYONE
        audience += tuple(player for player in note.recipients if player not in audience)
        # A player's subject was looked up among what they know, and must be left at that.
        if note.about and audience != GM_ONLY and draft.author == GM:
            waits = self.is_guarded(draft) and self._waits(table)
            if not self.openly:
                _check_subject(table, note.about, waits=waits)
            if waits:
                audience = GM_ONLY
                _remark_on_waiting(draft, note.about)
            else:
                note = replace(note, about=_as_players_know(table, note.about))
        draft.emit(NoteAdded(Sealed(note, audience)))


class ShowNote(Intent):
    """Copies a prepared note into an entry of now, as if the GM had typed it again."""

    entry: int
    recipients: tuple[str, ...]
    openly: bool

    def decide(self, draft: Draft) -> None:
        table = draft.table
        if self.entry not in table.prepared_notes:
            raise rule_refusal(
                "N2",
                f"Entry {self.entry} is no secret note of the GM's, or was shown or undone",
                TypingHint("`ledger prepared` lists those that can be shown."),
            )
        (prepared,) = (
            e.note.open() for e in draft.past.events_of(self.entry) if type(e) is NoteAdded
        )
        note = Note(prepared.text, about=_as_it_is_now(table, prepared.about), shows=self.entry)
        copy = AddNote(note.addressed(self.recipients), openly=self.openly)
        try:
            copy.decide(draft)
        except RefusedError as refusal:  # its ways out are for someone who is typing the text
            way_out = Suggestion("To show it all the same: {}", f"show note {self.entry} open")
            if self.recipients:
                way_out = Suggestion("First make them known with {}.", "show")
            raise RefusedError(refusal.cause, way_out) from None


def _as_it_is_now(table: AnyTable, subject: Subject | None) -> Subject | None:
    """Return the subject under its present name, less Actors who have left, perhaps unmet."""
    if subject is None or not subject.actors:
        return subject
    if not (actors := table.present(subject.actors)):
        return None
    return (
        replace(subject, actors=refs(actors)) if _group_of(table, subject) else _subject_of(actors)
    )


class Say(OpenText):
    actor: Actor
    text: str
    secret: bool

    def concealed_name(self, table: AnyTable) -> str | None:
        return None if self.secret else concealed_name_in(self.text, table)

    def decide(self, draft: Draft) -> None:
        actor = self.actor
        if actor.concealed and not self.secret:
            raise rule_refusal(
                "N3",
                f"{actor.name} is concealed, and the players would read who speaks",
                Suggestion(
                    "First {} {who}. For a voice from nowhere, write a {}.",
                    "show",
                    "note",
                    who=actor.name,
                ),
            )
        self.check_text(draft)
        if not self.secret:
            make_known(draft, [actor])
        audience = gm_and(draft.author) if self.secret else EVERYONE
        draft.emit(ActorSpoke(Sealed(Speech(actor.ref, self.text), audience)))


def _group_of(table: AnyTable, subject: Subject) -> Group | None:
    return table.groups.get(key_of(subject.name))


def _is_met(table: AnyTable, subject: Subject) -> bool:
    """Return whether the players know of one of a group, or of each Actor that is named."""
    if _group_of(table, subject):
        return table.any_known(ids_of(subject.actors))
    return all(actor.known for actor in table.present(subject.actors))


def _check_subject(table: AnyTable, subject: Subject, *, waits: bool) -> None:
    """Refuse a secret group, and concealed Actors unless the note waits for them."""
    actors, group = table.present(subject.actors), _group_of(table, subject)
    named = actors if group else actors[:1]
    is_concealed = named and all(actor.concealed for actor in named)
    if (is_concealed and not waits) or (group and group.secret):
        raise RefusedError(
            f"{subject.name} is kept from the players, and this note would name them.",
            TypingHint("Make it `secret`, or leave out `about`."),
        )


def _as_players_know(table: AnyTable, subject: Subject) -> Subject:
    """Leave out the Actors who would tell how many a group has."""
    actors = table.present(subject.actors)
    if _group_of(table, subject) or len(actors) > 1:
        return replace(subject, actors=refs(actor for actor in actors if actor.known))
    if actors and actors[0].concealed:  # or `Draft.emit` would conceal the whole note
        return Subject(subject.name)
    return subject


def _remark_on_waiting(draft: Draft, subject: Subject) -> None:
    draft.remark(f"The players will read this once they know of {subject.name}.")


def _keys_on(table: AnyTable) -> set[str]:
    """Return the keys of the table's Actors and things, and of its scene as a place."""
    actors = {actor.key for actor in table.actors.values()}
    return actors | set(map(key_of, {*table.names_of_things(), table.scene or ""}))


def _readers(table: AnyTable, names: set[str]) -> dict[str, Audience]:
    """Return, for each of these keys, the viewers who can see such a thing on the table."""
    readers = dict.fromkeys(names, GM_ONLY)
    # Each line comes here while a description waits, so unknown Actors are left out just once.
    table = replace(table, actors={a.id: a for a in table.actors.values() if a.known})
    if names.isdisjoint(_keys_on(table)):
        return readers
    for viewer in (PUBLIC, *table.players):
        for key in names & _keys_on(table.seen_by(viewer)):
            if not may_see(viewer, readers[key]):
                readers[key] = EVERYONE if viewer == PUBLIC else (*readers[key], viewer)
    return readers


class Describe(OpenText):
    subject: Subject
    text: str
    secret: bool

    def concealed_name(self, table: AnyTable) -> str | None:
        return None if self.secret else concealed_name_in(self.text, table, but=self.subject.actors)

    def decide(self, draft: Draft) -> None:
        if self.secret and draft.author != GM:
            raise ForbiddenError(
                "A secret description is the GM's alone.", TypingHint("Write a secret `note`.")
            )
        self.check_text(draft)
        portrait = NewDescription(self.subject, self.text, self.secret)
        audiences = []
        for batch in by_audience(draft.table.present(self.subject.actors)):
            audiences.append(GM_ONLY if self.secret else batch[0].name_audience)
            draft.emit(
                Described(Sealed(replace(portrait, subject=_subject_of(batch)), audiences[-1]))
            )
        if not self.subject.actors:
            self._check_room(draft)
            key = key_of(self.subject.name)
            audiences.append(GM_ONLY if self.secret else _readers(draft.table, {key})[key])
            draft.emit(Described(Sealed(portrait, audiences[-1])))
        if GM_ONLY in audiences and not self.secret:
            _remark_on_waiting(draft, self.subject)

    def _check_room(self, draft: Draft) -> None:
        described = {(key_of(each.name), each.secret) for each in draft.table.descriptions}
        if not (draft.is_audit or (key_of(self.subject.name), self.secret) in described):
            way_out = Suggestion("Notes have no limit. Write: {}", "note TEXT about NAME")
            what = "descriptions of places and things"
            limits.enforce(len(described) + 1, limits.DESCRIPTIONS, what, way_out)


def _subject_of(actors: list[Actor]) -> Subject:
    return Subject(actors[0].name, refs(actors))


def _unshown(descriptions: Descriptions) -> Descriptions:
    return tuple(each for each in descriptions if not each.secret and each.audience != EVERYONE)


def show_waiting_texts(draft: Draft) -> None:
    """Give each player the open descriptions and notes of the subjects that they now know of."""
    for event in list(draft.events):
        if isinstance(event, ActorsAppeared):
            _show_actors(draft, draft.table.present(event.actors))
    if not (waiting := _unshown(draft.table.descriptions)):
        return
    readers = _readers(draft.table, {key_of(each.name) for each in waiting})
    for each in waiting:
        now = readers[key_of(each.name)]
        if any(viewer != GM and viewer not in each.audience for viewer in now):
            audience = now if now == EVERYONE else tuple(dict.fromkeys(each.audience + now))
            draft.emit(
                DescriptionShown(Sealed(NewDescription(Subject(each.name), each.text), audience))
            )


def _show_actors(draft: Draft, actors: list[Actor]) -> None:
    waiting = ((each.text, a) for a in actors for each in _unshown(a.descriptions))
    for text, same in collected(waiting).items():
        draft.emit(DescriptionShown(Sealed(NewDescription(_subject_of(same), text), EVERYONE)))
    table = draft.table
    for note in dict.fromkeys(table.waiting_notes):
        if note.about and _is_met(table, note.about):
            known = [actor for actor in table.present(note.actors) if actor.known]
            # An Actor goes by its present name, as the players never heard an earlier one.
            group = _group_of(table, note.about)
            about = Subject(group.name, refs(known)) if group else _subject_of(known)
            draft.emit(NoteShown(Sealed(Note(note.text, about=about), EVERYONE)))
