"""The shape of data/combat.toml."""

from typing import Literal

from acks_desktop.core.constraints import PartRate, Positive, constraint, require
from acks_desktop.core.money import WHOLE
from acks_desktop.core.schema import Data, Dice, Rate
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.effects import Effect, Nature


class Brawl(Data):
    name: str
    damage: Dice
    attack: int = 0


class Torch(Data):
    key: str
    damage: Dice


class Flasks(Data):
    keys: tuple[str, ...]
    holy: str
    splash: Dice
    burns_for: Positive
    direction: Dice
    scatter: tuple[Dice, Dice, Dice]


class Situations(Data):
    backstab: str
    ambush: str
    casting: str
    unseen: str
    ranges: tuple[tuple[str, ...], ...]  # short, medium and long
    thrown: str
    opposed: str
    sunlight: str
    alignments: tuple[str, ...]  # those that any foe of another alignment meets
    natures: dict[str, Nature]  # that each means, for a save
    wielders: dict[str, str]  # the race that each means


class Trickery(Data):
    save: int


class Size(Data):
    name: str
    modifier: int


class Maneuver(Data):
    name: str
    attack: int = 0
    save: int = 0
    trick: str = ""
    does: Literal["", "push", "nonlethal", "overrun", "sunder", "slay"] = ""
    inflicts: str = ""
    in_hold: bool = False  # needs no attack throw against someone held
    ends_hold: bool = False

    @property
    def allows_save(self) -> bool:
        return self.does not in ("nonlethal", "slay")


class MoraleResult(Data):
    name: str
    inflicts: str = ""
    flees: bool = False


class Morale(Data):
    roll: Dice
    never_fights: int
    never_breaks: int
    both_at_once: int
    side_down: PartRate
    hit_points_lost: PartRate
    few: int
    flight: Dice
    results: dict[int, MoraleResult]

    def is_badly_hurt(self, hp: int, most: int) -> bool:
        return (most - hp) * WHOLE >= most * self.hit_points_lost


class TurningRules(Data):
    hit_dice: Dice
    rounds: int
    rows: dict[int, str]


class Ram(Data):
    structure: Dice
    damage: Dice


class Ships(Data):
    points_a_shp: Positive
    sinks_in: Dice
    speed_step: Positive
    crew_a_shp: Positive
    mended_at_sea: Rate
    grapple: int
    ram_attack: int
    large: tuple[str, ...]
    rammers: tuple[str, ...]
    small_ram: Ram
    large_ram: Ram
    reload: dict[int, int]
    dousing_crew: Positive
    dousing_turns: int


class Engine(Data):
    name: str
    damage: Dice
    pitch: Dice | None = None
    nearest: int
    farthest: int
    area: str


class CombatCondition(Data):
    """A condition in a fight."""

    name: str
    effects: tuple[Effect, ...] = ()
    rounds: int | None = None  # that it lasts, unless something says otherwise
    opening: int = 0
    no_shield: bool = False
    no_attack: bool = False
    disarms: bool = False  # until it takes up a weapon again
    holds: bool = False  # until whoever brought it on lets go
    idle: bool = False
    flees: bool = False  # it is no longer a danger
    helpless: bool = False
    lasts: bool = False
    automatic: bool = False  # not offered to the judge
    is_local: bool = False  # it belongs to the place of the fight, whatever brought it on
    serves: bool = False  # it puts its bearer on the side of whoever brought it on
    ends_on: tuple[Literal["attack", "cast", "damage", "failed_save", "moving"], ...] = ()
    each_round: Ability | None = None
    ends_in: str = ""  # the way out of the fight, when its time is up


class Area(Data):
    """A sphere or a cube is `feet` across, about a chosen point. A cone or a line is so long, from its user."""

    name: str
    shape: Literal["sphere", "cube", "cone", "line"]
    feet: Positive
    wide: Positive = 5  # at the far end
    is_round_the_user: bool = False
    starts_anywhere: bool = False  # a line then runs on from the chosen point, away from its user


class CombatRules(Data):
    initiative: Dice
    rounds_a_turn: Positive
    least_damage: int
    range_modifiers: tuple[int, int, int]
    charge_attack: int
    charge_times: int
    behind: int
    unseen: int
    no_infravision: tuple[str, ...]
    melee_distance: int
    reach: Positive
    areas: dict[str, Area]
    into_melee: dict[int, int]
    ambush_times: int
    focus_times: int
    vorpal_times: int
    headless: tuple[str, ...]
    ferocious_from: int
    unarmored_up_to: int
    resisted_level: int
    metal_armor_from: int
    fall: Dice
    war_trained: str
    war_morale: int
    war_saddle: str
    silver_weapons: tuple[str, ...]
    silver_ammunition: dict[str, str]
    rounds_a_con: int
    monsters_run: int
    reserve_rate: Rate
    bank_fee: Rate
    steeds: dict[str, str]
    brawling: dict[str, Brawl]
    flasks: Flasks
    torch: Torch
    usual_missile: str
    elements: tuple[Nature, ...]
    focus: dict[str, tuple[str, ...]]
    situations: Situations
    against: dict[str, tuple[str, ...]]
    trickery: Trickery
    sizes: dict[str, Size]
    maneuvers: dict[str, Maneuver]
    morale: Morale
    turning: TurningRules
    ships: Ships
    engines: dict[str, Engine]
    conditions: dict[str, CombatCondition]
    immunities: dict[str, tuple[Nature, ...]]  # by type of monster
    monster_strength: dict[int, int]  # by Hit Dice
    days_between_saves: dict[int, Positive]  # of the charmed, by Intelligence
    days_between_saves_by_hit_dice: dict[int, Positive]
    dispel_risk_a_level: int  # percent

    @constraint
    def _initiative_is_rolled(self) -> None:
        require(self.initiative.dice, "it needs a die", "initiative")
