"""The shapes of data/domains.toml, data/strongholds.toml and data/realms.toml."""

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


class BondKind(Data):
    name: str
    duty: bool = False
    lasting: bool = False  # it stands until it is revoked
    timed: bool = False
    a_family: Coins = 0


class RealmRules(Data):
    titles: dict[int, str]
    roll: Dice
    table: dict[int, str]
    safe_duties: int
    service_die: int
    revoke_die: int
    stronghold_a_hex: Coins
    muster: Rate
    granted_hexes: int
    bonds: dict[str, BondKind]


class Part(Data):
    name: str
    size: str = ""
    price: Coins
    group: Literal["structure", "civilian", "accessory"] = "structure"
    wood: bool = False
    underground: bool = False
    as_stone: str = ""


class Custom(Data):
    """How a class builds, and who follows it."""

    stronghold: str = "Stronghold"
    elsewhere: str = ""
    troops: Dice | None = None
    table: str = ""
    leaders: Dice | None = None
    paid: bool = False
    morale: int = 0
    favored: bool = False
    not_in: tuple[str, ...] = ()
    people: str = ""
    underground: bool = False
    as_stone: bool = False


class FollowerRules(Data):
    leader_level: Dice
    beastmen: tuple[str, ...]
    tables: dict[str, dict[int, tuple[str, ...]]]


class StrongholdRules(Data):
    value_a_day: Coins
    days_an_instalment: int
    built_in: Rate
    gp_an_xp: int
    favored_price: Rate
    vault_above_ground: Rate
    follower_level: int
    followers_a_roll: int
    last_wave_days: int
    hurry: dict[int, Rate]
    parts: dict[str, Part]
    classes: dict[str, Custom]
    followers: FollowerRules

    def custom_of(self, class_key: str) -> Custom:
        return self.classes.get(class_key) or Custom()
