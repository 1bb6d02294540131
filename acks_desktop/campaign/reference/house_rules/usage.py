"""Whether the campaign refers to an entry of the rules."""

import json

from sqlalchemy import JSON

from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.overlay import Key, dotted
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.house_rules.wording import trail_of
from acks_desktop.store.tables import every_table

_REFERRING = ("key", "kind", "race", "living", "monster", "spell", "movement", "navigation", "distance", "poison")
_RECORDS = ("houserule", "housepack", "closedmonth", "settings", "override")


def refuse_if_used(view: View, key: Key) -> None:
    """Any column that could hold its key is searched, so that a new table needs no entry here."""
    if dotted(key[:-1]) not in guide().open:
        return
    for table in every_table().tables.values():
        tests = [
            f'instr("{column.name}", ?2)' if isinstance(column.type, JSON) else f'"{column.name}" = ?1'
            for column in table.columns
            if isinstance(column.type, JSON) or column.name.removesuffix("_key") in (*_REFERRING, "class", "magic")
        ]
        if not tests or table.name in _RECORDS:
            continue
        name = "name" if "name" in table.columns else "''"
        query = f'SELECT {name}, ?2 FROM "{table.name}" WHERE {" OR ".join(tests)} LIMIT 1'
        if found := view.rows(query, key[-1], json.dumps(key[-1])):
            raise Refusal(
                f"{trail_of(view.book, key)} ({dotted(key)}) is in use{_user(view, table.name, found[0][0], key)}, "
                "so it cannot be removed."
            )


def _user(view: View, table: str, name: str, key: Key) -> str:
    if {"character_id", "key"} <= set(every_table().tables[table].columns.keys()):
        query = f'SELECT c.name FROM "{table}" t JOIN character c ON c.id = t.character_id WHERE t.key = ?'
        name = view.value(query, key[-1]) or name
    return f" by {name}" if name else ""
