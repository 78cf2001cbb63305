"""The write side's tables. Alembic creates them; every key begins with the campaign."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

metadata = sa.MetaData()


def campaign_key() -> sa.Column[object]:
    return sa.Column("campaign_id", sa.Uuid, primary_key=True)


campaigns = sa.Table(
    "campaigns",
    metadata,
    campaign_key(),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("title_key", sa.Text, nullable=False, unique=True),
    sa.Column("system", sa.Text, nullable=False),
    sa.Column("shelved", sa.Boolean, nullable=False),
)

events = sa.Table(
    "events",
    metadata,
    campaign_key(),
    sa.Column("version", sa.BigInteger, primary_key=True),
    sa.Column("entry", sa.BigInteger, nullable=False),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("state", JSONB, nullable=False),
    sa.Column("hash", sa.Text, nullable=False),
    sa.Index("events_by_entry", "campaign_id", "entry", "version"),
    sa.Index(
        "events_undos",
        "campaign_id",
        "entry",
        sa.text("(state -> 'to')"),
        postgresql_where=sa.text("topic = 'EntriesStruck'"),
    ),
    sa.Index(
        "events_rounds",
        "campaign_id",
        sa.text("(state ->> 'address')"),
        "entry",
        postgresql_where=sa.text("topic = 'RoundBegan'"),
    ),
)

snapshots = sa.Table(
    "snapshots",
    metadata,
    campaign_key(),
    sa.Column("version", sa.BigInteger, primary_key=True),
    sa.Column("topic", sa.Text, nullable=False),
    # Not jsonb, which would lose the order of Actors and cards.
    sa.Column("state", sa.JSON, nullable=False),
)

idempotency_keys = sa.Table(
    "idempotency_keys",
    metadata,
    campaign_key(),
    sa.Column("author", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("request_digest", sa.Text, nullable=False),
    sa.Column("first_entry", sa.BigInteger, nullable=False),
    sa.Column("last_entry", sa.BigInteger, nullable=False),
)
