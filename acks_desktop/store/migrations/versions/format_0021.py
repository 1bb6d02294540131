"""Ventures choose what stops the clock, and parties carry their dead."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    with op.batch_alter_table("character", schema=None) as batch_op:
        batch_op.add_column(sa.Column("body_carried", sa.Boolean(), nullable=False, server_default=sa.false()))

    with op.batch_alter_table("venture", schema=None) as batch_op:
        batch_op.add_column(sa.Column("stops_for", sa.String(), nullable=False, server_default="danger"))
