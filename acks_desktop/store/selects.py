"""The statements that read rows as objects. Building one takes longer than running it, so each is built once."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from acks_desktop.store.tables.row import Row

R = TypeVar("R", bound=Row)


@cache
def _matching(table: type[Row], given: tuple[str, ...], null: tuple[str, ...], most: int | None) -> SelectOfScalar[Any]:
    equal: dict[str, Any] = {name: bindparam(name) for name in given} | dict.fromkeys(null)
    return select(table).filter_by(**equal).order_by(col(table.id)).limit(most)


@cache
def _listed(table: type[Row]) -> SelectOfScalar[Any]:
    ids = func.json_each(bindparam("ids")).table_valued("value")
    return select(table).where(col(table.id).in_(select(ids.c.value)))


def matching(session: Session, table: type[R], equal: Mapping[str, Any], most: int | None = None) -> list[R]:
    given = {name: value for name, value in equal.items() if value is not None}
    null = tuple(name for name in equal if name not in given)
    return list(session.scalars(_matching(table, tuple(given), null, most), given).all())


def listed(session: Session, table: type[R], ids: Iterable[int]) -> list[R]:
    return list(session.scalars(_listed(table), {"ids": json.dumps(list(ids))}).all())
