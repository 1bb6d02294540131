"""Every table of the campaign file. A change here needs a migration: see docs/architecture.md."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlalchemy import MetaData

    from acks_desktop.store.tables.row import Row


@cache
def every_table() -> "MetaData":
    """Building their classes is slow, so each module is otherwise imported only by those who use it."""
    from acks_desktop.store.tables.row import Row

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return Row.metadata


@cache
def table_classes() -> dict[str, type["Row"]]:
    from acks_desktop.store.tables.row import Row

    every_table()
    return {mapper.class_.__tablename__: mapper.class_ for mapper in Row._sa_registry.mappers}
