"""Reading rows as objects. A query through the session costs ten times a plain one, so it is made only for new rows."""

import json
from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlalchemy.orm import configure_mappers, defer
from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from acks_desktop.store.tables.row import Row

R = TypeVar("R", bound=Row)


@cache
def _listed(table: type[Row]) -> SelectOfScalar[Any]:
    """Building it takes longer than running it."""
    table.be_mapped()
    ids = func.json_each(bindparam("ids")).table_valued("value")
    later = (defer(getattr(table, name)) for name in table.__read_on_use__)
    return select(table).where(col(table.id).in_(select(ids.c.value))).options(*later)


def make_ready(table: type[Row]) -> None:
    """Do early what its first reading would."""
    _listed(table)
    configure_mappers()


def in_session(session: Session, table: type[R], row_id: int) -> R | None:
    return session.identity_map.get((table, (row_id,), None))


def listed(session: Session, table: type[R], ids: Collection[int]) -> dict[int, R]:
    return {row.id: row for row in session.scalars(_listed(table), {"ids": json.dumps(list(ids))}).all()}
