"""Playing the days of a journey. Each gives whether it stopped for an encounter."""

from fractions import Fraction

from acks_desktop.campaign.adventure.travel import supplies
from acks_desktop.campaign.adventure.travel.day import Day
from acks_desktop.campaign.adventure.travel.march import March
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups, Faces, journey_of, toil
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import hull_of, in_gale, navigation_throw, stamina_of, vessel_of
from acks_desktop.campaign.records.maps.country import country_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.tables.maps import Throw
from acks_desktop.rules.travel import sea
from acks_desktop.rules.travel.country import Country

MOST_DAYS = 360
_LATEST_DECISION = "SELECT coalesce(max(id), 0) FROM decision"


def travel_day(tx: Tx, party_id: int, real: Faces = NO_FACES) -> bool:
    """What is left of today, whether or not a rest is due. A gale that has been announced is sat out."""
    cups = Cups(tx, real)
    day = _travel(tx, party_id, cups, country_of(tx, journey_of(tx, party_id).map_id))
    return day.met


def travel_on(tx: Tx, party_id: int) -> bool:
    """Day after day, resting when a rest is due, until the party arrives or something happens."""
    journey = journey_of(tx, party_id)
    report = tx.progress
    cups = Cups(tx, NO_FACES)
    country = country_of(tx, journey.map_id)
    hexes = len(journey.route)
    asked = tx.value(_LATEST_DECISION)
    tx.progress = lambda _: report(max(0, 1 - len(journey.route) / max(hexes, 1)))
    for _ in range(MOST_DAYS):
        is_under_way = journey.day == tx.today and journey.doing == "travel"
        is_tired = not vessel_of(tx, journey) and stamina_of(tx, journey, company_of(tx, party_id)).owes_rest(
            tx.book.travel
        )
        must_rest = is_tired and journey.route and not is_under_way
        day = _stay(tx, party_id, cups) if must_rest else _travel(tx, party_id, cups, country)
        tx.progress(1)
        if tx.value(_LATEST_DECISION) > asked:
            tx.warn("The party has stopped, because a decision is waiting on Today.")
            break
        if day.halted:
            break
    tx.progress = report
    return day.met


def _travel(tx: Tx, party_id: int, cups: Cups, country: Country) -> Day:
    march = March(tx, party_id, cups, country)
    if in_gale(tx, march.journey):
        _face_gale(march, 0)
    elif march.set_out():
        march.events.append(f"A gale is blowing from the {march.journey.wind_from}. Sit it out, or run before it")
        march.close(f"{march.company.name} met foul weather at {march.ground.name}", nightfall=False)
    else:
        march.go()
        march.finish()
    return march


def make_camp(tx: Tx, party_id: int, real: Faces = NO_FACES) -> bool:
    """Spend the rest of today here. A whole day so spent is a day of rest."""
    if in_gale(tx, journey := journey_of(tx, party_id)) and journey.route:
        return travel_day(tx, party_id, real)
    return _stay(tx, party_id, Cups(tx, real)).met


def _stay(tx: Tx, party_id: int, cups: Cups) -> Day:
    day = Day(tx, party_id, cups)
    day.journey.doing = day.journey.doing or "rest"
    verb = "made camp" if day.journey.toiled_day == tx.today else "rested"
    day.close(f"{day.company.name} {verb} at {day.ground.name}", nightfall=True)
    return day


def hunt(tx: Tx, party_id: int, real: Faces = NO_FACES) -> bool:
    """It takes the whole day. From a vessel it is fishing."""
    day = Day(tx, party_id, Cups(tx, real))
    journey = day.journey
    how = "fishing" if day.vessel else "hunting"
    if journey.doing in tx.book.travel.food.finding:
        raise Refusal(f"{day.company.name} has already been {journey.doing} today. Make camp to end the day.")
    if in_gale(tx, journey):
        raise Refusal("Nobody can fish in a gale. Sit it out, or run before it.")
    if journey.spent:
        tx.warn(f"{how.capitalize()} takes a whole day, and {day.company.name} has travelled (Rations and Foraging).")
    toil(tx, journey)
    journey.doing = how
    day.mention(supplies.find_food(tx, journey, day.company, how, day.cups["finding"]))
    day.close(f"{day.company.name} spent the day {how} at {day.ground.name}", nightfall=True)
    return day.met


def run_before_gale(tx: Tx, party_id: int, hours: int, real: Faces = NO_FACES) -> bool:
    journey = journey_of(tx, party_id)
    checked({"hours": hours}, {"hours": whole("The number of hours", 1, tx.book.travel.sea.hours)})
    if not in_gale(tx, journey):
        raise Refusal("No gale is blowing.")
    march = March(tx, party_id, Cups(tx, real), country_of(tx, journey.map_id))
    _face_gale(march, hours)
    return march.met


def _face_gale(march: March, hours: int) -> None:
    """A ship may heave to unharmed. A rowed vessel that finds no beach is exposed for an hour at least."""
    journey = march.journey
    vessel = march.vessel
    rules = march.rules.sea
    cup = march.cups["gale"]
    assert vessel
    exposed = hours or int(bool(vessel.rowing_miles) and not _beaches(march))
    harm = sea.ride_gale(vessel, hull_of(journey, vessel) - journey.hull_damage, exposed, cup, rules)
    march.go(Fraction(min(hours, harm.hours), rules.hours))
    journey.hull_damage = journey.hull_damage + harm.damage
    journey.spent = float(march.length)
    if exposed:
        march.mention(f"The gale's dice: {cup.shown()}")
        fate = "sank" if harm.sunk else f"lost {count(harm.damage, 'structural hit point')}"
        march.events.append(f"The {vessel.name.lower()} {fate} in {count(harm.hours, 'hour')} of the gale")
    march.finish()


def _beaches(march: March) -> bool:
    country = march.country
    rules = march.rules.sea
    here = march.journey.cell
    shores = {country.key_at(cell) for cell in country.grid.within(here, 1) if not country.is_water(cell)} - {""}
    if not country.is_water(here) or shores.intersection(rules.beaches):
        return True
    if not shores:
        return False
    row = Throw(name="A safe beach", throw=rules.beaching)
    throw = navigation_throw(march.tx, march.journey, march.company, row)
    face = march.cups["gale"].roll(20)
    march.mention(f"To find a beach: {face} against {throw.text}")
    return face >= throw.value
