"""An expedition keeps what the advisor expected of it."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    with op.batch_alter_table("expedition", schema=None) as batch_op:
        batch_op.add_column(sa.Column("forecast", sa.Integer(), nullable=True))
