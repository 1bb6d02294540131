"""The squares of a plan where treasure was left."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "floorstash",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=False),
        sa.Column("floor_id", sa.Integer(), nullable=False),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["floor_id"], ["floor.id"], name=op.f("fk_floorstash_floor_id")),
        sa.ForeignKeyConstraint(["hoard_id"], ["hoard.id"], name=op.f("fk_floorstash_hoard_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("floorstash", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_floorstash_floor_id"), ["floor_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_floorstash_hoard_id"), ["hoard_id"], unique=True)
