"""The shape of data/hirelings.toml."""

from typing import Literal

from pydantic import Field

from acks_desktop.core.constraints import PartRate, PositiveCoins, constraint, require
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
    wages: dict[str, PositiveCoins] = Field(default_factory=dict)  # a month, by race
    fee: Coins = 0  # instead of a wage
    fee_for: str = ""
    healing_ranks: int = 0  # such a one stays, and is paid the fee for each patient
    morale: int = 0
    kit: str = ""
    ac: int = 0

    @constraint
    def _is_paid(self) -> None:
        require(self.wages or self.fee or self.role == "henchman", "it needs a wage or a fee", "wages")


class Armory(Data):
    journeymen: int
    apprentices: int
    makes: Coins
    troops: int


class HirelingRules(Data):
    search_fees: tuple[Dice, ...]
    arrivals: tuple[PartRate, PartRate]
    reaction_roll: Dice
    offer_results: dict[int, Literal["slander", "refuse", "haggle", "accept", "elan"]]
    loyalty_results: dict[int, Literal["hostility", "resignation", "grudging", "loyalty", "fanatic"]]
    slander: int
    elan: int
    grudging: int
    fanatic: int
    a_level_gained: int
    a_calamity: int
    treasure_share: Rate
    henchman_wages: tuple[Coins, ...]
    retainer_months: int
    value_an_engineer: PositiveCoins
    armories: tuple[Armory, ...]
    kinds: dict[str, HirelingKind]

    @constraint
    def _henchmen_have_wages(self) -> None:
        top = len(self.henchman_wages) - 1
        for word, kind in self.kinds.items():
            if kind.role == "henchman":
                require(kind.level <= top, f"henchmen's wages stop at level {top}", "kinds", word, "level")
