"""The table as it stands: its Actors, their pools and their Active Cards.

The rows hold the truth, secrets and all. They are put together into a table again, and that
passes the same filter as a table of any past moment.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec
from msgspec import to_builtins

from ledger.campaign import Campaign
from ledger.core.actor import Actor
from ledger.errors import DamagedError
from ledger.games import game_of
from ledger.store.database import Database
from projections.stored.rows import Rows, RowTable

_POOL = ("place", "maximum", "available", "bid", "spent", "damage", "unseen")
FACTS = RowTable("table_facts", {"name": "text"}, {"value": "json"})
ACTORS = RowTable("actors", {"actor_id": "text"}, {"name": "text", "sheet": "json"})
POOLS = RowTable("actor_pools", {"actor_id": "text", "stat": "text"}, dict.fromkeys(_POOL, "int"))
ACTIVE_CARDS = RowTable(
    "active_cards", {"actor_id": "text", "place": "int"}, {"name": "text", "card": "json"}
)
TABLES = (FACTS, ACTORS, POOLS, ACTIVE_CARDS)
_CAMPAIGN = "campaign"


def _facts(campaign: Campaign) -> Rows:
    if campaign.version == 0:
        return {}
    table = campaign.table
    facts = {(name,): (getattr(table, name),) for name in table.__struct_fields__}
    del facts["actors",]
    heading = msgspec.structs.asdict(campaign)
    del heading["table"], heading["id"]
    return facts | {(_CAMPAIGN,): (heading,)}


def _rows(campaign: Campaign, actors: Iterable[Actor]) -> tuple[Rows, Rows, Rows, Rows]:
    sheets: Rows = {}
    pools: Rows = {}
    cards: Rows = {}
    for actor in actors:
        sheet = to_builtins(actor)
        sheet.pop("stats", None)
        for place, card in enumerate(sheet.pop("active", ())):
            cards[actor.id, place] = (card["name"], card)
        sheets[actor.id,] = (actor.name, sheet)
        for place, (name, stat) in enumerate(actor.stats.items()):
            pools[actor.id, name] = (place, *msgspec.structs.astuple(actor.pool(name)), stat.unseen)
    return _facts(campaign), sheets, pools, cards


def expected_rows(campaign: Campaign) -> dict[RowTable, Rows]:
    return dict(zip(TABLES, _rows(campaign, campaign.table.actors.values()), strict=True))


def follow(db: Database, before: Campaign, after: Campaign) -> None:
    """Write just what differs, so that the cost is that of the entry and not of the table."""
    old, new = before.table.actors, after.table.actors
    changed, replaced = [], []
    if new is not old:
        changed = [a for key, a in new.items() if a is not old.get(key) and a != old.get(key)]
        replaced = [old[actor.id] for actor in changed if actor.id in old]
        if len(old) + len(changed) - len(replaced) != len(new):
            replaced += [actor for key, actor in old.items() if key not in new]
    for table, was, now in zip(TABLES, _rows(before, replaced), _rows(after, changed), strict=True):
        table.change(db, after.id, was, now)


def rewrite(db: Database, campaign: Campaign) -> None:
    for table in TABLES:
        table.clear(db, campaign.id)
    follow(db, Campaign(campaign.id), campaign)


def players(db: Database, campaign: UUID) -> list[str]:
    rows = FACTS.read(db, campaign, "AND name = 'players'")
    return [name for (names,) in rows.values() for name in names]


def load(db: Database, campaign: UUID) -> Campaign:
    try:
        facts = {name: value for (name,), (value,) in FACTS.read(db, campaign).items()}
        heading = facts.pop(_CAMPAIGN)
        facts["actors"] = _load_actors(db, campaign)
        table = msgspec.convert(facts, game_of(heading["system"]).table)
        heading["open_disputes"] = tuple(heading["open_disputes"])
        return Campaign(campaign, table=table, **heading)
    except (LookupError, TypeError, ValueError):
        raise DamagedError("The projections cannot be read. Run `ledger rebuild`.") from None


def _load_actors(db: Database, campaign: UUID) -> dict[str, Any]:
    found = {actor: sheet for (actor,), (_, sheet) in ACTORS.read(db, campaign).items()}
    # Ids count up, so this is the order of arrival.
    sheets = {a: found[a] for a in sorted(found, key=lambda a: [*map(int, a.split("."))])}
    pools = sorted(POOLS.read(db, campaign).items(), key=lambda row: row[1][0])
    for (actor, name), (_, maximum, _, _, spent, damage, unseen) in pools:
        stat = {"maximum": maximum, "spent": spent - unseen, "damage": damage, "unseen": unseen}
        sheets[actor].setdefault("stats", {})[name] = stat
    for (actor, _), (_, card) in sorted(ACTIVE_CARDS.read(db, campaign).items()):
        sheets[actor].setdefault("active", []).append(card)
    return sheets
