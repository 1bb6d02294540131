"""Dungeons have floor plans."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "floor",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("locale_id", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("layout", sa.JSON(), nullable=False),
        sa.CheckConstraint("level > 0", name=op.f("ck_floor_level")),
        sa.ForeignKeyConstraint(["locale_id"], ["locale.id"], name=op.f("fk_floor_locale_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("locale_id", "level", name=op.f("uq_floor_locale_id_level")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("floor", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_floor_locale_id"), ["locale_id"], unique=False)

    op.create_table(
        "doorway",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("floor_id", sa.Integer(), nullable=False),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.Column("is_south", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("is_secret", sa.Boolean(), nullable=False),
        sa.Column("is_found", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["floor_id"], ["floor.id"], name=op.f("fk_doorway_floor_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("doorway", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_doorway_floor_id"), ["floor_id"], unique=False)

    op.create_table(
        "explored",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("floor_id", sa.Integer(), nullable=False),
        sa.Column("runs", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["floor_id"], ["floor.id"], name=op.f("fk_explored_floor_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("explored", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_explored_floor_id"), ["floor_id"], unique=True)

    op.create_table(
        "floorpicture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("floor_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("across", sa.Float(), nullable=False),
        sa.Column("down", sa.Float(), nullable=False),
        sa.Column("width", sa.Float(), nullable=False),
        sa.CheckConstraint("width > 0", name=op.f("ck_floorpicture_width")),
        sa.ForeignKeyConstraint(["floor_id"], ["floor.id"], name=op.f("fk_floorpicture_floor_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("floorpicture", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_floorpicture_floor_id"), ["floor_id"], unique=True)

    op.add_column("room", sa.Column("area", sa.Integer()))
    op.execute("UPDATE room SET area = 0")
    with op.batch_alter_table("room", schema=None) as batch_op:
        batch_op.alter_column("area", nullable=False)
