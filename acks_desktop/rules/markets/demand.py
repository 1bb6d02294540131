"""Generating Demand Modifiers. A layer is a list with a figure for each good, in the order of the tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import signed
from acks_desktop.core.schema import step_at
from acks_desktop.rules.markets.merchandise import roll_good
from acks_desktop.rules.rulebook import Rulebook

RULE = "Generating Demand Modifiers"
LAYERS = {
    "dice": "Dice",
    "environment": "Environment",
    "land": "Land value",
    "race": "Race",
    "routes": "Trade routes",
    "judge": "The judge",
}


class Layers(NamedTuple):
    dice: list[int]
    environment: list[int]  # in half points
    land: list[int]
    race: list[int]
    routes: list[int]
    judge: list[int]

    @property
    def local(self) -> list[int]:
        """Before trade routes. The fraction is dropped toward zero once the environment is in (ruling R70)."""
        return [int(die + halves / 2) + land + race for die, halves, land, race in zip(*self[:4], strict=True)]

    @property
    def total(self) -> list[int]:
        return [sum(parts) for parts in zip(self.local, self.routes, self.judge, strict=True)]


def roll_dice(cup: Cup, book: Rulebook) -> list[int]:
    return [book.demand.roll.roll(cup) for _ in book.trade.goods]


def environment_layer(features: Iterable[str], book: Rulebook) -> list[int]:
    columns = [book.demand.columns[feature] for feature in features]
    return [sum([column[good] for column in columns]) for good in book.trade.goods]


def roll_land(land_value: int, cup: Cup, book: Rulebook) -> list[int]:
    """The goods that fall are rolled first. One that comes up twice is rolled again."""
    lowered, raised = step_at(book.demand.land, max(land_value, min(book.demand.land)))
    picked: dict[str, int] = {}
    while len(picked) < lowered + raised:
        picked.setdefault(roll_good(cup, book.trade), -1 if len(picked) < lowered else 1)
    return [picked.get(good, 0) for good in book.trade.goods]


def race_layer(race: str, book: Rulebook) -> list[int]:
    if (people := book.demand.races.get(race)) is None:
        return [0] * len(book.trade.goods)
    return [people.by * ((good in people.higher) - (good in people.lower)) for good in book.trade.goods]


def toward_larger(own: Sequence[int], other: Sequence[int], book: Rulebook) -> list[int]:
    """The shift of each modifier."""
    most = book.demand.toward_larger
    return [max(-most, min(most, theirs - mine)) for mine, theirs in zip(own, other, strict=True)]


def toward_equal(own: Sequence[int], other: Sequence[int], book: Rulebook) -> list[int]:
    """Both move, and never past each other (ruling R72)."""
    gaps = (theirs - mine for mine, theirs in zip(own, other, strict=True))
    return [min(book.demand.toward_equal, abs(gap) // 2) * (1 if gap > 0 else -1) for gap in gaps]


def leaders(classes: Mapping[int, int], routes: Iterable[tuple[int, int, float]]) -> dict[int, int]:
    """The partner that each market follows: the largest, then the nearest, if it is not the smaller (ruling R72)."""
    best: dict[int, tuple[int, float, int]] = {}
    for one, other, miles in routes:
        for market, partner in ((one, other), (other, one)):
            offer = (classes[partner], miles, partner)
            if classes[partner] <= classes[market] and offer < best.get(market, (classes[market] + 1, 0, 0)):
                best[market] = offer
    return {market: offer[2] for market, offer in best.items()}


def explain(layers: Layers, place: int, notes: Mapping[str, str], book: Rulebook) -> Line:
    """`notes` says, by layer, where its figures come from."""
    name = list(book.trade.goods.values())[place].name
    halves = layers.environment[place]
    die = layers.dice[place]
    values = {key: layer[place] for key, layer in layers._asdict().items()} | {
        "environment": int(die + halves / 2) - die
    }
    told = dict(notes)
    if halves % 2:
        told["environment"] += (
            f". {signed(die)} and {signed(halves / 2)} make {signed(die + halves / 2)}, and the half is dropped"
        )
    parts = tuple(
        Line(LAYERS[key], value, why=told.get(key, ""))
        for key, value in values.items()
        if value or key == "dice" or (key == "environment" and halves)
    )
    total = sum(values.values())
    why = "Dear here, and easy to sell." if total > 0 else "Cheap here, and easy to find." if total else ""
    return Line(f"Demand for {name.lower()}", total, Unit.SIGNED, why, RULE, parts=parts)
