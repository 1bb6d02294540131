"""Laying a realm on a country: its land, domains, towns, rulers and roads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.world import WorldRules
from acks_desktop.rules.world import demographics
from acks_desktop.rules.world.country import Country
from acks_desktop.rules.world.demographics import Fiefs, draw_fiefs, hexes_for
from acks_desktop.rules.world.lattice import Floats, stream
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.roads import Step, lay_roads
from acks_desktop.rules.world.territories import Divider, Territories

_OLD_NAMES_FROM = 3  # a duchy's name is older than any town's
_LARGEST_POCKET = 20
_MOST_SMOOTHINGS = 4


@dataclass(frozen=True, slots=True)
class Wish:
    """What the judge asks for. With no number of vassals, each lord has the book's four to six."""

    seed: int
    realm: str = "principality"
    vassals: int | None = None
    density: int | None = None  # families in a 6-mile hex
    urban_shift: int = 0
    largest_shift: int = 0
    region: bool = False  # whether to stock one on its border


class DoesNotFit(Refusal):
    """`offer` is the largest realm that would, as its type and its number of vassals, if any would."""

    def __init__(self, message: str, offer: tuple[str, int | None] | None) -> None:
        super().__init__(message)
        self.offer = offer


class Ruler(NamedTuple):
    name: str
    sex: str
    class_key: str
    level: int


@dataclass(frozen=True, slots=True)
class Realm:
    """Each list has a row for each of the fiefs. One that is on no map has no `lands`."""

    fiefs: Fiefs
    names: list[str]
    rulers: list[Ruler]
    land_values: Ints  # gp a family
    towns: Ints  # families, or 0
    town_names: dict[int, str]
    density: int
    lands: Territories | None
    castles: list[int]  # the rows of the lord and great vassals who have no town to mark them
    roads: set[Step]
    trails: set[Step]


def describe(realm: str, vassals: int | None, rules: WorldRules) -> str:
    name = rules.tiers[realm].name.lower()
    each = f" with {count(vassals, 'vassal')} to each lord" if vassals and realm != next(iter(rules.tiers)) else ""
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}{each}"


def _refuse_too_large(wish: Wish, room: int, needs: Callable[[Fiefs], int], lowest: int, rules: WorldRules) -> None:
    needed = needs(draw_fiefs(wish.realm, wish.vassals, wish.seed, rules))
    if needed <= room:
        return
    tiers = list(rules.tiers)
    (fewest, most) = rules.vassals
    smaller = (
        (realm, vassals)
        for realm in tiers[lowest : tiers.index(wish.realm) + 1][::-1]
        for vassals in range(most, fewest - 1, -1)
    )
    offer = next((each for each in smaller if needs(draw_fiefs(*each, wish.seed, rules)) <= room), None)
    raise DoesNotFit(
        f"{describe(wish.realm, wish.vassals, rules).capitalize()} needs {count(needed, 'hex', 'hexes')}, and there "
        f"{'is' if room == 1 else 'are'} {count(room, 'hex', 'hexes')} of free land in one piece."
        + (f" {describe(*offer, rules).capitalize()} would fit." if offer else ""),
        offer,
    )


def _choose_land(country: Country, size: int, free: list[int], beside: list[int], appeal: Floats) -> list[int]:
    """It spreads through easy country, from the lord's own land or from a good site to one side of the map."""
    lattice = country.lattice
    within = set(free)
    ease = np.minimum(country.hardship, 6) * (1 - 0.15 * country.rivers)
    if beside:
        far = lattice.spread(beside, ease.tolist(), within)[0]
        start = next(cell for cell in far if cell in within)
    else:
        fertile = lattice.blurred(country.dry / ease + 0.6 * country.water, 12)
        off_centre = np.hypot(lattice.x - lattice.x[free].mean(), lattice.y - lattice.y[free].mean())
        margin = np.minimum(lattice.steps_from(lattice.rim), 4) / 4
        score = 4 * fertile + 0.3 * appeal + 2 * off_centre / off_centre[free].max(initial=1) + 2 * margin
        start = free[int(score[free].argmax())]
        far = lattice.spread([start], ease.tolist(), within)[0]
    rank = np.zeros(lattice.size)
    rank[list(far)] = list(far.values())
    rank = lattice.blurred(rank * (0.8 + 0.1 * ease), 2) / (lattice.blurred(rank > 0, 2) + 1e-9)
    land = lattice.grow(start, size, rank.tolist(), within)
    for _ in range(_MOST_SMOOTHINGS):  # a few hexes that it has gone round are taken in, at the cost of its edge
        wilds = lattice.patches(sorted(within.difference(land)))[1:]
        if not (pockets := [cell for patch in wilds if len(patch) <= _LARGEST_POCKET for cell in patch]):
            break
        rank[pockets] = 0
        land = lattice.grow(start, size, rank.tolist(), within)
    return land


def _territories(
    country: Country, wish: Wish, fiefs: Fiefs, own: list[int], book: Rulebook, progress: Callable[[float], None]
) -> Territories:
    lattice = country.lattice
    rules = book.world
    density = max(1, round((wish.density or rules.usual_density) * country.hex_area))

    def needs(each: Fiefs) -> int:
        return hexes_for(int(each.realm_families[0] - (each.families[0] if own else 0)), density)

    near = lattice.beside(lattice.mask(own))
    free = next((each for each in lattice.patches(country.dry & ~country.barred) if not own or near[each].any()), [])
    _refuse_too_large(wish, len(free), needs, int(bool(own)), rules)
    rng = stream(wish.seed, "borders")
    appeal = country.appeal() + 0.4 * rng.random(lattice.size)
    cost = np.sqrt(country.hardship) * (0.7 + 0.6 * rng.random(lattice.size))
    divider = Divider(
        lattice, fiefs, cost, appeal, density, most=max(1, int(book.domains.most_hexes / country.hex_area))
    )
    cells = _choose_land(country, needs(fiefs), free, own, appeal)
    lands = divider.divide(cells, fiefs.vassals()[0] if own else [0], progress)
    if own:
        lands.seat[0] = own[int(appeal[own].argmax())]
    return lands


def _roads(
    country: Country, fiefs: Fiefs, lands: Territories, towns: Ints, castles: list[int], seed: int
) -> tuple[set[Step], set[Step]]:
    """A road runs from each sizeable town to its liege's."""
    lattice = country.lattice
    seats = lands.seat
    stops = set(seats[[0, *np.flatnonzero(towns), *castles]].tolist())
    stops.update(cell for cell in country.places if lands.holder[cell] >= 0)
    pairs = [(seats[row], seats[fiefs.liege[row]]) for row in np.flatnonzero(towns >= country.rules.road_from) if row]
    cost = country.hardship * (0.85 + 0.3 * stream(seed, "roads").random(lattice.size)) + 0.5 * country.rivers
    cost[[cell for step in country.roads for cell in step]] = 0.2
    highways = [(int(one), int(other)) for one, other in pairs if other in stops]
    roads, trails = lay_roads(lattice, stops, highways, cost, set(np.flatnonzero(country.dry).tolist()))
    return roads - country.roads, trails - country.roads


def _names(
    country: Country | None, fiefs: Fiefs, seats: list[int], towns: Ints, namer: Namer, rules: WorldRules
) -> tuple[list[str], dict[int, str]]:
    """A town keeps the name that the map gives it, and a county is named for its town."""
    patterns = [tier.pattern for tier in rules.tiers.values()]
    drawn = dict(country.places if country else {})
    names = []
    town_names = {}
    for row, (tier, families) in enumerate(zip(fiefs.tier.tolist(), towns.tolist(), strict=True)):
        setting = country.setting_of(seats[row]) if country and (families or row % 3 == 0) else "inland"
        if families:
            town_names[row] = (country and drawn.pop(seats[row], "")) or namer.place(setting)
        if tier >= _OLD_NAMES_FROM:
            names.append(namer.realm(patterns[tier]))
        elif families and tier and namer.reserve(name := patterns[tier].format(town_names[row])):
            names.append(name)
        else:
            names.append(namer.place(setting, patterns[tier]))
    return names, town_names


def draw_ruler(namer: Namer, classes: list[str], level: int, book: Rulebook) -> Ruler:
    key = namer.pick(classes)
    kind = book.classes[key]
    sex = book.powers.classes[key].usual_sex or namer.pick(("Male", "Female"))
    return Ruler(namer.person(book.names.races[kind.race], sex), sex, key, min(level, kind.top_level))


def settle(
    country: Country | None,
    wish: Wish,
    book: Rulebook,
    taken: Iterable[str] = (),
    progress: Callable[[float], None] = lambda _: None,
    lord: list[int] | None = None,
) -> Realm:
    """With `lord`, the top domain exists already and holds those hexes, so only its vassals are new."""
    rules = book.world
    fiefs = draw_fiefs(wish.realm, wish.vassals, wish.seed, rules)
    lands = _territories(country, wish, fiefs, lord or [], book, lambda done: progress(0.8 * done)) if country else None
    towns = demographics.town_sizes(fiefs, rules, wish.urban_shift, wish.largest_shift)
    towns[0] *= lord is None
    dice = book.domains.land_roll
    rng = stream(wish.seed, "land values")
    namer = Namer(book.place_names, wish.seed, taken)
    values = dice.bonus + sum(rng.integers(1, sides + 1, (number, len(fiefs))).sum(0) for number, sides in dice.dice)
    castles: list[int] = []
    roads: tuple[set[Step], set[Step]] = set(), set()
    if country and lands:
        lowest, highest = (
            dice.bonus + sum(number * (sides if top else 1) for number, sides in dice.dice) for top in (0, 1)
        )
        values = np.clip(values + country.measure("land")[lands.seat].astype(int), lowest, highest)
        for row in np.flatnonzero(towns):  # a drawn town is no smaller than its symbol says
            towns[row] = max(towns[row], country.drawn_sizes.get(lands.seat[row], 0))
        marked = set(lands.seat[np.flatnonzero(towns)].tolist()) | set(country.places) | set(lord or ())
        for row in np.flatnonzero(fiefs.tier >= fiefs.tier[0] - 1):
            if lands.seat[row] not in marked:
                marked.add(lands.seat[row])
                castles.append(int(row))
        roads = _roads(country, fiefs, lands, towns, castles, wish.seed)
    progress(0.9)
    names, town_names = _names(country, fiefs, lands.seat.tolist() if lands else [], towns, namer, rules)
    classes = [key for key, weight in rules.ruler_classes.items() for _ in range(weight)]
    levels = demographics.ruler_levels(fiefs, towns, rules).tolist()
    rulers = [draw_ruler(namer, classes, level, book) for level in levels]
    density = wish.density or rules.usual_density
    paved, trails = roads
    return Realm(
        fiefs=fiefs,
        names=names,
        rulers=rulers,
        land_values=np.asarray(values),
        towns=towns,
        town_names=town_names,
        density=density,
        lands=lands,
        castles=castles,
        roads=paved,
        trails=trails,
    )
