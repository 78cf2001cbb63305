"""The status, cut down to the Actors and groups that a page needs, and the latest receipt."""

from msgspec import to_builtins

from commands.web.page.context import PageContext
from projections.narration.lines import Json
from projections.queries.status import status_data


def table(page: PageContext) -> Json:
    seen, actors = page.table, page.actors.values()
    data: Json = to_builtins(status_data(page.table_view, actors))
    for actor, actor_data in zip(actors, data["actors"], strict=True):
        style, text = page.view.presenter.badge(actor, seen)
        actor_data["badge"] = {"style": style, "text": text}
        actor_data["damage_orders"] = page.view.presenter.damage_orders(actor)
    groups = [
        {"name": g.name, "members": [a.name for a in page.members(g)], "size": len(g.members)}
        for g in page.groups
    ]
    on_show = page.in_play
    if not seen.address:
        party = [actor for actor in actors if actor.player]
        on_show = party + [actor for actor in page.in_play if actor.active]
    return data | {
        "groups": groups,
        "more_actors": len(seen.actors) - len(actors),
        "at_table": list(dict.fromkeys(actor.name for actor in on_show)),
        "last_standing": seen.entry,
    }


def latest_receipt(page: PageContext) -> Json | None:
    """Return the receipt of the latest session to have ended."""
    table, view = page.table, page.view
    number = table.session - 1 if table.in_session else table.session
    if number < 1:
        return None
    return {"session": number, "receipt": view.receipt(view.extent(number).end)}
