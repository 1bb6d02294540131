"""The shape of data/qualities.toml."""

from functools import cache
from typing import Literal

from acks_desktop.core.schema import Data, read_table, validated


class Scores(Data):
    names: dict[str, str]
    highest: int
    low: int
    penalty: int
    high: int
    bonus: int
    combat_caps: dict[str, int]
    unfamiliar_weapon: int


class Tests(Data):
    die: int
    fails_from: int


class Levels(Data):
    highest: int
    points: dict[int, int]
    assumed_factor: int
    vitality_die: int
    warrior_needs: dict[str, int]


class HeroClass(Data):
    name: str
    becomes: str = ""
    knightly: bool = False
    senses: bool = False
    astral: bool = False
    guild: bool = False
    vitality: int | None = None
    astral_energy: int | None = None
    found_needs: tuple[str, ...] = ()


class Guild(Data):
    silver_a_point: int
    wand_from_level: int
    wand_dice: tuple[int, int]
    wand_costs: dict[int, int]
    wand_adjustments: dict[int, int]
    discount_from: int
    discount: int
    wand_powers: tuple[str, ...]


class Sense(Data):
    dice: tuple[int, ...]
    easiest: int
    hardest: int
    features: dict[str, str]


class Hoard(Data):
    condition: str
    quality: str
    losses: tuple[int, ...]


class Jewels(Data):
    carat_die: int
    kind_dice: tuple[int, ...]
    stated: dict[str, int]
    table: dict[int, tuple[str, int]]


class ItemKind(Data):
    name: str
    summary: str
    use: Literal["scry", "feed", "wear", "open", "answer", "coat", "afflict", "heal"]
    lasting: bool = False  # is not used up
    condition: str = ""
    quality: str = ""
    any_quality: bool = False
    amount: int = 0
    minutes: int | None = None
    rests: int = 0
    for_a_combat: bool = False
    disables: bool = False  # its victim neither strikes nor parries, which is assumed
    ended_by_a_blow: bool = False
    halves: tuple[str, ...] = ()
    transforms: bool = False


class MonsterKind(Data):
    name: str
    traits: str
    courage: int | None = None
    attacks: int | None = None
    found: dict[str, int | str]
    repels: str = ""  # a class that cannot fight it hand to hand


class Gap(Data):
    """A number that the game needs and the surviving text lacks."""

    topic: str
    name: str
    note: str
    assumed: int | None = None
    found: int | None = None
    low: int = 0
    high: int = 9999


class Rules(Data):
    credit: str
    scores: Scores
    tests: Tests
    levels: Levels
    classes: dict[str, HeroClass]
    guild: Guild
    sense: Sense
    hoard: Hoard
    jewels: Jewels
    items: dict[str, ItemKind]
    monsters: dict[str, MonsterKind]
    gaps: dict[str, Gap]


@cache
def standard_rules() -> Rules:
    return validated(Rules, "qualities", read_table("qualities"))
