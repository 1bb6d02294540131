"""Working out a world: on a new map, on the judge's own, or under one domain."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from acks_desktop.campaign.adventure.world.map_reading import (
    MOST_HEXES,
    country_of,
    cut_out,
    indexes,
    lattice_on,
    names_in_use,
    outside_of,
    part_of,
)
from acks_desktop.campaign.adventure.world.plans import Landscape, WorldPlan
from acks_desktop.campaign.adventure.world.regions import plan_region
from acks_desktop.campaign.base.tx import Progress
from acks_desktop.campaign.base.validation import Check, checked, one_of, optional, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.charts import Chart, load_chart
from acks_desktop.campaign.records.maps.drawing import LONGEST_SIDE, Caption, Course, Spot
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import figure
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world import geography
from acks_desktop.rules.world.country import Country, named_features
from acks_desktop.rules.world.demographics import draw_fiefs, hexes_for
from acks_desktop.rules.world.lattice import Lattice, Mask, stream
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.roads import strands
from acks_desktop.rules.world.settling import Realm, Wish, settle
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap

MOST_DOMAINS = 60_000
LARGEST_SEED = 2**63 - 1
_NAMED_RIVERS_FROM = 9  # hexes long


def check_wish(wish: Wish, book: Rulebook) -> None:
    rules = book.world
    shift = whole("The shift", -book.world.most_shift, book.world.most_shift)
    fullest = max(kind.families for kind in book.domains.classifications.values())
    checks: dict[str, Check] = {
        "seed": whole("The seed", -LARGEST_SEED, LARGEST_SEED),
        "realm": one_of("a type of realm", rules.tiers),
        "vassals": optional(whole("The number of vassals", 1, 12)),
        "density": optional(whole("Families a hex", 125, fullest)),
        "urban_shift": shift,
        "largest_shift": shift,
    }
    checked({name: getattr(wish, name) for name in checks}, checks)
    domains = sum((wish.vassals or 1) ** tier for tier in range(list(rules.tiers).index(wish.realm) + 1))
    if domains > MOST_DOMAINS:
        raise Refusal(
            f"That is {figure(domains)} domains, and at most {figure(MOST_DOMAINS)} are made at once.", field="vassals"
        )


def map_size(wish: Wish, landscape: Landscape, book: Rulebook) -> tuple[int, int]:
    """One sheet if the realm leaves enough of it wild; beyond that, the map grows wider before it grows longer."""
    rules = book.world
    checked(
        {"shore": landscape.shore, "climate": landscape.climate},
        {"shore": one_of("a kind of land", rules.shores), "climate": one_of("a climate", rules.climates)},
    )
    if landscape.size:
        for side in landscape.size:
            checked({"size": side}, {"size": whole("A side of the map", 8, LONGEST_SIDE)})
        return landscape.size
    families = int(draw_fiefs(wish.realm, wish.vassals, wish.seed, rules).realm_families[0])
    land = hexes_for(families, wish.density or rules.usual_density) * WHOLE / rules.settled_share
    hexes = land * 100 / (100 - rules.shores[landscape.shore].sea)
    rows = max(rules.sheet[1], round(math.sqrt(hexes * 0.62)))
    return max(rules.sheet[0], math.ceil(hexes / rows - 2)), rows


def plan_world(
    wish: Wish, landscape: Landscape, book: Rulebook, taken: Iterable[str] = (), progress: Progress = lambda _: None
) -> WorldPlan:
    """A new map, with a realm on it."""
    check_wish(wish, book)
    columns, rows = map_size(wish, landscape, book)
    hexmap = HexMap(id=0, name="", columns=columns, rows=rows, digits=max(2, len(str(max(columns, rows)))))
    lattice = lattice_on(hexmap, (1, 1), columns, rows)
    blank = np.zeros((columns, rows), np.uint8)
    base = Chart(
        hexmap=hexmap,
        rules=book.maps,
        terrain=blank,
        fog=blank,
        holders=blank.astype(np.int32),
        domains={},
        sites=[],
        labels=[],
        paths=[],
        notes=[],
    )
    plan = _plan(base, lattice, wish, landscape, book, list(taken), progress)
    hexmap.name = plan.name
    return plan


def plan_filling(
    view: View,
    map_id: int,
    wish: Wish,
    landscape: Landscape | None = None,
    corners: tuple[Cell, Cell] | None = None,
    progress: Progress = lambda _: None,
    loop: Sequence[Cell] = (),
) -> WorldPlan:
    """A realm on a map's free land, between any corners and within any loop. A landscape paints the blank hexes."""
    check_wish(wish, view.book)
    base = load_chart(view, map_id)
    if landscape:
        map_size(wish, landscape, view.book)
    lattice = part_of(base.hexmap, corners)
    outside = outside_of(lattice, loop) if loop else None
    return _plan(base, lattice, wish, landscape, view.book, names_in_use(view), progress, outside=outside)


def plan_vassals(
    view: View, domain_id: int, wish: Wish, progress: Progress = lambda _: None, *, placed: bool = True
) -> WorldPlan:
    """They take the free land round their lord's. If the lord is on no map, neither are they."""
    check_wish(wish, view.book)
    view.get(Domain, domain_id)
    if wish.realm == next(iter(view.book.world.tiers)):
        raise Refusal("A barony has no vassals. Choose a march or more.", field="realm")
    map_id = view.value("SELECT map_id FROM claim WHERE domain_id = ?", domain_id)
    if not (map_id and placed):
        return WorldPlan(wish, settle(None, wish, view.book, names_in_use(view), progress, []), lord_id=domain_id)
    base = load_chart(view, map_id)
    first = np.array([base.hexmap.first_column, base.hexmap.first_row])
    held = np.argwhere(base.holders == domain_id) + first
    reach = math.isqrt(MOST_HEXES) // 2 - 1
    low, high = np.maximum(held[0] - reach, first), np.minimum(held[0] + reach, first + base.terrain.shape - 1)
    lattice = part_of(base.hexmap, (tuple(low.tolist()), tuple(high.tolist())))
    return _plan(base, lattice, wish, None, view.book, names_in_use(view), progress, domain_id)


def _paint(country: Country, seed: int, landscape: Landscape, book: Rulebook) -> tuple[Country, list[list[int]]]:
    """Terrain for its blank hexes, and rivers if it has none."""
    lattice = country.lattice
    blank = country.terrain == ""
    if blank.any():
        land = geography.make_land(
            lattice, seed, book.world.shores[landscape.shore], book.world.climates[landscape.climate]
        )
        if blank.all() and not country.places and not country.barred.any() and not country.rivers.any():
            return replace(country, terrain=land.terrain), land.rivers
        terrain = geography.fill_blanks(lattice, country.terrain, land.terrain, seed)
        country = replace(country, terrain=terrain)
        terrain[blank & country.water & (country.barred | lattice.mask(country.places))] = "clear"
        country = replace(country)
    if country.rivers.any():
        return country, []
    return country, geography.rivers_for(lattice, country.measure("relief"), country.water, seed)


def _confined(country: Country, rivers: list[list[int]], outside: Mask) -> tuple[Country, list[list[int]]]:
    """Nothing is painted, settled or crossed outside the selection, since it counts as blank."""
    runs = (list(run) for river in rivers for is_out, run in groupby(river, lambda cell: outside[cell]) if not is_out)
    return replace(country, terrain=np.where(outside, "", country.terrain)), [run for run in runs if len(run) > 1]


def _plan(
    base: Chart,
    lattice: Lattice,
    wish: Wish,
    landscape: Landscape | None,
    book: Rulebook,
    taken: list[str],
    progress: Progress,
    lord_id: int | None = None,
    outside: Mask | None = None,
) -> WorldPlan:
    with without_collection():
        country = country_of(base, lattice, book)
        rivers = list[list[int]]()
        blank = country.terrain == ""
        if landscape and (blank.any() or all(path.kind != "river" for path in base.paths)):
            country, rivers = _paint(country, wish.seed, landscape, book)
            country.rivers |= lattice.mask(cell for river in rivers for cell in river) & ~country.water
        if outside is not None:
            country, rivers = _confined(country, rivers, outside)
        progress(0.1)
        lord = np.flatnonzero(cut_out(base, base.holders, lattice) == lord_id).tolist() if lord_id else None
        realm = settle(country, wish, book, taken, lambda done: progress(0.1 + 0.9 * done), lord)
        plan = WorldPlan(wish, realm, base, country, lord_id)
        namer = Namer(book.place_names, f"{wish.seed} features", [*taken, *realm.town_names.values()])
        plan.sites = list(_sites(realm, country, book))
        for river in rivers:
            name = namer.river() if len(river) >= _NAMED_RIVERS_FROM else ""
            plan.paths.append(Course("river", name, list(map(lattice.cell, river))))
        for kind, steps in (("road", realm.roads), ("trail", realm.trails)):
            plan.paths += [Course(kind, "", list(map(lattice.cell, line))) for line in strands(steps)]
        if landscape:
            _till(realm, country, blank, wish.seed)
            busy = lattice.beside(lattice.mask(indexes(lattice, (site.cell for site in plan.sites))))
            features = named_features(country, busy | country.rivers, book.place_names, namer)
            plan.labels = [Caption(lattice.cell(cell), name) for cell, name in features if blank[cell]]
        if wish.region and realm.lands:
            towns = {lattice.cell(realm.lands.seat[row]): int(realm.towns[row]) for row in realm.town_names}
            plan.region = plan_region(plan.chart(alone=True), lattice, towns, wish.seed, book, [*taken, *realm.names])
        return plan


def _sites(realm: Realm, country: Country, book: Rulebook) -> Iterator[Spot]:
    assert realm.lands
    marked = set(country.places)
    for row in (*realm.town_names, *realm.castles):
        if (seat := int(realm.lands.seat[row])) not in marked:
            marked.add(seat)
            kind = size_of(realm.towns[row], book.domains.towns).site if realm.towns[row] else "stronghold"
            castle = realm.names[row].rpartition(" of ")[2].removesuffix(" March").removesuffix(" County")
            yield Spot(country.lattice.cell(seat), kind, realm.town_names.get(row) or f"{castle} Keep")


def _till(realm: Realm, country: Country, painted: Mask, seed: int) -> None:
    """Fields lie round the towns and along the rivers, on the land that was painted here."""
    assert realm.lands
    lattice = country.lattice
    townsfolk = np.bincount(realm.lands.seat, np.cbrt(realm.towns), lattice.size).astype(float)
    worked = lattice.blurred(townsfolk, 3) + 0.22 * country.rivers + 0.2 * stream(seed, "fields").random(lattice.size)
    needed = np.where(
        np.isin(country.terrain, ["clear", "grassland"]),
        0.42,
        np.where(np.isin(country.terrain, ["forest", "scrub"]), 0.9, np.inf),
    )
    country.terrain[painted & (realm.lands.holder >= 0) & (worked > needed)] = "farmland"
