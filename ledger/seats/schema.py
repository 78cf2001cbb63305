"""The seats' tables. Alembic creates them."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from ledger.store.schema import campaign_key

metadata = sa.MetaData()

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
