"""The shape of data/research.toml."""

from typing import Literal

from acks_desktop.core.schema import Coins, Data, Dice, Rate


class Facilities(Data):
    base: Coins
    a_level: Coins
    bonus_step: Coins
    most_bonus: int
    library_growth: Rate


class Identifying(Data):
    from_level: int
    cost: Coins
    days: int


class SpellResearch(Identifying):
    highest: int


class Use(Data):
    name: str
    times: int
    days: int


class ItemForm(Data):
    name: str
    category: str  # among magic items
    use: str  # the usual one
    from_level: int | None = None  # if lower than that for lasting items
    arcane_only: bool = False
    arms: bool = False


class Items(Data):
    cost: Coins
    least_charged_days: int
    lasting_from_level: int
    uses: dict[str, Use]
    forms: dict[str, ItemForm]
    spells: dict[str, tuple[str, ...]]


class Arms(Data):
    costs: tuple[Coins, ...]
    spell_levels: tuple[int, ...]
    days: int
    price: Coins
    bundle: int
    ammunition: dict[str, str]


class Assistants(Data):
    master_level: int
    usual: int
    xp_share: Rate
    alchemy_ranks: int
    alchemist_ranks: int
    alchemist_level: int
    alchemist_times: int


class Ritual(Data):
    name: str
    magic: Literal["arcane", "divine"]
    level: int
    summary: str
    reverses: str = ""  # the key of the ritual that is learned with it
    land: Coins = 0  # for each family
    raises_dead: bool = False


class Rituals(Data):
    from_level: int
    levels: dict[str, tuple[int, ...]]
    stores: dict[str, str]
    land_months: int
    listed: dict[str, Ritual]


class Creatures(Data):
    from_level: int
    constructs_from_level: dict[str, int]
    hit_die_cost: Coins
    ability_cost: Coins
    day_cost: Coins
    first_days: dict[str, int]
    harder_step: Coins
    unwilling_times: int
    construct_dice_a_level: int
    construct_dice_an_ac: int
    construct_damage_a_die: int
    construct_attacks: int
    construct_immunities: str
    abilities: int
    forsaken_hit_points: int
    speed: int
    morale: int


class Divine(Data):
    congregants: int
    power: Coins
    families: int
    people_a_family: int
    worship: dict[int, Coins]
    upkeep: Coins
    works_step: Coins
    die: int
    losses_step: int


class Sanctums(Data):
    from_level: int
    class_key: str
    apprentices: Dice
    apprentice_level: Dice
    students: Dice
    yearly_students: Dice
    trial_months: Dice
    trial_target: int
    least_intelligence: int
    most_apprentices: int
    most_students: int


class Dungeons(Data):
    part: str
    check_days: dict[str, int]
    rooms_a_lair: int
    seeded_times: int
    chaotic_garrison_morale: int


class ResearchRules(Data):
    targets: tuple[int, ...]
    always_fails: int
    die: int
    precious_step: Coins
    most_monsters: int
    xp_days: int
    facilities: Facilities
    spells: SpellResearch
    identifying: Identifying
    items: Items
    arms: Arms
    assistants: Assistants
    rituals: Rituals
    creatures: Creatures
    sinkholes: dict[str, int]
    divine: Divine
    sanctums: Sanctums
    dungeons: Dungeons
