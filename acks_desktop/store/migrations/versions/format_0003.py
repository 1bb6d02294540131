"""Partners and hungry travellers have rows of their own, and a condition can go by another name."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_LASTS = r"For [\d,]+ turns?[.,]"


def upgrade() -> None:
    op.create_table(
        "privation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("journey_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("hungry_days", sa.Integer(), nullable=False),
        sa.Column("parched", sa.Boolean(), nullable=False),
        sa.CheckConstraint("hungry_days > 0 OR parched", name=op.f("ck_privation_lacks")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_privation_character_id")),
        sa.ForeignKeyConstraint(["journey_id"], ["journey.id"], name=op.f("fk_privation_journey_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("journey_id", "character_id", name=op.f("uq_privation_journey_id_character_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("privation", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_privation_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_privation_journey_id"), ["journey_id"], unique=False)

    op.create_table(
        "venturepartner",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_venturepartner_character_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_venturepartner_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("venture_id", "character_id", name=op.f("uq_venturepartner_venture_id_character_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("venturepartner", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_venturepartner_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_venturepartner_venture_id"), ["venture_id"], unique=False)

    op.add_column("condition", sa.Column("known_as", sa.String()))
    _move_partners()
    _move_privations()
    _name_conditions_truly()

    with op.batch_alter_table("condition") as batch_op:
        batch_op.alter_column("known_as", nullable=False)

    with op.batch_alter_table("journey") as batch_op:
        batch_op.drop_column("hunger")
        batch_op.drop_column("parched")

    with op.batch_alter_table("venture") as batch_op:
        batch_op.drop_column("partners")


def _move_partners() -> None:
    """Here and among the privations, the ids of characters who no longer exist are dropped."""
    op.execute(
        "INSERT INTO venturepartner (venture_id, character_id)"
        " SELECT venture.id, character.id FROM venture, json_each(partners) listed"
        " JOIN character ON character.id = listed.value"
        " GROUP BY venture.id, character.id ORDER BY venture.id, min(listed.key)"
    )


def _move_privations() -> None:
    op.execute(
        "INSERT INTO privation (journey_id, character_id, hungry_days, parched)"
        " SELECT journey_id, character_id, max(days), max(is_parched) FROM ("
        "  SELECT journey.id AS journey_id, CAST(key AS INTEGER) AS character_id, value AS days, 0 AS is_parched"
        "  FROM journey, json_each(hunger)"
        "  UNION ALL SELECT journey.id, value, 0, 1 FROM journey, json_each(parched)"
        " ) WHERE character_id IN (SELECT id FROM character) GROUP BY journey_id, character_id"
    )


def _name_conditions_truly() -> None:
    """The effect of an unidentified item had the item's looks for a name, and its true name at the head of the note."""
    run = op.get_bind().exec_driver_sql
    run("UPDATE condition SET known_as = ''")
    for row_id, note in run("SELECT id, note FROM condition WHERE kind = 'condition' AND key IN ('', 'potion')").all():
        if not re.match(_LASTS, note) and (found := re.fullmatch(rf"(.+?)\. ({_LASTS}.*)", note, re.DOTALL)):
            run("UPDATE condition SET known_as = name, name = ?, note = ? WHERE id = ?", (*found.groups(), row_id))
