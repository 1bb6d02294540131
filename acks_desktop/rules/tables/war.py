"""The shape of data/war.toml."""

from typing import Annotated

from acks_desktop.core.constraints import Positive, PositiveRate, between
from acks_desktop.core.schema import Data, Rate
from acks_desktop.rules.tables.bestiary import WrittenHitDice


class TroopRules(Data):
    human_hit_dice: WrittenHitDice
    usual_weapon: str
    feet: dict[int, Positive]
    races: dict[str, str]
    mounts: dict[str, str]
    archers: tuple[str, ...]


class BattleRules(Data):
    company: Positive
    most_companies: Annotated[int, between(1, 100)]
    on_one: dict[int, Positive]
    volleys: int
    feet_a_victim: Positive
    fells: tuple[str, ...]
    first_losses: PositiveRate
    wavers_at: Rate
    odds: Positive
    odds_morale: int
    longest: Annotated[int, between(1, 1000)]
    caught: Rate
    usual_frontage: Positive
    frontage: dict[str, Positive]


class WarRules(Data):
    troops: TroopRules
    battle: BattleRules
