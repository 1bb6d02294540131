"""The ground that a spell, a breath or an item covers."""

import re
from collections.abc import Iterable

from acks_desktop.core.names import Matcher
from acks_desktop.rules.tables.combat import Area, CombatRules

_FEET = r"([1-9]\d{0,2})(?:[′'’]| feet| ft\.?)"
_LONG_AND_WIDE = re.compile(rf"\b(cone|cloud|line|bolt)\b[^.\d]*{_FEET} long and {_FEET} wide", re.IGNORECASE)
_SQUARE_CLOUD = re.compile(rf"\b{_FEET} square cloud", re.IGNORECASE)


def area_of(names: Iterable[str], text: str, rules: CombatRules) -> Area | None:
    """That which is listed under one of its names, or else that which its text measures."""
    listed = Matcher((area.name, key) for key, area in rules.areas.items())
    if key := next(filter(None, map(listed.find, names)), None):
        return rules.areas[key]
    if told := _LONG_AND_WIDE.search(text):
        feet, wide = int(told[2]), int(told[3])
        if told[1].lower() in ("line", "bolt"):
            return Area(name=f"Line, {feet}′", shape="line", feet=feet, wide=wide)
        return Area(name=f"Cone, {feet}′ by {wide}′", shape="cone", feet=feet, wide=wide)
    if told := _SQUARE_CLOUD.search(text):
        return Area(name=f"Cloud, {told[1]}′ square", shape="cube", feet=int(told[1]))
    return None
