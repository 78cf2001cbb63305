"""Whether a campaign is shared as a bestiary with the seats of the others."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "campaigns", sa.Column("bestiary", sa.Boolean, nullable=False, server_default=sa.false())
    )
