"""The table: everything that an undo puts back."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, ClassVar, Generic, Self

from msgspec.structs import replace
from typing_extensions import TypeVar

from ledger.core.accounts import CAMPAIGN, Accounts
from ledger.core.actor import A, Actor
from ledger.core.conditions import Condition
from ledger.core.contests import Contest, Scene
from ledger.core.postings import Posting
from ledger.core.secrets import ALL, GM, may_see
from ledger.core.subjects import Descriptions, Note
from ledger.core.values import Ref, Value
from ledger.errors import WayOut
from ledger.text import key_of


class Group(Value):
    name: str
    members: tuple[str, ...]
    secret: bool = False


class Table(Value, Generic[A], kw_only=True):
    """The state of play that every game shares. Each game's table is a subclass."""

    ACTOR: ClassVar[type[Actor]]  # the game's own
    BY_POST: ClassVar[dict[str, str]] = {}  # the house rules that keep a game by post moving

    entry: int = 0  # the latest entry that stands
    rules: int = 1  # the version that decided it, and that says what the table implies
    turn: int = 0  # the entry that last began or ended a Round, or cut to another
    last_shown: int = 0  # the latest entry that turned up cards or rolled dice
    last_handed: int = 0  # the latest that showed face-down cards to their Actor's new owner
    session: int = 0  # sessions begun so far
    in_session: bool = False
    session_title: str | None = None
    scene: str | None = None
    scene_is_secret: bool = False
    scenes: tuple[Scene, ...] = ()  # all that are going on, the latest last
    set_aside: tuple[Contest, ...] = ()  # open, but not in play. Each game narrows the type
    hands: int = 0  # Hands and Sequences begun in this session
    rounds_ended: int = 0  # under versions 1 and 2 of the rules, in which all of them were counted
    house_rules: dict[str, str] = {}
    players: tuple[str, ...] = ()
    actors: dict[str, A] = {}
    groups: dict[str, Group] = {}
    clocks: Accounts = ()
    descriptions: Descriptions = ()  # of all but Actors, who carry their own
    waiting_notes: tuple[Note, ...] = ()  # about Actors whom the players have yet to meet
    prepared_notes: tuple[int, ...] = ()  # the entries of the GM's secret ones, until shown

    @property
    def is_by_post(self) -> bool:
        return self.house_rules.get("pace") == "post"

    def named(self, name: str) -> A | None:
        """Return the Actor with this whole name, ignoring case."""
        key = key_of(name)
        return next((actor for actor in reversed(self.actors.values()) if actor.key == key), None)

    def concealed_actors(self) -> list[A]:
        return [actor for actor in self.actors.values() if actor.concealed]

    def any_known(self, ids: Iterable[str]) -> bool:
        """Return whether the players know of any of these Actors, such as a group's members."""
        return any(self.actors[each].known for each in ids if each in self.actors)

    def player_named(self, name: str) -> str | None:
        key = key_of(name)
        return next((player for player in self.players if key_of(player) == key), None)

    def present(self, refs: Iterable[Ref]) -> list[A]:
        """Return these Actors as they are now, less any that have retired."""
        return [self.actors[ref.id] for ref in refs if ref.id in self.actors]

    def on_one_side(self, first: A, second: A) -> bool:
        """Return whether two Actors are on one side: of their contest, or of the story (E17)."""
        if contest := self.contest_of(first):
            sides = contest.side_of(first), contest.side_of(second)
            if None not in sides:
                return sides[0] == sides[1]
        return first.is_with_party == second.is_with_party

    def opponents_first(self, actor: A, others: Iterable[A]) -> list[A]:
        """Return the living among the others, as the Actor's likely Targets: its own side last."""
        living = (other for other in others if not other.dead)
        return sorted(living, key=lambda other: self.on_one_side(actor, other))

    def with_the_dead_in_play(self) -> Self:
        """Return a table on which an amendment's lines can be tried on the sheets of the dead."""
        return self.with_actors(*(replace(a, dead=False) for a in self.actors.values() if a.dead))

    def with_actors(self, *changed: A) -> Self:
        """Return the table with these Actors added or replaced."""
        return replace(self, actors=self.actors | {actor.id: actor for actor in changed})

    def with_changed(self, refs: Iterable[Ref], change: Callable[[A], A]) -> Self:
        """Return the table with a change applied to each of these Actors."""
        return self.with_actors(*[change(self.actors[ref.id]) for ref in refs])

    def with_timed_conditions(
        self, bearers: Iterable[A], change: Callable[[Condition], Condition]
    ) -> Self:
        """Return the table with a change to each condition of theirs that lasts some Rounds."""
        changed = [
            replace(actor, conditions=tuple(change(c) if c.rounds else c for c in actor.conditions))
            for actor in bearers
            if actor.conditions
        ]
        return self.with_actors(*changed) if changed and self.rules >= 3 else self

    def after_a_round(self, bearers: Iterable[A] = ()) -> Self:
        """Return the table with a Round counted: for these Actors, or before version 3 for all."""
        if self.rules < 3:
            return replace(self, rounds_ended=self.rounds_ended + 1)
        return self.with_timed_conditions(bearers, Condition.after_a_round)

    @property
    def contests(self) -> tuple[Contest, ...]:
        """Every open contest, the one in play last."""
        return (*self.set_aside, self.contest) if self.contest else self.set_aside

    def contest_of(self, actor: Actor) -> Contest | None:
        return next((each for each in self.contests if actor.id in each.members), None)

    def set_aside_with(self, actor: Actor) -> Contest | None:
        """Return the Actor's contest, if that is set aside."""
        return next((each for each in self.set_aside if actor.id in each.members), None)

    def in_scene_of(self, ids: Collection[str]) -> Self:
        """Return the table with the latest scene of any of these Actors as its scene."""
        scene = next((each for each in reversed(self.scenes) if each.includes_any(ids)), None)
        if scene is None:
            return replace(self, scene=None, scene_is_secret=False)
        return replace(self, scene=scene.title, scene_is_secret=scene.secret)

    def with_player(self, player: str | None) -> Self:
        if player is None or player in self.players:
            return self
        return replace(self, players=(*self.players, player))

    def seen_by(self, viewer: str, actor_seen: Callable[[A], A] | None = None) -> Self:
        """Return the table less all that the viewer may not see.

        Every output starts here. `actor_seen` stands in for `Actor.seen_by`, for a caller who
        caches its answers.
        """
        if viewer == ALL:
            return self
        actors = {
            actor.id: actor_seen(actor) if actor_seen else actor.seen_by(viewer)
            for actor in self.actors.values()
            if actor.known or viewer == GM
        }
        if viewer == GM:
            return replace(self, actors=actors)
        return replace(
            self,
            actors=actors,
            scene=None if self.scene_is_secret else self.scene,
            scenes=(),
            waiting_notes=(),
            prepared_notes=(),
            groups=self._groups_among(actors),
            clocks=tuple(clock for clock in self.clocks if not clock.secret),
            descriptions=tuple(d for d in self.descriptions if may_see(viewer, d.audience)),
        )

    def _groups_among(self, actors: dict[str, A]) -> dict[str, Group]:
        """Return the groups as they look to a player who knows only these Actors."""
        groups = {}
        for key, group in self.groups.items():
            if group.secret or actors.keys().isdisjoint(group.members):
                continue
            known = (actors[member] for member in group.members if member in actors)
            # Guard1 gives away the group Guard. Renamed, it gives away nothing.
            members = tuple(a.id for a in known if a.is_with_party or a.key.startswith(key))
            if members:
                groups[key] = Group(group.name, members)
        return groups

    @property
    def sessions_ended(self) -> int:
        return self.session - 1 if self.in_session else self.session

    @property
    def address(self) -> str | None:
        """SESSION.HAND.ROUND of the Round in play."""
        return self.contest.round_address if self.contest else None

    # What follows are the places where a game's own table differs.

    @property
    def contest(self) -> Contest | None:
        """The contest in play, which has the table's attention."""
        return None

    def with_contest(self, contest: Any) -> Self:
        """Return the table with this contest in play, or with none."""
        raise NotImplementedError

    def with_contest_set_aside(self) -> Self:
        return replace(self.with_contest(None), set_aside=self.contests)

    def round_under_way(self) -> tuple[str, WayOut] | None:
        """Return what shows that the contest in play is in mid-Round, and how to get past that."""
        return None

    def is_secret_card(self, name: str) -> bool:
        return False

    def names_of_things(self) -> list[str]:
        """Return the names of all that can be described on this table, other than Actors."""
        items = (item.name for actor in self.actors.values() for item in actor.items)
        conditions = (each.name for actor in self.actors.values() for each in actor.conditions)
        return [*items, *conditions, *(clock.name for clock in self.clocks)]

    def after_postings(self, postings: tuple[Posting, ...]) -> Self:
        table, changed = self, []
        for posting in postings:
            if posting.actor.id != CAMPAIGN.id:
                changed.append(self.actors[posting.actor.id].after_posting(posting))
                continue
            for change in posting.accounts:
                table = replace(table, clocks=change.applied_to(table.clocks))
        return table.with_actors(*changed) if changed else table


AnyTable = Table[Any]
# Shared events and intents name no table, and so fit any game's.
T = TypeVar("T", bound=AnyTable, default=Any)
