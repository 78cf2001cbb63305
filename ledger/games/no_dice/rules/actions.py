"""The Actions of a Round: who takes part in each (R6), and whom it is up against (R9, R10)."""

from collections.abc import Iterator

from ledger.core.active_card import ActiveCard
from ledger.core.values import Ref, Value
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play, Ruling, RulingKind


def is_counter(table: NoDiceTable, card: Card) -> bool:
    """Return whether some card is countered by this one, as sneak is by observe."""
    return any(other.countered_by == card.name for other in table.cards.values())


def stands_together(table: NoDiceTable, card: Card) -> bool:
    """Return whether a group's Active Cards stay one stack, even with no Target (R10)."""
    return table.rules >= 2 and is_counter(table, card) and not card.hinders


def other_side(table: NoDiceTable, card: Card, actor: NoDiceActor) -> list[NoDiceActor]:
    """Return the Actors against whom a card with no Target is played (R9)."""
    if table.rules < 2 or not card.countered_by:
        return []
    return [seat for seat in table.seated() if not (table.on_one_side(seat, actor) or seat.out)]


def _stack(actor: NoDiceActor, counter: str) -> str | None:
    """Return the entry in which the Actor laid that card, which others may share."""
    for laid in actor.laid:
        if laid.revealed and laid.play.card == counter:
            return f"{laid.play.entry}"
    active = actor.active_card(counter)
    return active.joint if active else None


def watchers(
    table: NoDiceTable, card: Card, actors: list[NoDiceActor], targets: list[NoDiceActor]
) -> list[NoDiceActor]:
    """Return the Targets, and whoever laid the counter in one line with one of them (R10)."""
    if table.rules < 2 or not (counter := card.countered_by):
        return targets
    stacks = {_stack(target, counter) for target in targets} - {None}
    counted = {actor.id for actor in actors + targets}
    fellows = (a for a in table.participants() if a.id not in counted)
    return targets + [actor for actor in fellows if _stack(actor, counter) in stacks]


class Member(Value):
    """One Actor's part in an Action: its play, or else its maintained card of that name."""

    actor: str
    play: Play | None = None


class Action(Value):
    """A card that one Actor, or several together, resolve in one Phase."""

    card: Card
    members: tuple[Member, ...]
    targets: tuple[Ref, ...]
    phase: int

    @property
    def is_maintained(self) -> bool:
        return self.members[0].play is None

    @property
    def purpose(self) -> str | None:
        """What it is after, as the first of its members to say so put it (H4)."""
        return next((m.play.purpose for m in self.members if m.play and m.play.purpose), None)

    def actors_on(self, table: NoDiceTable) -> list[NoDiceActor]:
        return [table.actors[member.actor] for member in self.members]


def rulings_on(table: NoDiceTable, actors: list[str], card: str, kind: RulingKind) -> list[Ruling]:
    if table.hand is None:
        return []
    return [
        ruling
        for ruling in table.hand.rulings
        if (ruling.card, ruling.kind) == (card, kind)
        and any(actor.id in actors for actor in ruling.actors)
    ]


def is_void(table: NoDiceTable, actor: str, card: str) -> bool:
    """Return whether the GM has ruled this Actor's card void for the Round."""
    return bool(rulings_on(table, [actor], card, "void"))


def is_reaction(table: NoDiceTable, card: Card) -> bool:
    """Return whether the card works by lying Active: it guards, hinders or counters."""
    return bool(card.guards or card.hinders) or is_counter(table, card)


def targets_present(table: NoDiceTable, targets: tuple[Ref, ...]) -> list[NoDiceActor]:
    return [target for target in table.present(targets) if table.takes_part(target)]


def target_groups(card: Card, targets: list[NoDiceActor]) -> list[list[NoDiceActor]]:
    """Return the Targets of each Outcome Score. An area card has one score for each."""
    return [[target] for target in targets] if card.area and targets else [targets]


def resolving_again(table: NoDiceTable) -> Iterator[tuple[NoDiceActor, ActiveCard]]:
    """Yield the maintained cards that resolve again in this Round of a Hand (H11)."""
    if table.open_hand.is_sequence:
        return
    for actor, active in table.cards_in_force():
        if not (active.maintained and active.targets and table.takes_part(actor)):
            continue
        card = table.cards[active.name]
        # A face-down ward waits for a blow. Resolving it would only give it away.
        lies_in_wait = (
            active.face != "up" and is_reaction(table, card) and not (card.damage or card.heals)
        )
        # If its Target has left, it comes up to be cancelled (H14); if never here, it rests.
        deserted = any(target.id in table.open_hand.left for target in active.targets)
        if not lies_in_wait and (deserted or targets_present(table, active.targets)):
            yield actor, active


def joint_plays(table: NoDiceTable, plays: list[Play]) -> list[list[Play]]:
    """Group the plays into teams, each of which makes one Action (R6)."""

    def aim(play: Play) -> tuple[str, frozenset[str]]:
        return play.card, frozenset(target.id for target in play.targets)

    willing = [play for play in plays if not is_void(table, play.actor.id, play.card)]
    team = {play: [play] for play in plays}

    def is_concealed(play: Play) -> bool:
        return table.actors[play.actor.id].concealed

    def unite(one: Play, other: Play) -> None:
        if team[one] is not team[other] and is_concealed(one) == is_concealed(other):
            united = team[other] + team[one]
            team.update(dict.fromkeys(united, united))

    by_actor = {(play.actor.id, aim(play)): play for play in willing}
    by_line: dict[tuple[int, str, bool], Play] = {}
    for play in willing:
        if play.targets:
            unite(play, by_line.setdefault((play.entry, play.card, is_concealed(play)), play))
        if play.helping and (helped := by_actor.get((play.helping.id, aim(play)))):
            unite(play, helped)
    order = {play: place for place, play in enumerate(plays)}
    teams = {id(members): members for members in team.values()}
    return [sorted(members, key=order.__getitem__) for members in teams.values()]


def actions_of(table: NoDiceTable) -> list[Action]:
    """Return the Round's Actions by Phase, seat and card, never by order of entry (R7)."""
    participants = table.participants()
    plays = [laid.play for actor in participants for laid in actor.laid if laid.revealed]
    actions = [
        Action(
            table.cards[team[0].card],
            tuple(Member(play.actor.id, play) for play in team),
            team[0].targets,
            max(play.phase for play in team),
        )
        for team in joint_plays(table, plays)
    ]
    kept: dict[tuple[str, str, bool], list[tuple[NoDiceActor, ActiveCard]]] = {}
    for actor, card in resolving_again(table):
        joint = None if is_void(table, actor.id, card.name) else card.joint
        team_key = (card.name, joint or f"alone {actor.id}", actor.concealed)
        kept.setdefault(team_key, []).append((actor, card))
    for (name, *_), keepers in kept.items():
        members = tuple(Member(actor.id) for actor, _ in keepers)
        phase = max(card.phase for _, card in keepers)
        actions.append(Action(table.cards[name], members, keepers[0][1].targets, phase))
    seat = {actor.id: place for place, actor in enumerate(participants)}
    return sorted(actions, key=lambda a: (a.phase, seat[a.members[0].actor], a.card.name))
