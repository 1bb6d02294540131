"""Uses of talents, work, trained animals, familiars, parleys and counted shots."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"
_NEW_COLUMNS = (
    ("encounter", "approaches", sa.JSON(), "'[]'"),
    ("encounter", "bribe", sa.Integer(), "0"),
    ("settings", "counts_ammunition", sa.Boolean(), "0"),  # nobody's quiver has been kept up to date
)


def upgrade() -> None:
    op.create_table(
        "familiar",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("monster", sa.String(), nullable=False),
        sa.Column("slain_at_level", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_familiar_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("familiar", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_familiar_character_id"), ["character_id"], unique=True)

    op.create_table(
        "occupation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=False),
        sa.Column("until_day", sa.Integer(), nullable=True),
        sa.CheckConstraint("number > 0", name=op.f("ck_occupation_number")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_occupation_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("occupation", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_occupation_character_id"), ["character_id"], unique=False)

    op.create_table(
        "talentuse",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("talent", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_talentuse_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("talentuse", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_talentuse_character_id"), ["character_id"], unique=False)

    op.create_table(
        "trainedanimal",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("is_tame", sa.Boolean(), nullable=False),
        sa.Column("tricks", sa.JSON(), nullable=False),
        sa.Column("most_tricks", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("until_day", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_trainedanimal_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("trainedanimal", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_trainedanimal_character_id"), ["character_id"], unique=False)

    op.add_column("encounter", sa.Column("sway", sa.Integer()))
    op.add_column("item", sa.Column("shots", sa.Integer()))
    for table, column, kind, first in _NEW_COLUMNS:
        op.add_column(table, sa.Column(column, kind))
        op.execute(f"UPDATE {table} SET {column} = {first}")
        with op.batch_alter_table(table) as batch_op:
            batch_op.alter_column(column, nullable=False)
