"""Loading the code and the rules behind the first page, in slices so short that the window never seems to stop.

It only does early what would otherwise be done on first use, so nothing depends on its having run.
"""

import gc
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from acks_desktop.core.bulk import without_collection
from acks_desktop.ui.importing import ImportAside, Slice, imports
from acks_desktop.ui.widgets.progress import is_busy

if TYPE_CHECKING:
    from acks_desktop.rules.rulebook import Rulebook
    from acks_desktop.store.tables.row import Row

_FIRST_PAUSE_MS = 30  # for the first page to be painted
_WORK = 0.01  # seconds, after which no other slice is begun until the window has had its turn
_TODAY = "acks_desktop.ui.screens.today.screen"
_WORKSPACE = ("pydantic.fields", "acks_desktop.campaign.base.door", "acks_desktop.ui.shell.workspace", _TODAY)
_LIBRARIES = ("numpy", "sqlalchemy.orm", "sqlalchemy.dialects.sqlite")
_WHILE_WAITING_MS = 5
_SEARCH = "acks_desktop.ui.shell.search"
_FOR_MAPS = "numpy.ma"  # which NumPy would load as the first one is drawn


def load_workspace() -> None:
    for module in _WORKSPACE:
        import_module(module)


def rule_tables(book: "Rulebook", *names: str) -> Iterator[Slice]:
    return (partial(getattr, book, name) for name in names)


def row_tables(*tables: type["Row"]) -> Iterator[Slice]:
    from acks_desktop.store.selects import make_ready

    return (partial(make_ready, table) for table in tables)


def sheet_rules(book: "Rulebook") -> Iterator[Slice]:
    """What any character's figures need."""
    from acks_desktop.store.tables.roster import Character

    yield from row_tables(Character)
    yield from rule_tables(book, "characters", "classes", "powers", "proficiencies", "equipment", "combat")


def map_drawing(book: "Rulebook") -> Iterator[Slice]:
    """What any drawing of a map needs."""
    from acks_desktop.store.tables.maps import HexMap, Site

    yield from imports(_FOR_MAPS)
    yield from row_tables(HexMap, Site)
    yield from rule_tables(book, "maps", "domains")


def monster_rules(book: "Rulebook") -> Iterator[Slice]:
    return rule_tables(book, "monster_rules", "dragons", "monsters")


def _game() -> Iterator[Slice]:
    """What Today's warnings need, and then the first step."""
    from acks_desktop.campaign.base.topics import ORDER, topics
    from acks_desktop.rules.rulebook import Rulebook, standard_rulebook
    from acks_desktop.store import tables

    queries = (f"acks_desktop.campaign.{name}.queries" for name in ORDER)
    yield from imports(*filter(find_spec, queries))
    names = (name for name, member in vars(Rulebook).items() if isinstance(member, cached_property))
    yield from rule_tables(standard_rulebook(), *names)
    for topic in topics():
        yield from (topic.choices, topic.phases, topic.reactions)
    yield from imports(*(f"{tables.__name__}.{each}" for _, each, _ in iter_modules(tables.__path__)))
    yield from row_tables(*tables.table_classes().values())


class Loader(QObject):
    """Until it is started it holds nothing up, and everything is loaded on first use."""

    def __init__(self) -> None:
        super().__init__()
        self.is_loading = False
        self._ground: Iterator[Slice] = iter(())
        self._wanted: list[Iterator[Slice]] = []
        self._rest: Iterator[Slice] = iter(())
        self._aside = ImportAside(*_LIBRARIES)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    def start(self, screen_modules: Iterable[str] = ()) -> None:
        self.is_loading = True
        self._ground = self._lay_ground()
        self._rest = chain(_game(), imports(_FOR_MAPS, _SEARCH, *screen_modules))
        self._timer.start(_FIRST_PAUSE_MS)

    def _lay_ground(self) -> Iterator[Slice]:
        """What every screen but Today stands on."""
        yield from imports(*_WORKSPACE)
        if not all(each in sys.modules for each in _LIBRARIES):
            yield self._aside.start
        yield from imports("sqlmodel")

    def hurry(self, slices: Iterable[Slice]) -> None:
        """While it is loading: these come before any that were hurried earlier."""
        self._wanted.append(iter(slices))

    def forget_hurries(self) -> None:
        self._wanted.clear()

    def _next_slice(self) -> Slice | None:
        return next(chain(self._ground, *reversed(self._wanted), self._rest), None)

    def _work(self) -> None:
        if is_busy():
            return
        until = time.perf_counter() + _WORK
        while time.perf_counter() < until:
            if self._aside.is_alive():
                self._timer.start(_WHILE_WAITING_MS)
                return
            if not (load := self._next_slice()):
                self.is_loading = False
                self._timer.stop()
                return
            with without_collection():
                load()
                gc.freeze()  # what is loaded stays, and scanning it again and again would add a tenth to the wait
        self._timer.start(0)  # afresh, so that whatever fell due meanwhile comes first
