"""The shape of data/encounters.toml."""

from typing import Annotated

from pydantic import Field

from acks_desktop.core.constraints import Positive, constraint, require, require_in, rolls_between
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
    times: tuple[int, Positive] = (1, 1)  # a fraction


class NpcRules(Data):
    number: Dice
    class_roll: Annotated[Dice, rolls_between(3, 18)]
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

    @constraint
    def _each_share_has_a_bonus(self) -> None:
        bands = len(self.shares) + 1
        for size, row in self.wilderness.items():
            require(
                len(row.bonuses) >= bands, f"it needs {bands} entries, one more than the shares", "wilderness", size
            )


class EncounterRules(Data):
    dungeon_feet: Dice
    feet_a_yard: int
    man_height: Positive
    heights: dict[str, int]
    wary: dict[str, int]
    surprised_up_to: int
    hear_noise: int
    alert_surprise: int
    alert_hearing: int
    ever_watchful: tuple[str, ...]
    aerial_throw: int
    step_up: tuple[Positive, Positive]
    step_down: tuple[Positive, Positive]
    reaction_roll: Dice
    reactions: dict[int, Reaction]
    chases: ChaseRules
    npcs: NpcRules
    results: dict[str, Result]
    monster_levels: dict[int, tuple[int, ...]]
    dungeon: dict[int, tuple[DungeonRow, ...]]
    wilderness: dict[str, tuple[str, ...]]
    tables: dict[str, dict[str, tuple[str, ...]]]

    @constraint
    def _rows_name_tables(self) -> None:
        for level, row in self.monster_levels.items():
            for place, table in enumerate(row, 1):
                require_in(table, self.dungeon, "encounters.dungeon", "monster_levels", level, place)
        tables = {f"{kind}.{part}" for kind, parts in self.tables.items() for part in parts}
        for column, names in self.wilderness.items():
            for place, name in enumerate(names, 1):
                require_in(name, tables, "encounters.tables", "wilderness", column, place)
