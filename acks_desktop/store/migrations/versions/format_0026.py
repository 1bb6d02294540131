"""A venture on orders can take passengers and freight."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("venture", sa.Column("takes_customers", sa.Boolean(), nullable=False, server_default=sa.false()))
