"""Where each seat's messages go, and how far it has been told."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "recipients",
        sa.Column("campaign_id", sa.Uuid, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("seen_entry", sa.BigInteger, nullable=False),
        sa.Column("seen_requests", JSONB, nullable=False),
        sa.Column("reminded", sa.Boolean, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("has_failed", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("sent_at", sa.DateTime(timezone=True)),
    )
