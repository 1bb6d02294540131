"""How many turns a spell lasts, from its duration as the spell list words it."""

import re

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.tables.travel import DungeonRules

_TERM = re.compile(r"(\d+(?:d\d+(?:\+\d+)?)?) (round|turn|day)s?( per level)?")


def is_timed(duration: str) -> bool:
    return bool(_TERM.search(duration))


def turns_lasting(duration: str, caster_level: int, cup: Cup, rules: DungeonRules) -> int:
    """Part of a turn counts as a whole one. A duration in brackets is the reversed spell's, and is the last resort."""
    rounds = {"round": 1, "turn": rules.rounds_a_turn, "day": rules.rounds_a_turn * rules.turns_a_day}
    terms = _TERM.findall(duration.partition("(")[0]) or _TERM.findall(duration)
    total = sum(parse_dice(dice).roll(cup) * rounds[unit] * (caster_level if each else 1) for dice, unit, each in terms)
    return divide_up(total, rules.rounds_a_turn)
