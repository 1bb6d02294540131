"""Reading rows as objects. A query through the session costs ten times a plain one, so it is made only for new rows."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlalchemy.orm import Mapper, class_mapper, defer
from sqlalchemy.orm.attributes import instance_state
from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from acks_desktop.store.tables import table_classes
from acks_desktop.store.tables.row import Row

R = TypeVar("R", bound=Row)


@cache
def mapper_of(table: type[Row]) -> Mapper[Any]:
    table.be_mapped()
    return class_mapper(table)


@cache
def _listed(table: type[Row]) -> SelectOfScalar[Any]:
    """Building it takes longer than running it."""
    ids = func.json_each(bindparam("ids")).table_valued("value")
    later = (defer(getattr(table, name)) for name in table.__read_on_use__)
    return select(table).where(col(table.id).in_(select(ids.c.value))).options(*later)


@cache
def _map_those_referred_to(table: type[Row]) -> None:
    for key in mapper_of(table).local_table.foreign_keys:
        table_classes()[key.target_fullname.partition(".")[0]].be_mapped()


class RowSession(Session):
    def flush(self, objects: Sequence[Any] | None = None) -> None:
        """It follows the foreign keys of the rows that it saves."""
        for row in (*self.new, *self.dirty):
            _map_those_referred_to(row.__class__)
        super().flush(objects)


def held(session: Session, table: type[R], ids: Collection[int]) -> dict[int, R]:
    """Those that the session has, and need not read again."""
    key_of = mapper_of(table).identity_key_from_primary_key
    rows = ((row_id, session.identity_map.get(key_of((row_id,)))) for row_id in ids)
    return {row_id: row for row_id, row in rows if row is not None and not instance_state(row).expired_attributes}


def listed(session: Session, table: type[R], ids: Collection[int]) -> dict[int, R]:
    return {row.id: row for row in session.scalars(_listed(table), {"ids": json.dumps(list(ids))}).all()}
