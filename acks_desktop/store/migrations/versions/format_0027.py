"""A visit to a market counts the days spent away from it."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("visit", sa.Column("days_away", sa.Integer(), nullable=False, server_default="0"))
