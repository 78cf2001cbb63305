"""The status, cut down to the Actors and groups that a page needs, and the latest receipt."""

from collections.abc import Collection
from typing import TypedDict, cast

from msgspec import to_builtins

from commands.web.page.context import PageContext
from ledger.core.actor import Actor
from ledger.core.values import Value
from projections.queries.status import status_data
from projections.queries.status_types import GroupStatus


class PageGroup(GroupStatus):
    """A group. Its `members` are those among the page's Actors."""

    size: int


class Badge(Value):
    """Where an Actor stands in the Round."""

    style: str
    text: str


class Health(Value):
    """The points `left` against the kind of damage that is nearest to putting an Actor out."""

    left: int
    most: int


class PageActor(TypedDict):
    """What a page adds to an Actor's status. `damage_orders` are by kind of damage."""

    badge: Badge
    health: Health | None
    damage_orders: dict[str, list[str]]


class PageTable(TypedDict):
    """What a page adds to the status. `at_table` are those in play or, between Hands, the party."""

    actors: list[PageActor]
    more_actors: int
    groups: list[PageGroup]
    at_table: list[str]
    by_post: bool


class SessionReceipt(Value):
    session: int
    receipt: str


def page_table(page: PageContext) -> PageTable:
    seen, actors, presenter = page.table, page.actors.values(), page.view.presenter
    status = to_builtins(status_data(page.table_view, actors))
    for actor, sent in zip(actors, status["actors"], strict=True):
        badge = (
            Badge("out", "dead") if actor.dead else Badge(*presenter.badge(actor, seen, page.turns))
        )
        orders = presenter.damage_orders(actor)
        health = _health(actor, orders.values())
        sent.update(PageActor(badge=badge, health=health, damage_orders=orders))
    groups = [
        PageGroup(group.name, [actor.name for actor in page.members(group)], len(group.members))
        for group in page.groups
    ]
    on_show = page.in_play
    if not seen.address:
        party = [actor for actor in actors if actor.player]
        on_show = party + [actor for actor in page.in_play if actor.active]
    added = PageTable(
        actors=status["actors"],
        more_actors=len(seen.actors) - len(actors) - len(status["stashes"]),
        groups=groups,
        at_table=list(dict.fromkeys(actor.name for actor in on_show)),
        by_post=seen.is_by_post,
    )
    return cast(PageTable, status | added | {"scene": page.table_view.own_scene})


def _health(actor: Actor, orders: Collection[list[str]]) -> Health | None:
    """Return the Actor's health, if its sheet is seen. A Stat in no order takes damage alone."""
    alone = [[name] for name in actor.stats if not any(name in order for order in orders)]
    kinds = ([actor.stats[name] for name in names] for names in (*orders, *alone))
    healths = (
        Health(sum(stat.current for stat in stats), sum(stat.maximum for stat in stats))
        for stats in kinds
        if any(stat.maximum for stat in stats)
    )
    return min(healths, key=lambda health: health.left / health.most, default=None)


def latest_receipt(page: PageContext) -> SessionReceipt | None:
    """Return the receipt of the latest session to have ended."""
    number, view = page.table.sessions_ended, page.view
    end = view.timeline.session_ended(number) if number > 0 else None
    return SessionReceipt(number, view.receipt(end)) if end else None
