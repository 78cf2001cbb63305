"""One entry can amend several, undos are indexed with redos, and a request by its last entry."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_index("session_log_amendments", "session_log")
    op.alter_column(
        "session_log",
        "amends",
        type_=sa.ARRAY(sa.BigInteger),
        postgresql_using="CASE WHEN amends IS NOT NULL THEN ARRAY[amends] END",
    )
    op.create_index(
        "session_log_amendments",
        "session_log",
        ["campaign_id", "entry"],
        postgresql_where=sa.text("amends IS NOT NULL"),
    )
    op.drop_index("events_undos", "events")
    op.create_index(
        "events_undos",
        "events",
        ["campaign_id", "entry", sa.text("(state -> 'to')"), sa.text("(state -> 'undo')")],
        postgresql_where=sa.text("topic IN ('EntriesStruck', 'EntriesRestored')"),
    )
    op.create_index("idempotency_keys_by_entry", "idempotency_keys", ["campaign_id", "last_entry"])
