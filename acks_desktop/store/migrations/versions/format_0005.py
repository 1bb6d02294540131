"""Sunlight in a fight, the blows that a combatant has landed, and damage that does not regenerate."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_COLUMNS = (
    ("combatant", "seared", sa.Integer(), "0"),
    ("combatant", "landed", sa.JSON(), "'[]'"),
    ("fight", "sunlit", sa.Boolean(), "0"),
)


def upgrade() -> None:
    for table, name, kind, value in _COLUMNS:
        op.add_column(table, sa.Column(name, kind))
        op.execute(f"UPDATE {table} SET {name} = {value}")
        with op.batch_alter_table(table) as batch_op:
            batch_op.alter_column(name, nullable=False)
