"""The shape of data/research.toml."""

from typing import Annotated, Literal

from acks_desktop.core.constraints import (
    PartRate,
    Positive,
    PositiveCoins,
    at_least,
    between,
    constraint,
    require,
    require_in,
)
from acks_desktop.core.money import GP, WHOLE, gp, percent
from acks_desktop.core.schema import Coins, Data, Dice, Rate
from acks_desktop.rules.tables.amounts import WrittenDuration

_Discount = Annotated[Rate, between(WHOLE // 100, WHOLE, percent)]


class Facilities(Data):
    base: Coins
    a_level: Coins
    bonus_step: PositiveCoins
    most_bonus: int
    library_growth: Rate


class Identifying(Data):
    from_level: int
    cost: Annotated[Coins, at_least(GP, gp)]
    days: int


class SpellResearch(Identifying):
    highest: int
    known_level: PartRate


class Use(Data):
    name: str
    times: Positive
    days: int
    uses: Positive = 1
    per: WrittenDuration | None = None


class ItemForm(Data):
    name: str
    category: str  # among magic items
    use: str  # the usual one
    from_level: int | None = None  # if lower than that for lasting items
    arcane_only: bool = False
    arms: bool = False


class Items(Data):
    cost: Annotated[Coins, at_least(GP, gp)]
    least_charged_days: int
    lasting_from_level: int
    shared_charges: _Discount
    with_pattern: _Discount
    pattern_level: PartRate
    uses: dict[str, Use]
    forms: dict[str, ItemForm]
    spells: dict[str, tuple[str, ...]]

    @constraint
    def _forms_name_uses(self) -> None:
        for word, form in self.forms.items():
            if form.use:
                require_in(form.use, self.uses, "research.items.uses", "forms", word, "use")


class Arms(Data):
    costs: tuple[Annotated[Coins, at_least(GP, gp)], ...]
    spell_levels: tuple[int, ...]
    days: int
    price: PositiveCoins
    bundle: Positive
    restricted: _Discount
    ammunition: dict[str, str]

    @constraint
    def _each_bonus_has_a_level(self) -> None:
        require(len(self.spell_levels) >= len(self.costs), "it needs an entry for each of the costs", "spell_levels")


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
    hit_die_cost: Annotated[Coins, at_least(GP, gp)]
    ability_cost: Coins
    day_cost: PositiveCoins
    first_days: dict[str, int]
    harder_step: PositiveCoins
    unwilling_times: int
    construct_dice_a_level: int
    construct_dice_an_ac: Positive
    construct_damage_a_die: int
    construct_attacks: int
    construct_immunities: str
    abilities: int
    forsaken_hit_points: int
    speed: int
    morale: int


class Divine(Data):
    congregants: Positive
    power: Coins
    families: Positive
    people_a_family: Positive
    worship: dict[int, Coins]
    upkeep: Coins
    works_step: PositiveCoins
    die: Annotated[int, between(2, 100)]
    losses_step: Positive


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
    check_days: dict[str, Positive]
    rooms_a_lair: Positive
    seeded_times: int
    chaotic_garrison_morale: int


class Affinity(Data):
    words: tuple[str, ...]  # with none, it suits any work
    monsters: tuple[str, ...]


class ResearchRules(Data):
    targets: tuple[int, ...]
    always_fails: int
    die: Positive
    precious_step: PositiveCoins
    most_monsters: int
    revealed_at: PartRate
    xp_days: Positive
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
    affinities: dict[str, Affinity]
