"""The shape of data/domains.toml."""

from functools import cached_property
from typing import Literal

from acks_desktop.core.money import WHOLE
from acks_desktop.core.schema import Coins, Data, Dice, Rate


class Classification(Data):
    name: str
    garrison: Coins
    stronghold: Coins
    families: int
    starting_families: Dice
    grows_into: str = ""


class Race(Data):
    name: str
    growth_shift: int = 0
    land: Rate = WHOLE
    urban: Rate = WHOLE
    room: Rate = WHOLE
    morale_times: int = 1


class GrowthRules(Data):
    die: int
    families_a_die: int
    small_below: int
    investment_a_die: Coins
    adventuring: dict[int, Rate]
    part_thousands_roll: bool = True
    adventuring_up_to: int = 0


class MoraleLevel(Data):
    name: str
    population_dice: int = 0
    revenue_lost: Rate = 0
    round_loss: bool = False
    families_a_bandit: int = 0
    revolt: bool = False
    hijinks: int = 0
    extra_services: Coins = 0
    extra_land: Coins = 0


class MoraleRules(Data):
    dice: int
    die: int
    outcomes: dict[int, int]
    worst_outcome: int
    other_alignment: int
    missed_tithe: int
    new_religion: int
    rate_step: Coins
    forgiven_below: Coins
    population_step: Rate
    growth_bonus: int
    shrinkage_penalty: int
    population_cap: int
    hero_chance: int
    hero_families: int
    hero_level: Dice
    conquered_by_chaos: int
    levels: dict[int, MoraleLevel]

    @cached_property
    def lowest(self) -> int:
        return min(self.levels)

    @cached_property
    def highest(self) -> int:
        return max(self.levels)


class TownSize(Data):
    name: str
    revenue: Coins
    market_class: int
    site: str


class TownRules(Data):
    founding: Coins
    settlers: tuple[int, int]
    garrison: Coins
    upkeep: Coins
    most_families: dict[int, int]
    sizes: dict[int, TownSize]
    invests_first: bool = True


class DomainRules(Data):
    hex_miles: int
    hex_square_miles: int
    most_hexes: int
    most_families: int
    large_town_reach: tuple[int, int]
    land_roll: Dice
    usual_land: Coins
    services: Coins
    usual_tax: Coins
    upkeep: Rate
    liege_tax: Rate
    tithe: Rate
    festival: Coins
    usual_festivals: int
    acres_a_square_mile: int
    acre: Coins
    steady_within: Rate
    liege_tax_on: Literal["gross", "own", "net"] = "gross"
    frugal_in_debt: bool = False
    lords_festival_counts: bool = True
    festivals_cost_xp: bool = False
    classifications: dict[str, Classification]
    races: dict[str, Race]
    growth: GrowthRules
    morale: MoraleRules
    towns: TownRules
