"""The one way in which a class power, proficiency, item or condition changes a statistic."""

import re
from typing import Annotated, Literal, get_args

from pydantic import Field

from acks_desktop.core.numbers import signed
from acks_desktop.core.schema import Data

Score = Literal["str", "int", "wis", "dex", "con", "cha"]
Save = Literal["petrification_paralysis", "poison_death", "blast_breath", "staffs_wands", "spells"]
Style = Literal["pole", "missile", "single", "two_weapons", "two_handed", "shield"]

Nature = Literal[
    "fire", "cold", "lightning", "acid", "air", "earth", "water", "poison", "gas", "disease", "curse", "death", "drain",
    "sleep", "charm", "hold", "fear", "paralysis", "petrification", "confusion", "possession", "polymorph", "illusion",
    "sound", "gaze", "drowning", "magic", "magic_missile", "plain_missile", "any",
    "ghoul_touch", "blinded", "song", "swarm", "steam", "wind", "foul_gas", "holy", "light",
    "plain_fire", "held", "webbed", "weapon", "bare", "edged", "metal", "plain_metal", "silver", "magic_weapon",
]  # fmt: skip
_NATURES = "|".join(get_args(Nature))
_SAVES = "|".join(get_args(Save))
_TRAITS = (  # what a sheet only lists, and a fight or an ability asks after
    r"attacks|morale|penetration|unseen|slow_healing|"
    r"sees_invisible|infravision|light|flying|feeds|waters|ac\.melee|ac\.missile"
    r"|no\.[a-z_]+"
    rf"|(immune|halve|double|resist|ward|damage_a_die|hp_a_die)\.({_NATURES})"  # resist: off each die; ward: on saves
    rf"|(proof|only)\.({_NATURES})"  # immune unless it is magic; harmed by nothing else
    rf"|potency\.({_NATURES}|{_SAVES})"  # off the saves of a caster's targets
)
IS_TRAIT = re.compile(_TRAITS).fullmatch

# A positive amount always helps: +1 to an attack, a save or a throw lowers the number needed by 1.
Target = Annotated[
    str,
    Field(
        pattern=r"^(ac|initiative|surprise|movement|hp|cleaves|reaction|henchmen|hireling_morale|domain_morale"
        r"|research|languages|turning|finesse|bargaining|learned_throws"
        r"|xp|load|bag|regenerates|damage_times|travel|dex_for_ac|divine_spells|sleepless"
        r"|movement\.most|hurled|hurled\.times|die\.(punch|kick)"
        r"|research\.(crossbreed|undead)"  # levels, for those kinds of project
        r"|(attack|damage)(\.melee|\.missile)?"
        rf"|save(\.({_SAVES}))?|{_TRAITS}"
        r"|ability\.(str|int|wis|dex|con|cha)|throw\.[a-z_]+)$"
    ),
]


class Effect(Data, defer_build=False):  # built once, for the many tables that hold it
    """A change to one statistic. The amount is the sum of `amount`, `by_level` and `ability`."""

    target: Target
    amount: int = 0
    by_level: dict[int, int] = Field(default_factory=dict)  # the amount from each level on
    ability: Score | None = None  # adds that ability's bonus, and never its penalty
    lose: str = Field(default="", pattern=r"^(\d+/[1-9]\d*)?$")  # a part of a score or a speed, after the amounts
    times: int = Field(default=1, ge=1, le=10)  # multiplies a speed or the number of attacks
    becomes: int | None = None  # replaces the statistic; for a throw, only where that is easier
    alone: str = ""  # of the effects that share this word, only the greatest counts
    per_rank: bool = False  # multiplied by the ranks held
    armor_at_most: int | None = None  # only in armor of this base AC or less
    style: Style | None = None  # only while fighting in this style
    choice: str = ""  # only for a proficiency taken with this choice
    situation: str = ""  # such as "against goblins": listed beside the statistic, and not added to it


class Throw(Data):
    """A d20 throw that something grants. Where several grant the same key, the easiest counts."""

    key: str = Field(pattern=r"^[a-z_]+$")
    name: str
    target: int | None = None  # for a proficiency, each further rank of the same choice makes it easier
    by_rank: dict[int, int] = Field(default_factory=dict)  # printed values, from each rank on
    by_level: tuple[int, ...] = ()  # from level 1
    as_thief: str = ""  # the key of a thief skill, at the character's level
    half_level: bool = False
    penalty: int = 0
    under_stone: int | None = None  # the load at which it can no longer be tried
    circumstances: dict[str, int] = Field(default_factory=dict)  # the modifiers that the book lists for it
    identifies: Literal["", "potions", "common items"] = ""
    armor_at_most: int | None = None


TARGET_NAMES = {
    "ac": "Armor Class",
    "attack": "Attack throws",
    "attack.melee": "Melee attacks",
    "attack.missile": "Missile attacks",
    "damage": "Damage",
    "save": "Saving throws",
    "save.petrification_paralysis": "Saves: Petrification & Paralysis",
    "save.poison_death": "Saves: Poison & Death",
    "save.blast_breath": "Saves: Blast & Breath",
    "save.staffs_wands": "Saves: Staffs & Wands",
    "save.spells": "Saves: Spells",
    "initiative": "Initiative",
    "surprise": "Surprise",
    "movement": "Movement, in feet",
    "hp": "Hit points",
    "reaction": "Reaction rolls",
    "research": "Research throws",
    "research.crossbreed": "Levels, for crossbreeding",
    "research.undead": "Levels, for necromancy",
    "xp": "XP earned, in percent",
    "load": "Greatest load, in stone",
    "throw.hear_noise": "Hear noise",
    "throw.open_doors": "Open doors",
    "throw.move_silently": "Move silently",
    "throw.hide_in_shadows": "Hide in shadows",
    **{f"ability.{ability}": ability.upper() for ability in get_args(Score)},
}


_NATURE_WORDS = {
    "any": "everything",
    "blinded": "blindness",
    "ghoul_touch": "a ghoul’s touch",
    "holy": "holy water",
    "magic_weapon": "magic weapons",
    "weapon": "weapons",
}


def nature_words(nature: str) -> str:
    return _NATURE_WORDS.get(nature) or nature.replace("_", " ")


def describe(effect: Effect) -> str:
    """Such as “Initiative +1 when casting”."""
    if effect.target.startswith("no."):
        return f"No {effect.target.removeprefix('no.').replace('_', ' ')}"
    if effect.target == "sleepless":
        return ""
    if effect.target.startswith("hurled"):
        what = f"Hurled {effect.amount}′" if effect.target == "hurled" else f"Hurled, dice × {effect.amount}"
        return f"{what} {effect.situation}".strip()
    trait, _, nature = effect.target.partition(".")
    if trait == "die":
        return f"A {nature} does 1d{effect.becomes}"
    if trait == "resist" and effect.amount < 0:
        return f"{-effect.amount} more from each die of {nature}"
    if words := _TRAIT_WORDS.get(trait):
        return words.format(nature=nature_words(nature), amount=effect.amount, signed=signed(effect.amount))
    name = _OTHER_NAMES.get(effect.target) or target_name(effect.target)
    if effect.times > 1:
        return f"{name} × {effect.times}"
    if effect.becomes is not None:
        is_throw = effect.target.startswith(("attack", "throw."))
        return f"{name} {effect.becomes}+ at worst" if is_throw else f"{name} becomes {effect.becomes}"
    if effect.target == "damage_times":
        return f"Damage × {effect.amount + 1}"
    if effect.lose:
        return f"{name} {'at the least' if effect.lose == '1/1' else f'less {effect.lose}'}"
    return f"{name} {signed(effect.amount)} {effect.situation}".strip()


_TRAIT_WORDS = {
    "immune": "Immune to {nature}",
    "proof": "Immune to {nature} that is not magic",
    "only": "Harmed by {nature}",
    "unseen": "Stays invisible",
    "slow_healing": "Rest heals on one day in {amount}",
    "halve": "Half damage from {nature}",
    "double": "Double damage from {nature}",
    "resist": "{amount} less from each die of {nature}",
    "ward": "Saves against {nature} {signed}",
    "damage_a_die": "Spells of {nature} do {signed} a die",
    "hp_a_die": "Summoned elementals of {nature} have {signed} hit point a die",
    "penetration": "{signed} levels against magic resistance",
    "potency": "Saves against spells of {nature} are {amount} harder",
    "sees_invisible": "Sees the invisible",
    "infravision": "Sees in the dark",
    "light": "Lights {amount}′",
    "flying": "Flies {amount}′ a turn",
    "feeds": "Food for {amount}",
    "waters": "Water for {amount}",
}
_OTHER_NAMES = {
    "ac.melee": "Armor Class in melee",
    "ac.missile": "Armor Class against missiles",
    "dex_for_ac": "DEX for Armor Class",
    "travel": "Miles a day",
    "regenerates": "Hit points regained each round",
    "bag": "Stone that can be packed",
    "movement": "Movement",
    "movement.most": "The greatest speed",
    "xp": "XP percent",
    "divine_spells": "Divine spells of each level",
    "learned_throws": "Proficiency throws",
}


def target_name(target: str) -> str:
    return TARGET_NAMES.get(target) or target.removeprefix("throw.").replace("_", " ").replace(".", ", ").capitalize()
