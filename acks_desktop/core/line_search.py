"""Finding, comparing and replacing the lines inside a query's result, whatever its shape.

Lines are looked for in lists, tuples and dicts, and in the fields and cached properties of a dataclass.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from typing import Any

from acks_desktop.core.explain import Line


@cache
def _attributes(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind):
        return getattr(kind, "_fields", ())
    cached = (name for name, each in vars(kind).items() if isinstance(each, cached_property))
    return (*(each.name for each in fields(kind)), *cached)


def _name_of(item: Any) -> object:
    if isinstance(item, Line):
        return item.key or item.label
    kind: type = type(item)
    return getattr(item, "id", None) if _attributes(kind) else None


def _by_name(items: list[Any] | tuple[Any, ...]) -> dict[Any, Any]:
    """So that a list with one more row, or in another order, does not seem to have changed throughout."""
    seen = Counter[object]()
    found = {}
    for item in items:
        name = _name_of(item)
        seen[name] += 1
        found[name, seen[name]] = item
    return found


def _inside(holder: Any) -> dict[Any, Any]:
    kind: type = type(holder)
    if names := _attributes(kind):
        return {name: getattr(holder, name) for name in names}
    if isinstance(holder, list | tuple):
        return _by_name(holder)
    return holder if isinstance(holder, dict) else {}


def lines_in(holder: object) -> Iterator[Line]:
    """Without their parts."""
    if isinstance(holder, Line):
        yield holder
    else:
        for each in _inside(holder).values():
            yield from lines_in(each)


def _figures(line: Line) -> tuple[object, ...]:
    return line.value, line.word, line.by_the_book, [_figures(part) for part in line.parts]


def differing(holder: object, other: object) -> Iterator[Line]:
    """The lines and parts of `holder` that `other` lacks, or has with other figures. Wording does not count."""
    if holder is other:
        return
    if not isinstance(holder, Line):
        if inside := _inside(holder):
            others = _inside(other)
            for name, each in inside.items():
                yield from differing(each, others.get(name))
    elif not isinstance(other, Line):
        yield holder
    elif _figures(holder) != _figures(other):
        yield holder
        yield from differing(holder.parts, other.parts)


def with_lines(holder: Any, change: Callable[[Line], Line]) -> Any:
    """A copy, which shares whatever holds no changed line."""
    if isinstance(holder, Line):
        return change(holder)
    old = _inside(holder)
    new = {name: with_lines(each, change) for name, each in old.items()}
    if all(new[name] is each for name, each in old.items()):
        return holder
    if hasattr(holder, "_make"):
        return holder._make(new.values())
    if isinstance(holder, list | tuple):
        return type(holder)(new.values())
    changed = copy(holder)
    if isinstance(changed, dict):
        changed.update(new)
    else:
        for name, each in new.items():
            object.__setattr__(changed, name, each)
    return changed
