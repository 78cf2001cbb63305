"""Finding Actors and groups by name, for a cast that is too large to send whole."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from commands.web.access import Seated
from commands.web.routes.answers import answer
from commands.web.shapes import Answer
from ledger.core.table import AnyTable
from ledger.text import key_of
from projections.narration.lines import Json

MOST_FOUND = 20

router = APIRouter()


class Named(Answer):
    name: str
    player: str | None
    size: int | None = Field(description="Of a group. Null for an Actor.")


class Found(Answer):
    found: list[Named]
    more: int = Field(description="How many others match.")


@router.get("/actors", response_model=Found)
async def actors(caller: Seated, text: Annotated[str, Query(max_length=200)] = "") -> Response:
    """The Actors and groups whose names hold the text. The closest come first."""
    return await caller.read(lambda context: answer(_found(context.view.table_view().table, text)))


def _found(table: AnyTable, text: str) -> Json:
    key = key_of(text.strip())
    named: list[tuple[str, str, str | None, int | None]] = [
        (key_of(group.name), group.name, None, len(group.members))
        for group in table.groups.values()
    ]
    named += [(actor.key, actor.name, actor.player, None) for actor in table.actors.values()]
    hits = [each for each in named if key in each[0]]
    hits.sort(key=lambda each: (each[0] != key, not each[0].startswith(key)))
    found = [
        {"name": name, "player": player, "size": size}
        for _, name, player, size in hits[:MOST_FOUND]
    ]
    return {"found": found, "more": len(hits) - len(found)}
