"""The projections' tables. All of them can be emptied and rebuilt from the events."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from ledger.store.schema import campaign_key

metadata = sa.MetaData()

positions = sa.Table(
    "projection_positions",
    metadata,
    campaign_key(),
    sa.Column("projection", sa.Text, primary_key=True),
    sa.Column("version", sa.BigInteger, nullable=False),
)

actor_pools = sa.Table(
    "actor_pools",
    metadata,
    campaign_key(),
    sa.Column("actor_id", sa.Text, primary_key=True),
    sa.Column("stat", sa.Text, primary_key=True),
    *(
        sa.Column(name, sa.Integer, nullable=False)
        for name in ("place", "maximum", "available", "bid", "spent", "damage", "unseen")
    ),
)

active_cards = sa.Table(
    "active_cards",
    metadata,
    campaign_key(),
    sa.Column("actor_id", sa.Text, primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("card", sa.JSON, nullable=False),
)

accounts = sa.Table(
    "accounts",
    metadata,
    campaign_key(),
    sa.Column("actor_id", sa.Text, primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("balance", sa.BigInteger, nullable=False),
    sa.Column("maximum", sa.BigInteger),
    sa.Column("secret", sa.Boolean, nullable=False),
)


def _log_index(name: str, *columns: str) -> sa.Index:
    where = sa.text(f"{columns[0]} IS NOT NULL")
    return sa.Index(f"session_log_{name}", "campaign_id", *columns, postgresql_where=where)


def _inverted_index(name: str, column: str, operators: str | None = None) -> sa.Index:
    """Return a GIN index. Its list of pending rows is short, as every lookup reads it all."""
    return sa.Index(
        name,
        column,
        postgresql_using="gin",
        postgresql_ops={column: operators} if operators else {},
        postgresql_with={"gin_pending_list_limit": 256},
        postgresql_where=sa.text(f"{column} IS NOT NULL"),
    )


WORDS_INDEX = "session_log_words"  # only there if the database has pg_trgm

session_log = sa.Table(
    "session_log",
    metadata,
    campaign_key(),
    sa.Column("entry", sa.BigInteger, primary_key=True),
    sa.Column("session", sa.Integer),
    sa.Column("hand", sa.Text),
    sa.Column("round", sa.Integer),
    sa.Column("topics", ARRAY(sa.Text), nullable=False),
    sa.Column("actors", ARRAY(sa.Text), nullable=False),
    sa.Column("amends", ARRAY(sa.BigInteger)),
    sa.Column("about", sa.Text),
    sa.Column("struck_by", sa.BigInteger),
    # The session and the Round that the entry leaves open, from which the fold goes on.
    sa.Column("next_session", sa.Integer),
    sa.Column("next_address", sa.Text),
    sa.Column("words", sa.Text),
    sa.Column("subjects", ARRAY(sa.Text)),
    _inverted_index(WORDS_INDEX, "words", "gin_trgm_ops"),
    _inverted_index("session_log_subjects", "subjects"),
    _log_index("by_session", "session", "entry"),
    _log_index("by_round", "hand", "round", "entry"),
    sa.Index(
        "session_log_amendments",
        "campaign_id",
        "entry",
        postgresql_where=sa.text("amends IS NOT NULL"),
    ),
    _log_index("disputes", "about"),
)
