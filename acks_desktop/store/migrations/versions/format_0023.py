"""Orders to buy and sell wait for merchants."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "tradeorder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("visit_id", sa.Integer(), nullable=False),
        sa.Column("ware", sa.String(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=False),
        sa.Column("price", sa.Integer(), nullable=True),
        sa.Column("selling", sa.Boolean(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.CheckConstraint("loads > 0", name=op.f("ck_tradeorder_size")),
        sa.ForeignKeyConstraint(["visit_id"], ["visit.id"], name=op.f("fk_tradeorder_visit_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tradeorder", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tradeorder_visit_id"), ["visit_id"], unique=False)
    op.add_column("venture", sa.Column("on_orders", sa.Boolean(), nullable=False, server_default=sa.false()))
