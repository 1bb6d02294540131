"""The clock finds its next day by indexes."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_index("ix_character_dead", "character", ["id"], sqlite_where=sa.text("dead"))
    for column in ("away_until", "fade_day"):
        op.create_index(f"ix_character_{column}", "character", [column])
    for column in ("due_day", "power_day", "reveal_day"):
        op.create_index(f"ix_project_{column}", "project", [column])
