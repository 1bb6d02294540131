"""Where an encounter happens, and which table it comes from."""

from dataclasses import dataclass, replace

from acks_desktop.campaign.adventure.own_tables.queries import dungeon_table, encounters_on, wilderness_table
from acks_desktop.campaign.adventure.world.lairs import dungeon_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.queries import lights_of
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import vessel_of
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.dice import Cup
from acks_desktop.rules.encounters.wandering import TableResult, dungeon_entry, npc_level_at, wilderness_entry
from acks_desktop.rules.travel.country import is_water
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.travel import Journey


@dataclass(frozen=True, slots=True)
class EncounterSetting:
    name: str
    setting: str  # "wilderness", "sea" or "dungeon"
    column: str = ""  # of the wilderness tables
    terrain: str = ""
    sighting: str = ""  # the row of the distance table
    level: int = 0  # of a dungeon
    place: Place | None = None
    flying: bool = False
    lit: bool = False  # the party carries a light in the dark
    is_chosen: bool = False  # the judge has named one of the book's columns


def scene_of(view: View, party_id: int, *, column: str = "", level: int | None = None) -> EncounterSetting | None:
    """Where the party is, unless a column of the wilderness tables or a dungeon level is asked for."""
    delve = view.first(Delve, party_id=party_id)
    journey = view.first(Journey, party_id=party_id)
    place = Place(journey.map_id, journey.cell) if journey else None
    if column:
        return replace(_typical(view, column), place=place, is_chosen=True)
    if level or delve:
        level = level or (delve.level if delve else 1)
        lit = bool(delve and lights_of(view, delve.party_id))
        return EncounterSetting(
            f"{delve.name if delve else 'A dungeon'}, level {level}", "dungeon", level=level, place=place, lit=lit
        )
    if journey is None:
        return None
    flying = journey.means == "air" and journey.day == view.today and journey.doing == "travel"
    return scene_at(view, Place(journey.map_id, journey.cell), afloat=bool(vessel_of(view, journey)), flying=flying)


def scene_at(view: View, place: Place, *, afloat: bool = False, flying: bool = False) -> EncounterSetting:
    ground = ground_at(view, *place, afloat=afloat)
    setting = "sea" if (afloat and not ground.haven) or (is_water(ground.terrain) and not flying) else "wilderness"
    sighting = "plains" if flying else ground.terrain.distance
    return EncounterSetting(
        name=ground.name,
        setting=setting,
        column=ground.encounters,
        terrain=ground.key,
        sighting=sighting,
        level=0,
        place=place,
        flying=flying,
    )


def _typical(view: View, column: str) -> EncounterSetting:
    """The first terrain that uses the column says how far one can see."""
    maps = view.book.maps
    key = next((key for key, each in maps.terrains.items() if each.encounters == column), "farmland")
    setting = "sea" if column == "ocean" else "wilderness"
    return EncounterSetting(maps.encounters[column].name, setting, column, key, maps.terrains[key].distance)


def entry_for(
    view: View, party_id: int, scene: EncounterSetting, cup: Cup, *, prehistoric: bool = False
) -> TableResult:
    if scene.level:
        delve = view.first(Delve, party_id=party_id)
        locale = delve and dungeon_of(view, delve)
        own = encounters_on(view, dungeon_table(view, locale.id if locale else None, scene.level))
        return own(cup) if own else dungeon_entry(scene.level, cup, view.book)
    is_on_the_ground = not (scene.flying or scene.is_chosen)
    if (
        scene.place
        and is_on_the_ground
        and (own := encounters_on(view, wilderness_table(view, scene.place, scene.terrain)))
    ):
        return own(cup)
    return wilderness_entry(scene.column, cup, view.book, flying=scene.flying, prehistoric=prehistoric)


def npc_base_level(view: View, party_id: int, scene: EncounterSetting) -> int:
    """By the dungeon level, the market's class, or the nearest stocked dungeon; failing those, the party's average."""
    rules = view.book.encounters
    if scene.level:
        return npc_level_at(scene.level, rules)
    if scene.place and scene.column in view.book.travel.settled:
        query = "SELECT min(market_class) FROM market WHERE map_id = ? AND col = ? AND row = ?"
        if market_class := view.value(query, scene.place.map_id, *scene.place.cell):
            return int(rules.npcs.town_level - market_class)
    if scene.place and (depth := _nearest_depth(view, scene.place)):
        return npc_level_at(depth, rules)
    levels = [each.character.level for each in company_of(view, party_id).fellows]
    return max(1, sum(levels) // max(1, len(levels)))


def _nearest_depth(view: View, place: Place) -> int:
    """The deepest level of the nearest dungeon, or 0."""
    grid = view.get(HexMap, place.map_id).grid
    dungeons = view.rows(
        "SELECT col, row, max(1, danger) + max(level) - 1 FROM locale JOIN room ON locale.id = locale_id"
        " WHERE map_id = ? AND kind IN ('dungeon', 'great') GROUP BY locale.id",
        place.map_id,
    )
    return int(min(dungeons, key=lambda each: grid.distance(place.cell, each[:2]), default=(0, 0, 0))[2])
