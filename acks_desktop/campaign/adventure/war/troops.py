"""An army's units, and what its commander adds to them."""

from dataclasses import dataclass

from acks_desktop.campaign.adventure.war.sides import commander_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.followers import FOLLOWERS
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.explain import Unit as Measure
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.travel.pace import land_miles
from acks_desktop.rules.war.campaigning import ARMY_RULE
from acks_desktop.rules.war.troops import Band, monster_band, troop_band
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.war import Army, Unit

MEN = "coalesce((SELECT quantity FROM hireling WHERE hireling.id = unit.hireling_id), unit.men)"  # SQL, of a `unit`


@dataclass(frozen=True, slots=True)
class Troops:
    unit: Unit
    hireling: Hireling | None
    band: Band  # of those who are fit to fight today
    men: int
    wounded: int
    is_on_the_way: bool

    @property
    def wage(self) -> int:
        return self.hireling.wage if self.hireling else self.unit.wage


def name_in_the_field(band: Hireling, kind: str) -> str:
    return f"{kind} ({FOLLOWERS.lower()})" if band.name == FOLLOWERS else band.name or kind


def _band_of(view: View, unit: Unit, hireling: Hireling | None, fit: int) -> Band:
    if unit.block:
        return monster_band(Monster.model_validate(unit.block), fit, view.book)
    band = troop_band(unit.kind, unit.race, fit, view.book)
    if hireling:
        block = band.block.but(morale=(band.block.morale or 0) + hireling.morale)
        return band._replace(name=name_in_the_field(hireling, band.name), block=block)
    return band._replace(name="Bandits") if unit.origin == "bandit" else band


def troops_in(view: View, unit: Unit) -> Troops:
    hireling = view.get(Hireling, unit.hireling_id) if unit.hireling_id else None
    men = hireling.quantity if hireling else unit.men
    wounded = min(men, unit.wounded) if view.today < unit.healed_day else 0
    is_on_the_way = view.today < unit.joins_day
    band = _band_of(view, unit, hireling, 0 if is_on_the_way else men - wounded)
    return Troops(unit, hireling, band, men, wounded, is_on_the_way)


def troops_of(view: View, army_id: int) -> list[Troops]:
    return [troops_in(view, unit) for unit in view.all(Unit, army_id=army_id)]


def head_count(view: View, army_id: int) -> int:
    return int(view.value(f"SELECT total({MEN}) FROM unit WHERE army_id = ?", army_id))


def fit_to_fight(view: View, army_id: int) -> int:
    return sum(each.band.men for each in troops_of(view, army_id))


def hit_dice_of(view: View, army_id: int) -> int:
    return sum(each.band.men * max(1, each.band.block.hit_dice.dice) for each in troops_of(view, army_id))


@marks_house_rules
def morale_of(view: View, army: Army) -> Line:
    """What is added to each unit's own score in battle, and to a roll for loyalty."""
    rules = view.book.war
    parts = []
    if commander := commander_of(view, army):
        who = influences_on(view, commander)
        parts += [who.ability_line("cha"), *who.lines("hireling_morale")]
    has_hero = army.kind == "bandits" and any(unit.block for unit in view.all(Unit, army_id=army.id))
    parts += [
        Line("How it has fared", army.morale),
        Line("Hunger", rules.armies.hunger_morale if army.hungry_weeks else 0),
        Line("The rebel hero", rules.frontier.hero_morale if has_hero else 0),
    ]
    why = "Added to each unit's own morale in battle, and to the army's loyalty rolls."
    return tally("Morale", parts, Measure.SIGNED, why=why, rule=ARMY_RULE)


@marks_house_rules
def initiative_of(view: View, army: Army) -> Line:
    commander = commander_of(view, army)
    sometimes = influences_on(view, commander).situational() if commander else ()
    strategy = view.book.war.armies.strategy
    parts = [line for target, line in sometimes if target == "initiative" and line.why == strategy]
    return tally("Initiative", parts, Measure.SIGNED, why="The commander's Military Strategy.", rule=ARMY_RULE)


@marks_house_rules
def pace_of(view: View, army: Army) -> Line:
    """In miles a day. Those that cannot move at all are carried."""
    blocks = [each.band.block for each in troops_of(view, army.id)]
    speeds = {each.name: max(each.movement.values(), default=0) for each in blocks}
    if army.engines:
        speeds["The engines"] = view.book.war.armies.engine_feet
    feet, slowest = min(((feet, name) for name, feet in speeds.items() if feet), default=(0, "Nobody"))
    why = f"In open country, at the {figure(feet)}′ of the slowest: {slowest.lower()}."
    return Line("Miles a day", land_miles(feet, view.book), Measure.PLAIN, why, "Time and Wilderness Movement")
