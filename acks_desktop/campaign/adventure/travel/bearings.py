"""Finding the way again."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.adventuring import lift_fog, record
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import pace_of
from acks_desktop.campaign.records.maps.country import country_of, ground_at
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.travel.routes import Means, fastest_route
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Journey


def replan(tx: Tx, journey: Journey) -> None:
    """The fastest way to the same destination. While the party cannot move at all, its route is left as it is."""
    try:
        means = pace_of(tx, journey, company_of(tx, journey.party_id)).means
    except Refusal:
        return
    if journey.route:
        _head_for(tx, journey, means)


def _head_for(tx: Tx, journey: Journey, means: Means) -> None:
    try:
        cells = fastest_route(country_of(tx, journey.map_id), means, [journey.believed, journey.ahead[-1]]).cells[1:]
    except Refusal as refusal:
        cells = []
        tx.warn(f"The route was dropped. {refusal}")
    journey.route = list(map(list, cells))
    journey.progress = 0


def recover_bearings(tx: Tx, journey: Journey, cause: str, goal: Cell | None = None) -> None:
    """What the party crossed while lost now goes on the players' map, and it makes for the same destination."""
    thought = tx.get(HexMap, journey.map_id).number(journey.believed)
    name = tx.get(Party, journey.party_id).name
    goal = goal or (journey.ahead[-1] if journey.route else None)
    where = ground_at(tx, journey.map_id, journey.cell).name
    told = f"{name} found its bearings{cause}: it is at {where}{f', not {thought}' if journey.is_lost else ''}"
    record(tx, journey.party_id, told)
    lift_fog(tx, journey.map_id, [journey.cell, *((col, row) for col, row in journey.unmapped)])
    journey.believed_col, journey.believed_row = journey.cell
    journey.unmapped = []
    journey.astray = None
    journey.progress = 0
    straight = tx.get(HexMap, journey.map_id).grid.line(journey.cell, goal)[1:] if goal else []
    journey.route = list(map(list, straight))
    replan(tx, journey)
