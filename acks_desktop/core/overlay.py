"""Changes to nested tables, by key. A list's places count from 1, and None removes what is there."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from acks_desktop.core.errors import Refusal

Key = tuple[str, ...]
Changes = Mapping[Key, Any]


def dotted(key: Key) -> str:
    """A full stop within a part has a backslash before it."""
    return ".".join(part.replace(".", "\\.") for part in key)


def undotted(text: str) -> Key:
    return tuple(part.replace("\\.", ".") for part in re.split(r"(?<!\\)\.", text))


class WrongRule(Refusal):
    def __init__(self, key: Key, cause: str) -> None:
        super().__init__(f"The rule {dotted(key)} is wrong: {cause}.")
        self.key = key
        self.cause = cause


def wrong(key: Key, cause: str) -> WrongRule:
    return WrongRule(key, cause)


def as_number(part: str) -> int | None:
    """The number of a row such as `-4` or `10_000`."""
    return int(part) if re.fullmatch(r"[+-]?\d{1,12}(_\d{3})*", part, re.ASCII) else None


def is_numbered(node: Any) -> bool:
    return isinstance(node, dict) and bool(node) and all(as_number(part) is not None for part in node)


def children(node: Any) -> dict[str, Any]:
    if isinstance(node, list):
        return {str(place): each for place, each in enumerate(node, 1)}
    return node if isinstance(node, dict) else {}


def _as_written(rows: dict[str, Any], part: str) -> str:
    if part in rows or (number := as_number(part)) is None:
        return part
    return next((each for each in rows if as_number(each) == number), str(number))


def value_at(node: Any, key: Key) -> Any:
    for part in key:
        rows = children(node)
        node = rows.get(_as_written(rows, part))
    return node


def with_value(node: Any, key: Key, value: Any, depth: int = 0) -> Any:
    """A copy of `node`, which stands at `key[:depth]`. Whatever is not on the way to the value is shared."""
    if depth == len(key):
        return value
    if node is not None and not isinstance(node, dict | list):
        raise wrong(key[:depth], "it is a single value, not a table")
    rows = dict(children(node))
    part = _as_written(rows, key[depth])
    if isinstance(node, list) and part not in rows and part != str(len(node) + 1):
        raise wrong(key[: depth + 1], f"the list has places 1 to {len(node)}, and can have no gap")
    if value is None and part not in rows:
        return node
    rows[part] = with_value(rows.get(part), key, value, depth + 1)
    if rows[part] is None:
        del rows[part]
    if isinstance(node, list):
        return list(rows.values())
    return {part: rows[part] for part in sorted(rows, key=int)} if is_numbered(rows) else rows


def differences(before: Any, after: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """The fewest changes that turn one into the other."""
    if before is after:
        return
    alike = type(before) is type(after)
    if alike and (isinstance(after, dict) or (isinstance(after, list) and len(before) == len(after))):
        old = children(before)
        new = children(after)
        for part in old | new:
            yield from differences(old.get(part), new.get(part), (*key, part))
    elif not alike or before != after:
        yield key, after


def flattened(overlay: Any, base: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """The changes that an overlay makes: a table merges with what is there, and anything else replaces it."""
    if isinstance(overlay, dict) and isinstance(base, dict | list):
        for part, each in overlay.items():
            yield from flattened(each, value_at(base, (part,)), (*key, part))
    else:
        yield key, overlay


def nested(changes: Changes) -> dict[str, Any]:
    """The overlay that makes these changes, removals aside."""
    overlay: dict[str, Any] = {}
    for key, value in changes.items():
        if value is not None:
            overlay = with_value(overlay, key, value)
    return overlay


def everything_in(node: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    """A value, and then each that is inside it."""
    yield key, node
    for part, each in children(node).items():
        yield from everything_in(each, (*key, part))
