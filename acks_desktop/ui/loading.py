"""Loading the code and the rules behind the first page, in slices so short that the window never seems to stop.

It only does early what would otherwise be done on first use, so nothing depends on its having run. A thread would
gain nothing, since importing holds the interpreter.
"""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from acks_desktop.ui.widgets.progress import is_busy

if TYPE_CHECKING:
    from acks_desktop.rules.rulebook import Rulebook

Slice = Callable[[], object]
_FIRST_PAUSE_MS = 30  # for the first page to be painted
_WORK = 0.01  # seconds, after which no other slice is begun until the window has had its turn
_OWN = "acks_desktop."
_TODAY = "acks_desktop.ui.screens.today.screen"
_WORKSPACE = ("pydantic.fields", "acks_desktop.campaign.base.door", "acks_desktop.ui.shell.workspace", _TODAY)
_LIBRARIES = (  # in steps, each as short as it can be
    "numpy",
    "asyncio",
    "importlib.metadata",
    "sqlalchemy",
    "sqlalchemy.orm",
    "sqlalchemy.dialects.sqlite",
    "sqlmodel",
)
_SEARCH = "acks_desktop.ui.shell.search"
_FOR_MAPS = "numpy.ma"  # which NumPy would load as the first one is drawn


def load_workspace() -> None:
    for module in _WORKSPACE:
        import_module(module)


def imports(*modules: str) -> Iterator[Slice]:
    """Each after those of the app's own that its code names, or the first would take half a second."""
    seen: set[str] = set()

    def in_order(module: str) -> Iterator[Slice]:
        if module not in sys.modules and module not in seen:
            seen.add(module)
            for needed in _named_by(module) if module.startswith(_OWN) else ():
                yield from in_order(needed)
            yield partial(import_module, module)

    return chain.from_iterable(map(in_order, modules))


def _named_by(module: str) -> Iterator[str]:
    """Each is imported before the next is asked for, so a package can then be looked into."""
    names = find_spec(module).loader.get_code(module).co_names  # type: ignore[union-attr]
    for name in names:
        if name.startswith(_OWN):
            yield name
            yield from (f"{name}.{each}" for each in _modules_in(name) if each in names)


@cache
def _modules_in(package: str) -> list[str]:
    return [each.name for each in iter_modules(getattr(import_module(package), "__path__", ()))]


def rule_tables(book: "Rulebook", *names: str) -> Iterator[Slice]:
    return (partial(getattr, book, name) for name in names)


def sheet_rules(book: "Rulebook") -> Iterator[Slice]:
    """What any character's figures need."""
    from acks_desktop.store.tables.roster import Character

    yield Character.be_mapped
    yield from rule_tables(book, "characters", "classes", "powers", "proficiencies", "equipment", "combat")


def monster_rules(book: "Rulebook") -> Iterator[Slice]:
    return rule_tables(book, "monster_rules", "dragons", "monsters")


def _ground() -> Iterator[Slice]:
    """What every screen but Today stands on."""
    return imports(*_WORKSPACE, *_LIBRARIES)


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
    yield from imports(*(f"{tables.__name__}.{each}" for each in _modules_in(tables.__name__)))
    for table in tables.table_classes().values():
        yield table.be_mapped


class Loader(QObject):
    """Until it is started it holds nothing up, and everything is loaded on first use."""

    def __init__(self) -> None:
        super().__init__()
        self.is_loading = False
        self._ground: Iterator[Slice] = iter(())
        self._wanted: list[Iterator[Slice]] = []
        self._rest: Iterator[Slice] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    def start(self, screen_modules: Iterable[str] = ()) -> None:
        self.is_loading = True
        self._ground = _ground()
        self._rest = chain(_game(), imports(_FOR_MAPS, _SEARCH, *screen_modules))
        self._timer.start(_FIRST_PAUSE_MS)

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
        self._timer.setInterval(0)
        until = time.perf_counter() + _WORK
        while time.perf_counter() < until:
            if not (load := self._next_slice()):
                self.is_loading = False
                self._timer.stop()
                return
            load()
            gc.freeze()  # what is loaded stays, and scanning it again and again would add a tenth to the wait
