"""The rulebook of a campaign, as its file now has it."""

import json
from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection
from typing import Any, NamedTuple

from acks_desktop.core.overlay import Key, undotted
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

_ROWS = "SELECT key, value, pack_id FROM houserule ORDER BY id"
_Row = tuple[str, str, int | None]


class StoredRule(NamedTuple):
    key: Key
    value: Any
    pack_id: int | None


def stored_rules(db: Connection) -> list[StoredRule]:
    """Under today's keys, whichever release saved them."""
    return _read(db.execute(_ROWS))


def _read(rows: Iterable[_Row]) -> list[StoredRule]:
    from acks_desktop.rules.house_rules.moves import moved  # a campaign with no house rules starts without it

    return [
        StoredRule(key, value, pack_id)
        for old_key, text, pack_id in rows
        for key, value in moved(undotted(old_key), json.loads(text)).items()
    ]


def rulebook_in(db: Connection) -> Rulebook:
    """The same object for as long as the rules stay the same."""
    week = db.execute("SELECT json_extract(calendar, '$.days_in_week') FROM settings").fetchone()
    return _rulebook(tuple(db.execute(_ROWS)), week and week[0])


@lru_cache(8)
def _rulebook(rows: tuple[_Row, ...], days_in_week: int | None) -> Rulebook:
    book = standard_rulebook()
    if not rows and days_in_week in (None, book.calendar.days_in_week):
        return book
    from acks_desktop.rules.house_rules.setting_aside import usable_book

    return usable_book({rule.key: rule.value for rule in _read(rows)}, days_in_week)
