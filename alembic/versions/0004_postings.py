"""Stored format 2: projections that fold postings, and no event outside the count from 1."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # NOT VALID lets a database that already holds such a row open, so that `verify` can name it.
    op.create_check_constraint(
        "events_count_from_one", "events", "entry BETWEEN 1 AND version", postgresql_not_valid=True
    )
    op.create_index(
        "events_sessions",
        "events",
        ["campaign_id", sa.text("(state -> 'session')"), "entry"],
        postgresql_where=sa.text("topic IN ('SessionStarted', 'SessionEnded')"),
    )

    # These two were a second snapshot. With no position, the rest are made again on first use.
    op.drop_table("table_facts")
    op.drop_table("actors")
    op.execute("TRUNCATE projection_positions, session_log")
    op.add_column("session_log", sa.Column("next_session", sa.Integer))
    op.add_column("session_log", sa.Column("next_address", sa.Text))
