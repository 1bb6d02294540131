"""Planning a region on a map, and saving it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from acks_desktop.campaign.adventure.world.map_reading import country_of, indexes
from acks_desktop.campaign.adventure.world.rooms import add_rooms, stock_floors
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.actions import NpcGuild, add_npc_guilds
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing import Spot
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.demographics import highest_level, settlement_of
from acks_desktop.rules.world.lattice import Lattice
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.region import Point, Surveyor, best_window
from acks_desktop.rules.world.settling import draw_ruler
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.maps import Site
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.world import Locale, Notable, Region

SETTLED = ("start", "settlement")


@dataclass(frozen=True, slots=True)
class RegionPlan:
    seed: int
    name: str
    sheet: Lattice
    points: list[Point]

    @property
    def sites(self) -> list[Spot]:
        """The symbols that it adds to the map. Dungeons and lairs are for the judge only."""
        return [
            Spot(each.cell, each.site, each.name, each.kind not in SETTLED)
            for each in self.points
            if each.cell and each.site
        ]


def plan_region(
    chart: Chart, within: Lattice, towns: Mapping[Cell, int], seed: int, book: Rulebook, taken: Iterable[str] = ()
) -> RegionPlan:
    """On the one sheet, of some part of a map, that best straddles a border."""
    whole = country_of(chart, within, book)
    shape = (within.columns, within.rows)
    left, top = best_window(whole.barred.reshape(shape), (whole.dry & ~whole.barred).reshape(shape), book.world.sheet)
    corner = within.first[0] + left, within.first[1] + top
    sheet = Lattice(within.grid, corner, min(book.world.sheet[0], shape[0]), min(book.world.sheet[1], shape[1]))
    sizes = {cell: families for at, families in towns.items() for cell in indexes(sheet, [at])}
    namer = Namer(book.place_names, f"{seed} region", [*taken, *(site.name for site in chart.sites)])
    occupied = sheet.mask(
        indexes(sheet, [each.cell for each in chart.sites] + [each.cell for each in chart.labels + chart.notes])
    )
    points = Surveyor(
        country_of(chart, sheet, book), sizes, occupied=occupied, seed=seed, namer=namer, book=book
    ).survey()
    for point in points:
        point.name = point.name or namer.place()
    return RegionPlan(seed, f"The {points[0].name} Marches", sheet, points)


def add_point(tx: Tx, point: Point, map_id: int | None) -> Locale:
    fields = {
        key: getattr(point, key) for key in ("kind", "name", "form", "danger", "families", "description", "monster_key")
    }
    at: dict[str, Any] = {"map_id": map_id, "col": point.cell[0], "row": point.cell[1]} if point.cell else {}
    locale = tx.add(Locale(**fields, **at))
    if point.cell and point.site:
        tx.add(Site(**at, kind=point.site, name=point.name, secret=point.kind not in SETTLED))
    add_rooms(tx, locale.id, 1, point.rooms)
    return locale


def save_region(tx: Tx, plan: RegionPlan, map_id: int) -> int:
    sheet = plan.sheet
    region = tx.add(
        Region(
            map_id=map_id,
            col=sheet.first[0],
            row=sheet.first[1],
            columns=sheet.columns,
            rows=sheet.rows,
            name=plan.name,
        )
    )
    keyed = set(tx.rows("SELECT col, row FROM locale WHERE map_id = ?", map_id))
    points = [each for each in plan.points if each.cell not in keyed]
    for place, point in enumerate(points):
        tx.progress(place / len(points))
        locale = add_point(tx, point, map_id)
        if point.kind == "start":
            people_the_city(tx, locale, plan.seed)
        elif point.kind not in SETTLED and not point.rooms:
            stock_floors(tx, locale, Cup(dice_key(plan.seed, 0, "dungeon", place)))
    placed = sum(each.cell is not None for each in points)
    tx.note("map", f"{plan.name} were stocked with {count(placed, 'point')} of interest", Link(Subject.REGION))
    return region.id


def families_in(view: View, locale: Locale) -> int:
    query = (
        "SELECT max(families) FROM town JOIN market ON market.id = market_id WHERE map_id = ? AND col = ? AND row = ?"
    )
    return int(view.value(query, locale.map_id, locale.col, locale.row) or locale.families)


def people_the_city(tx: Tx, locale: Locale, seed: int) -> None:
    """Constructing the Starting City: a market, a guild, someone in charge, and the first of each calling."""
    at = {"map_id": locale.map_id, "col": locale.col, "row": locale.row}
    market = (locale.map_id and tx.first(Market, **at)) or tx.first(Market, name=locale.name)
    if not market:
        market_class = size_of(locale.families, tx.book.domains.towns).market_class
        market = tx.get(Market, add_market(tx, locale.name, market_class=market_class))
        market.sqlmodel_update(at)
    if not tx.first(Syndicate, market_id=market.id):
        add_npc_guilds(tx, [NpcGuild(market.id)])
    if not tx.first(Notable, locale_id=locale.id):
        size = settlement_of(families_in(tx, locale), tx.book.world)
        namer = Namer(tx.book.place_names, f"{seed} {locale.name}")
        roles = [("Reeve", "fighter", size.ruler_level)]
        roles += [
            (role, key, highest_level(size.classed[key], tx.book.world.demographics))
            for role, key in tx.book.dungeons.region.notables
        ]
        for role, key, level in roles:
            tx.add(Notable(locale_id=locale.id, role=role, **draw_ruler(namer, [key], level, tx.book)._asdict()))
