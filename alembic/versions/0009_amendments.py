"""One entry can amend several."""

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
