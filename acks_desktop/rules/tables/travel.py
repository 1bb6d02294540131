"""The shape of data/travel.toml."""

from fractions import Fraction
from typing import Annotated

from acks_desktop.core.constraints import CountingDice, Positive, between
from acks_desktop.core.schema import Data, Dice

Times = tuple[Positive, Positive]  # a fraction


class Teams(Data):
    rider: int
    litter_bearers: int
    laden_divisor: Positive
    needs_road: tuple[str, ...]
    pull: dict[str, int]
    vehicles: dict[str, tuple[int, ...]]


class Finding(Data):
    name: str
    throw: int
    feeds: CountingDice


class Food(Data):
    rations: dict[str, int]
    days_a_ration: Positive
    tenths_a_day: int
    tenths_with_water: int
    rower_water: int
    dry: tuple[str, ...]
    days_without_food: int
    hunger: Dice
    thirst: Dice
    scurvy_after: int
    scurvy_days: Positive
    scurvy_mends: Positive
    finding: dict[str, Finding]


class Wind(Data):
    name: str
    times: tuple[int, Annotated[int, between(1, 100)]]
    tacking: bool = True
    gale: bool = False

    @property
    def multiplier(self) -> Fraction:
        return Fraction(*self.times)


class Sea(Data):
    hours: Positive
    night_times: Positive
    open_sea: str
    river: str
    prevailing: str
    tacking_rows: int
    master_tacking_rows: int
    head_wind: Annotated[int, between(0, 179)]
    crew_family: str
    master_ranks: int
    master_evasion: int
    points: tuple[str, ...]
    direction_die: Positive
    gale_damage: Dice
    galley_save: int
    galley_damage_times: int
    beaching: int
    beaches: tuple[str, ...]
    slowing_step: Positive
    winds: dict[int, Wind]


class Vessel(Data):
    name: str
    sailors: int = 0
    rowers: int = 0
    marines: int = 0
    one_crew: bool = False  # its sailors are also its rowers and marines
    sailing_feet: int = 0
    rowing_feet: int = 0
    sailing_miles: int = 0
    rowing_miles: int = 0
    cargo: int
    ac: int
    shp: tuple[int, int]

    @property
    def crew(self) -> int:
        return self.sailors if self.one_crew else self.sailors + self.rowers


class Light(Data):
    name: str
    turns: Positive
    feet: int
    fuel: str = ""  # keys of data/equipment.toml
    needs: str = ""
    uses: Positive = 1  # in one item of its fuel


class DungeonRules(Data):
    turns_between_rests: Positive
    turns_between_throws: Positive
    encounter_throw: int
    turns_a_day: Positive
    minutes_a_turn: Positive
    rounds_a_turn: Positive
    helper_bonus: int
    trap_springs: int
    battering: dict[str, int]
    abreast: Positive
    listening_ranks: Positive
    searched_feet: Positive
    rations: dict[str, Positive]
    lights: dict[str, Light]


class TravelRules(Data):
    road: Times
    roads_cancel_terrain: bool
    roads: tuple[str, ...]
    rivers: tuple[str, ...]
    forced_march: Times
    days_between_rests: Positive
    weariness: int
    air_times: Positive
    adults_flown: dict[int, int]
    sight_miles: int
    miles_a_throw: Positive
    settled: tuple[str, ...]
    cities: tuple[str, ...]
    havens: tuple[str, ...]
    teams: Teams
    food: Food
    sea: Sea
    dungeon: DungeonRules
    vessels: dict[str, Vessel]
