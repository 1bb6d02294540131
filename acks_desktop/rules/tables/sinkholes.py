"""The shape of `sinkholes` in data/further.toml."""

from acks_desktop.core.constraints import (
    Positive,
    PositiveCoins,
)
from acks_desktop.core.schema import Coins, Data
from acks_desktop.rules.tables.amounts import WrittenDelay


class Grade(Data):
    name: str
    rising: int  # percent of corpses
    after: WrittenDelay
    evil_levels: int
    lawful_levels: int = 0
    turning: int = 0
    no_turning: bool = False
    undead_bonus: int = 0
    animated_times: int = 1


class Sinkholes(Data):
    altar_a_square_foot: PositiveCoins
    square_feet_a_corpse: Positive
    shrine_a_corpse: Coins
    necromantic: tuple[str, ...]  # spells
    grades: dict[str, Grade]  # from the mildest
