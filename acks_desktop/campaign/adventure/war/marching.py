"""Armies on the march. Each moves its whole day in turn, so two that would cross must meet."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil
from operator import itemgetter

from acks_desktop.campaign.adventure.war import plunder, sieges
from acks_desktop.campaign.adventure.war.battles import battle_of, can_be_drawn_up, join_battle
from acks_desktop.campaign.adventure.war.mustering import disband, put_at
from acks_desktop.campaign.adventure.war.sides import Colours, Sides, is_players_army, land_under, tell
from acks_desktop.campaign.adventure.war.troops import fit_to_fight, pace_of
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.country import country_of, ground_at
from acks_desktop.campaign.records.maps.exploring import explore
from acks_desktop.campaign.records.maps.happenings import Spot
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.placing import hex_named, place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import fold
from acks_desktop.rules.travel.routes import Means, Route, fastest_route
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.war import Army, MarchStep


def plan_march(view: View, army: Army, waypoints: Sequence[Cell]) -> Route:
    here = place_of(army)
    if here is None:
        raise Refusal(f"{army.name} is on no map. Put it on one first.")
    miles = pace_of(view, army).value
    if not miles:
        raise Refusal(f"{army.name} has nobody who can march.")
    return fastest_route(country_of(view, here.map_id), Means("land", miles), [here.cell, *waypoints])


def goal_named(view: View, army: Army, typed: str) -> Cell:
    """A hex's number, a domain, a town, or `home`."""
    hexmap = view.get(HexMap, army.map_id or 0)
    if hexmap.parse(typed) or not typed.strip():
        return hex_named(hexmap, typed, "goal")
    for name, col, row in view.rows("SELECT name, col, row FROM market WHERE map_id = ? ORDER BY id", hexmap.id):
        if fold(name) == fold(typed) and not view.first(Domain, name=name):
            return col, row
    home_id = army.domain_id if fold(typed) == "home" else None
    seat = seat_of(view, home_id or ids_named(view, "domain", [typed])[0])
    if seat is None or seat.map_id != hexmap.id:
        raise Refusal(f"{typed} is not on {hexmap.name}.", field="goal")
    return seat.cell


def waypoints_named(view: View, army: Army, goal: Cell | str, by_way_of: str) -> list[Cell]:
    """Hexes' numbers are typed with spaces or commas between them."""
    hexmap = view.get(HexMap, army.map_id or 0)
    way = [hex_named(hexmap, each, "by_way_of") for each in by_way_of.replace(",", " ").split()]
    return [*way, goal_named(view, army, goal) if isinstance(goal, str) else goal]


def days_of(view: View, route: Route) -> list[int]:
    """From today to each of its hexes, with the days of rest."""
    time = Fraction(0)
    days = []
    for step in route.steps:
        time += step.days
        days.append(ceil(time) + (ceil(time) - 1) // view.book.travel.days_between_rests)
    return days


def halt(tx: Tx, army_id: int) -> None:
    tx.execute("DELETE FROM marchstep WHERE army_id = ?", army_id)


def set_out(tx: Tx, army: Army, route: Route) -> None:
    halt(tx, army.id)
    rows = [
        {"army_id": army.id, "map_id": army.map_id, "col": step.cell[0], "row": step.cell[1], "day": tx.today + days}
        for step, days in zip(route.steps, days_of(tx, route), strict=True)
    ]
    tx.insert_rows(MarchStep, rows)


def set_down(tx: Tx, army: Army, place: Place | None) -> None:
    halt(tx, army.id)
    put_at(army, place)
    holder = land_under(tx, army)
    army.is_abroad = place is not None and holder != army.domain_id
    if holder and Sides(tx).invades(army, holder):
        plunder.mark_attacked(tx, army, tx.get(Domain, holder))


def retreat(tx: Tx, army: Army) -> None:
    """One hex at once, and then homeward. At its own gates it goes behind the walls."""
    sieges.lift(tx, army)
    here = place_of(army)
    home = seat_of(tx, army.domain_id) if army.domain_id else None
    if here is None:
        return
    if here == home:
        disband(tx, army, f"{army.name} took refuge behind its walls, and was disbanded")
        return
    goals = [home.cell] if home and home.map_id == here.map_id else []
    for goal in [*goals, *tx.get(HexMap, here.map_id).grid.neighbours(here.cell)]:
        with suppress(Refusal):
            set_down(tx, army, Place(here.map_id, plan_march(tx, army, [goal]).steps[0].cell))
            set_out(tx, army, plan_march(tx, army, [goal]))
            return


def meet(tx: Tx, army: Army, enemy: Army) -> bool:
    """An army with nobody fit to fight gives way. Gives False if it is left for the judge to sort out."""
    if battle_of(tx, army.id) or battle_of(tx, enemy.id):
        tx.halt(f"{army.name} has come upon a battle, and halts.")
        return False
    if not all(can_be_drawn_up(tx, [each]) for each in (army, enemy)):
        tx.halt(f"{army.name} has met an enemy, but one of them is too large for a battle. Divide it.")
        return False
    if helpless := next((each for each in (enemy, army) if not fit_to_fight(tx, each.id)), None):
        disband(tx, helpless, f"{helpless.name} scattered before the enemy")
    else:
        join_battle(tx, army, enemy)
        tx.halt(f"{army.name} has met {in_a_sentence(enemy.name)}.")
    return True


def march_on(tx: Tx, army: Army, route: Sequence[Cell]) -> None:
    """From where it stands today, at the pace of those whom it has now."""
    halt(tx, army.id)
    with suppress(Refusal):
        set_out(tx, army, plan_march(tx, army, route))


def _arrive(tx: Tx, army: Army, sides: Sides) -> None:
    place = place_of(army)
    assert place
    tell(tx, army, f"{army.name} reached {ground_at(tx, *place).name}")
    invest(tx, army, sides)


def opponent_of(view: View, army: Army) -> Army | None:
    """An enemy in the field, in its hex."""
    sides = Sides(view)
    for other in view.all(Army, map_id=army.map_id, col=army.col, row=army.row) if army.map_id else ():
        if other.kind != "garrison" and sides.are_enemies(army, other) and fit_to_fight(view, other.id):
            return other
    return None


def invest(tx: Tx, army: Army, sides: Sides) -> None:
    """At an enemy's seat, it lays siege."""
    place = place_of(army)
    holder = land_under(tx, army)
    is_hostile = army.kind == "host" and holder and sides.invades(army, holder)
    if is_hostile and holder and seat_of(tx, holder) == place and not sieges.is_besieged(tx, holder):
        domain = tx.get(Domain, holder)
        tx.halt(f"{army.name} has reached the stronghold of {domain.name}.")
        if fit_to_fight(tx, army.id) and not sieges.is_sallying(tx, holder):
            sieges.begin(tx, army, domain)


class _Day:
    """In plain rows, since a hundred armies may move every day."""

    def __init__(self, tx: Tx) -> None:
        self.tx = tx
        self.sides = Sides(tx)
        self.armies: dict[int, Colours] = {}
        self.spots: dict[int, Spot] = {}
        self.camped: dict[Spot, list[Colours]] = defaultdict(list)
        query = "SELECT id, kind, domain_id, map_id, col, row FROM army WHERE kind != 'garrison' AND map_id"
        for army_id, kind, domain_id, map_id, col, row in tx.rows(query):
            self.armies[army_id] = Colours(army_id, kind, domain_id)
            self.spots[army_id] = (map_id, col, row)
            self.camped[map_id, col, row].append(self.armies[army_id])
        self.moved: dict[int, tuple[int, int, bool, int]] = {}
        self.trodden: dict[int, list[Cell]] = defaultdict(list)
        self.invasions: dict[tuple[int, int], None] = {}
        self.meetings: list[tuple[int, int]] = []
        self.stopped: set[int] = set()
        self.ways_on: dict[int, list[Cell]] = {}  # of those that were stopped

    def march(self, army: Colours, steps: Sequence[tuple[int, int, int, int, int | None]]) -> None:
        self.camped[self.spots[army.id]].remove(army)
        for _, map_id, col, row, holder in steps:
            spot = (map_id, col, row)
            self.moved[army.id] = (col, row, holder != army.domain_id, army.id)
            self.trodden[army.id].append((col, row))
            if holder and self.sides.invades(army, holder):
                self.invasions[army.id, holder] = None
            if enemies := [each for each in self.camped.get(spot, ()) if self.sides.are_enemies(army, each)]:
                self.meetings.append((army.id, enemies[0].id))
                self.stopped |= {army.id, enemies[0].id}
                break
        self.camped[spot].append(army)

    def save(self) -> None:
        tx = self.tx
        tx.execute_many("UPDATE army SET col = ?, row = ?, is_abroad = ? WHERE id = ?", self.moved.values())
        for army_id in self.stopped:
            self.ways_on[army_id] = route_of(tx, army_id)[len(self.trodden.get(army_id, ())) :]
            halt(tx, army_id)
        tx.execute("DELETE FROM marchstep WHERE day <= ?", tx.today)
        for army_id, domain_id in self.invasions:
            plunder.mark_attacked(tx, tx.get(Army, army_id), tx.get(Domain, domain_id))
        for (army_id,) in tx.rows("SELECT id FROM army WHERE NOT secret"):
            if army_id in self.trodden and is_players_army(tx, tx.get(Army, army_id)):
                explore(tx, self.spots[army_id][0], self.trodden[army_id])


def _wait_for_battles(tx: Tx) -> None:
    for (army_id,) in tx.rows(
        "SELECT DISTINCT army_id FROM battle CROSS JOIN battleunit ON battle.id = battle_id WHERE is_over = 0"
    ):
        if route := route_of(tx, army_id):
            march_on(tx, tx.get(Army, army_id), route)


def _march(tx: Tx) -> None:
    _wait_for_battles(tx)
    day = _Day(tx)
    steps = tx.rows(
        "SELECT army_id, map_id, col, row, domain_id FROM marchstep INDEXED BY ix_marchstep_day"
        " LEFT JOIN claim USING (map_id, col, row) WHERE day <= ? ORDER BY army_id, marchstep.id",
        tx.today,
    )
    for army_id, own in groupby(steps, itemgetter(0)):
        if army_id not in day.stopped:
            day.march(day.armies[army_id], list(own))
    day.save()
    for pair in day.meetings:
        if len(armies := tx.many(Army, pair)) == len(pair) and meet(tx, *(armies[each] for each in pair)):
            for army_id, army in tx.many(Army, pair).items():
                march_on(tx, army, day.ways_on[army_id])
    for (army_id,) in tx.rows("SELECT id FROM army WHERE NOT EXISTS (SELECT 1 FROM marchstep WHERE army_id = army.id)"):
        if army_id in day.moved and army_id not in day.stopped:
            _arrive(tx, tx.get(Army, army_id), day.sides)


MARCH = Phase(lambda view: view.value("SELECT min(day) FROM marchstep"), _march)


def route_of(view: View, army_id: int) -> list[Cell]:
    return view.rows("SELECT col, row FROM marchstep WHERE army_id = ? ORDER BY id", army_id)


def drop_broken_routes(tx: Tx) -> None:
    """After the map has been changed under them."""
    for (army_id,) in tx.rows("SELECT DISTINCT army_id FROM marchstep"):
        army = tx.get(Army, army_id)
        here = place_of(army)
        way = pairwise([here.cell, *route_of(tx, army_id)]) if here else ()
        if not here or any(tx.get(HexMap, here.map_id).grid.distance(*step) != 1 for step in way):
            halt(tx, army_id)
            tx.warn(f"The land has changed under the route of {in_a_sentence(army.name)}. Set it again.")
