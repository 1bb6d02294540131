"""The shape of data/encounters.toml."""

from pydantic import Field

from acks_desktop.core.schema import Data, Dice


class Result(Data):
    """A result of a table that is not simply a monster's key or the start of several."""

    name: str = ""  # if the book calls it something other than the monster that stands in for it (ruling M6)
    monsters: tuple[str, ...] = ()  # one for each face of a die
    by_column: dict[str, str] = Field(default_factory=dict)  # where the terrain decides instead
    reaction: int = 0
    npc_class: str = ""  # with no monsters it is an NPC party, all of this class if one is given
    led_only: bool = False  # or only its leader is


class DungeonRow(Data):
    result: str
    number: Dice
    npc_level: int = 0


class Purse(Data):
    letter: str
    times: tuple[int, int] = (1, 1)  # a fraction


class NpcRules(Data):
    number: Dice
    class_roll: Dice
    classes: dict[int, str]
    alignments: tuple[str, ...]
    within_a_step: dict[str, tuple[str, ...]]
    levels: tuple[int, ...]
    town_level: int
    henchmen: int
    henchman_levels: int
    mount: str
    mount_percent: int
    treasure: dict[int, Purse]


class Reaction(Data):
    name: str
    meaning: str


class Evasion(Data):
    throw: int
    bonuses: tuple[int, ...]


class ChaseRules(Data):
    pursues_up_to: int
    shares: tuple[int, ...]
    wilderness: dict[int, Evasion]
    open_terrains: tuple[str, ...]
    catch_up: int
    lure: int
    faster_at_sea: int
    sea: dict[int, int]
    least_gain: int


class EncounterRules(Data):
    dungeon_feet: Dice
    feet_a_yard: int
    man_height: int = Field(gt=0)
    heights: dict[str, int]
    wary: dict[str, int]
    surprised_up_to: int
    hear_noise: int
    alert_surprise: int
    alert_hearing: int
    ever_watchful: tuple[str, ...]
    aerial_throw: int
    step_up: tuple[int, int]
    step_down: tuple[int, int]
    reaction_roll: Dice
    reactions: dict[int, Reaction]
    chases: ChaseRules
    npcs: NpcRules
    results: dict[str, Result]
    monster_levels: dict[int, tuple[int, ...]]
    dungeon: dict[int, tuple[DungeonRow, ...]]
    wilderness: dict[str, tuple[str, ...]]
    tables: dict[str, dict[str, tuple[str, ...]]]
