"""Encumbrance and movement."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.core.explain import STONE, Line, Unit, tally
from acks_desktop.core.money import COINS
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.roster.build import ON_PERSON, Gear
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.tables.roster import LoadRules

RULE = "Encumbrance"
LOOT = "Loot"


@dataclass(frozen=True, slots=True)
class Movement:
    load: Line
    most_load: Line
    exploration: Line
    combat: Line
    running: Line
    climbing: Line
    stealth: Line
    on_mounts: Line
    mounts_carry: int  # at most
    miles: Line


@dataclass(frozen=True, slots=True)
class Pace:
    """How fast someone would go with up to some load."""

    load: Line
    exploration: Line
    combat: Line
    miles: Line
    is_present: bool


def weight_of(gear: Gear, rules: LoadRules) -> int:
    """The weight of the whole quantity, wherever it is kept."""
    listed = gear.listed
    item = STONE // rules.items_a_stone
    if gear.weight is not None:
        each = gear.weight
    elif listed is None:
        each = item
    elif listed.stone is not None:
        each = listed.stone * STONE
    elif listed.bulk == "armor":
        protection = listed.armor or listed.shield or listed.barding or 0
        each = max(0, protection - max(0, gear.plus)) * STONE  # cursed armor weighs as normal (ruling E2)
    elif listed.category == "Clothing" and listed.bulk == "none":
        each = 0 if gear.place == "worn" else item
    else:
        each = {"none": 0, "item": item, "heavy": STONE}[listed.bulk]
    return each * gear.quantity


class Burden(NamedTuple):
    load: Line
    most_load: Line
    on_mounts: Line
    mounts_carry: int


def burden(who: Influences) -> Burden:
    rules = who.book.characters.load
    load = _load(who, rules, who.build.loot)
    most = tally(
        "Greatest load",
        [
            Line("Anyone", rules.most * STONE, Unit.STONE),
            Line("Strength", who.modifier("str") * STONE, Unit.STONE),
            *(Line(line.label, line.value * STONE, Unit.STONE) for line in who.lines("load")),
        ],
        Unit.STONE,
        rule=RULE,
    )
    gear = who.build.gear
    packed = [Line(each.name, weight_of(each, rules), Unit.STONE) for each in gear if each.place == "mount"]
    packed.append(Line(LOOT, who.build.packed_loot, Unit.STONE))
    carry = sum(
        each.listed.carrier[0].maximum_load * each.quantity * STONE
        for each in gear
        if each.listed and each.listed.carrier
    )
    return Burden(
        load=load,
        most_load=most,
        on_mounts=tally(
            "On mounts",
            packed,
            Unit.STONE,
            why=f"The animals and vehicles owned carry at most {Unit.STONE.show(carry)}.",
            rule=RULE,
        ),
        mounts_carry=carry,
    )


def movement(who: Influences) -> Movement:
    rules = who.book.characters.load
    load, most, on_mounts, carry = burden(who)
    speed = who.ruled(
        tally("Exploration", _speed(who, load, most, rules), Unit.FEET, key="movement", why="Feet a turn.", rule=RULE)
    )
    feet = max(0, speed.value)
    combat = feet // rules.combat_divisor
    return Movement(
        load=load,
        most_load=most,
        exploration=speed,
        combat=Line("Combat", combat, Unit.FEET, f"{feet}′ ÷ {rules.combat_divisor}, each round", RULE),
        running=Line("Running", feet, Unit.FEET, "The exploration rate, each round, when running or charging", RULE),
        climbing=Line(
            "Climbing",
            combat // rules.climb_divisor,
            Unit.FEET,
            f"{combat}′ ÷ {rules.climb_divisor}, each round",
            "Thief",
        ),
        stealth=Line(
            "Stealth",
            combat // rules.stealth_divisor,
            Unit.FEET,
            f"{combat}′ ÷ {rules.stealth_divisor}, each round",
            "Thief",
        ),
        on_mounts=on_mounts,
        mounts_carry=carry,
        miles=_miles(who, feet, rules),
    )


def paces(who: Influences, moving: Movement) -> list[Pace]:
    """Lightest first. None is the present one for someone who is overloaded."""
    rules = who.book.characters.load
    most = moving.most_load
    limits = [*(stone * STONE for stone in sorted(rules.speeds) if stone * STONE < most.value), most.value]
    present = next((each for each in limits if _counted(who, moving.load) <= each), None)
    found = []
    for limit in limits:
        load = Line("Load", limit, Unit.STONE)
        feet = max(0, sum(part.value for part in _speed(who, load, most, rules)))
        found.append(
            Pace(
                load=load,
                exploration=Line("Exploration", feet, Unit.FEET),
                combat=Line("Combat", feet // rules.combat_divisor, Unit.FEET),
                miles=_miles(who, feet, rules),
                is_present=limit == present,
            )
        )
    return found


def _counted(who: Influences, load: Line) -> int:
    return load.value - (load.value % STONE if who.book.rulings.whole_stones else 0)


def _miles(who: Influences, feet: int, rules: LoadRules) -> Line:
    miles = Line(
        "Miles a day", feet // rules.feet_a_mile, Unit.PLAIN, f"{feet}′ ÷ {rules.feet_a_mile}", "Wilderness Adventures"
    )
    losses = who.losses("travel", miles.value)
    return tally(miles.label, [miles, *losses], rule=miles.rule) if losses else miles


def room_for_loot(who: Influences, limit: int, most: int) -> int:
    """The weight of it, up to `most`, that leaves the whole load within the limit."""
    rules = who.book.characters.load
    if not who.lines("bag"):
        return max(0, min(most, limit - _load(who, rules, 0).value))
    return bisect_right(range(1, most + 1), limit, key=lambda loot: _load(who, rules, loot).value)


def shares_of(weight: int, loads: Sequence[int], limits: Sequence[int]) -> list[int]:
    """Half a stone at a time, to the least laden of those who have room for it."""
    shares = [0 for _ in loads]
    while weight > 0 and shares:
        piece = min(weight, STONE // 2)
        laden = [load + share + piece for load, share in zip(loads, shares, strict=True)]
        ranks = [(load > limit, load) for load, limit in zip(laden, limits, strict=True)]
        shares[ranks.index(min(ranks))] += piece
        weight -= piece
    return shares


def coins_carried(wanted: Mapping[str, int], purse: int) -> dict[str, int]:
    """Nobody carries more than they own. The coins that are worth least are the first to have been spent."""
    carried = {}
    for coin, worth in COINS.items():
        if number := min(wanted.get(coin, 0), max(0, purse) // worth):
            carried[coin] = number
            purse -= number * worth
    return carried


def _load(who: Influences, rules: LoadRules, loot: int) -> Line:
    parts = []
    small = 0
    for gear in who.build.gear:
        weight = weight_of(gear, rules) if gear.place in ON_PERSON else 0
        if weight * rules.items_a_stone == STONE * gear.quantity:
            small += gear.quantity
        elif weight:
            parts.append(
                Line(gear.name if gear.quantity == 1 else f"{gear.name} × {gear.quantity}", weight, Unit.STONE)
            )
    coins = who.build.coins
    parts += [
        Line(
            count(small, "item"),
            small * STONE // rules.items_a_stone,
            Unit.STONE,
            f"{rules.items_a_stone} to the stone",
        ),
        Line(
            count(coins, "coin"),
            coins * STONE // rules.coins_a_stone,
            Unit.STONE,
            f"{figure(rules.coins_a_stone)} to the stone",
        ),
        Line(LOOT, loot, Unit.STONE, "the party’s, until it is shared out"),
        Line("The fallen", who.build.fallen, Unit.STONE, "a share of their weight, with all that they had"),
    ]
    loose = (gear for gear in who.build.gear if gear.place == "carried" and not gear.is_weapon)
    packed = sum(weight_of(gear, rules) for gear in loose) + coins * STONE // rules.coins_a_stone + loot
    for bag in who.lines("bag"):
        held = min(packed, bag.value * STONE)
        packed -= held
        why = f"holds {Unit.STONE.show(held)}, and weighs at most {rules.bag_weighs}"
        parts.append(Line(bag.label, min(0, rules.bag_weighs * STONE - held), Unit.STONE, why))
    return tally("Load", parts, Unit.STONE, key="load", rule=RULE)


def _speed(who: Influences, load: Line, most: Line, rules: LoadRules) -> list[Line]:
    """“Up to” includes the limit (ruling E1); over the greatest load, nobody moves (ruling E4)."""
    rulings = who.book.rulings
    weight = _counted(who, load)
    if weight > most.value:
        return [Line(f"Carrying {load.text}", 0, Unit.FEET, f"more than the greatest load, {most.text}")]
    limit = min((stone for stone in rules.speeds if weight <= stone * STONE), default=None)
    why = f"up to {limit} stone" if limit else f"over {max(rules.speeds)} stone"
    may_run = limit == min(rules.speeds) or not rulings.running_needs_light_load  # ruling E5
    parts = [
        Line(f"Carrying {load.text}", rules.speeds[limit] if limit else rules.slowest, Unit.FEET, why),
        *(line for line in who.lines("movement") if may_run or line.label != who.book.proficiencies["running"].name),
    ]
    parts = who.fixed("movement", parts)
    parts += who.losses("movement", sum(part.value for part in parts))
    return who.fixed("movement.most", parts, if_lower=True)
