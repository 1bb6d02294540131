"""Every table of the campaign file. A change here needs a migration: see docs/architecture.md."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlalchemy import MetaData

    from acks_desktop.store.tables.row import Row


@cache
def table_classes() -> dict[str, type["Row"]]:
    """Building them is slow, so each module is otherwise imported only by those who use it."""
    from acks_desktop.store.tables.row import declared

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return declared


@cache
def every_table() -> "MetaData":
    from acks_desktop.store.tables.row import Row

    for table in table_classes().values():
        table.be_mapped()
    return Row.metadata
