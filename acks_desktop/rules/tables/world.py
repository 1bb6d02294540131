"""The shape of data/world.toml, data/dungeons.toml and data/place_names.toml."""

from typing import Annotated, Literal

from pydantic import Field

from acks_desktop.core.constraints import (
    NamePattern,
    PartRate,
    Positive,
    PositiveNumber,
    PositiveRate,
    between,
    constraint,
    require,
    rolls_between,
)
from acks_desktop.core.schema import Coins, Data, Dice, Rate
from acks_desktop.rules.tables.abilities import Ability

Percent = Annotated[int, between(0, 100)]


class Tier(Data):
    name: str
    plural: str
    pattern: NamePattern  # of a domain's name
    families: Positive  # in the ruler's own domain
    stronghold: Coins
    levels: tuple[int, int]  # the ruler of the smallest such realm, and of the largest
    most_families: Positive  # in the whole realm


class UrbanRow(Data):
    """Where a row of Villages, Towns, and Cities Placement starts."""

    families: int
    largest: int


class Settlement(Data):
    """A row of Starting Cities."""

    families: int
    ruler_level: int  # of an independent one
    ruler_level_in_realm: int
    classed: dict[str, int]


class Density(Data):
    name: str
    families: Positive  # in a 6-mile hex


class Shore(Data):
    name: str
    sea: Annotated[int, between(0, 99)]  # percent of the map
    one_sided: float
    all_round: float


class Climate(Data):
    name: str
    warmth: float
    wetter: float


class Landform(Data):
    hardship: PositiveNumber  # to settle it or lay a road over it; open land is 1
    relief: float = 0
    land: int = 0  # gp more or less than the usual land value


class Demographics(Data):
    people_a_family: Positive
    first_level: tuple[int, Positive]  # so many among so many people
    rarer_by: PositiveNumber
    top_level: Annotated[int, between(0, 100)]


class WorldRules(Data):
    tiers: dict[str, Tier]  # from the smallest
    vassals: tuple[int, int]
    barony_spread: int
    ruler_classes: dict[str, int]  # by weight
    years_a_level: Positive
    opening_treasury: Coins
    urban_share: Rate
    least_town: int
    road_from: int
    most_shift: int
    other_towns_shift: PartRate
    most_raised: Positive
    urban: tuple[UrbanRow, ...]
    settlements: tuple[Settlement, ...]
    densities: tuple[Density, ...]
    usual_density: Positive
    sheet: tuple[Positive, Positive]
    settled_share: PositiveRate
    shores: dict[str, Shore]
    climates: dict[str, Climate]
    grounds: dict[str, Landform]
    demographics: Demographics

    @constraint
    def _vassals_are_a_range(self) -> None:
        require(self.vassals[0] <= self.vassals[1], "the first figure cannot be more than the second", "vassals")


class PlaceNames(Data):
    starts: tuple[str, ...]
    ends: dict[str, tuple[str, ...]]  # by where the place stands
    qualifiers: tuple[str, ...]
    old_starts: tuple[str, ...]
    old_middles: tuple[str, ...]
    old_ends: tuple[str, ...]
    river_ends: tuple[str, ...]
    features: dict[str, tuple[str, ...]]
    feature_of: dict[str, str]  # by terrain


class Contents(Data):
    key: str
    name: str
    treasure: int = 0


class Trap(Data):
    name: str
    damage: Dice | None = None
    text: str
    shoots: bool = False  # as a fighter of the dungeon's level
    in_a_lock: bool = False  # walking past does not set it off
    is_pit: bool = False  # with no damage of its own, it does that of the fall
    does: Ability = Field(default_factory=Ability)  # besides that damage, with the dungeon's level for a caster's


class DungeonForm(Data):
    name: str
    site: str
    pattern: NamePattern
    rooms: str
    text: str


class Size(Data):
    name: str
    number: int  # in a region
    levels: Dice
    rooms: Dice  # on each


class Outpost(Data):
    form: str
    site: str
    pattern: NamePattern
    families: Dice
    grounds: tuple[str, ...] = ()
    text: str


class RegionRules(Data):
    settlements: int
    forts: int
    dynamic_lairs: int
    dynamic_danger: tuple[int, int]
    most_of_a_kind: int
    perils: int
    great_levels: tuple[int, ...]
    lair_xp: tuple[Positive, ...]
    hooks: tuple[str, ...]
    quirks: tuple[str, ...]
    notables: tuple[tuple[str, str], ...]
    sizes: dict[str, Size]
    outposts: dict[str, Outpost]
    dens: dict[str, tuple[str, ...]]

    @constraint
    def _each_danger_has_a_lair(self) -> None:
        top = len(self.lair_xp)
        require(max(self.dynamic_danger) <= top, f"lairs have dangers only up to {top}", "dynamic_danger")


class PlanStyle(Data):
    """How one kind of dungeon is laid out. All but `plot` and `doors` are percentages."""

    plot: Annotated[Dice, rolls_between(3, 12)]
    crossings: Percent = 20
    loops: Percent = 35
    winding: Percent = 30
    secret: Percent = 25
    caves: Percent = 0
    wet: Percent = 20
    round: Percent = 0
    pillared: Percent = 0
    shaped: Percent = 20
    doors: dict[int, tuple[Literal["opening", "door", "portcullis"], Literal["closed", "open", "stuck", "locked"]]]

    @constraint
    def _every_roll_has_a_door(self) -> None:
        require(1 in self.doors, "it needs a row for a roll of 1", "doors")


class DungeonRules(Data):
    unprotected: tuple[str, ...]
    unique_monsters: tuple[tuple[str, ...], ...]
    guidelines: tuple[int, ...]
    unique_monster_chance: int
    levels_a_die: Positive
    feet_a_level: Positive
    feet_a_die: Positive
    falling_die: Positive
    traps: tuple[Trap, ...]
    springs: str
    things: tuple[str, ...]
    wonders: tuple[str, ...]
    dressing: tuple[str, ...]
    hiding_places: tuple[str, ...]
    forms: tuple[DungeonForm, ...]
    stocking: dict[int, Contents]
    region: RegionRules
    rooms: dict[str, tuple[str, ...]]
    plans: dict[str, PlanStyle]  # by the name of a type of dungeon, or else by its list of rooms

    @property
    def deepest(self) -> int:
        """The last dungeon level that the tables have a row for."""
        return len(self.unprotected)

    @property
    def contents(self) -> dict[str, Contents]:
        return {each.key: each for each in self.stocking.values()}
