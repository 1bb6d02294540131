"""Tracing pictures and portraits are kept once, outside the undo journal, and named by their digests."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "picturefile",
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    run = op.get_bind().exec_driver_sql
    for table, column in (("picture", "content"), ("portrait", "jpeg")):
        op.add_column(table, sa.Column("digest", sa.String()))
        for row_id in run(f"SELECT id FROM {table}").scalars().all():
            content = run(f"SELECT {column} FROM {table} WHERE id = ?", (row_id,)).scalar_one()
            digest = sha256(content).hexdigest()
            run(f"UPDATE {table} SET digest = ?, {column} = x'' WHERE id = ?", (digest, row_id))
            run("INSERT OR IGNORE INTO picturefile VALUES (?, ?)", (digest, content))
        with op.batch_alter_table(table) as batch_op:
            batch_op.drop_column(column)
            batch_op.alter_column("digest", nullable=False)
