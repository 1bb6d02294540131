"""Importing without holding up the window."""

import builtins
import gc
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from threading import Thread, current_thread
from traceback import walk_stack
from types import ModuleType
from typing import Any

from acks_desktop.core.bulk import without_collection

Slice = Callable[[], object]
_OWN = "acks_desktop."
_A_TRY = 0.07  # seconds


class _OutOfTime(BaseException):
    pass


class _ImportInTries:
    """A try stops between two of the app's own modules. Those that wait have run only imports, and start again."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._until = 0.0
        self._stopped_at: set[str] = set()
        self.is_over = module in sys.modules

    def try_once(self) -> None:
        self._until = time.perf_counter() + _A_TRY
        self.is_over = True
        sys.meta_path.insert(0, self)
        try:
            import_module(self._module)
        except _OutOfTime:
            self.is_over = False
        finally:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        """Python calls this before each module that is new to it."""
        is_late = time.perf_counter() > self._until
        if is_late and name.startswith(_OWN) and name not in self._stopped_at and self._is_only_importing():
            self._stopped_at.add(name)
            raise _OutOfTime

    def _is_only_importing(self) -> bool:
        """And not in a function that a module has called, nor on another thread."""
        for frame, _ in walk_stack(sys._getframe(2)):
            if frame.f_code is self.try_once.__code__:
                return True
            if frame.f_code.co_name != "<module>" and frame.f_globals["__name__"].startswith(_OWN):
                return False
        return False


def imports(*modules: str) -> Iterator[Slice]:
    for module in modules:
        importing = _ImportInTries(module)
        while not importing.is_over:
            yield importing.try_once


class ImportAside(Thread):
    """For libraries whose import cannot be divided. It is no quicker, but the window has its turns meanwhile."""

    def __init__(self, *modules: str) -> None:
        super().__init__()
        self._modules = modules
        self._packages = tuple(each.partition(".")[0] for each in modules)
        self._import = builtins.__import__

    def start(self) -> None:
        builtins.__import__ = self._import_when_whole
        super().start()

    def run(self) -> None:
        try:
            with without_collection():
                for module in self._modules:
                    import_module(module)
                gc.freeze()
        finally:
            builtins.__import__ = self._import

    def _import_when_whole(self, name: str, *given: Any, **named: Any) -> ModuleType:
        """Python would let another thread into a part of a package before the whole was ready."""
        if name.startswith(self._packages) and current_thread() is not self:
            self.join()
        return self._import(name, *given, **named)
