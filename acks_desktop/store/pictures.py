"""The bytes of tracing pictures and portraits, kept once in `picturefile` and outside the undo journal.

A row holds only a picture's digest, so replacing one costs the history a few bytes. A picture that no row shows is
kept for as long as Undo could bring it back, within a budget of its own.
"""

from hashlib import sha256
from sqlite3 import Connection

HOLDERS = frozenset({"floorpicture", "picture", "portrait"})  # the tables with a `digest` column
KEPT_BYTES = 32 * 2**20

_SHOWN = " UNION ".join(f"SELECT digest FROM {table}" for table in sorted(HOLDERS))
_IN_HISTORY = " UNION ALL ".join(f"SELECT digest, undo_images FROM undo_of_{table}" for table in sorted(HOLDERS))


def keep(db: Connection, content: bytes) -> str:
    """Gives the digest, which the caller must put in a row of one of the `HOLDERS`."""
    digest = sha256(content).hexdigest()
    db.execute("INSERT OR IGNORE INTO picturefile VALUES (?, ?)", (digest, content))
    return digest


def content_of(db: Connection, digest: str) -> bytes | None:
    """None if Undo has gone back to a picture that was let go."""
    row = db.execute("SELECT content FROM picturefile WHERE digest = ?", (digest,)).fetchone()
    return bytes(row[0]) if row else None


def any_missing(db: Connection) -> bool:
    return bool(db.execute(f"{_SHOWN} EXCEPT SELECT digest FROM picturefile").fetchall())


def discard_unused(db: Connection) -> None:
    """Keep what is shown and what was most lately replaced, and give the rest of the space back to the disk."""
    unused = db.execute(
        f"SELECT digest, length(content), max(undo_images) AS step FROM picturefile LEFT JOIN ({_IN_HISTORY})"
        f" USING (digest) WHERE digest NOT IN ({_SHOWN}) GROUP BY digest ORDER BY step DESC"
    ).fetchall()
    total = 0
    for digest, size, step in unused:
        total += size
        latest_step = unused[0][2]
        if step is None or (total > KEPT_BYTES and step != latest_step):
            db.execute("DELETE FROM picturefile WHERE digest = ?", (digest,))
    (free_pages,) = db.execute("PRAGMA freelist_count").fetchone()
    for _ in range(free_pages):  # Python runs this pragma for one page at a time, however many it is asked for
        db.execute("PRAGMA incremental_vacuum(1)").fetchall()
