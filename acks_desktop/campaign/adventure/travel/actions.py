"""Putting a party on a map, and giving it a route and its orders."""

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.adventure.travel.bearings import recover_bearings, replan
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, one_of, optional, whole
from acks_desktop.campaign.people.parties.adventuring import journey_of, record, set_away
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import THROWS, means_names, pace_of
from acks_desktop.campaign.records.maps.country import country_of, ground_at
from acks_desktop.campaign.records.maps.layers import on_map
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.travel.routes import fastest_route, route_along
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Footstep, Journey

_MOST = 1_000_000
_SWITCHES = ("forced", "foraging", "familiar", "navigator", "hirelings", "counts_supplies", "away")


class TravelOrders(TypedDict, total=False):
    means: str
    feet: int | None
    flyer_dice: int | None
    flyers: int
    followers: int
    prevailing: str
    throws: str
    hull: int | None
    hull_damage: int
    food: int
    water: int
    water_carried: int
    forced: bool
    foraging: bool
    familiar: bool
    navigator: bool
    hirelings: bool
    counts_supplies: bool
    away: bool


def place_party(tx: Tx, party_id: int, map_id: int, cell: Cell) -> None:
    """No time passes. The party knows where it is, and has no route. The fog lifts only once it sets out."""
    ((col, row),) = on_map(tx.get(HexMap, map_id), [cell])
    at: dict[str, Any] = {"map_id": map_id, "col": col, "row": row, "believed_col": col, "believed_row": row}
    party = tx.get(Party, party_id)
    ground = ground_at(tx, map_id, (col, row))
    journey = tx.first(Journey, party_id=party_id) or tx.add(Journey(party_id=party_id, **at))
    journey.sqlmodel_update(at | {"route": [], "progress": 0, "unmapped": [], "astray": None})
    tx.add(Footstep(map_id=map_id, col=col, row=row, party_id=party_id, day=tx.today, is_start=True))
    set_away(tx, journey, not ground.haven)
    record(tx, party_id, f"{party.name} is at {ground.name}")


def take_off_map(tx: Tx, party_id: int) -> None:
    tx.delete(journey_of(tx, party_id))


def give_orders(tx: Tx, party_id: int, **changes: Unpack[TravelOrders]) -> None:
    """A change of means finds the way to the same destination afresh. Water that is set aboard starts full."""
    checks: dict[str, Check] = {
        "means": one_of("a means of travel", means_names(tx.book)),
        "feet": optional(whole("The speed", tx.book.characters.load.feet_a_mile, 10_000)),
        "flyer_dice": optional(whole("Hit Dice", 1, 100)),
        "flyers": whole("The number of mounts", 1, _MOST),
        "followers": whole("The number of followers", 0, _MOST),
        "prevailing": one_of("a point of the compass", tx.book.travel.sea.points),
        "throws": one_of("a way to throw for encounters", THROWS),
        "hull": optional(whole("Structural hit points", 1, _MOST)),
        "hull_damage": whole("The damage", 0, _MOST),
        **dict.fromkeys(("food", "water", "water_carried"), whole("The number of days", 0, _MOST)),
        **dict.fromkeys(_SWITCHES, bool),
    }
    journey = journey_of(tx, party_id)
    values = checked(changes, checks)
    set_away(tx, journey, values.pop("away", journey.away))
    changes_means = values.get("means", journey.means) != journey.means
    if changes_means:
        values = {"feet": None, "hull": None, "hull_damage": 0} | values
    if "water_carried" in values:
        values.setdefault("water", values["water_carried"])
    journey.sqlmodel_update(values)
    journey.water_carried = max(journey.water_carried, journey.water)
    if changes_means:
        replan(tx, journey)


def set_route(tx: Tx, party_id: int, waypoints: Sequence[Cell], *, fastest: bool = True, onward: bool = False) -> None:
    """The fastest way or straight lines, from where the party believes it is or, `onward`, from its route's end."""
    journey = journey_of(tx, party_id)
    on_map(tx.get(HexMap, journey.map_id), waypoints)
    cells = [journey.believed]
    if onward:
        cells += journey.ahead
    if waypoints:
        country = country_of(tx, journey.map_id)
        means = pace_of(tx, journey, company_of(tx, party_id)).means
        legs = [cells[-1], *((int(col), int(row)) for col, row in waypoints)]
        route = (
            fastest_route(country, means, legs) if fastest else route_along(country, means, country.grid.joined(legs))
        )
        cells += route.cells[1:]
    if cells[1:2] != journey.ahead[:1]:
        journey.progress = 0
    journey.route = list(map(list, cells[1:]))


def find_bearings(tx: Tx, party_id: int) -> None:
    """A lost party learns where it is."""
    journey = journey_of(tx, party_id)
    if not journey.is_lost and journey.astray is None:
        raise Refusal(f"{tx.get(Party, party_id).name} is not lost.")
    recover_bearings(tx, journey, "")
