"""Each undo's target goes into the index of undos.

Whether an old entry was struck is then answered without fetching every undo that came after it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.drop_index("events_undos", "events")
    op.create_index(
        "events_undos",
        "events",
        # Left as jsonb: a cast could fail on a damaged row.
        ["campaign_id", "entry", sa.text("(state -> 'to')")],
        postgresql_where=sa.text("topic = 'EntriesStruck'"),
    )
