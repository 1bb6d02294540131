"""Regions, points of interest and dungeon keys, as the screen and the PDFs show them."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from acks_desktop.campaign.adventure.own_tables.queries import dungeon_table, listing_of
from acks_desktop.campaign.adventure.world.notables import figures_of, ruler_line
from acks_desktop.campaign.adventure.world.regions import SETTLED, families_in
from acks_desktop.campaign.adventure.world.rooms import depth_of, stock_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.layers import Fog, code_at
from acks_desktop.campaign.records.maps.placing import hex_of, place_of
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.guilds.underworld import npc_guild
from acks_desktop.rules.own_tables.reading import Listing
from acks_desktop.rules.world.demographics import settlement_of, shared_by_level
from acks_desktop.rules.world.stocking import treasure_ratio
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.maps import Claim, FogBlock, Site, TerrainBlock
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.own_tables import OwnTable
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Locale, Notable, Region, Room

KINDS = {
    "start": "Starting city",
    "settlement": "Settlement",
    "great": "Great dungeon",
    "dungeon": "Dungeon",
    "lair": "Lair",
}


class ListedLocale(NamedTuple):
    id: int
    locale: Locale
    name: str
    number: str  # of its hex
    kind: str
    form: str


@dataclass(frozen=True, slots=True)
class Floor:
    level: int
    depth: int  # its level on the tables
    rooms: list[Room]
    ratio: Line
    table: OwnTable | None

    @property
    def xp(self) -> int:
        return sum(room.xp for room in self.rooms)

    @property
    def value(self) -> int:
        return sum(room.value for room in self.rooms)


class LocaleInFull(NamedTuple):
    """A point of interest in full."""

    listed: ListedLocale
    facts: list[tuple[str, str]]
    floors: list[Floor]
    notables: list[tuple[Notable, str]]
    classed: dict[str, list[int]]  # a settlement's NPCs of each class, from 1st level


def _at(locale: Locale) -> dict[str, int | None]:
    return {"map_id": locale.map_id or 0, "col": locale.col, "row": locale.row}


def _town(view: View, locale: Locale) -> Town | None:
    markets = view.all(Market, **_at(locale)) if locale.kind in SETTLED else []
    return next(filter(None, (view.first(Town, market_id=each.id) for each in markets)), None)


def listed(view: View, locale: Locale) -> ListedLocale:
    """A town of the ledger goes by its name and size there."""
    name = locale.name
    form = locale.form
    if town := _town(view, locale):
        name = town.name
        form = size_of(town.families, view.book.domains.towns).name
    elif not form and (site := view.first(Site, **_at(locale))):
        form = view.book.maps.sites[site.kind].name
    kind = "Dynamic lair" if locale.kind == "lair" and not locale.map_id else KINDS[locale.kind]
    return ListedLocale(locale.id, locale, name, number=hex_of(view, locale), kind=kind, form=form)


def is_in(region: Region, locale: Locale) -> bool:
    place = place_of(locale)
    return bool(
        place
        and place.map_id == region.map_id
        and 0 <= place.cell[0] - region.col < region.columns
        and 0 <= place.cell[1] - region.row < region.rows
    )


def region_of(view: View, locale: Locale) -> Region | None:
    """The latest that holds it, or else the latest of all."""
    regions = view.all(Region)[::-1]
    return next((each for each in regions if is_in(each, locale)), regions[0] if regions else None)


def _is_known(view: View, locale: Locale) -> bool:
    place = place_of(locale)
    explored = place and code_at(view, place.map_id, FogBlock, place.cell) == Fog.EXPLORED
    return bool(explored and view.first(Site, **_at(locale)))


def points(view: View, region: Region | None = None, kinds: Collection[str] = KINDS) -> list[ListedLocale]:
    """Those of a region, with all that are on no map; or every one. The players know only explored settlements."""
    chosen = (each for each in view.all(Locale) if not region or not each.map_id or is_in(region, each))
    chosen = (each for each in chosen if each.kind in kinds and (not view.for_players or _is_known(view, each)))
    order = list(KINDS)
    return [
        listed(view, each)
        for each in sorted(chosen, key=lambda each: (not each.map_id, order.index(each.kind), each.danger))
    ]


@marks_house_rules
def floors_of(view: View, locale: Locale) -> list[Floor]:
    floors = []
    rooms = sorted(view.all(Room, locale_id=locale.id), key=lambda room: (room.level, room.number))
    for level, grouped in groupby(rooms, lambda room: room.level):
        own = list(grouped)
        depth = depth_of(locale, level)
        ratio = treasure_ratio(sum(each.value for each in own), sum(each.xp for each in own), view.book)
        floors.append(Floor(level, depth, own, ratio, dungeon_table(view, locale.id, depth)))
    return floors


def stat_lines(view: View, room: Room) -> list[tuple[str, str]]:
    """Each kind of creature in a room, with its figures."""
    meeting = stock_of(room).meeting
    if meeting and meeting.group:
        fighting = (each for each in meeting.group.members if each.monster)
        return [
            (each.text, f"{stat_line(each.monster, view.book)}. {each.note}".strip())
            for each in fighting
            if each.monster
        ]
    return [
        (npc.name, f"{view.book.classes[npc.class_key].name} {npc.level}, {npc.alignment}")
        for npc in (meeting.npcs if meeting else ())
    ]


def _guild_line(view: View, guild: Syndicate) -> str:
    if guild.boss_id or not guild.members:
        return guild.name + (f", under {figures_of(view, view.get(Character, guild.boss_id))}" if guild.boss_id else "")
    revenue = npc_guild(guild.members, guild.independent, view.book.guilds).revenue
    boss = f"{guild.boss_name} (level {guild.boss_level})"
    return f"{guild.name}: {count(guild.members, 'member')} under {boss}, taking {gp(revenue)} a month"


def _facts(view: View, locale: Locale, floors: list[Floor]) -> list[tuple[str, str]]:
    facts = []
    rules = map_rules(view)
    if place := place_of(locale):
        terrain = rules.keys_by_code.get(code_at(view, place.map_id, TerrainBlock, place.cell))
        if terrain:
            facts.append(("Terrain", rules.terrains[terrain].name))
    town = _town(view, locale)
    claim = view.first(Claim, **_at(locale))
    if holder := town or claim:
        domain = view.get(Domain, holder.domain_id)
        facts += [("Domain", domain.name), ("Ruler", ruler_line(view, domain) if locale.kind in SETTLED else "")]
    if locale.kind in SETTLED:
        families = families_in(view, locale)
        facts.append(("People", count(families, "family", "families") if families else ""))
        for market in view.all(Market, **_at(locale)):
            facts.append(("Market", f"Class {view.book.markets.classes[market.market_class - 1]}"))
            facts += [("Guild", _guild_line(view, guild)) for guild in view.all(Syndicate, market_id=market.id)]
    elif floors:
        rooms = count(sum(len(floor.rooms) for floor in floors), "room")
        facts.append(("Size", f"{rooms} on {len(floors)} levels" if len(floors) > 1 else rooms))
        facts.append(("Dungeon level", " to ".join(map(str, sorted({floors[0].depth, floors[-1].depth})))))
    return [fact for fact in facts if fact[1]]


@marks_house_rules
def entry_of(view: View, locale: Locale) -> LocaleInFull:
    """The players are told only what anyone could see: no description, guild or level."""
    if view.for_players:
        facts = [fact for fact in _facts(view, locale, []) if fact[0] not in ("Guild", "Ruler")]
        return LocaleInFull(listed=listed(view, locale), facts=facts, floors=[], notables=[], classed={})
    floors = floors_of(view, locale)
    rules = view.book.world
    classed = settlement_of(families_in(view, locale), rules).classed if locale.kind in SETTLED else {}
    return LocaleInFull(
        listed=listed(view, locale),
        facts=_facts(view, locale, floors),
        floors=floors,
        notables=[(each, figures_of(view, each)) for each in view.all(Notable, locale_id=locale.id)],
        classed={
            view.book.classes[key].name: shared_by_level(number, rules.demographics) for key, number in classed.items()
        },
    )


class Keyed(NamedTuple):
    """An entry with all that its printed key needs."""

    entry: LocaleInFull
    stat_lines: dict[int, list[tuple[str, str]]]  # by room
    tables: dict[int, Listing]  # by level


@marks_house_rules
def keyed_in_full(view: View, entry: LocaleInFull) -> Keyed:
    return Keyed(
        entry,
        {room.id: stat_lines(view, room) for floor in entry.floors for room in floor.rooms if room.meeting},
        {floor.level: listing_of(floor.table) for floor in entry.floors if floor.table},
    )
