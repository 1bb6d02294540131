"""Monsters keep their wounds, and lairs their losses."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table, column in (("encounter", "lost"), ("encounter", "survivors"), ("room", "survivors")):
        op.add_column(table, sa.Column(column, sa.JSON()))
        op.execute(f"UPDATE {table} SET {column} = '{{}}'")
        with op.batch_alter_table(table, schema=None) as batch_op:
            batch_op.alter_column(column, nullable=False)

    with op.batch_alter_table("squad", schema=None) as batch_op:
        batch_op.add_column(sa.Column("encounter_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_squad_encounter_id"), ["encounter_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_squad_encounter_id"), "encounter", ["encounter_id"], ["id"])
