"""The event store and the projections. There is no downgrade: it could only lose campaigns."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "0001"
down_revision = None


def key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True)


def required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def create(name: str, *columns: Any) -> None:
    op.create_table(name, key("campaign_id", sa.Uuid), *columns)


def upgrade() -> None:
    create_write_side()
    op.execute("""
        CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
                USING ERRCODE = 'restrict_violation';
        END $$
    """)
    op.execute("""
        CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
    """)
    create_read_side()


def create_write_side() -> None:
    create(
        "campaigns",
        required("title", sa.Text),
        sa.Column("title_key", sa.Text, nullable=False, unique=True),
        required("system", sa.Text),
        required("shelved", sa.Boolean),
    )
    create(
        "events",
        key("version", sa.BigInteger),
        required("entry", sa.BigInteger),
        required("topic", sa.Text),
        required("recorded_at", sa.DateTime(timezone=True)),
        required("state", JSONB),
        required("hash", sa.Text),
    )
    op.create_index("events_by_entry", "events", ["campaign_id", "entry", "version"])
    op.create_index(
        "events_undos",
        "events",
        ["campaign_id", "entry"],
        postgresql_where=sa.text("topic = 'EntriesStruck'"),
    )
    op.create_index(
        "events_rounds",
        "events",
        ["campaign_id", sa.text("(state ->> 'address')"), "entry"],
        postgresql_where=sa.text("topic = 'RoundBegan'"),
    )
    create(
        "snapshots",
        key("version", sa.BigInteger),
        required("topic", sa.Text),
        required("state", sa.JSON),
    )
    create(
        "idempotency_keys",
        key("author", sa.Text),
        key("key", sa.Text),
        required("request_digest", sa.Text),
        required("first_entry", sa.BigInteger),
        required("last_entry", sa.BigInteger),
    )


def create_read_side() -> None:
    create("projection_positions", key("projection", sa.Text), required("version", sa.BigInteger))
    create("table_facts", key("name", sa.Text), required("value", sa.JSON))
    create(
        "actors", key("actor_id", sa.Text), required("name", sa.Text), required("sheet", sa.JSON)
    )
    places = ("maximum", "available", "bid", "spent", "damage", "unseen")
    create(
        "actor_pools",
        key("actor_id", sa.Text),
        key("stat", sa.Text),
        required("place", sa.Integer),
        *(required(name, sa.Integer) for name in places),
    )
    create(
        "active_cards",
        key("actor_id", sa.Text),
        key("place", sa.Integer),
        required("name", sa.Text),
        required("card", sa.JSON),
    )
    create(
        "session_log",
        key("entry", sa.BigInteger),
        sa.Column("session", sa.Integer),
        sa.Column("hand", sa.Text),
        sa.Column("round", sa.Integer),
        required("topics", ARRAY(sa.Text)),
        required("actors", ARRAY(sa.Text)),
        sa.Column("amends", sa.BigInteger),
        sa.Column("about", sa.Text),
        sa.Column("struck_by", sa.BigInteger),
    )
    for name, columns, where in (
        ("session_log_by_session", ["session", "entry"], "session IS NOT NULL"),
        ("session_log_by_round", ["hand", "round", "entry"], "hand IS NOT NULL"),
        ("session_log_amendments", ["amends"], "amends IS NOT NULL"),
        ("session_log_disputes", ["about"], "about IS NOT NULL"),
    ):
        op.create_index(
            name, "session_log", ["campaign_id", *columns], postgresql_where=sa.text(where)
        )
