"""Ventures follow tours and have escorts, and the second game has fights."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

# They fill only what the game master has left blank.
_FIGURES = ("courage", "attack", "defence", "vitality", "protection", "damage", "attacks", "monster_level")
_MONSTERS = {
    "orc": (8, 9, 7, 8, 2, "1d6+4", 1, 8),
    "goblin": (5, 7, 6, 12, 2, "1d6+2", 1, 5),
    "ogre": (22, 6, 5, 40, 3, "2d6+4", 1, 18),
    "nameless": (25, 8, 8, 50, 3, "3d6", 1, 30),
    "kobold": (10, 16, 4, 20, 1, "1d6", 1, 15),
    "dragon": (20, 7, 5, 50, 4, "2d6", 2, 50),
}


def upgrade() -> None:
    op.create_table(
        "qualities_turn",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("hero_id", sa.Integer(), nullable=True),
        sa.Column("foe_id", sa.Integer(), nullable=True),
        sa.Column("tie_die", sa.Integer(), nullable=False),
        sa.Column("unready", sa.Boolean(), nullable=False),
        sa.Column("weapon_id", sa.Integer(), nullable=True),
        sa.Column("target_id", sa.Integer(), nullable=True),
        sa.Column("blows", sa.Integer(), nullable=False),
        sa.Column("parries", sa.Integer(), nullable=False),
        sa.CheckConstraint("(hero_id IS NULL) != (foe_id IS NULL)", name=op.f("ck_qualities_turn_subject")),
        sa.ForeignKeyConstraint(["foe_id"], ["qualities_foe.id"], name=op.f("fk_qualities_turn_foe_id")),
        sa.ForeignKeyConstraint(["hero_id"], ["hero.id"], name=op.f("fk_qualities_turn_hero_id")),
        sa.ForeignKeyConstraint(["target_id"], ["qualities_turn.id"], name=op.f("fk_qualities_turn_target_id")),
        sa.ForeignKeyConstraint(["weapon_id"], ["qualities_weapon.id"], name=op.f("fk_qualities_turn_weapon_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("qualities_turn", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_qualities_turn_foe_id"), ["foe_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_qualities_turn_hero_id"), ["hero_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_qualities_turn_target_id"), ["target_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_qualities_turn_weapon_id"), ["weapon_id"], unique=False)

    op.create_table(
        "escort",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=False),
        sa.Column("hands", sa.Integer(), nullable=False),
        sa.Column("feet", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_escort_party_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_escort_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("escort", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_escort_party_id"), ["party_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_escort_venture_id"), ["venture_id"], unique=True)

    op.create_table(
        "tourstop",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("weeks", sa.Integer(), nullable=False),
        sa.Column("leave_day", sa.Integer(), nullable=True),
        sa.CheckConstraint("weeks >= 0", name=op.f("ck_tourstop_weeks")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_tourstop_market_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_tourstop_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tourstop", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tourstop_market_id"), ["market_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_tourstop_venture_id"), ["venture_id"], unique=False)

    op.create_table(
        "escorter",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("escort_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_escorter_character_id")),
        sa.ForeignKeyConstraint(["escort_id"], ["escort.id"], name=op.f("fk_escorter_escort_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_escorter_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("escorter", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_escorter_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_escorter_escort_id"), ["escort_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_escorter_party_id"), ["party_id"], unique=False)

    with op.batch_alter_table("qualities_monster", schema=None) as batch_op:
        batch_op.add_column(sa.Column("later_damage", sa.String(), nullable=True))

    with op.batch_alter_table("qualities_play", schema=None) as batch_op:
        batch_op.add_column(sa.Column("round", sa.Integer(), nullable=False, server_default="1"))

    op.execute("UPDATE qualities_monster SET later_damage = '1d6' WHERE key = 'dragon' AND damage IS NULL")
    for key, figures in _MONSTERS.items():
        blanks = ", ".join(f"{name} = ifnull({name}, {value!r})" for name, value in zip(_FIGURES, figures, strict=True))
        op.execute(f"UPDATE qualities_monster SET {blanks} WHERE key = '{key}'")
    op.execute("UPDATE qualities_monster SET name = 'Troll' WHERE key = 'nameless' AND name = 'Nameless monster'")
    op.execute(
        "UPDATE qualities_monster SET traits = '' WHERE key = 'nameless'"
        " AND traits = 'Only its Courage survives: its name and description are lost.'"
    )
