"""The shape of data/guilds.toml."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from acks_desktop.core.constraints import PartRate, Positive, PositiveCoins, PositiveRate, constraint, require
from acks_desktop.core.schema import Coins, Data, Dice, Rate
from acks_desktop.rules.tables.catalogue import Catalogue


class Ruffian(Data):
    class_key: str
    level: int


class Hijink(Data):
    """It pays by dice, by loads of merchandise, or by a bounty."""

    name: str
    aliases: tuple[str, ...] = ()
    skill: str
    classes: tuple[str, ...] = ()  # empty for anyone
    charges: dict[int, str]
    pays: Dice | None = None
    hoard_a_mile: tuple[Positive, Positive] | None = None  # set if what it pays is a map
    loads: int = 0
    extra_loads: int = 0
    cut: Rate = 0
    chosen_goods: int = 0
    bounty: Coins = 0
    least_bounty: PartRate = 0
    victims: tuple[int, ...] = ()


class Crime(Data):
    name: str
    severity: int
    row: str


class Sentence(Data):
    fine: Coins = 0
    penalties: tuple[str, ...] = ()


class Penalty(Data):
    name: str
    days: Dice | None = None
    save: bool = False
    mark: str = ""
    effects: dict[str, int] = Field(default_factory=dict)
    wound: str = ""
    wound_row: int = 0
    prior: int = 0
    leaves: bool = False
    forfeits: bool = False
    kills: bool = False


class Court(Data):
    days_to_trial: Positive
    for_accused: Dice
    against_accused: Dice
    roll: Dice
    verdicts: dict[int, Literal["punitive", "standard", "lesser", "acquitted", "damages"]]
    attorneys: tuple[Coins, ...]
    bribes: tuple[Coins, ...]
    lawyers: tuple[str, ...]
    charms: tuple[str, ...]
    pleas: tuple[str, ...]
    a_proficiency: int
    buy_off: int
    indenture: PositiveCoins
    crimes: dict[str, Crime]
    sentences: dict[str, dict[str, Sentence]]
    penalties: dict[str, Penalty]


class Takeover(Data):
    roll: Dice
    results: dict[int, Literal["attack", "betray", "hesitate", "accept", "elan"]]
    sways: tuple[str, ...]
    most_modifier: int


class GuildSize(Data):
    members: int
    levels: tuple[int, int]
    revenue: Coins
    guild_revenue: Coins = 0


class Underworld(Data):
    shares: tuple[Rate, ...]
    name_starts: tuple[str, ...]
    name_ends: tuple[str, ...]
    sizes: tuple[GuildSize, ...]


class GuildRules(Data):
    boss_classes: tuple[str, ...]
    followers_from: int
    first_followers: Dice
    later_followers: Dice
    most_members: tuple[int, ...]
    hideouts: tuple[Coins, ...]
    built_a_day: PositiveCoins
    caught_by: int
    against_elves: int
    member_xp: Rate
    level_zero_class: str
    level_zero_becomes: str
    income: tuple[Coins, ...]
    control: Rate
    control_step: PositiveRate
    ruffians: dict[str, Ruffian]
    hijinks: dict[str, Hijink]
    court: Court
    takeover: Takeover
    underworld: Underworld

    @constraint
    def _each_hideout_has_a_size(self) -> None:
        require(len(self.hideouts) == len(self.most_members), "it needs as many entries as most_members", "hideouts")

    @cached_property
    def catalogue(self) -> Catalogue[Hijink]:
        return Catalogue("hijink", self.hijinks)
