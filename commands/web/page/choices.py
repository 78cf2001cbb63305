"""Whom a seat acts for, and what they may do. A role is one Actor, or a group acting as one."""

from collections.abc import Callable

from commands.web.page.reading import MOST_OTHERS, Reading
from ledger.core.actor import Actor
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.text import key_of
from projections.narration.lines import Json

_MOST_UNASKED = 8  # of a player's roles


class Role(Value):
    name: str
    members: list[Actor]  # those that the page is sent
    size: int
    stands_in_for: str | None = None  # the player, if the GM would be choosing their card


def roles(reading: Reading) -> list[Json]:
    return [
        {"name": role.name, "size": role.size, "stands_in_for": role.stands_in_for}
        for role in _roles(reading)
    ]


def choices(reading: Reading) -> list[Json]:
    """Of the roles that were asked for and a player's own. For the GM, else, the next to act."""
    urgency = _urgency(reading)
    ranked = sorted(_roles(reading), key=lambda role: min(map(urgency, role.members)))
    ranked.sort(key=lambda role: role.stands_in_for is not None)
    asked = {role.name for role in ranked if key_of(role.name) in reading.named}
    unasked = _MOST_UNASKED
    if reading.view.viewer == GM:
        unasked = 0 if asked else 1
    return [
        _choices_of(reading, role, min(role.members, key=urgency))
        for place, role in enumerate(ranked)
        if place < unasked or role.name in asked
    ]


def _roles(reading: Reading) -> list[Role]:
    """The seat's own, and for the GM any player's in a Hand, whose phone may have died."""
    viewer, has_rounds = reading.view.viewer, reading.view.presenter.ROUND_AT_ONCE

    def is_own(actor: Actor) -> bool:
        return actor.owner == viewer or (viewer == GM and not has_rounds)

    groups = [
        Role(group.name, members, len(group.members))
        for group in (reading.groups if has_rounds else ())
        if len(group.members) > 1
        and (members := reading.members(group))
        and all(is_own(reading.table.actors[member]) for member in group.members)
    ]
    own = [Role(a.name, [a], 1) for a in reading.actors.values() if is_own(a)]
    seated = reading.in_play if viewer == GM and reading.table.address else []
    return groups + own + [Role(a.name, [a], 1, a.player) for a in seated if not is_own(a)]


def _urgency(reading: Reading) -> Callable[[Actor], tuple[bool, ...]]:
    """The lowest is wanted soonest."""
    presenter, table = reading.view.presenter, reading.table
    circles = (presenter.on_turn(table), presenter.awaited(table), reading.in_play)
    ids = [{actor.id for actor in circle} for circle in circles]
    return lambda actor: (actor.out, *(actor.id not in circle for circle in ids))


def _choices_of(reading: Reading, role: Role, lead: Actor) -> Json:
    """One member, the `lead`, stands for a group."""
    data = reading.view.presenter.choices(lead, reading.table)
    if "targets" in data:
        sent = {actor.name for actor in reading.actors.values()}
        others = [name for name in data["targets"] if name not in sent]
        left_out = set(others[:-MOST_OTHERS])
        data["targets"] = [name for name in data["targets"] if name not in left_out]
        data["more_targets"] = len(left_out)
    members = [member.name for member in role.members]
    return data | {"name": role.name, "lead": lead.name, "members": members, "size": role.size}
