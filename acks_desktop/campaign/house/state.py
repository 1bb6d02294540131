"""The rulebook of a campaign, as its file now has it."""

import json
from functools import lru_cache
from sqlite3 import Connection

from acks_desktop.core.overlay import undotted
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook


def rulebook_in(db: Connection) -> Rulebook:
    """The same object for as long as the rules stay the same."""
    week = db.execute("SELECT json_extract(calendar, '$.days_in_week') FROM settings").fetchone()
    return _rulebook(tuple(db.execute("SELECT key, value FROM houserule ORDER BY id")), week and week[0])


@lru_cache(8)
def _rulebook(rows: tuple[tuple[str, str], ...], days_in_week: int | None) -> Rulebook:
    book = standard_rulebook()
    if not rows and days_in_week in (None, book.calendar.days_in_week):
        return book
    return Rulebook({undotted(key): json.loads(value) for key, value in rows}, days_in_week)
