"""Heirs, days of service, held research, corrections, given orders and dismissed warnings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"
_NEW_COLUMNS = (
    ("character", "estate_settled", sa.Boolean(), "dead"),  # a death used to end every service at once
    ("project", "awaits", sa.String(), "''"),
    ("search", "gone_candidates", sa.JSON(), "'[]'"),
    ("settings", "counts_service", sa.Boolean(), "0"),
)


def upgrade() -> None:
    op.create_table(
        "dismissedwarning",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "givenorder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("typed", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("givenorder", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_givenorder_month"), ["month"], unique=False)

    op.create_table(
        "service",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("memo", sa.String(), nullable=False),
        sa.Column("monthly", sa.Integer(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=False),
        sa.Column("until_day", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_service_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("service", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_service_purse_id"), ["purse_id"], unique=False)

    op.create_table(
        "correction",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("field", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_correction_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("correction", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_correction_domain_id"), ["domain_id"], unique=False)

    for table, column, kind, first in _NEW_COLUMNS:
        op.add_column(table, sa.Column(column, kind))
        op.execute(f"UPDATE {table} SET {column} = {first}")
        with op.batch_alter_table(table) as batch_op:
            batch_op.alter_column(column, nullable=False)

    with op.batch_alter_table("character") as batch_op:
        batch_op.add_column(sa.Column("heir_id", sa.Integer(), nullable=True))
        batch_op.create_index(batch_op.f("ix_character_heir_id"), ["heir_id"], unique=False)
        batch_op.create_foreign_key(batch_op.f("fk_character_heir_id"), "character", ["heir_id"], ["id"])
