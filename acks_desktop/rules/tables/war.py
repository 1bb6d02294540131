"""The shape of data/war.toml."""

from typing import Annotated

from acks_desktop.core.constraints import PartRate, Positive, PositiveCoins, PositiveRate, between, entries
from acks_desktop.core.money import WHOLE, percent
from acks_desktop.core.schema import Coins, Data, Rate
from acks_desktop.rules.tables.bestiary import WrittenHitDice

Share = Annotated[Rate, between(0, WHOLE, percent)]
Chance = Annotated[int, between(0, 100)]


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
    heavy_losses: PartRate
    wavers_at: Rate
    odds: Positive
    odds_morale: int
    longest: Annotated[int, between(1, 1000)]
    caught: Rate
    usual_frontage: Positive
    frontage: dict[str, Positive]


class UsualGarrison(Data):
    race: str
    troops: dict[str, Share]


class MusterRules(Data):
    call_to_arms: Share
    miles_a_day: Positive
    replaced_in: int
    levy: str
    most_levied: Share
    levy_morale: dict[int, int]
    garrisons: Annotated[dict[str, UsualGarrison], entries(1)]


class ArmyRules(Data):
    strategy: str
    ration: str
    weeks_of_food: Positive
    convoy_times: Positive
    hunger_morale: int
    hunger_loyalty: int
    engine_feet: Positive
    deserters: dict[str, Share]


class AftermathRules(Data):
    dead: Share
    heals_in: int
    spoils: Rate
    ransom: Rate
    commanders_xp: Rate
    risk: Share
    treated: str
    heroes_morale: int
    most_heroes_morale: int


class SiegeRules(Data):
    value_a_point: PositiveCoins
    breach: PositiveRate
    ruin: Share
    shots_a_day: int
    unskilled: Share
    shot: str
    men_an_engine: Positive
    stores: int
    blockade: Rate
    ladders: Positive
    men_a_breach: int
    cover: int
    breached_cover: int
    walls_morale: int


class PlunderRules(Data):
    occupation: Share
    occupation_morale: int
    families_a_die: int
    most_plundered: Share
    gold_a_family: Coins
    families_lost: Share
    revenue_lost: Share
    months: Positive
    morale: int
    weeks_of_food: int
    treasury: Share
    stronghold: Share


class Consequence(Data):
    """`land` is revenue for each family, and lasts for `months`, as `morale` does."""

    text: str
    land: Coins = 0
    morale: int = 0
    months: Positive = 1
    families: Annotated[Rate, between(-WHOLE, WHOLE, percent)] = 0


class DomainEvent(Data):
    name: str
    text: str
    weight: Annotated[int, between(0, 100)]
    cost: Coins
    paid: Consequence
    unpaid: Consequence


class FrontierRules(Data):
    most_watched: int
    most_a_month: int
    days_to_answer: Positive
    raids: dict[str, Chance]
    weak_garrison: Chance
    lair_miles: int
    tribute: Rate
    bold_from: Chance
    bandits: str
    hero: str
    hero_ac: int
    hero_morale: int
    event: Chance
    rumor: Chance
    true_rumor: Chance
    rumor_miles: int
    events: dict[str, DomainEvent]


class WarRules(Data):
    troops: TroopRules
    battle: BattleRules
    muster: MusterRules
    armies: ArmyRules
    aftermath: AftermathRules
    sieges: SiegeRules
    plunder: PlunderRules
    frontier: FrontierRules
