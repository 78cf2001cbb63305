"""Whether a campaign is shared as a bestiary, and the indexes for taking entries back.

The index of undos takes in redos, and a request can be found by its last entry.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "campaigns", sa.Column("bestiary", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.drop_index("events_undos", "events")
    op.create_index(
        "events_undos",
        "events",
        ["campaign_id", "entry", sa.text("(state -> 'to')"), sa.text("(state -> 'undo')")],
        postgresql_where=sa.text("topic IN ('EntriesStruck', 'EntriesRestored')"),
    )
    op.create_index("idempotency_keys_by_entry", "idempotency_keys", ["campaign_id", "last_entry"])
