"""Maps gain styles, icons, arms, detail maps and a past."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "mapicon",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("picture", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pastrealms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("domains", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("month", name=op.f("uq_pastrealms_month")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "hexdetail",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("classification", sa.String(), nullable=False),
        sa.Column("inlets", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_hexdetail_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "col", "row", name=op.f("uq_hexdetail_map_id_col_row")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("hexdetail", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_hexdetail_map_id"), ["map_id"], unique=False)

    op.create_table(
        "inset",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("detail_id", sa.Integer(), nullable=False),
        sa.Column("detail_col", sa.Integer(), nullable=False),
        sa.Column("detail_row", sa.Integer(), nullable=False),
        sa.Column("times", sa.Float(), nullable=False),
        sa.CheckConstraint("detail_id != map_id", name=op.f("ck_inset_other")),
        sa.CheckConstraint("times > 1", name=op.f("ck_inset_finer")),
        sa.ForeignKeyConstraint(["detail_id"], ["hexmap.id"], name=op.f("fk_inset_detail_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_inset_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("inset", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_inset_detail_id"), ["detail_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_inset_map_id"), ["map_id"], unique=False)

    op.create_table(
        "pastborders",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("holders", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_pastborders_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "month", name=op.f("uq_pastborders_map_id_month")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("pastborders", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_pastborders_map_id"), ["map_id"], unique=False)

    op.create_table(
        "footstep",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("is_start", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_footstep_map_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_footstep_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("footstep", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_footstep_map_id"), ["map_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_footstep_party_id"), ["party_id"], unique=False)

    op.create_table(
        "heraldry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("colour", sa.String(), nullable=False),
        sa.Column("arms", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_heraldry_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("heraldry", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_heraldry_domain_id"), ["domain_id"], unique=True)

    with op.batch_alter_table("maplabel", schema=None) as batch_op:
        batch_op.add_column(sa.Column("look", sa.JSON(), nullable=True))

    with op.batch_alter_table("ownterrain", schema=None) as batch_op:
        batch_op.add_column(sa.Column("picture", sa.LargeBinary(), nullable=True))

    with op.batch_alter_table("site", schema=None) as batch_op:
        batch_op.add_column(sa.Column("look", sa.JSON(), nullable=True))
        batch_op.add_column(sa.Column("icon_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("original_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_site_icon_id"), ["icon_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_site_original_id"), ["original_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_site_original_id"), "site", ["original_id"], ["id"])
        batch_op.create_foreign_key(batch_op.f("fk_site_icon_id"), "mapicon", ["icon_id"], ["id"])
