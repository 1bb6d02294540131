"""The shape of data/hirelings.toml."""

from typing import Literal

from pydantic import Field

from acks_desktop.core.schema import Coins, Data, Dice, Rate
from acks_desktop.rules.tables.supply import Supply


class HirelingKind(Data):
    name: str
    role: Literal["henchman", "mercenary", "specialist"]
    family: str = ""  # the book's type of specialist
    summary: str
    found: tuple[Supply, ...] = ()
    only_in: Literal["", "dwarven", "chaotic"] = ""
    level: int = 0
    wages: dict[str, Coins] = Field(default_factory=dict)  # a month, by race
    fee: Coins = 0  # instead of a wage
    fee_for: str = ""
    morale: int = 0
    kit: str = ""
    ac: int = 0


class Armory(Data):
    journeymen: int
    apprentices: int
    makes: Coins
    troops: int


class HirelingRules(Data):
    search_fees: tuple[Dice, ...]
    reaction_roll: Dice
    offer_results: dict[int, str]
    loyalty_results: dict[int, str]
    slander: int
    elan: int
    grudging: int
    fanatic: int
    a_level_gained: int
    a_calamity: int
    treasure_share: Rate
    henchman_wages: tuple[Coins, ...]
    retainer_months: int
    value_an_engineer: Coins
    armories: tuple[Armory, ...]
    kinds: dict[str, HirelingKind]
