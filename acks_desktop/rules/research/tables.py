"""The shape of data/research.toml."""

from acks_desktop.core.schema import Coins, Data, Rate


class SpellResearch(Data):
    from_level: int
    cost: Coins
    days: int
    highest: int


class Facility(Data):
    base: Coins
    a_level: Coins
    bonus_step: Coins
    most_bonus: int
    growth: Rate


class ResearchRules(Data):
    targets: tuple[int, ...]
    always_fails: int
    die: int
    spells: SpellResearch
    library: Facility
    sinkholes: dict[str, int]
