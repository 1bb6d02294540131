"""The shapes of data/markets.toml, data/trade.toml and data/demand.toml. Market class I is the number 1."""

from functools import cached_property
from typing import Annotated, NamedTuple

from acks_desktop.core.constraints import (
    CountingDice,
    PartRate,
    Positive,
    PositiveCoins,
    between,
    constraint,
    entries,
    require,
    require_in,
)
from acks_desktop.core.odds import odds
from acks_desktop.core.schema import Coins, Data, Dice, Rate, step_at
from acks_desktop.rules.tables.supply import Supply


class Good(Data):
    """A kind of merchandise, which has one demand modifier and one price roll."""

    name: str
    roll: int
    load: str = ""
    stone: int = 0
    price: Coins = 0
    fodder: Coins = 0
    precious: bool = False
    animals: Dice | None = None  # the roll on the table of animals, whose row gives the load

    @constraint
    def _has_a_load(self) -> None:
        if not self.animals:
            require(self.stone > 0, "it must be more than zero", "stone")
            require(self.price > 0, "it must be more than zero", "price")


class Ware(NamedTuple):
    """What a merchant deals in: a good, or one kind of its animals."""

    key: str
    good: str
    name: str
    load: str
    stone: int
    price: int
    fodder: int
    precious: bool
    chance: float  # that a roll for merchandise gives it


class TransportRules(Data):
    passengers: tuple[Dice, ...]
    contracts: tuple[Dice, ...]
    trust: int
    far_from: int
    far_miles: Dice
    passenger_stone: int
    load_stone: Positive
    fare: Coins
    freight: Coins
    freight_stone: Positive
    road_miles: Positive
    sea_miles: Positive
    advance: Rate
    round_trip_classes: int


class Carrier(Data):
    name: str
    vehicle: str = ""  # these two are keys of data/equipment.toml
    animal: str
    team: int = 0
    animals: int = 1


class Hand(Data):
    name: str
    hireling: str
    fights_as: str = "light_infantry"  # a kind of mercenary, or a class at the hireling's level
    mariner: bool = False


class Starter(Data):
    name: str
    rig: dict[str, int]
    crew: dict[str, int]
    cargo: Coins


class VentureKind(Starter):
    price: Coins
    stone: int
    treasure: str
    costs: Coins
    profit: Coins


class TradeRules(Data):
    tolls: tuple[Dice, ...]
    merchants: tuple[Dice, ...]
    loads: tuple[CountingDice, ...]
    class_prices: tuple[int, ...]
    least_toll: Coins
    search_weeks: int
    arrivals: tuple[PartRate, PartRate]
    a_week_searched: int
    persuade_common: int
    persuade_precious: int
    parley: tuple[str, ...]
    monopoly_roll: int
    monopoly_loads: int
    monopoly_price: int
    price_roll: Dice
    a_price_point: int
    lowest_price: int
    least_margin: int
    price_change: int
    customs: Dice
    labor: Coins
    labor_stone: Positive
    moorage: Coins
    moorage_hit_points: Positive
    rations: Coins
    month_days: Positive
    walking: Positive
    precious_from: Annotated[int, between(2, 100)]
    vessels: tuple[str, ...]
    transport: TransportRules
    goods: dict[str, Good]
    animals: dict[str, Good]
    carriers: dict[str, Carrier]
    stabling: dict[str, Coins]
    hands: dict[str, Hand]
    starters: dict[str, Starter]
    kinds: dict[str, VentureKind]

    @constraint
    def _carriers_can_be_stabled(self) -> None:
        for word, each in self.carriers.items():
            require_in(each.animal, self.stabling, "trade.stabling", "carriers", word, "animal")
            if each.vehicle:
                require_in(each.vehicle, self.stabling, "trade.stabling", "carriers", word, "vehicle")

    @constraint
    def _tables_cover_their_dice(self) -> None:
        for precious in (False, True):
            rolls = [good.roll for good in self.goods.values() if good.precious == precious]
            require(1 in rolls, "the common and the precious goods must each have a row for a roll of 1", "goods")
        first_animal = min(animal.roll for animal in self.animals.values())
        for word, good in self.goods.items():
            require(1 <= good.roll <= 100, "it must be from 1 to 100", "goods", word, "roll")
            if good.animals:
                cause = f"the table of animals starts at {first_animal}"
                require(good.animals.lowest >= first_animal, cause, "goods", word, "animals")

    @property
    def outfits(self) -> dict[str, Starter]:
        return {**self.starters, **self.kinds}

    @cached_property
    def by_roll(self) -> dict[bool, list[str]]:
        """For the common table and the precious one, the good that each face of a d100 gives."""
        steps = {
            precious: {good.roll: key for key, good in self.goods.items() if good.precious == precious}
            for precious in (False, True)
        }
        return {precious: [step_at(table, face) for face in range(1, 101)] for precious, table in steps.items()}

    def animal_at(self, roll: int) -> str:
        return str(step_at({animal.roll: key for key, animal in self.animals.items()}, roll))

    @cached_property
    def wares(self) -> dict[str, Ware]:
        common = self.by_roll[False][: self.precious_from - 1]
        found = dict[str, Ware]()
        for key, good in self.goods.items():
            chance = common.count(key) / 100 + (1 - len(common) / 100) * self.by_roll[True].count(key) / 100
            for roll, part in (odds(good.animals) if good.animals else {0: 1.0}).items():
                ware = f"{key}/{self.animal_at(roll)}" if good.animals else key
                row = self.animals[self.animal_at(roll)] if good.animals else good
                name = f"{good.name}: {row.name.lower()}" if good.animals else good.name
                total = chance * part + (found[ware].chance if ware in found else 0)
                found[ware] = Ware(
                    key=ware,
                    good=key,
                    name=name,
                    load=row.load,
                    stone=row.stone,
                    price=row.price,
                    fodder=row.fodder,
                    precious=good.precious,
                    chance=total,
                )
        return found


class RacialDemand(Data):
    name: str
    by: int
    lower: tuple[str, ...]
    higher: tuple[str, ...]


class Suggestions(Data):
    """The feature that each terrain, or each classification of a domain, suggests."""

    usual: dict[str, str]
    age: dict[str, str]
    water: dict[str, str]
    climate: dict[str, str]
    elevation: dict[str, str]


class DemandRules(Data):
    roll: Dice
    road_range: tuple[int, ...]
    water_range: tuple[int, ...]
    toward_larger: int
    toward_equal: int
    settlements: dict[str, Annotated[int, between(1, 6)]]
    land: dict[int, tuple[int, int]]
    races: dict[str, RacialDemand]
    features: dict[str, dict[str, str]]  # names, by kind and key
    suggested: Suggestions
    halves: dict[str, tuple[int, ...]]

    @constraint
    def _suggestions_name_features(self) -> None:
        for kind, suggested in self.suggested:
            for word, feature in suggested.items():
                require_in(feature, self.feature_names, "demand.features", "suggested", kind, word)

    @cached_property
    def feature_names(self) -> dict[str, str]:
        return {key: name for kind in self.features.values() for key, name in kind.items()}

    @cached_property
    def columns(self) -> dict[str, dict[str, int]]:
        """Half points, by feature and good."""
        return {
            feature: {good: row[place] for good, row in self.halves.items()}
            for place, feature in enumerate(self.feature_names)
        }


class PriceBand(Data):
    up_to: Coins | None = None
    stock: tuple[Supply, ...]


class MarketRules(Data):
    """A market's class is a number here: 1 for class I."""

    classes: Annotated[tuple[str, ...], entries(6)]
    from_people: tuple[int, ...]
    made_a_day: dict[str, PositiveCoins]
    resale: Rate
    bands: tuple[PriceBand, ...]

    @constraint
    def _every_place_has_a_class(self) -> None:
        require(0 in self.from_people[:6], "one of the six classes must start from 0 people", "from_people")
