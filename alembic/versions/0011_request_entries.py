"""The entry that a request became, so that its player can be told when that is undone."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("requests", sa.Column("entry", sa.BigInteger))
