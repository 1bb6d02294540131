"""The whole game state as plain values, in a stable order."""

import json
from sqlite3 import Connection
from typing import Any

from acks_desktop.store.undo import game_tables


def dump(db: Connection) -> dict[str, list[dict[str, Any]]]:
    return {table: _rows(db, table) for table in game_tables(db)}


def as_inserts(db: Connection) -> str:
    """The game's rows and id counters, as SQL for a new file of the same format."""
    wanted = [f'INSERT INTO "{table}"' for table in [*game_tables(db), "sqlite_sequence"]]
    kept = (*wanted, 'DELETE FROM "sqlite_sequence"')
    return "".join(f"{statement}\n" for statement in db.iterdump() if statement.startswith(kept))


def _rows(db: Connection, table: str) -> list[dict[str, Any]]:
    kinds = {row[1]: row[2] for row in db.execute(f'PRAGMA table_info("{table}")')}
    readers: dict[str, Any] = {"BLOB": bytes.hex, "JSON": json.loads, "BOOLEAN": bool}
    special = [(name, readers[kind]) for name, kind in kinds.items() if kind in readers]
    rows = [dict(zip(kinds, row, strict=True)) for row in db.execute(f'SELECT * FROM "{table}" ORDER BY id')]
    for row in rows:
        for name, read in special:
            if row[name] is not None:
                row[name] = read(row[name])
    return rows
