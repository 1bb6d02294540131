"""The judge's own tables, of any dice and results, and pinned pages."""

import json
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "owntable",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("dice", sa.String(), nullable=False),
        sa.Column("entries", sa.JSON(), nullable=False),
        sa.Column("replaces", sa.String(), nullable=False),
        sa.Column("locale_id", sa.Integer(), nullable=True),
        sa.Column("level", sa.Integer(), nullable=True),
        sa.Column("terrain", sa.String(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=True),
        sa.Column("row", sa.Integer(), nullable=True),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.CheckConstraint("replaces IN ('', 'dungeon', 'terrain', 'area')", name=op.f("ck_owntable_replaces")),
        sa.ForeignKeyConstraint(["locale_id"], ["locale.id"], name=op.f("fk_owntable_locale_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_owntable_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key", name=op.f("uq_owntable_name_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("owntable", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_owntable_locale_id"), ["locale_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_owntable_map_id"), ["map_id"], unique=False)

    op.create_table(
        "pin",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("shelf", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("part", sa.String(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["table_id"], ["owntable.id"], name=op.f("fk_pin_table_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("pin", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_pin_table_id"), ["table_id"], unique=False)

    _convert_wandering_tables()
    op.drop_table("wanderingtable")


def _fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _convert_wandering_tables() -> None:
    """Each row was a monster's key and its dice. A table is now called by its name, which must be no other's."""
    db = op.get_bind()
    own = "SELECT 'own_' || id, json_extract(fields, '$.name') FROM invention WHERE kind = 'monster' AND NOT retired"
    names = {"": "NPC party"} | dict(db.exec_driver_sql(own).all())
    old = db.exec_driver_sql("SELECT id, name, locale_id, level, entries FROM wanderingtable ORDER BY id").all()
    keys = {key for *_, entries in old for key, _ in json.loads(entries)}
    called = {key: names.get(key) or (key if key.startswith("own_") else key.replace("_", " ")) for key in keys}
    taken = set(map(_fold, called.values()))
    for row_id, written, locale_id, level, entries in old:
        name = written.replace("[", "(").replace("]", ")")
        while _fold(name) in taken:
            name = f"{name} ({row_id})"
        taken.add(_fold(name))
        results = [f"{dice} [[{called[key]}]]" for key, dice in json.loads(entries)]
        rows = [[face, face, result] for face, result in enumerate(results or ["Nothing"], 1)]
        tie = ("dungeon", locale_id, level) if results else ("", None, None)
        db.exec_driver_sql(
            "INSERT INTO owntable"
            " (id, name, name_key, dice, entries, replaces, locale_id, level, terrain, columns, rows)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', 0, 0)",
            (row_id, name, _fold(name), f"1d{len(rows)}", json.dumps(rows), *tie),
        )
    op.execute("DELETE FROM sqlite_sequence WHERE name = 'owntable'")
    op.execute("UPDATE sqlite_sequence SET name = 'owntable' WHERE name = 'wanderingtable'")
