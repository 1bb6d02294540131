"""The undo journal.

Triggers copy each touched row's first old image into a shadow table, so no write can miss it and it survives a
restart. Reversing a step deletes the rows that it touched and reinserts the images; the images that this leaves are
its redo. Callers must not use ON DELETE CASCADE, INSERT OR REPLACE or upserts, which slip past the triggers.
Every function here runs inside the caller's transaction.

A trigger takes longer than the write that it guards. So for a write to very many rows it is lifted, and one row of
`undo_in_bulk` says instead where the new ids begin, or what the changed columns held.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from sqlite3 import Connection
from typing import NamedTuple

from acks_desktop.store import pictures
from acks_desktop.store.writes import NotingConnection

KEPT_BYTES = 6_000_000
KEPT_STEPS = 1000
BULK_ROWS = 5000  # lifting a trigger has every statement compiled again, which fewer rows would not repay
BULK_TABLE = "undo_in_bulk"  # the earlier formats have none
_LAST_ID = 2**63 - 1
_current_columns: dict[str, dict[str, str]] = {}  # by table; steps are taken only in the current format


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


def _columns_in_play(db: Connection, table: str) -> dict[str, str]:
    if table not in _current_columns:
        _current_columns[table] = _columns(db, table)
    return _current_columns[table]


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
    yield (
        BULK_TABLE,
        "CREATE TABLE undo_in_bulk (images INTEGER NOT NULL, name TEXT NOT NULL, columns TEXT NOT NULL,"
        " last_old_id INTEGER, old_values TEXT, UNIQUE (images, name, columns))",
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
    excused = [] if _names(db, "table", BULK_TABLE) else [BULK_TABLE]
    return gone + [table for table, statement in _definitions(db) if statement not in present and table not in excused]


@contextmanager
def inserting(db: Connection, table: str, rows: int, lowest_id: int | None = None) -> Iterator[None]:
    """Around statements that do nothing but insert so many rows, with the lowest id if they choose their own."""
    if rows >= BULK_ROWS:
        (last_id,) = db.execute(
            f'SELECT coalesce(max(id), 0) FROM (SELECT max(id) AS id FROM "{table}"'
            " UNION ALL SELECT seq FROM sqlite_sequence WHERE name = ?)",
            (table,),
        ).fetchone()
        if lowest_id is None or lowest_id > last_id:
            note = "INSERT OR IGNORE INTO undo_in_bulk VALUES (?, ?, '', ?, NULL)"
            db.execute(note, (_open_images(db), table, last_id))
            with _without_trigger(db, f"undo_insert_{table}"):
                yield
            return
    yield


@contextmanager
def updating(db: Connection, table: str, rows: int, columns: Sequence[str]) -> Iterator[None]:
    """Around a statement that sets these columns of whole numbers, and no others, in about so many rows."""
    if rows < BULK_ROWS:
        yield
        return
    lists = ", ".join(f"json_group_array({name})" for name in (*columns, "id"))
    db.execute(
        f'INSERT OR IGNORE INTO undo_in_bulk SELECT ?1, ?2, ?3, NULL, json_array({lists}) FROM "{table}"'
        f" WHERE id NOT IN (SELECT id + 0 FROM undo_of_{table} WHERE undo_images = ?1)",
        (_open_images(db), table, ", ".join(columns)),
    )
    with _without_trigger(db, f"undo_update_{table}"):
        yield


def _open_images(db: Connection) -> int:
    (images,) = db.execute("SELECT open FROM undo_cursor").fetchone()
    if images is None:
        raise RuntimeError("A campaign can be changed only in a step.")
    return int(images)


@contextmanager
def _without_trigger(db: Connection, name: str) -> Iterator[None]:
    (definition,) = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    db.execute(f"DROP TRIGGER {name}")
    try:
        yield
    finally:
        if db.in_transaction:  # or else a fault of the disk has rolled it all back
            db.execute(definition)


class Recording:
    """Journals every write from now until `finish`."""

    def __init__(self, db: NotingConnection) -> None:
        self._db = db
        self._begun_at = db.now
        db.execute("UPDATE undo_cursor SET open = last + 1, last = last + 1")
        (self.images,) = db.execute("SELECT open FROM undo_cursor").fetchone()
        (self.sequences,) = db.execute("SELECT json_group_array(json_array(name, seq)) FROM sqlite_sequence").fetchone()

    def stop(self) -> None:
        self._db.execute("UPDATE undo_cursor SET open = NULL")

    def finish(self, label: str, closes_month: bool, every_table: frozenset[str]) -> frozenset[str]:
        """Make an undo step of what was written, if anything was, and give the tables that it touched."""
        db = self._db
        self.stop()
        tables = self._touched(sorted(every_table))
        if tables:
            undone = [step for (step,) in db.execute("SELECT id FROM undo_step WHERE undone")]
            forgotten = _forget(db, undone, every_table)
            size = sum(self._size(table) for table in tables)
            db.execute(
                "INSERT INTO undo_step VALUES (NULL, ?, 0, ?, ?, ?, ?, ?)",
                (label, closes_month, self.images, size, json.dumps(tables), self.sequences),
            )
            forgotten |= _forget(db, _past_the_budget(db), every_table)
            if pictures.HOLDERS & {*tables, *forgotten}:
                pictures.discard_unused(db)
        return frozenset(tables)

    def has_touched(self, tables: Iterable[str]) -> bool:
        return bool(self._touched(list(tables)))

    def _touched(self, tables: list[str]) -> list[str]:
        """One statement asks the shadow tables. Triggers could keep a list, but would pay for it on every row."""
        tables = [table for table in tables if self._db.has_written([table], since=self._begun_at)]
        if not tables:
            return []
        probes = ", ".join(f"EXISTS (SELECT 1 FROM undo_of_{table} WHERE undo_images = :images)" for table in tables)
        in_bulk = "SELECT json_group_array(name) FROM undo_in_bulk WHERE images = :images"
        names, *found = self._db.execute(f"SELECT ({in_bulk}), {probes}", {"images": self.images}).fetchone()
        touched = {*json.loads(names), *compress(tables, found)}
        return [table for table in tables if table in touched]

    def _size(self, table: str) -> int:
        """Roughly the bytes that the images take."""
        query = _size_of_images(table, _columns_in_play(self._db, table))
        return int(self._db.execute(query, (self.images, table)).fetchone()[0])


def _size_of_images(table: str, columns: dict[str, str]) -> str:
    long = [f" + total(length({name}))" for name, kind in columns.items() if kind in ("BLOB", "JSON", "VARCHAR")]
    rows = f"SELECT count(*) * {10 + 2 * len(columns)}{''.join(long)} FROM undo_of_{table} WHERE undo_images = ?1"
    in_bulk = "SELECT total(length(old_values)) FROM undo_in_bulk WHERE images = ?1 AND name = ?2"
    return f"SELECT ({rows}) + ({in_bulk})"


def _past_the_budget(db: Connection) -> list[int]:
    """The oldest steps, but never the latest step, nor the latest month and what follows it."""
    many, size = db.execute("SELECT count(*), total(size) FROM undo_step").fetchone()
    if many <= KEPT_STEPS and size <= KEPT_BYTES:
        return []
    steps = db.execute("SELECT id, size, closes_month FROM undo_step ORDER BY id DESC").fetchall()
    safe_from = next((step for step, _, closes_month in steps if closes_month), steps[0][0])
    total = 0
    past = []
    for place, (step, size, _) in enumerate(steps):
        total += size
        if step < safe_from and (total > KEPT_BYTES or place >= KEPT_STEPS):
            past.append(step)
    return past


def _forget(db: Connection, steps: list[int], every_table: frozenset[str]) -> set[str]:
    """Gives the tables that the steps had touched."""
    touched: set[str] = set()
    for step in steps:
        images, tables = db.execute("SELECT images, tables FROM undo_step WHERE id = ?", (step,)).fetchone()
        for table in every_table.intersection(json.loads(tables)):
            db.execute(f"DELETE FROM undo_of_{table} WHERE undo_images = ?", (images,))
            touched.add(table)
        db.execute("DELETE FROM undo_in_bulk WHERE images = ?", (images,))
        db.execute("DELETE FROM undo_step WHERE id = ?", (step,))
    return touched


def clear(db: Connection) -> None:
    _forget(db, [step for (step,) in db.execute("SELECT id FROM undo_step")], frozenset(game_tables(db)))
    pictures.discard_unused(db)


def _next(db: Connection, redo: bool) -> tuple[int, str, int, str, str] | None:
    query = "SELECT id, label, images, tables, sequences FROM undo_step WHERE undone = ? ORDER BY id"
    step: tuple[int, str, int, str, str] | None = db.execute(query + ("" if redo else " DESC"), (redo,)).fetchone()
    return step


def next_label(db: Connection, *, redo: bool) -> str | None:
    step = _next(db, redo)
    return step[1] if step else None


def reverse(db: NotingConnection, every_table: frozenset[str], *, redo: bool) -> Reversed | None:
    """Undo the latest step, or redo the earliest that was undone."""
    step = _next(db, redo)
    if step is None:
        return None
    step_id, label, images, touched, sequences = step
    tables = every_table.intersection(json.loads(touched))
    db.execute("PRAGMA defer_foreign_keys = ON")
    recording = Recording(db)
    for table in tables:
        _restore_rows(db, table, images)
        _restore_columns(db, table, images)
    db.execute("DELETE FROM undo_in_bulk WHERE images = ?", (images,))
    recording.stop()
    # Ids key the dice, so a step that is undone and done afresh must be given the same ones.
    db.execute("DELETE FROM sqlite_sequence")
    db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", json.loads(sequences))
    db.execute(
        "UPDATE undo_step SET undone = ?, images = ?, sequences = ? WHERE id = ?",
        (not redo, recording.images, recording.sequences, step_id),
    )
    return Reversed(label, tables)


def _restore_rows(db: Connection, table: str, images: int) -> None:
    (last_id,) = db.execute(
        "SELECT coalesce(min(last_old_id), ?) FROM undo_in_bulk WHERE images = ? AND name = ?",
        (_LAST_ID, images, table),
    ).fetchone()
    columns = ", ".join(_columns_in_play(db, table))
    shadow = f"undo_of_{table} WHERE undo_images = ?"
    db.execute(f'DELETE FROM "{table}" WHERE id > ?', (last_id,))
    db.execute(f'DELETE FROM "{table}" WHERE id IN (SELECT id FROM {shadow})', (images,))
    db.execute(
        f'INSERT INTO "{table}" (id, {columns}) SELECT id, {columns} FROM {shadow} AND undo_existed AND id <= ?',
        (images, last_id),
    )
    db.execute(f"DELETE FROM {shadow}", (images,))


def _restore_columns(db: Connection, table: str, images: int) -> None:
    """After the rows. A row is listed here only if it had no image yet, so these values are older than its image."""
    kept = "SELECT columns, old_values FROM undo_in_bulk WHERE images = ? AND name = ? AND columns != ''"
    for columns, old_values in db.execute(f"{kept} ORDER BY rowid DESC", (images, table)).fetchall():
        *values, ids = json.loads(old_values)
        marks = ", ".join("?" * len(values))
        db.executemany(f'UPDATE "{table}" SET ({columns}) = ({marks}) WHERE id = ?', zip(*values, ids, strict=True))
