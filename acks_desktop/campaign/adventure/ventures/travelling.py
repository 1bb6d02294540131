"""A venture's day on its way: the wind, keeping its course, and what it meets."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from acks_desktop.campaign.adventure.own_tables.queries import encounters_on, wilderness_table
from acks_desktop.campaign.adventure.ventures.company_and_cargo import company_of, link_to, outfit_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.company import once_each
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.journal.players import players
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.exploring import explore
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.rules.encounters.wandering import TableResult, wilderness_entry
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.tables.maps import Throw
from acks_desktop.rules.travel import sea
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Venture


class VentureMet(NamedTuple):
    venture_id: int
    sightings: list[tuple[Place, TableResult]]


def hexes_gone(venture: Venture, day: int) -> int:
    """How far along its route it is."""
    days = (venture.arrive_day or 0) - (venture.left_day or 0)
    return (len(venture.route) - 1) * min(days, day - (venture.left_day or 0)) // max(1, days)


def _throw_for_encounters(tx: Tx, venture: Venture) -> None:
    """Once a day in settled country, and otherwise for each stretch of the travel rules."""
    origin = tx.get(Market, venture.market_id) if venture.market_id else None
    if not (venture.meets_monsters and venture.route and origin and origin.map_id):
        return
    first, last = hexes_gone(venture, tx.today - 1), hexes_gone(venture, tx.today)
    stride = max(1, round(tx.book.travel.miles_a_throw / tx.get(HexMap, origin.map_id).miles))
    afloat = outfit_of(tx, venture).afloat
    cup = tx.cup("venture encounters", venture.id)
    met: list[tuple[Place, TableResult, str]] = []
    for place in range(last, min(first, last - 1), -stride):
        col, row = venture.route[place]
        ground = ground_at(tx, origin.map_id, (col, row), afloat=afloat)
        if (place == last or not ground.settled) and cup.roll(6) >= tx.book.maps.encounters[ground.encounters].throw:
            own = encounters_on(tx, wilderness_table(tx, Place(origin.map_id, (col, row)), ground.key))
            entry = own(cup) if own else wilderness_entry(ground.encounters, cup, tx.book)
            met.insert(0, (Place(origin.map_id, (col, row)), entry, f"{entry.name} at {ground.name}"))
    tx.log_roll(cup, f"{venture.name} threw for encounters", link_to(venture))
    if met:
        tx.note("trade", f"{venture.name} met: {'; '.join(told for _, _, told in met)}", link_to(venture))
    if sightings := [(place, entry) for place, entry, _ in met if not entry.is_happening]:
        tx.announce(VentureMet(venture.id, sightings))


def _headway(tx: Tx, venture: Venture, heading: float | None) -> Fraction:
    """The part of an average day's way that a fleet makes in today's wind. It sits out a gale."""
    rules = tx.book.travel.sea
    cup = tx.cup("venture wind", venture.id)
    face, point = sea.roll_wind(rules.prevailing, cup, rules)
    wind = blowing = sea.wind_of(face, rules)
    if is_against := heading is not None and point in rules.points and sea.is_against(heading, point, rules):
        wind = sea.tacking(wind, rules)
    vessels = [tx.book.travel.vessels[key] for key in venture.rig]
    usual = min(max(each.sailing_miles, each.rowing_miles, 1) for each in vessels)
    pace = Fraction(0) if blowing.gale else min(sea.vessel_miles(each, wind, rules) for each in vessels) / usual
    result = f"{blowing.name} from the {point}{', against it' if is_against else ''}: ×{pace}"
    tx.offer_roll("venture wind", venture.id, cup, f"{venture.name}: wind on {tx.calendar.show(tx.today)}", result)
    tx.log_roll(cup, f"The wind for {venture.name}. {result}", link_to(venture))
    return pace


def _keeps_course(tx: Tx, venture: Venture, row: Throw, afloat: bool) -> bool:
    members = company_of(tx, venture).members
    bonuses = [line for each in members for line in influences_on(tx, each).lines("throw.navigation")]
    if afloat and venture.crew.get("navigator"):
        hired = tx.book.proficiencies["navigation"]
        bonuses += [Line(hired.name, effect.amount) for effect in hired.effects]
    throw = tally("Navigation", [Line(row.name, row.throw, Unit.THROW), *easing(once_each(bonuses))], Unit.THROW)
    cup = tx.cup("venture navigation", venture.id)
    link = link_to(venture)
    keeps = cup.roll(20) >= throw.value
    label = f"{venture.name}: navigation on {tx.calendar.show(tx.today)}, needs {throw.text}"
    tx.offer_roll("venture navigation", venture.id, cup, label, "on course" if keeps else "a day is lost")
    tx.log_roll(cup, f"{venture.name} threw to keep its course, needing {throw.text}", link)
    if not keeps:
        tx.tell("trade", f"{venture.name} lost its way for a day", link, throw.account())
    return keeps


def _take_chances(tx: Tx, venture: Venture) -> None:
    """What is gained or lost moves the day of arrival, once it comes to half a day."""
    origin = tx.get(Market, venture.market_id) if venture.market_id else None
    afloat = outfit_of(tx, venture).afloat
    heading = None
    keeps = True
    if origin and origin.map_id and len(venture.route) > 1:
        place = min(hexes_gone(venture, tx.today - 1), len(venture.route) - 2)
        here, ahead = ((col, row) for col, row in venture.route[place : place + 2])
        heading = sea.bearing(tx.get(HexMap, origin.map_id).grid, here, ahead)
        if row := tx.book.maps.navigation.get(venture.navigation[place]):
            keeps = _keeps_course(tx, venture, row, afloat)
    lag = venture.lag + 1 - float(_headway(tx, venture, heading) if afloat and keeps else keeps)
    days = floor(lag + 0.5)
    venture.arrive_day = max(tx.today, (venture.arrive_day or 0) + days)
    venture.lag = round(lag - days, 6)


def _explore_the_way(tx: Tx, venture: Venture) -> None:
    map_id = tx.value("SELECT map_id FROM market WHERE id = ?", venture.market_id)
    if map_id and venture.route and any(link_to(venture) in each.own for each in players(tx)):
        gone = venture.route[: hexes_gone(venture, tx.today) + 1]
        explore(tx, map_id, ((col, row) for col, row in gone))


def travel_a_day(tx: Tx, venture: Venture) -> None:
    if venture.takes_chances:
        _take_chances(tx, venture)
    _throw_for_encounters(tx, venture)
    _explore_the_way(tx, venture)
