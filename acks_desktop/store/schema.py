"""The tables of the current format as SQL, which a new campaign copies; and faults in a file's own list of tables."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from acks_desktop.store import undo

TEMPLATE = Path(__file__).with_name("schema.sql")
_HEADING = "-- What the migrations come to. Never edit it: run `python packaging/draft_migration.py --schema`.\n"
_lately_sound = deque[tuple[bytes, bool]](maxlen=4)


def as_text(db: Connection) -> str:
    """All but the undo journal, in an order that does not depend on how the file came by its tables."""
    statements = db.execute(
        "SELECT type, sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT GLOB 'undo_*'"
        " AND name NOT GLOB 'sqlite_*' ORDER BY tbl_name, type DESC, name"
    )
    return _HEADING + "".join(f"\n{_tidied(sql)};\n" if kind == "table" else f"{sql};\n" for kind, sql in statements)


def _tidied(table: str) -> str:
    """A line for each column and constraint, so that two changes to the template merge."""
    start, _, body = table.removesuffix(")").partition("(")
    items = [""]
    depth = 0
    for token in re.findall(r"'[^']*'|.", body, re.DOTALL):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    items = [item.strip() for item in items]
    constraints = [item for item in items if item.startswith(("CONSTRAINT ", "PRIMARY ", "FOREIGN ", "UNIQUE "))]
    columns = [item for item in items if item not in constraints]
    return start.rstrip() + " (\n    " + ",\n    ".join(columns + sorted(constraints)) + "\n)"


def create(db: Connection, revision: str, inserts: str = "") -> None:
    """In an empty file. Any `inserts` are run before there is an undo journal to refuse them."""
    db.execute("PRAGMA auto_vacuum = INCREMENTAL")
    db.executescript("BEGIN; PRAGMA defer_foreign_keys = ON;" + TEMPLATE.read_text(encoding="utf-8") + inserts)
    db.execute("INSERT INTO alembic_version VALUES (?)", (revision,))
    undo.install(db)
    db.commit()


def faulty_tables(db: Connection, *, is_current: bool) -> list[str]:
    """It depends only on the file's list of tables, so a list that has been found sound is not gone through again."""
    (listing,) = db.execute(
        "SELECT CAST(group_concat(type || ' ' || name || ' ' || coalesce(sql, '')) AS BLOB) FROM sqlite_master"
    ).fetchone()
    if (listing, is_current) in _lately_sound:
        return []
    faulty = _missing_tables(db) if is_current else []
    faulty += _unmatched_tables(db)
    if not faulty:
        _lately_sound.append((listing, is_current))
    return faulty


def _missing_tables(db: Connection) -> list[str]:
    """Of a file of the current format."""
    wanted = re.findall(r'^CREATE TABLE "?(\w+)', TEMPLATE.read_text(encoding="utf-8"), re.MULTILINE)
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    return [table for table in (*wanted, undo.BULK_TABLE) if table not in present]


def _unmatched_tables(db: Connection) -> list[str]:
    """Of a file of any format: those that are linked to but absent, or that the undo journal does not match.

    The journal names every column again, so this also finds garbling that happens to leave valid SQL.
    """
    absent = db.execute(
        "SELECT link.\"table\" FROM sqlite_master, pragma_foreign_key_list(name) AS link WHERE type = 'table'"
        " EXCEPT SELECT name FROM sqlite_master"
    ).fetchall()
    return [name for (name,) in absent] + undo.unguarded_tables(db)


def id_faults(db: Connection) -> Iterator[str]:
    """Whatever would let an id be used twice."""
    counters = dict(db.execute("SELECT name, seq FROM sqlite_sequence"))
    definitions = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    for table in undo.game_tables(db):
        (highest,) = db.execute(f'SELECT coalesce(max(id), 0) FROM "{table}"').fetchone()
        counter = counters.get(table, 0)
        if "AUTOINCREMENT" not in definitions[table]:
            yield f"The {table} table has lost AUTOINCREMENT, so its ids could be used twice."
        elif counter < highest:
            yield f"The id counter of the {table} table is {counter}, but id {highest} is in use."
