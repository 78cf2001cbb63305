"""Whom a seat acts for, and what they may do. A role is one Actor, or a group acting as one."""

from collections.abc import Callable
from typing import TypedDict, cast

from commands.web.page.context import MOST_OTHERS, PageContext
from ledger.core.actor import Actor
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.text import key_of

_MOST_UNASKED = 8  # of a player's roles


class Role(Value):
    name: str
    members: list[Actor]  # those that the page is sent
    size: int
    stands_in_for: str | None = None  # the player, if the GM would be choosing their card


class RoleSummary(Value):
    name: str
    size: int
    stands_in_for: str | None


class RoleChoices(TypedDict):
    """What a role may do, with what its game adds. One member, the `lead`, stands for a group."""

    name: str
    lead: str
    members: list[str]
    size: int
    verbs: list[str]


def role_summaries(page: PageContext) -> list[RoleSummary]:
    return [RoleSummary(role.name, role.size, role.stands_in_for) for role in _roles(page)]


def role_choices(page: PageContext) -> list[RoleChoices]:
    """Return the choices of the roles asked for and a player's own, or of the GM's next to act."""
    urgency = _urgency(page)
    ranked = sorted(_roles(page), key=lambda role: min(map(urgency, role.members)))
    ranked.sort(key=lambda role: role.stands_in_for is not None)
    asked = {role.name for role in ranked if key_of(role.name) in page.named}
    unasked = _MOST_UNASKED
    if page.view.viewer == GM:
        unasked = 0 if asked else 1
    return [
        _choices_of(page, role, min(role.members, key=urgency))
        for place, role in enumerate(ranked)
        if place < unasked or role.name in asked
    ]


def _roles(page: PageContext) -> list[Role]:
    """Return the seat's roles. The GM may also act for a player, whose phone may die."""
    viewer, has_rounds = page.view.viewer, page.view.presenter.ROUND_AT_ONCE

    def is_own(actor: Actor) -> bool:
        return actor.owner == viewer or (viewer == GM and not has_rounds)

    groups = [
        Role(group.name, members, len(group.members))
        for group in (page.groups if has_rounds else ())
        if len(group.members) > 1
        and (members := [member for member in page.members(group) if not member.dead])
        and all(is_own(page.table.actors[member]) for member in group.members)
    ]
    own = [Role(a.name, [a], 1) for a in page.actors.values() if is_own(a) and not a.dead]
    present = page.in_play if page.table.address else page.actors.values()
    players = [a for a in present if viewer == GM and not (is_own(a) or a.dead)]
    return groups + own + [Role(a.name, [a], 1, a.player) for a in players]


def _urgency(page: PageContext) -> Callable[[Actor], tuple[bool, ...]]:
    """Return a sort key that puts first the Actor who must act soonest."""
    ids = [*page.turns, {actor.id for actor in page.in_play}]
    return lambda actor: (actor.out, *(actor.id not in circle for circle in ids))


def _choices_of(page: PageContext, role: Role, lead: Actor) -> RoleChoices:
    data = page.view.presenter.choices(lead, page.table, role.members)
    if "targets" in data:
        sent = {actor.name for actor in page.actors.values()}
        others = [name for name in data["targets"] if name not in sent]
        left_out = set(others[:-MOST_OTHERS])
        data["targets"] = [name for name in data["targets"] if name not in left_out]
        data["foes"] = [name for name in data["foes"] if name not in left_out]
        data["more_targets"] = len(left_out)
    members = [member.name for member in role.members]
    about = {"name": role.name, "lead": lead.name, "members": members, "size": role.size}
    return cast(RoleChoices, data | about)
