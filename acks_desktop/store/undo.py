"""The undo journal.

Triggers copy each touched row's first old image into a shadow table, so no write can miss it and it survives a
restart. Reversing a step deletes the rows that it touched and reinserts the images; the images that this leaves are
its redo. Callers must not use ON DELETE CASCADE, INSERT OR REPLACE or upserts, which slip past the triggers.
Every function here runs inside the caller's transaction.
"""

import json
from sqlite3 import Connection
from typing import NamedTuple

KEPT_BYTES = 6_000_000
KEPT_STEPS = 1000


class Reversed(NamedTuple):
    label: str
    tables: frozenset[str]


def _names(db: Connection, kind: str, pattern: str) -> list[str]:
    rows = db.execute("SELECT name FROM sqlite_master WHERE type = ? AND name GLOB ? ORDER BY name", (kind, pattern))
    return [name for (name,) in rows]


def game_tables(db: Connection) -> list[str]:
    return [name for name in _names(db, "table", "*") if not name.startswith(("undo_", "sqlite_", "alembic_"))]


def _columns(db: Connection, table: str) -> dict[str, str]:
    """Each column but the id, quoted, with its type."""
    return {f'"{row[1]}"': row[2] for row in db.execute(f'PRAGMA table_info("{table}")') if row[1] != "id"}


def remove(db: Connection) -> None:
    """Drop the journal with its history, as a migration must before it alters a table."""
    for kind in ("trigger", "table"):
        for name in _names(db, kind, "undo_*"):
            db.execute(f'DROP {kind} "{name}"')


def install(db: Connection) -> None:
    db.execute("CREATE TABLE undo_cursor (open INTEGER, last INTEGER NOT NULL)")
    db.execute("INSERT INTO undo_cursor VALUES (NULL, 0)")
    db.execute(
        "CREATE TABLE undo_step (id INTEGER PRIMARY KEY, label TEXT NOT NULL, undone INTEGER NOT NULL,"
        " closes_month INTEGER NOT NULL, images INTEGER NOT NULL, size INTEGER NOT NULL, tables TEXT NOT NULL,"
        " sequences TEXT NOT NULL)"
    )
    open_step = "coalesce(open, RAISE(ABORT, 'a campaign can be changed only through ACKS Desktop'))"
    for table in game_tables(db):
        columns = _columns(db, table)
        typed = ", ".join(f"{name} {kind}" for name, kind in columns.items())
        # The keys must be typed INTEGER: untyped, the triggers cannot use the index.
        db.execute(
            f"CREATE TABLE undo_of_{table} (undo_images INTEGER, id INTEGER, undo_existed INTEGER, {typed},"
            " PRIMARY KEY (undo_images, id)) WITHOUT ROWID"
        )
        old = f"SELECT {open_step}, OLD.id, 1, {', '.join('OLD.' + name for name in columns)}"
        new = f"(undo_images, id, undo_existed) SELECT {open_step}, NEW.id, 0"
        for event, image in (("insert", new), ("update", old), ("delete", old)):
            db.execute(
                f'CREATE TRIGGER undo_{event}_{table} AFTER {event} ON "{table}"'
                f" BEGIN INSERT OR IGNORE INTO undo_of_{table} {image} FROM undo_cursor; END"
            )


def unguarded_tables(db: Connection) -> list[str]:
    triggers = set(_names(db, "trigger", "undo_*"))
    events = ("insert", "update", "delete")
    return [table for table in game_tables(db) if not {f"undo_{event}_{table}" for event in events} <= triggers]


class Recording:
    """Journals every write from now until `finish`."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        db.execute("UPDATE undo_cursor SET open = last + 1, last = last + 1")
        (self.images,) = db.execute("SELECT open FROM undo_cursor").fetchone()
        self.sequences = json.dumps(db.execute("SELECT name, seq FROM sqlite_sequence").fetchall())

    def stop(self) -> None:
        self._db.execute("UPDATE undo_cursor SET open = NULL")

    def finish(self, label: str, closes_month: bool) -> frozenset[str]:
        """Make an undo step of what was written, if anything was, and give the tables that it touched."""
        db = self._db
        self.stop()
        tables = [
            table
            for table in game_tables(db)
            if db.execute(f"SELECT 1 FROM undo_of_{table} WHERE undo_images = ?", (self.images,)).fetchone()
        ]
        if tables:
            _forget(db, [step for (step,) in db.execute("SELECT id FROM undo_step WHERE undone")])
            size = sum(self._size(table) for table in tables)
            db.execute(
                "INSERT INTO undo_step VALUES (NULL, ?, 0, ?, ?, ?, ?, ?)",
                (label, closes_month, self.images, size, json.dumps(tables), self.sequences),
            )
            _prune(db)
        return frozenset(tables)

    def _size(self, table: str) -> int:
        """Roughly the bytes that the images take."""
        columns = _columns(self._db, table)
        long = [f" + total(length({name}))" for name, kind in columns.items() if kind in ("BLOB", "JSON", "VARCHAR")]
        query = f"SELECT count(*) * {10 + 2 * len(columns)}{''.join(long)} FROM undo_of_{table} WHERE undo_images = ?"
        return int(self._db.execute(query, (self.images,)).fetchone()[0])


def _prune(db: Connection) -> None:
    """Drop the oldest steps past the budget, but never the latest step, nor the latest month and what follows it."""
    steps = db.execute("SELECT id, size, closes_month FROM undo_step ORDER BY id DESC").fetchall()
    safe_from = next((step for step, _, closes_month in steps if closes_month), steps[0][0])
    total = 0
    dropped = []
    for place, (step, size, _) in enumerate(steps):
        total += size
        if step < safe_from and (total > KEPT_BYTES or place >= KEPT_STEPS):
            dropped.append(step)
    _forget(db, dropped)


def _forget(db: Connection, steps: list[int]) -> None:
    for step in steps:
        images, tables = db.execute("SELECT images, tables FROM undo_step WHERE id = ?", (step,)).fetchone()
        for table in set(json.loads(tables)).intersection(game_tables(db)):
            db.execute(f"DELETE FROM undo_of_{table} WHERE undo_images = ?", (images,))
        db.execute("DELETE FROM undo_step WHERE id = ?", (step,))


def clear(db: Connection) -> None:
    _forget(db, [step for (step,) in db.execute("SELECT id FROM undo_step")])


def _next(db: Connection, redo: bool) -> tuple[int, str, int, str, str] | None:
    query = "SELECT id, label, images, tables, sequences FROM undo_step WHERE undone = ? ORDER BY id"
    step: tuple[int, str, int, str, str] | None = db.execute(query + ("" if redo else " DESC"), (redo,)).fetchone()
    return step


def next_label(db: Connection, *, redo: bool) -> str | None:
    step = _next(db, redo)
    return step[1] if step else None


def reverse(db: Connection, *, redo: bool) -> Reversed | None:
    """Undo the latest step, or redo the earliest that was undone."""
    step = _next(db, redo)
    if step is None:
        return None
    step_id, label, images, touched, sequences = step
    tables = frozenset(json.loads(touched)).intersection(game_tables(db))
    db.execute("PRAGMA defer_foreign_keys = ON")
    recording = Recording(db)
    for table in tables:
        columns = ", ".join(_columns(db, table))
        shadow = f"undo_of_{table} WHERE undo_images = ?"
        db.execute(f'DELETE FROM "{table}" WHERE id IN (SELECT id FROM {shadow})', (images,))
        db.execute(
            f'INSERT INTO "{table}" (id, {columns}) SELECT id, {columns} FROM {shadow} AND undo_existed', (images,)
        )
        db.execute(f"DELETE FROM {shadow}", (images,))
    recording.stop()
    # Ids key the dice, so a step that is undone and done afresh must be given the same ones.
    db.execute("DELETE FROM sqlite_sequence")
    db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", json.loads(sequences))
    db.execute(
        "UPDATE undo_step SET undone = ?, images = ?, sequences = ? WHERE id = ?",
        (not redo, recording.images, recording.sequences, step_id),
    )
    return Reversed(label, tables)
