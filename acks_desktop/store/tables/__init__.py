"""Every table of the campaign file. A change here needs a migration: see docs/architecture.md."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
