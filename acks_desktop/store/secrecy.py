"""The tables as the players know them, from the secrets that each declares."""

import json
import re
import sqlite3
from functools import cache, lru_cache

from acks_desktop.store.tables import table_classes
from acks_desktop.store.tables.row import Row

_OPENING = re.compile(r"\s*WITH(\s+RECURSIVE)?\b", re.IGNORECASE)
_IN_PLACE = "NOT MATERIALIZED" if sqlite3.sqlite_version_info >= (3, 35) else ""  # or a second use copies the table


@cache
def tables_with_secrets() -> dict[str, type[Row]]:
    return {name: table for name, table in table_classes().items() if table.__secrets__}


def _literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, list | dict):
        return f"'{json.dumps(value)}'"
    return repr(int(value) if isinstance(value, bool) else value)


@cache
def _as_known(name: str) -> str:
    table = tables_with_secrets()[name]
    blanks = table.defaults()
    shown = {column: f'"{column}"' for column in table.model_fields}
    known = ["1"]
    for secret in table.__secrets__:
        for column in secret.columns:
            seems = secret.seems or _literal(blanks[column])
            shown[column] = f"iif({secret.when}, {seems}, {shown[column]})"
        if not secret.columns:
            known.append(f"NOT ({secret.when})")
    columns = ", ".join(f'{value} AS "{column}"' for column, value in shown.items())
    return f'"{name}" AS {_IN_PLACE} (SELECT {columns} FROM main."{name}" WHERE {" AND ".join(known)})'


@lru_cache(maxsize=512)
def without_secrets(query: str) -> str:
    """A common table expression hides the table of the same name, so the query itself need not change."""
    words = set(re.findall(r"\w+", query.lower()))
    stand_ins = ", ".join(_as_known(name) for name in sorted(words & tables_with_secrets().keys()))
    if not stand_ins:
        return query
    if opening := _OPENING.match(query):
        return f"{opening.group()} {stand_ins}, {query[opening.end() :]}"
    return f"WITH {stand_ins} {query}"
