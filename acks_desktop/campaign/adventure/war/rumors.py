"""What is heard in towns and taverns. Each rumor is a line of news, whose truth is in the judge's detail."""

from collections.abc import Iterator
from math import atan2, pi
from typing import NamedTuple

from acks_desktop.campaign.adventure.war.frontier import LIVE_LAIR
from acks_desktop.campaign.adventure.war.troops import MEN
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.dice import Cup
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.store.tables.maps import HexMap

TOPIC = "rumors"
_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_TELLERS = ("A drover", "A pedlar", "A pilgrim", "A drunken sergeant", "A charcoal burner", "A bargeman", "A tinker")
_MOST_A_CREW = 3


class _Subject(NamedTuple):
    cell: Cell
    name: str
    talk: str  # with {} for where


def _subjects(view: View, map_id: int, own_domain_id: int | None) -> Iterator[_Subject]:
    monsters = bestiary(view)
    query = "SELECT col, row, name, monster_key, form FROM locale WHERE map_id = ? AND "
    for col, row, name, key, _ in view.rows(f"{query} {LIVE_LAIR} ORDER BY id", map_id):
        if key in monsters:
            yield _Subject((col, row), name, f"has found the tracks of {plural(monsters[key].name).lower()} {{}}")
    for col, row, name, _, form in view.rows(f"{query} kind IN ('dungeon', 'great') ORDER BY id", map_id):
        yield _Subject((col, row), name, f"swears that there is gold in old ruins ({form.lower() or 'a vault'}) {{}}")
    armies = view.rows(
        f"SELECT col, row, name, (SELECT total({MEN}) FROM unit WHERE army_id = army.id) FROM army"
        " WHERE map_id = ? AND kind IN ('host', 'bandits') AND domain_id IS NOT coalesce(?, 0) ORDER BY id",
        map_id,
        own_domain_id,
    )
    for col, row, name, men in armies:
        yield _Subject((col, row), name, f"has seen the fires of about {figure(float(f'{men:.1g}'))} in arms {{}}")


def _hear(tx: Tx, where: str, place: Place, about: Link, cup: Cup) -> None:
    """A false one has the wrong direction."""
    rules = tx.book.war.frontier
    hexmap = tx.get(HexMap, place.map_id)
    grid = hexmap.grid
    known = _subjects(tx, place.map_id, about.id if about.subject == Subject.DOMAIN else None)
    near = [each for each in known if 0 < grid.distance(place.cell, each.cell) * hexmap.miles <= rules.rumor_miles]
    if not near:
        return
    subject = cup.choose(near)
    is_true = cup.roll(100) <= rules.true_rumor
    (x, y), (far_x, far_y) = grid.centre(place.cell), grid.centre(subject.cell)
    point = round(atan2(far_y - y, far_x - x) * len(_POINTS) / (2 * pi))
    told = point if is_true else point + 1 + cup.roll(len(_POINTS) - 3)
    miles = count(round(grid.distance(place.cell, subject.cell) * hexmap.miles), "mile")
    talk = subject.talk.replace("{}", f"some {miles} to the {_POINTS[told % len(_POINTS)]}")
    truth = f"{subject.name} is at {hexmap.number(subject.cell)}, to the {_POINTS[point % len(_POINTS)]}."
    tx.tell(TOPIC, f"Heard in {where}: {cup.choose(_TELLERS).lower()} {talk}", about, f"{is_true}. {truth}")


def spread(tx: Tx, month: int) -> None:
    """In the towns of followed domains, and to each who has caroused with success in the month."""
    rules = tx.book.war.frontier
    towns = tx.rows(
        "SELECT town.id, town.name, domain_id, map_id, col, row FROM domain CROSS JOIN town ON domain_id = domain.id"
        " JOIN market ON market.id = market_id WHERE followed AND map_id ORDER BY ruler_id IS NULL, 1 LIMIT ?",
        2 * rules.most_a_month,
    )
    for town_id, name, domain_id, map_id, col, row in towns:
        cup = tx.cup("rumor", town_id)
        if cup.roll(100) <= rules.rumor:
            _hear(tx, name, Place(map_id, (col, row)), Link(Subject.DOMAIN, domain_id), cup)
    carousers = tx.rows(
        "SELECT syndicate_id, market.name, map_id, col, row, sum(successes) FROM haul JOIN syndicate ON syndicate.id ="
        " syndicate_id JOIN market ON market.id = market_id WHERE month = ? AND hijink = 'carousing' AND map_id"
        " GROUP BY 1 LIMIT ?",
        month,
        rules.most_a_month,
    )
    for syndicate_id, name, map_id, col, row, successes in carousers:
        cup = tx.cup("carousers' rumors", syndicate_id)
        for _ in range(min(successes, _MOST_A_CREW)):
            _hear(tx, f"the taverns of {name}", Place(map_id, (col, row)), Link(Subject.SYNDICATE, syndicate_id), cup)
