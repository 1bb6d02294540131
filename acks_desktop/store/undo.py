"""The undo journal.

Triggers copy each touched row's first old image into a shadow table, so no write can miss it and it survives a
restart. Reversing a step deletes the rows that it touched and reinserts the images; the images that this leaves are
its redo. Callers must not use ON DELETE CASCADE, INSERT OR REPLACE or upserts, which slip past the triggers.
Every function here runs inside the caller's transaction.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import compress
from sqlite3 import Connection
from typing import NamedTuple

from acks_desktop.store import pictures

KEPT_BYTES = 6_000_000
KEPT_STEPS = 1000


class Reversed(NamedTuple):
    label: str
    tables: frozenset[str]


def _names(db: Connection, kind: str, pattern: str) -> list[str]:
    rows = db.execute("SELECT name FROM sqlite_master WHERE type = ? AND name GLOB ? ORDER BY name", (kind, pattern))
    return [name for (name,) in rows]


def is_game_table(name: str) -> bool:
    return name != "picturefile" and not name.startswith(("undo_", "sqlite_", "alembic_"))


def game_tables(db: Connection) -> list[str]:
    return list(filter(is_game_table, _names(db, "table", "*")))


def _columns(db: Connection, table: str) -> dict[str, str]:
    """Each column but the id, quoted, with its type."""
    return {f'"{row[1]}"': row[2] for row in db.execute(f'PRAGMA table_info("{table}")') if row[1] != "id"}


def remove(db: Connection) -> None:
    """Drop the journal with its history, as a migration must before it alters a table."""
    for kind in ("trigger", "table"):
        for name in _names(db, kind, "undo_*"):
            db.execute(f'DROP {kind} "{name}"')


def install(db: Connection) -> None:
    for _, statement in _definitions(db):
        db.execute(statement)
    db.execute("INSERT INTO undo_cursor VALUES (NULL, 0)")


def _definitions(db: Connection) -> Iterator[tuple[str, str]]:
    """The journal's SQL, each statement with the table that it serves.

    A file of any format is called damaged unless it holds this very text, so the text is part of every released format.
    """
    yield "undo_cursor", "CREATE TABLE undo_cursor (open INTEGER, last INTEGER NOT NULL)"
    yield (
        "undo_step",
        "CREATE TABLE undo_step (id INTEGER PRIMARY KEY, label TEXT NOT NULL, undone INTEGER NOT NULL,"
        " closes_month INTEGER NOT NULL, images INTEGER NOT NULL, size INTEGER NOT NULL, tables TEXT NOT NULL,"
        " sequences TEXT NOT NULL)",
    )
    open_step = "coalesce(open, RAISE(ABORT, 'a campaign can be changed only through ACKS Desktop'))"
    for table in game_tables(db):
        columns = _columns(db, table)
        typed = ", ".join(f"{name} {kind}" for name, kind in columns.items())
        # The keys must be typed INTEGER: untyped, the triggers cannot use the index.
        yield (
            table,
            f"CREATE TABLE undo_of_{table} (undo_images INTEGER, id INTEGER, undo_existed INTEGER, {typed},"
            " PRIMARY KEY (undo_images, id)) WITHOUT ROWID",
        )
        old = f"SELECT {open_step}, OLD.id, 1, {', '.join('OLD.' + name for name in columns)}"
        new = f"(undo_images, id, undo_existed) SELECT {open_step}, NEW.id, 0"
        for event, image in (("insert", new), ("update", old), ("delete", old)):
            yield (
                table,
                f'CREATE TRIGGER undo_{event}_{table} AFTER {event} ON "{table}"'
                f" BEGIN INSERT OR IGNORE INTO undo_of_{table} {image} FROM undo_cursor; END",
            )


def unguarded_tables(db: Connection) -> list[str]:
    """Those whose journal does not match them, and those that are gone but for their journal."""
    present = {statement for (statement,) in db.execute("SELECT sql FROM sqlite_master")}
    journalled = {name.removeprefix("undo_of_") for name in _names(db, "table", "undo_of_*")}
    gone = sorted(journalled.difference(game_tables(db)))
    return gone + [table for table, statement in _definitions(db) if statement not in present]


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
        tables = self._touched()
        if tables:
            forgotten = _forget(db, [step for (step,) in db.execute("SELECT id FROM undo_step WHERE undone")])
            size = sum(self._size(table) for table in tables)
            db.execute(
                "INSERT INTO undo_step VALUES (NULL, ?, 0, ?, ?, ?, ?, ?)",
                (label, closes_month, self.images, size, json.dumps(tables), self.sequences),
            )
            forgotten |= _forget(db, _past_the_budget(db))
            if pictures.HOLDERS & {*tables, *forgotten}:
                pictures.discard_unused(db)
        return frozenset(tables)

    def has_touched(self, tables: Iterable[str]) -> bool:
        probes = " OR ".join(f"EXISTS (SELECT 1 FROM undo_of_{table} WHERE undo_images = :images)" for table in tables)
        return bool(probes and self._db.execute(f"SELECT {probes}", {"images": self.images}).fetchone()[0])

    def _touched(self) -> list[str]:
        """One statement asks every shadow table. Triggers could keep a list, but would pay for it on every row."""
        tables = game_tables(self._db)
        probes = ", ".join(f"EXISTS (SELECT 1 FROM undo_of_{table} WHERE undo_images = :images)" for table in tables)
        found = self._db.execute(f"SELECT {probes}", {"images": self.images}).fetchone()
        return list(compress(tables, found))

    def _size(self, table: str) -> int:
        """Roughly the bytes that the images take."""
        columns = _columns(self._db, table)
        long = [f" + total(length({name}))" for name, kind in columns.items() if kind in ("BLOB", "JSON", "VARCHAR")]
        query = f"SELECT count(*) * {10 + 2 * len(columns)}{''.join(long)} FROM undo_of_{table} WHERE undo_images = ?"
        return int(self._db.execute(query, (self.images,)).fetchone()[0])


def _past_the_budget(db: Connection) -> list[int]:
    """The oldest steps, but never the latest step, nor the latest month and what follows it."""
    steps = db.execute("SELECT id, size, closes_month FROM undo_step ORDER BY id DESC").fetchall()
    safe_from = next((step for step, _, closes_month in steps if closes_month), steps[0][0])
    total = 0
    past = []
    for place, (step, size, _) in enumerate(steps):
        total += size
        if step < safe_from and (total > KEPT_BYTES or place >= KEPT_STEPS):
            past.append(step)
    return past


def _forget(db: Connection, steps: list[int]) -> set[str]:
    """Gives the tables that the steps had touched."""
    touched: set[str] = set()
    known = set(game_tables(db)) if steps else set()
    for step in steps:
        images, tables = db.execute("SELECT images, tables FROM undo_step WHERE id = ?", (step,)).fetchone()
        for table in known.intersection(json.loads(tables)):
            db.execute(f"DELETE FROM undo_of_{table} WHERE undo_images = ?", (images,))
            touched.add(table)
        db.execute("DELETE FROM undo_step WHERE id = ?", (step,))
    return touched


def clear(db: Connection) -> None:
    _forget(db, [step for (step,) in db.execute("SELECT id FROM undo_step")])
    pictures.discard_unused(db)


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
