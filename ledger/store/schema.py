"""The write side's tables. Alembic creates them; every key begins with the campaign."""

from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

metadata = sa.MetaData()


def campaign_key() -> sa.Column[UUID]:
    return sa.Column("campaign_id", sa.Uuid, primary_key=True)


campaigns = sa.Table(
    "campaigns",
    metadata,
    campaign_key(),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("title_key", sa.Text, nullable=False, unique=True),
    sa.Column("system", sa.Text, nullable=False),
    sa.Column("shelved", sa.Boolean, nullable=False),
    sa.Column("bestiary", sa.Boolean, nullable=False, server_default=sa.false()),
)


def topic_is(*topics: str) -> sa.ColumnElement[bool]:
    """Return a condition on the topic. It has no parameter, so it can use a partial index."""
    return sa.column("topic").in_([sa.literal_column(f"'{topic}'") for topic in topics])


def _topic_index(name: str, topics: list[str], *columns: str | sa.TextClause) -> sa.Index:
    return sa.Index(name, "campaign_id", *columns, postgresql_where=topic_is(*topics))


# What the indexes below hold. A cast could fail on a damaged row, so numbers stay jsonb.
UNDO_TARGET = sa.literal_column("(state -> 'to')", JSONB)
UNDO_CANCELLED = sa.literal_column("(state -> 'undo')", JSONB)  # by a redo
SESSION_NUMBER = sa.literal_column("(state -> 'session')", JSONB)
ROUND_ADDRESS = sa.literal_column("(state ->> 'address')", sa.Text)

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
    sa.CheckConstraint("entry BETWEEN 1 AND version", name="events_count_from_one"),
    _topic_index(
        "events_undos",
        ["EntriesStruck", "EntriesRestored"],
        "entry",
        sa.text(UNDO_TARGET.name),
        sa.text(UNDO_CANCELLED.name),
    ),
    _topic_index(
        "events_sessions", ["SessionStarted", "SessionEnded"], sa.text(SESSION_NUMBER.name), "entry"
    ),
    _topic_index("events_rounds", ["RoundBegan"], sa.text(ROUND_ADDRESS.name), "entry"),
    _topic_index("events_retirements", ["ActorsRetired"], "entry"),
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
    sa.Index("idempotency_keys_by_entry", "campaign_id", "last_entry"),
)

seat_events = sa.Table(
    "seat_events",
    metadata,
    campaign_key(),
    sa.Column("version", sa.BigInteger, primary_key=True),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=False, default=sa.func.now()),
    sa.Column("state", JSONB, nullable=False),
)

# The tokens that stand, so that checking one is a single lookup.
seat_tokens = sa.Table(
    "seat_tokens",
    metadata,
    campaign_key(),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("seat", sa.Text, nullable=False),
)

# What is pinned up at the live table. It is no part of the history.
notices = sa.Table(
    "notices",
    metadata,
    campaign_key(),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("content", JSONB, nullable=False),
)

# Players' requests, as `StoredRequest` describes them. They are no part of the history either.
requests = sa.Table(
    "requests",
    metadata,
    campaign_key(),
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
    sa.Column("entry", sa.BigInteger),
)

# The seats that get messages, as `Recipient` describes them. A `url` is a credential.
recipients = sa.Table(
    "recipients",
    metadata,
    campaign_key(),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("seen_entry", sa.BigInteger, nullable=False),
    sa.Column("seen_requests", JSONB, nullable=False),
    sa.Column("reminded", sa.Boolean, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("has_failed", sa.Boolean, nullable=False),
    sa.Column("due_at", sa.DateTime(timezone=True)),  # of the next try, if there is news
    sa.Column("sent_at", sa.DateTime(timezone=True)),
)
