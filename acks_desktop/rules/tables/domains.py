"""The shapes of data/domains.toml, data/strongholds.toml and data/realms.toml."""

from functools import cached_property
from typing import Annotated, Literal

from acks_desktop.core.constraints import (
    CountingDice,
    PartRate,
    Positive,
    PositiveCoins,
    PositiveRate,
    at_least,
    between,
    constraint,
    entries,
    require_in,
    rolls_between,
)
from acks_desktop.core.money import GP, WHOLE, gp, percent
from acks_desktop.core.schema import Coins, Data, Dice, Rate


class Classification(Data):
    name: str
    garrison: Coins
    stronghold: Annotated[Coins, at_least(GP, gp)]
    families: Positive
    starting_families: Dice
    grows_into: str = ""


class Race(Data):
    name: str
    growth_shift: int = 0
    land: Rate = WHOLE
    urban: Rate = WHOLE
    room: Annotated[Rate, at_least(100, percent)] = WHOLE
    morale_times: int = 1


class GrowthRules(Data):
    die: Annotated[int, between(2, 100)]
    families_a_die: Annotated[int, at_least(100)]
    small_below: int
    investment_a_die: Annotated[Coins, at_least(100 * GP, gp)]
    adventuring: dict[int, Rate]
    part_thousands_roll: bool = True
    adventuring_up_to: int = 0


class MoraleLevel(Data):
    name: str
    population_dice: int = 0
    revenue_lost: Annotated[Rate, between(0, WHOLE, percent)] = 0
    round_loss: bool = False
    families_a_bandit: int = 0
    revolt: bool = False
    hijinks: int = 0
    extra_services: Coins = 0
    extra_land: Coins = 0


class MoraleRules(Data):
    dice: Annotated[int, between(1, 4)]
    die: Annotated[int, between(2, 20)]
    outcomes: dict[int, int]
    worst_outcome: int
    other_alignment: int
    missed_tithe: int
    new_religion: int
    rate_step: PositiveCoins
    forgiven_below: Coins
    population_step: PositiveRate
    growth_bonus: int
    shrinkage_penalty: int
    population_cap: int
    hero_chance: int
    hero_families: Positive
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
    market_class: Annotated[int, between(1, 6)]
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
    hex_miles: Positive
    hex_square_miles: Positive
    most_hexes: Positive
    most_families: int
    large_town_reach: tuple[int, int]
    land_roll: Dice
    usual_land: Coins
    services: Coins
    usual_tax: Coins
    upkeep: Rate
    liege_tax: Annotated[Rate, between(0, WHOLE, percent)]
    tithe: Rate
    festival: Coins
    usual_festivals: Annotated[int, between(0, 12)]
    acres_a_square_mile: int
    acre: Coins
    steady_within: Annotated[Rate, between(0, WHOLE, percent)]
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
    roll: Annotated[Dice, rolls_between(2, 12)]
    table: dict[int, str]
    safe_duties: int
    service_die: Annotated[int, between(2, 100)]
    revoke_die: Positive
    stronghold_a_hex: PositiveCoins
    muster: Rate
    granted_hexes: int
    bonds: dict[str, BondKind]

    @constraint
    def _table_names_bonds(self) -> None:
        for roll, word in self.table.items():
            require_in(word, {*self.bonds, "revoke"}, "realms.bonds", "table", roll)


class Part(Data):
    name: str
    size: str = ""
    price: Coins
    group: Literal["structure", "civilian", "accessory"] = "structure"
    wood: bool = False
    underground: bool = False
    as_stone: str = ""
    aliases: tuple[str, ...] = ()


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
    leader_level: CountingDice
    beastmen: tuple[str, ...]
    tables: dict[str, dict[int, Annotated[tuple[str, ...], entries(1)]]]


class StrongholdRules(Data):
    value_a_day: PositiveCoins
    days_an_instalment: Positive
    built_in: Rate
    gp_an_xp: Positive
    favored_price: Rate
    vault_above_ground: Rate
    follower_level: int
    followers_a_roll: Positive
    last_wave_days: int
    first_wave_at: PartRate
    waves: tuple[PartRate, PartRate]
    first_settlers: PartRate
    hurry: dict[int, Rate]
    parts: dict[str, Part]
    classes: dict[str, Custom]
    followers: FollowerRules

    @constraint
    def _troops_have_a_table(self) -> None:
        for word, custom in self.classes.items():
            if custom.troops:
                require_in(
                    custom.table, self.followers.tables, "strongholds.followers.tables", "classes", word, "table"
                )

    def custom_of(self, class_key: str) -> Custom:
        return self.classes.get(class_key) or Custom()
