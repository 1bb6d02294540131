"""Finding the judge's tables, and the one that applies where a party is."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.names import fold
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.rules.own_tables.calls import Known
from acks_desktop.rules.own_tables.reading import Entry, Listing
from acks_desktop.rules.own_tables.rolling import encounter_from
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.own_tables import OwnTable
from acks_desktop.store.tables.world import Locale


def listing_of(table: OwnTable) -> Listing:
    return Listing(parse_dice(table.dice), tuple(Entry(*each) for each in table.entries))


def known_to(view: View) -> Known:
    return Known({each.name: listing_of(each) for each in view.all(OwnTable)}, bestiary(view), view.book)


def table_named(view: View, name: str) -> OwnTable | None:
    return view.first(OwnTable, name_key=fold(name))


def notices(view: View) -> list[Notice]:
    """One for each table that names something unknown."""
    if not (tables := view.all(OwnTable)):
        return []
    known = known_to(view)
    return [
        Notice(problem, Link(Subject.OWN_TABLE, table.id))
        for table in tables
        for problem in known.unknown_in(table.name)[:1]
    ]


def dungeon_table(view: View, locale_id: int | None, level: int) -> OwnTable | None:
    """The most particular that applies. `level` is the dungeon level, as the book's tables count it."""
    fitting = [
        each
        for each in view.all(OwnTable, replaces="dungeon")
        if each.locale_id in (locale_id, None) and each.level in (level, None)
    ]
    return min(fitting, key=lambda each: (each.locale_id is None, each.level is None), default=None)


def _covers(table: OwnTable, place: Place) -> bool:
    col, row = place.cell
    return 0 <= col - (table.col or 0) < table.columns and 0 <= row - (table.row or 0) < table.rows


def wilderness_table(view: View, place: Place, terrain: str) -> OwnTable | None:
    """The smallest area that holds the hex comes first, and then its terrain."""
    areas = [each for each in view.all(OwnTable, replaces="area", map_id=place.map_id) if _covers(each, place)]
    smallest = min(areas, key=lambda each: each.columns * each.rows, default=None)
    return smallest or view.first(OwnTable, replaces="terrain", terrain=terrain)


def encounters_on(view: View, table: OwnTable | None) -> Callable[[Cup], TableResult] | None:
    return partial(encounter_from, known_to(view), table.name) if table else None


def corners_of(view: View, table: OwnTable) -> tuple[str, str]:
    """The numbers of its area's first and last hexes."""
    if table.map_id is None or table.col is None or table.row is None:
        return "", ""
    hexmap = view.get(HexMap, table.map_id)
    last = (table.col + table.columns - 1, table.row + table.rows - 1)
    return hexmap.number((table.col, table.row)), hexmap.number(last)


def where_used(view: View, table: OwnTable) -> str:
    """Empty for one that is only rolled by hand."""
    if table.replaces == "terrain":
        terrain = map_rules(view).terrains.get(table.terrain)
        return f"Encounters in {terrain.name.lower()}" if terrain else ""
    if table.replaces == "area" and table.map_id:
        return f"Encounters in {' to '.join(corners_of(view, table))} of {view.get(HexMap, table.map_id).name}"
    if table.replaces == "dungeon":
        dungeon = view.get(Locale, table.locale_id).name if table.locale_id else "every dungeon"
        return f"Encounters in {dungeon}" + (f", on dungeon level {table.level}" if table.level else "")
    return ""
