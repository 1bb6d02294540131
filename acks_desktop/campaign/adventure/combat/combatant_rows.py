"""Combatants as plain objects. ORM objects for a hundred of them would take most of the time that a keystroke has."""

import json
from collections import defaultdict
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, cast

from pydantic_core import from_json

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.combat import Combatant

_COLUMNS = tuple(Combatant.model_fields)
_JSON = ("used", "landed")
_QUERY = f"SELECT json_array({', '.join(_COLUMNS)}) FROM combatant WHERE fight_id = ? ORDER BY id"


@lru_cache(1000)
def _fields(row: str) -> dict[str, Any]:
    """Remembered, since a key changes few of the rows."""
    fields = dict(zip(_COLUMNS, from_json(row), strict=True))
    return fields | {name: from_json(fields[name]) for name in _JSON}


class CombatantRows:
    """`rows` have a combatant's fields, and none of its methods. As with an ORM row, change JSON by assigning it."""

    def __init__(self, view: View, fight_id: int) -> None:
        self._as_read = [_fields(row) for (row,) in view.rows_again(_QUERY, fight_id)]
        self.rows = cast(list[Combatant], [SimpleNamespace(**fields) for fields in self._as_read])

    def save(self, tx: Tx) -> None:
        updates = defaultdict(list)
        for before, now in zip(self._as_read, map(vars, self.rows), strict=True):
            if now != before:
                changed = tuple(name for name in _COLUMNS if now[name] != before[name])
                values = [json.dumps(now[name]) if name in _JSON else now[name] for name in changed]
                updates[changed].append([*values, now["id"]])
        for changed, rows in updates.items():
            tx.execute_many(f"UPDATE combatant SET {', '.join(f'{name} = ?' for name in changed)} WHERE id = ?", rows)
