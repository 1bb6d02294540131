"""A use of every action, for the test that does, undoes and redoes each. A module for each topic."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple


class Scenario(NamedTuple):
    action: Callable
    prepare: Callable  # is given a transaction, may set the scene, and returns the action's keyword arguments
    template: str


SCENARIOS: list[Scenario] = []


def scenario(action, prepare=None, *, template="demo", **arguments):
    """Register a use of an action: with fixed arguments, with a function that gives them, or as its decorator."""
    if prepare is None and not arguments:
        return lambda function: scenario(action, function, template=template)
    SCENARIOS.append(Scenario(action, prepare or (lambda tx: arguments), template))
    return None


def every_scenario():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return sorted(SCENARIOS, key=lambda each: (each.action.__module__, each.action.__name__))
