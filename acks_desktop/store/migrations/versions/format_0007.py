"""Names that are awaited, and the Journal in order of date."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "awaited",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("town_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("role IN ('liege', 'employer', 'hexes', 'site')", name=op.f("ck_awaited_role")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_awaited_character_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_awaited_domain_id")),
        sa.ForeignKeyConstraint(["town_id"], ["town.id"], name=op.f("fk_awaited_town_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("awaited", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_awaited_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_awaited_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_awaited_town_id"), ["town_id"], unique=False)

    with op.batch_alter_table("event", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_event_day"), ["day"], unique=False)
