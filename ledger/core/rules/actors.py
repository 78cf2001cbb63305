"""Adding, renaming, grouping and retiring Actors, and making them known to the players."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ledger import limits
from ledger.core.actor import Actor, Arrival, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.actors import (
    ActorRenamed,
    ActorsAdded,
    ActorsAppeared,
    ActorsRetired,
    GroupFormed,
    Grouping,
    Handover,
    PlayerSet,
    Renaming,
)
from ledger.core.journal import Journal
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.table import AnyTable
from ledger.core.values import Ref
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.lookalikes import check_distinct
from ledger.text import join_words, key_of

_SERIAL = re.compile("[1-9][0-9]{0,8}")


def make_known(draft: Draft, actors: Iterable[Actor]) -> None:
    """Make Actors who are about to act known to the players, unless they are concealed."""
    expose(draft, (actor for actor in actors if not draft.table.actors[actor.id].concealed))


def expose(draft: Draft, actors: Iterable[Actor]) -> None:
    """Make Actors known to the players, concealed or not."""
    unknown: dict[str, Actor] = {}
    waiting = [draft.table.actors[actor.id] for actor in actors]
    for actor in waiting:
        if not actor.known and actor.id not in unknown:
            unknown[actor.id] = actor
            if actor.concealed:
                waiting += draft.table.present(actor.open_targets())
    if unknown:
        draft.emit(ActorsAppeared(refs(unknown.values())))


def check_name_is_free(draft: Draft, names: list[str], but: Actor | None = None) -> None:
    """Refuse names that an Actor or a group already has, or that look like theirs."""
    table, wanted = draft.table, set(map(key_of, names))
    taken = {actor.key for actor in table.actors.values() if actor.key in wanted}
    for name in names:
        limits.enforce(len(name), limits.NAME_CHARACTERS, "characters in a name")
        key = key_of(name)
        is_taken = key in taken and (but is None or key != but.key)
        if is_taken or key in table.groups:
            what = "an Actor" if is_taken else "a group"
            raise RefusedError(
                f"There is already {what} called {name}. Choose another name, or retire that one."
            )
    if draft.rules >= 2:
        others = [actor.name for actor in table.actors.values() if actor is not but]
        check_distinct(names, others + [group.name for group in table.groups.values()])


def numbers_in(table: AnyTable, series: str) -> list[int]:
    """Return the numbers in use in a series: 1 and 3, for Guard1 and Guard3."""
    stem = key_of(f"{series}1")[:-1]  # with the space, if the series is "Guard 1"
    endings = [a.key[len(stem) :] for a in table.actors.values() if a.key.startswith(stem)]
    return [int(ending) for ending in endings if _SERIAL.fullmatch(ending)]


class AddActors(Intent):
    name: str
    copies: int | None
    sheet: Arrival
    event: type[ActorsAdded]  # the game's own
    is_copy: bool = False  # of a sheet, by `spawn`

    def _names_and_group(self, draft: Draft) -> tuple[list[str], str | None]:
        """Return the new Actors' names, and their group's (E8).

        A series goes on from its highest number, unless it can begin at 1.
        """
        if self.copies is None:
            return [self.name], None
        table, numbers = draft.table, numbers_in(draft.table, self.name)
        group = table.groups.get(key_of(self.name))
        name = group.name if group else self.name.rstrip()
        goes_on = group or self.is_copy or min(numbers, default=0) <= self.copies
        first = max(numbers, default=0) + 1 if goes_on else 1
        stem = f"{name} " if self.name.endswith(" ") else name
        names = [f"{stem}{first + n}" for n in range(self.copies)]
        # An Actor that has the series' own name keeps it, so there can be no such group.
        return names, None if self.is_copy and table.named(name) else name

    def decide(self, draft: Draft) -> None:
        names, group = self._names_and_group(draft)
        total = len(draft.table.actors) + len(names)
        limits.enforce(total, limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        # A group that was made by hand is no series, and its name is taken.
        has_group = key_of(self.name) in draft.table.groups
        goes_on = has_group and (self.is_copy or numbers_in(draft.table, self.name))
        check_name_is_free(draft, names if group is None or goes_on else [*names, group])
        # Ids come from the entry, as a running count would tell how many Actors are hidden.
        actors = tuple(Ref(f"{draft.entry}.{n}", name) for n, name in enumerate(names, 1))
        arrival = replace(self.sheet, actors=actors, group=group)
        journal = Journal[Actor]()
        for actor in map(arrival.actor, actors):
            for each in arrival.stats:
                journal.add_points(actor, each.stat, each.points, actor.SHEET_RULE)
        audience = EVERYONE if arrival.player else GM_ONLY
        draft.emit(self.event(Sealed(arrival, audience), postings=journal.postings()))


class Rename(Intent):
    actor: Actor
    name: str

    def decide(self, draft: Draft) -> None:
        check_name_is_free(draft, [self.name], but=self.actor)
        renaming = Renaming(self.actor.ref, self.name)
        draft.emit(ActorRenamed(Sealed(renaming, self.actor.name_audience)))


class SetPlayer(Intent):
    actors: tuple[Actor, ...]
    player: str | None

    def decide(self, draft: Draft) -> None:
        if self.player is not None:
            expose(draft, self.actors)
            self._check_targets(draft)
            self._remark_on_secrets(draft)
        for batch in by_audience(draft.table.present(refs(self.actors))):
            handover = Handover(refs(batch), self.player)
            draft.emit(PlayerSet(Sealed(handover, batch[0].name_audience)))

    def _check_targets(self, draft: Draft) -> None:
        """Refuse a handover that would show the player a card that names a concealed Actor."""
        for actor in (each for each in self.actors if each.player is None):
            named = draft.table.present(ref for card in actor.active for ref in card.targets)
            if target := next((each for each in named if each.concealed), None):
                cause = f"A card of {actor.name}'s names {target.name}, who is concealed"
                way_out = Suggestion("Drop the card first, or {} {who}.", "show", who=target.name)
                raise rule_refusal("H17", cause, way_out)

    def _remark_on_secrets(self, draft: Draft) -> None:
        for actor in self.actors:
            secrets = actor.secrets()
            # Whether a player has any is not the GM's to know.
            if actor.player is None and actor.keeps_cards_face_down:
                secrets.append("its face-down cards")
            if secrets and actor.player != self.player:
                draft.remark(
                    f"{self.player} can now see {actor.name}'s secrets: {join_words(secrets)}."
                )


class Retire(Intent):
    actors: tuple[Actor, ...]

    def decide(self, draft: Draft) -> None:
        for batch in by_audience(self.actors):
            journal = Journal[Actor]()
            for actor in batch:
                journal.close_sheet(actor, actor.SHEET_RULE)
            retired = Sealed(refs(batch), batch[0].name_audience)
            draft.emit(ActorsRetired(retired, postings=journal.postings()))


class FormGroup(Intent):
    name: str
    members: tuple[Actor, ...]

    def decide(self, draft: Draft) -> None:
        if key_of(self.name) not in draft.table.groups:
            check_name_is_free(draft, [self.name])
        _form_group(draft, self.name, self.members, secret=_is_gms_business(self.members))


def _is_gms_business(members: Iterable[Actor]) -> bool:
    """Return whether grouping them can itself be a secret, as in `group Traitors ...`."""
    return not all(member.is_with_party and member.known for member in members)


def _form_group(draft: Draft, name: str, members: Iterable[Actor], *, secret: bool) -> None:
    group = Grouping(name, refs(members), secret)
    draft.emit(GroupFormed(Sealed(group, GM_ONLY if secret else EVERYONE)))


class ChangeGroup(Intent):
    """Adds Actors to a group, or removes them."""

    name: str
    actors: tuple[Actor, ...]
    adding: bool

    def decide(self, draft: Draft) -> None:
        table = draft.table
        if (group := table.groups.get(key_of(self.name))) is None:
            way_out = Suggestion("To make one: {}", "group NAME WHO")
            raise RefusedError(f"There is no group called {self.name}.", way_out)
        old = {member: table.actors[member] for member in group.members}
        named = {actor.id: actor for actor in self.actors}
        new = old | named if self.adding else {k: a for k, a in old.items() if k not in named}
        if len(new) == len(old):
            state = "already" if self.adding else "not"
            raise RefusedError(
                f"{self.actors[0].name} is {state} in {group.name}.",
                TypingHint("`sheet GROUP` shows who is."),
            )
        was_open = not (group.secret or _is_gms_business(old.values()))
        secret = not was_open or _is_gms_business(self.actors)
        if was_open and secret:
            draft.remark(f"The players can no longer name {group.name}: it is not just the party.")
        _form_group(draft, group.name, new.values(), secret=secret)
