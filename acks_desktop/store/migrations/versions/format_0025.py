"""A letter knows who held each domain, and a venture its orders for the next market."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "laterorder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("ware", sa.String(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=True),
        sa.Column("price", sa.Integer(), nullable=True),
        sa.Column("selling", sa.Boolean(), nullable=False),
        sa.Column("goal_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("loads > 0", name=op.f("ck_laterorder_size")),
        sa.ForeignKeyConstraint(["goal_id"], ["market.id"], name=op.f("fk_laterorder_goal_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_laterorder_market_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_laterorder_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("laterorder", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_laterorder_goal_id"), ["goal_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_laterorder_market_id"), ["market_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_laterorder_venture_id"), ["venture_id"], unique=False)

    with op.batch_alter_table("pastpeople", schema=None) as batch_op:
        batch_op.add_column(sa.Column("ruler_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_pastpeople_ruler_id"), ["ruler_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_pastpeople_ruler_id"), "character", ["ruler_id"], ["id"])
    op.execute("UPDATE pastpeople SET ruler_id = (SELECT ruler_id FROM domain WHERE domain.id = domain_id)")
