"""A journey as the Travel tab shows it, and what Today should say of parties."""

from dataclasses import dataclass, replace

from acks_desktop.campaign.adventure.travel import supplies
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.adventuring import TOPIC
from acks_desktop.campaign.people.parties.company import Company, company_of
from acks_desktop.campaign.people.parties.pacing import (
    Pace,
    in_gale,
    is_forced,
    navigation_throw,
    pace_of,
    stamina_of,
    vessel_of,
)
from acks_desktop.campaign.records.journal.queries import Happening
from acks_desktop.campaign.records.maps.country import HexSetting, country_of, exact, ground_at
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.travel import sea
from acks_desktop.rules.travel.pace import RULE, Stamina, day_length, journey_days
from acks_desktop.rules.travel.routes import Means, Route, route_along
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.travel import Journey, Privation

LOG_LINES = 24
Figure = tuple[Line, str]  # with a note to go under it


@dataclass(frozen=True, slots=True)
class Outlook:
    journey: Journey
    ground: HexSetting
    status: str
    problem: str  # why the party cannot move, or cannot follow its route
    warnings: list[str]
    figures: list[Figure]
    under_way: bool  # some of today has been played
    in_gale: bool


def log_of(view: View, tab: Subject, party_id: int) -> list[Happening]:
    """Newest first."""
    rows = view.rows(
        "SELECT id, day, topic, text, detail FROM event WHERE subject = ? AND subject_id = ? AND topic = ?"
        " ORDER BY id DESC LIMIT ?",
        *(tab, party_id, TOPIC, LOG_LINES),
    )
    return [Happening._make((*row, None, "")) for row in rows]


@marks_house_rules
def outlook(view: View, journey: Journey) -> Outlook:
    company = company_of(view, journey.party_id)
    vessel = vessel_of(view, journey)
    ground = ground_at(view, journey.map_id, journey.cell, afloat=bool(vessel))
    country = country_of(view, journey.map_id)
    stamina = stamina_of(view, journey, company)
    miles: Figure = (Line("Miles a day", 0, Unit.PLAIN), "")
    days: Figure = (Line("Days to go", 0, why="Click the hex that the party is making for.", word="–"), "no route")
    problem = ""
    warnings = []
    route = None
    try:
        pace = pace_of(view, journey, company)
        warnings = list(pace.warnings)
        miles = (pace.miles, _pace_note(view, journey, pace))
        if journey.route:
            route = route_along(country, pace.means, [journey.believed, *journey.ahead])
            days = _days_to_go(view, journey, route, pace.means, stamina)
    except Refusal as refusal:
        problem = str(refusal)
        days = (replace(days[0], why=str(refusal)), "")
    toward = (country.terrain_at(journey.ahead[0]) if journey.route else None) or ground.terrain
    way = navigation_throw(view, journey, company, country.maps.navigation[toward.navigation])
    on_road = route and route.steps[0].way in view.book.travel.roads and not journey.is_lost
    dry = bool(
        route and any(country.maps.terrains[step.terrain].encounters in country.rules.food.dry for step in route.steps)
    )
    food = _food(view, journey, company, days[0].value, dry)
    water = _water(view, journey, company, ground, dry)
    if (
        journey.counts_supplies
        and route
        and food[0].value < days[0].value - ground_at(view, journey.map_id, route.cells[-1]).haven
    ):
        warnings.append(f"There is food for {count(food[0].value, 'day')}, and {count(days[0].value, 'day')} to go.")
    if journey.counts_supplies and dry and not water[0].value:
        warnings.append("The route crosses country with nothing to drink. Set the water carried, under Orders.")
    status = f"At {ground.name}" + (", and away" if journey.away and ground.haven else "")
    if journey.is_lost:
        status = f"Lost at {ground.name}; thinks it is at {country.number(journey.believed)}"
    if vessel and journey.wind and journey.day == view.today:
        status += f". The wind is from the {journey.wind_from}"
    if delve := view.first(Delve, party_id=journey.party_id):
        problem = f"{company.name} is in {delve.name}. Leave it first, on the Dungeon tab."
    figures = [
        miles,
        days,
        (way, "no throw on a road" if on_road else "to keep its way"),
        _rest(view, journey, stamina),
        food,
        water,
    ]
    under_way = journey.day == view.today and bool(journey.doing)
    return Outlook(
        journey=journey,
        ground=ground,
        status=status,
        problem=problem,
        warnings=warnings,
        figures=figures,
        under_way=under_way,
        in_gale=in_gale(view, journey),
    )


def _pace_note(view: View, journey: Journey, pace: Pace) -> str:
    is_today = journey.day == view.today
    length = day_length(is_forced(view, journey), view.book.travel)
    if vessel_of(view, journey):
        return sea.wind_of(journey.wind, view.book.travel.sea).name if journey.wind and is_today else "in average winds"
    if is_today and journey.doing == "travel":
        return f"{figure(max(0, pace.miles.value * (length - journey.spent)), 0)} left today"
    return f"forced: ×{length}" if journey.forced else "in open country"


def _days_to_go(view: View, journey: Journey, route: Route, means: Means, stamina: Stamina) -> Figure:
    """Today counts as one of them, however much of it is gone."""
    forced = is_forced(view, journey)
    done = exact(journey.progress) * route.steps[0].days
    if journey.day == view.today and journey.doing == "travel":
        done -= min(exact(journey.spent), day_length(forced, view.book.travel))
        stamina = Stamina(max(0, stamina.marched - 1), max(0, stamina.forced - forced), stamina.endurance)
    days = journey_days(route, means, view.book, forced=forced, stamina=stamina, done=done)
    miles = route.miles * (1 - journey.progress / len(route.steps))
    begun = (
        " Today, which has begun, is one of them." if journey.day == view.today and journey.doing == "travel" else ""
    )
    goal = ground_at(view, journey.map_id, route.cells[-1]).name
    return replace(days, label="Days to go", why=f"{round(miles):,} miles to {goal}.{begun}"), count(
        round(miles), "mile"
    )


def _rest(view: View, journey: Journey, stamina: Stamina) -> Figure:
    between = view.book.travel.days_between_rests
    owed = stamina.owes_rest(view.book.travel)
    why = f"A rest follows {between} days of travel, or a forced march. Each day late is −1 to attack and damage."
    parts = (
        Line("Days of travel since a rest", stamina.marched, Unit.PLAIN),
        Line("Forced marches among them", stamina.forced, Unit.PLAIN),
        Line("Forced marches that Endurance allows", stamina.endurance, Unit.PLAIN),
    )
    line = Line("Rest in", between - stamina.marched, Unit.PLAIN, why, RULE, parts=parts)
    if vessel_of(view, journey):
        return replace(line, word="–", why="Nobody tires aboard a vessel.", parts=()), "no need aboard"
    weary = f"weary: −{journey.weariness}" if journey.weariness and owed else "a rest is due"
    return (
        (replace(line, word="Now"), weary) if owed else (line, "day of travel" if line.value == 1 else "days of travel")
    )


def _food(view: View, journey: Journey, company: Company, days: int, dry: bool) -> Figure:
    rules = view.book.travel.food
    mouths = max(1, supplies.mouths(company))
    packs = [
        Line(
            f"{company.owned(key)} × {view.book.equipment[key].name}",
            company.owned(key) * rules.days_a_ration,
            Unit.PLAIN,
        )
        for key in rules.rations
    ]
    stock = tally("", [Line("Opened, foraged or hunted", journey.food, Unit.PLAIN), *packs])
    tenths = rules.tenths_a_day if dry else rules.tenths_with_water
    why = f"{count(stock.value, 'day')} for one, among {mouths}."
    if days:
        why += f" The route takes {figure(days * mouths * tenths / 10)} st of {'food and water' if dry else 'food'}."
    line = Line("Food", stock.value // mouths, Unit.PLAIN, why, "Rations and Foraging", parts=stock.parts)
    return (line, f"days, for {mouths}") if journey.counts_supplies else (replace(line, word="–"), "not counted")


def _water(view: View, journey: Journey, company: Company, ground: HexSetting, dry: bool) -> Figure:
    needed = max(1, supplies.drinkers(view, journey, company))
    why = f"{count(journey.water, 'gallon')} at {needed} a day. It is drunk only in desert, in barrens and at sea."
    line = Line("Water", journey.water // needed, Unit.PLAIN, why, "Rations and Foraging")
    if not journey.counts_supplies:
        return replace(line, word="–"), "not counted"
    return (line, "days") if dry or ground.dry else (replace(line, word="Ample"), "on the way")


def notices(view: View) -> list[Notice]:
    names = dict(view.rows("SELECT id, name FROM party"))
    found = []
    for journey in view.all(Journey):
        name = names[journey.party_id]
        link = Link(Subject.TRAVEL, journey.party_id)
        if journey.is_lost:
            found.append(Notice(f"{name} is lost.", link))
        wanting = view.all(Privation, journey_id=journey.id) if journey.away else []
        if any(each.hungry_days for each in wanting):
            found.append(Notice(f"{name} is out of food.", link))
        if any(each.parched for each in wanting):
            found.append(Notice(f"{name} is out of water.", link))
        if journey.route and journey.away:
            goal = ground_at(view, journey.map_id, journey.ahead[-1]).name
            found.append(Notice(f"{name} is on its way to {goal}, and moves only when you play its days.", link))
    met = "SELECT party_id, title FROM encounter WHERE outcome = '' AND party_id NOT IN (SELECT party_id FROM escort)"
    for party_id, title in view.rows(met):
        found.append(Notice(f"{names[party_id]} has met: {title}.", Link(Subject.ENCOUNTER, party_id)))
    for delve in view.all(Delve):
        found.append(Notice(f"{names[delve.party_id]} is in {delve.name}.", Link(Subject.DELVE, delve.party_id)))
    return found
