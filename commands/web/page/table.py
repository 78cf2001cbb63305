"""The status, cut down to the Actors and groups that a page has use for."""

from msgspec import to_builtins

from commands.web.page.reading import Reading
from projections.narration.lines import Json
from projections.queries.status import status_data


def table(reading: Reading) -> Json:
    seen, actors = reading.table, reading.actors.values()
    data: Json = to_builtins(status_data(reading.table_view, actors))
    for actor, actor_data in zip(actors, data["actors"], strict=True):
        style, text = reading.view.presenter.badge(actor, seen)
        actor_data["badge"] = {"style": style, "text": text}
        actor_data["damage_orders"] = reading.view.presenter.damage_orders(actor)
    groups = [
        {"name": g.name, "members": [a.name for a in reading.members(g)], "size": len(g.members)}
        for g in reading.groups
    ]
    on_show = reading.in_play
    if not seen.address:
        party = [actor for actor in actors if actor.player]
        on_show = party + [actor for actor in reading.in_play if actor.active]
    return data | {
        "groups": groups,
        "more_actors": len(seen.actors) - len(actors),
        "at_table": list(dict.fromkeys(actor.name for actor in on_show)),
        "last_standing": seen.entry,
    }
