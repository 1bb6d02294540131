"""A party's place on a plan, what rooms remember, who carries loot, and tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "stash",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["hoard_id"], ["hoard.id"], name=op.f("fk_stash_hoard_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_stash_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("stash", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stash_hoard_id"), ["hoard_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_stash_map_id"), ["map_id"], unique=False)

    op.create_table(
        "marchingplace",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_marchingplace_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("marchingplace", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_marchingplace_character_id"), ["character_id"], unique=True)

    op.create_table(
        "spentchance",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("floor_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("spot", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_spentchance_character_id")),
        sa.ForeignKeyConstraint(["floor_id"], ["floor.id"], name=op.f("fk_spentchance_floor_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("spentchance", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_spentchance_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_spentchance_floor_id"), ["floor_id"], unique=False)

    op.create_table(
        "stand",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("combatant_id", sa.Integer(), nullable=False),
        sa.Column("x", sa.Integer(), nullable=False),
        sa.Column("y", sa.Integer(), nullable=False),
        sa.Column("moved", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["combatant_id"], ["combatant.id"], name=op.f("fk_stand_combatant_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("stand", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stand_combatant_id"), ["combatant_id"], unique=True)

    op.add_column("delve", sa.Column("x", sa.Integer()))
    op.add_column("delve", sa.Column("y", sa.Integer()))
    op.add_column("delve", sa.Column("paced", sa.Float()))
    op.add_column("delve", sa.Column("food", sa.Integer()))
    op.add_column("delve", sa.Column("hungry_days", sa.Integer()))
    op.execute("UPDATE delve SET x = 0, y = 0, paced = 0, food = 0, hungry_days = 0")
    with op.batch_alter_table("delve", schema=None) as batch_op:
        batch_op.add_column(sa.Column("floor_id", sa.Integer(), nullable=True))
        batch_op.alter_column("x", nullable=False)
        batch_op.alter_column("y", nullable=False)
        batch_op.add_column(sa.Column("room_id", sa.Integer(), nullable=True))
        batch_op.alter_column("paced", nullable=False)
        batch_op.alter_column("food", nullable=False)
        batch_op.alter_column("hungry_days", nullable=False)
        batch_op.create_index(batch_op.f("ix_delve_floor_id"), ["floor_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_delve_room_id"), ["room_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_delve_floor_id"), "floor", ["floor_id"], ["id"])
        batch_op.create_foreign_key(batch_op.f("fk_delve_room_id"), "room", ["room_id"], ["id"])

    with op.batch_alter_table("encounter", schema=None) as batch_op:
        batch_op.add_column(sa.Column("room_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_encounter_room_id"), ["room_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_encounter_room_id"), "room", ["room_id"], ["id"])

    op.add_column("fight", sa.Column("has_tokens", sa.Boolean()))
    op.execute("UPDATE fight SET has_tokens = 0")
    with op.batch_alter_table("fight", schema=None) as batch_op:
        batch_op.alter_column("has_tokens", nullable=False)
        batch_op.add_column(sa.Column("floor_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_fight_floor_id"), ["floor_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_fight_floor_id"), "floor", ["floor_id"], ["id"])

    op.add_column("hoardlot", sa.Column("is_packed", sa.Boolean()))
    op.execute("UPDATE hoardlot SET is_packed = 0")
    with op.batch_alter_table("hoardlot", schema=None) as batch_op:
        batch_op.add_column(sa.Column("bearer_id", sa.Integer(), nullable=True))
        batch_op.alter_column("is_packed", nullable=False)
        batch_op.create_index(batch_op.f("ix_hoardlot_bearer_id"), ["bearer_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_hoardlot_bearer_id"), "character", ["bearer_id"], ["id"])

    op.add_column("room", sa.Column("trap_state", sa.String()))
    op.add_column("room", sa.Column("history", sa.JSON()))
    op.execute("UPDATE room SET trap_state = '', history = '[]'")
    with op.batch_alter_table("room", schema=None) as batch_op:
        batch_op.alter_column("trap_state", nullable=False)
        batch_op.alter_column("history", nullable=False)

    op.add_column("squad", sa.Column("known_there_as", sa.String()))
    op.execute("UPDATE squad SET known_there_as = ''")
    with op.batch_alter_table("squad", schema=None) as batch_op:
        batch_op.add_column(sa.Column("room_id", sa.Integer(), nullable=True))
        batch_op.alter_column("known_there_as", nullable=False)
        batch_op.create_index(batch_op.f("ix_squad_room_id"), ["room_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_squad_room_id"), "room", ["room_id"], ["id"])
