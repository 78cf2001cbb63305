"""Players' requests, which are now lines. Those that waited as a form's values are written out."""

import json
from collections import Counter
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    requests = op.create_table(
        "requests",
        sa.Column("campaign_id", sa.Uuid, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("place", sa.BigInteger, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("actors", JSONB(none_as_null=True)),
        sa.Column("contest", sa.Text),
        sa.Column("key", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("text", sa.Text),
        sa.Column("recorded", sa.Text),
    )
    taken = "DELETE FROM notices WHERE starts_with(name, 'TryRequest ') RETURNING *"
    numbers: Counter[tuple[object, str]] = Counter()
    rows = []
    for place, (campaign, _, asked) in enumerate(sorted(op.get_bind().execute(sa.text(taken)))):
        player = asked["player"]
        numbers[campaign, player] += 1
        number = numbers[campaign, player]
        rows.append(
            {
                "campaign_id": campaign,
                "id": sha256(f"old {number} {player}".encode()).hexdigest()[:12],
                "place": place,
                "player": player,
                "number": number,
                "line": _line_of(asked["form"], asked["values"]),
                "state": "waiting",
            }
        )
    op.bulk_insert(requests, rows)


def _line_of(verb: str, values: dict[str, Any]) -> str:
    """Return the line for a request for a try, a check, an attack or an opposed check."""
    words = [verb]
    for keyword, field in (
        *(("", "who"), ("", "card"), ("", "modifiers"), ("at", "target")),
        *(("with", "item"), ("with", "gear"), ("vs", "foe"), ("for", "purpose")),
    ):
        if value := values.get(field):
            names = [value.strip()] if isinstance(value, str) else value
            words += [keyword, ",".join(json.dumps(name, ensure_ascii=False) for name in names)]
    return " ".join(filter(None, words))
