"""Rules that have a new key since a release. Packs, stored house rules and closed months are all read through here.

An old key is never given to another rule, so nothing has to know which release wrote it. A rule whose unit or form
changes therefore takes a new key too, with a function that converts its value.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from acks_desktop.core.overlay import Key, children, undotted, value_at, with_value
from acks_desktop.rules.tables.bestiary import rounds_as_duration


class Move(NamedTuple):
    """Of a value or a whole table. Each `*` in the new key stands for what the same `*` of the old one matched."""

    old: str
    new: str
    convert: Callable[[Any], Any] | None = None  # only for a single value


_SPECIALS = (
    "monsters.common.*",
    "monsters.monsters.*.specials.*",
    "monsters.monsters.*.sizes.*.specials.*",
    "monsters.monsters.*.variants.*.specials.*",
    "monsters.monsters.*.variants.*.sizes.*.specials.*",
    "dragons.abilities.*",
)
MOVES: tuple[Move, ...] = (  # oldest first
    Move("travel.dungeon.shining.light", "spells.spells.light.does.1.effects.1.amount"),
    Move("travel.dungeon.shining.continual_light", "spells.spells.continual_light.does.1.effects.1.amount"),
    *(Move(f"{each}.rounds", f"{each}.lasts", rounds_as_duration) for each in _SPECIALS),
    Move("magic_items.items.*.heals", "magic_items.items.*.does.use.heals"),
    Move("magic_items.items.*.deals", "magic_items.items.*.does.harm.damage"),
    Move("magic_items.items.*.grants", "magic_items.items.*.does.use.effects"),
    Move("magic_items.items.*.turns", "magic_items.items.*.does.use.lasts", lambda turns: f"{turns} turns"),
    Move("magic_items.items.*.years", "magic_items.items.*.does.use.years"),
    Move("magic_items.items.*.hastes", "magic_items.items.*.does.use.inflicts", lambda does: "hasted" if does else ""),
)


def moved(key: Key, value: Any) -> dict[Key, Any]:
    """A change as today's rules have it. It becomes several if some of what is inside it has moved out."""
    changes = {key: value}
    for move in MOVES:
        changes = {new: each for old in changes for new, each in _apply(move, old, changes[old]).items()}
    return changes


def moved_key(key: Key) -> Key:
    (new,) = moved(key, None)
    return new


def _apply(move: Move, key: Key, value: Any) -> dict[Key, Any]:
    old = undotted(move.old)
    if not all(each in ("*", part) for each, part in zip(old, key, strict=False)):
        return {key: value}
    if len(key) >= len(old):
        return {_renamed(move, key): move.convert(value) if move.convert and value is not None else value}
    found = {inner: value_at(value, inner) for inner in _matching(value, old[len(key) :])}
    moved_out = {}
    for inner in reversed(found):  # since taking from a list renumbers what follows
        value = _without(value, inner)
    for inner, taken in found.items():
        ((new, converted),) = _apply(move, (*key, *inner), taken).items()
        if new[: len(key)] == key:
            value = with_value(value or {}, new, converted, len(key))
        else:
            moved_out[new] = converted
    return moved_out if found and not value else {key: value} | moved_out


def _renamed(move: Move, key: Key) -> Key:
    old = undotted(move.old)
    matched = (part for each, part in zip(old, key, strict=False) if each == "*")
    return (*(next(matched) if each == "*" else each for each in undotted(move.new)), *key[len(old) :])


def _matching(node: Any, pattern: Key) -> Iterator[Key]:
    if not pattern:
        yield ()
        return
    for part, child in children(node).items():
        if pattern[0] in ("*", part):
            yield from ((part, *rest) for rest in _matching(child, pattern[1:]))


def _without(node: Any, key: Key) -> Any:
    """Nor any table that this leaves empty, which today's rules may no longer have."""
    rest = _without(value_at(node, key[:1]), key[1:]) if len(key) > 1 else None
    return with_value(node, key[:1], rest) or None
