"""What the rules need to know of a character."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from acks_desktop.rules.tables.effects import Effect, Save, Score
from acks_desktop.rules.tables.roster import Equipment

ABILITIES: dict[Score, str] = dict(
    zip(
        get_args(Score),
        ("Strength", "Intelligence", "Wisdom", "Dexterity", "Constitution", "Charisma"),
        strict=True,
    )
)
SAVES: dict[Save, str] = {
    "petrification_paralysis": "Petrification & Paralysis",
    "poison_death": "Poison & Death",
    "blast_breath": "Blast & Breath",
    "staffs_wands": "Staffs & Wands",
    "spells": "Spells",
}
ALIGNMENTS = {"lawful": "Lawful", "neutral": "Neutral", "chaotic": "Chaotic"}
PLACES = {"worn": "Worn", "off_hand": "Off hand", "carried": "Carried", "mount": "On a mount", "stored": "Stored"}
SLOTS = {"class": "Class", "general": "General", "free": "Free"}
ON_PERSON = ("worn", "off_hand", "carried")


@dataclass(frozen=True, slots=True)
class Rank:
    """One selection of a proficiency."""

    key: str
    choice: str = ""
    slot: str = field(default="free", compare=False)


@dataclass(frozen=True, slots=True)
class Gear:
    name: str
    key: str = ""
    listed: Equipment | None = None  # None for a custom item
    quantity: int = 1
    place: str = "carried"
    plus: int = 0
    weight: int | None = None  # of each, where the judge has set it
    effects: tuple[Effect, ...] = ()  # in force while worn or, for a weapon, at hand
    category: str = ""  # of a magic item

    @property
    def is_weapon(self) -> bool:
        return bool(self.listed and self.listed.weapon)


@dataclass(frozen=True, slots=True)
class Build:
    class_key: str
    level: int
    scores: Mapping[Score, int]
    hit_dice: tuple[int, ...] = ()
    ranks: tuple[Rank, ...] = ()
    gear: tuple[Gear, ...] = ()
    years_worked: int = 0
    coins: int = 0  # how many are carried, of any metal
    loot: int = 0  # the weight of the party's treasure that is carried
    packed_loot: int = 0  # and of that which is on its animals
    fallen: int = 0  # a share of the weight of those whom the party must carry
    conditions: tuple[tuple[str, tuple[Effect, ...]], ...] = ()
    overrides: Mapping[str, tuple[int, str]] = field(default_factory=dict)  # by statistic: value and reason
