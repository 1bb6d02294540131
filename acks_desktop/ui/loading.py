"""Loading the code and the rules behind the first page, in slices so short that the window never seems to stop.

It only does early what would otherwise be done on first use, so nothing depends on its having run. A thread would
gain nothing, since importing holds the interpreter.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from pkgutil import iter_modules

from PySide6.QtCore import QObject, QTimer, Signal

from acks_desktop.ui.widgets.progress import is_busy

Slice = Callable[[], object]
_FIRST_PAUSE_MS = 30  # for the first page to be painted
_PAUSE_MS = 1
_WORK = 0.02  # seconds, after which no other slice is begun until the window has had its turn
_TODAY = "acks_desktop.ui.screens.today.screen"
_WORKSPACE = ("pydantic.fields", "acks_desktop.campaign.base.door", "acks_desktop.ui.shell.workspace", _TODAY)
_LIBRARIES = ("numpy", "asyncio", "sqlalchemy", "sqlalchemy.orm", "sqlmodel")  # in steps, each of them short
_FOR_MAPS = "numpy.ma"  # which NumPy would load as the first one is drawn


def load_workspace() -> None:
    for module in _WORKSPACE:
        import_module(module)


def _imports(*modules: str) -> Iterator[Slice]:
    return (partial(import_module, module) for module in modules)


def _modules_in(package: str) -> Iterator[Slice]:
    for module in iter_modules(import_module(package).__path__):
        yield partial(import_module, f"{package}.{module.name}")


def _ground() -> Iterator[Slice]:
    """What every screen but Today stands on."""
    yield from _imports(*_WORKSPACE, *_LIBRARIES)
    yield from _modules_in("acks_desktop.store.tables")


def _game() -> Iterator[Slice]:
    """What Today's warnings and the first step need."""
    from acks_desktop.campaign.base.topics import ORDER, topics
    from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

    for topic in topics():
        yield from (topic.phases, topic.choices, topic.reactions)
    for name in ORDER:
        if find_spec(queries := f"acks_desktop.campaign.{name}.queries"):
            yield from _imports(queries)
    for name, member in vars(Rulebook).items():
        if isinstance(member, cached_property):
            yield partial(getattr, standard_rulebook(), name)


class Loader(QObject):
    """Until it is started it holds nothing up, and everything is loaded on first use."""

    advanced = Signal()
    game_loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_loading_game = False
        self._ground: Iterator[Slice] = iter(())
        self._wanted: deque[Slice] = deque()
        self._rest: Iterator[Slice] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    def start(self, screen_modules: Iterable[str] = ()) -> None:
        self.is_loading_game = True
        self._ground = _ground()
        self._rest = chain(_game(), [self._finish_game], _imports(_FOR_MAPS, *screen_modules))
        self._timer.start(_FIRST_PAUSE_MS)

    def is_ready_for(self, module: str) -> bool:
        return not self.is_loading_game or module in sys.modules

    def hurry(self, module: str) -> None:
        self._wanted.extend(_imports(module))

    def _finish_game(self) -> None:
        self.is_loading_game = False
        self.game_loaded.emit()

    def _next_slice(self) -> Slice | None:
        return next(self._ground, None) or (self._wanted.pop() if self._wanted else next(self._rest, None))

    def _work(self) -> None:
        if is_busy():
            return
        self._timer.setInterval(_PAUSE_MS)
        until = time.perf_counter() + _WORK
        self.advanced.emit()
        while time.perf_counter() < until:
            if not (load := self._next_slice()):
                self._timer.stop()
                return
            load()
