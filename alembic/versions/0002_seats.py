"""Seats: the events that issue and revoke tokens, and the tokens that stand."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "seat_events",
        sa.Column("campaign_id", sa.Uuid, primary_key=True),
        sa.Column("version", sa.BigInteger, primary_key=True),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", JSONB, nullable=False),
    )
    op.execute("""
        CREATE TRIGGER seat_events_are_append_only
        BEFORE UPDATE OR DELETE OR TRUNCATE ON seat_events
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
    """)
    op.create_table(
        "seat_tokens",
        sa.Column("campaign_id", sa.Uuid, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, nullable=False),
    )
