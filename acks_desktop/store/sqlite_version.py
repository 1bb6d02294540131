"""Whether this Python's SQLite can run a campaign. On Linux it is the system's, which may be years old.

All SQL must therefore run on the least version: docs/architecture.md lists what came later.
"""

LEAST = (3, 34)
_ADVICE = "Use a newer Python or system, or the built app, which brings its own."


def sqlite_problem() -> str | None:
    needed = f"ACKS Desktop needs SQLite {LEAST[0]}.{LEAST[1]} or later, with its JSON functions"
    try:
        import sqlite3
    except ImportError:
        return f"{needed}, and this Python was built without SQLite. {_ADVICE}"
    if sqlite3.sqlite_version_info < LEAST:
        return f"{needed}, and this Python has {sqlite3.sqlite_version}. {_ADVICE}"
    db = sqlite3.connect(":memory:")
    try:
        db.execute("SELECT json_valid('0')")
    except sqlite3.OperationalError:
        return f"{needed}, and this Python's was built without them. {_ADVICE}"
    finally:
        db.close()
    return None
