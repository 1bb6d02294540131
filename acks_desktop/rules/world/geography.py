"""Land that looks like land: a coast, ranges, rain from the prevailing wind, and what grows under it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from acks_desktop.rules.tables.world import Climate, Shore
from acks_desktop.rules.world.lattice import Floats, Lattice, Mask, stream
from acks_desktop.rules.world.rivers import drain, rivers_of

Keys = NDArray[np.object_]  # a terrain's key for each hex; empty where it is blank
_RANGE_SPACING = 30  # hexes between one mountain range and the next
_MOUNTAINS = 0.89  # the share of the land that is lower
_HILLS = 0.72
_LARGEST_LAKE = 12  # on a small map
_HEXES_A_LAKE = 1800


@dataclass(frozen=True, slots=True)
class Land:
    terrain: Keys
    height: Floats
    rivers: list[list[int]]  # each from its source down to water or to another river, the greatest first


def noise(x: Floats, y: Floats, wavelength: float, rng: np.random.Generator, keep: float = 0.55) -> Floats:
    """Smooth random hills of every size from the wavelength down to two hexes, with a deviation of 1."""
    total = np.zeros_like(x)
    strength = 1.0
    while wavelength >= 2:
        turn = rng.random() * 2 * np.pi
        slopes = np.exp(2j * np.pi * rng.random((64, 64)))
        at = (x + 1j * y) * np.exp(1j * turn) / wavelength + 64 * complex(*rng.random(2))
        left, top = np.floor(at.real).astype(int), np.floor(at.imag).astype(int)
        for right, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
            offset = at - (left + right) - 1j * (top + down)
            pull = _eased(1 - abs(offset.real)) * _eased(1 - abs(offset.imag))
            total += strength * pull * (offset * slopes[(left + right) % 64, (top + down) % 64]).real
        wavelength = wavelength / 2
        strength = strength * keep
    return (total - float(total.mean())) / float(total.std() or 1)


def _eased(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)


def _ranked(values: Floats, among: Mask) -> Floats:
    """The share of some hexes that each one is above."""
    return np.searchsorted(np.sort(values[among]), values) / max(1, int(among.sum()))


def _sea(lattice: Lattice, shore: Shore, rng: np.random.Generator) -> Mask:
    x, y = lattice.x, lattice.y
    span = max(8.0, float(np.sqrt(np.ptp(x) * np.ptp(y))))
    east, south = (2 * each / max(1, each.max()) - 1 for each in (x, y))
    turn = rng.random() * 2 * np.pi
    seaward = east * np.cos(turn) + south * np.sin(turn)
    outward = (east**4 + south**4) ** 0.5
    rise = 0.36 * noise(x, y, span * 0.55, rng, 0.62) - shore.one_sided * seaward - shore.all_round * outward
    rise -= (shore.all_round if shore.one_sided == 0 else 0) * 3 * np.exp(-lattice.steps_from(lattice.rim) / 0.8)
    low = rise <= np.quantile(rise, shore.sea / 100)
    seas = lattice.patches(low)
    return lattice.mask(
        each for patch in seas if patch is seas[0] or lattice.rim[patch].any() or len(patch) > 40 for each in patch
    )


def _relief(lattice: Lattice, inland: Floats, rng: np.random.Generator) -> Floats:
    """A range follows a line along which a slow noise crosses zero, wherever another noise lets it rise."""
    x, y = lattice.x, lattice.y
    spacing = _RANGE_SPACING * max(1, lattice.size / 3000) ** 0.24
    fold = noise(x, y, spacing, rng, 0.36)
    steepness = lattice.blurred(np.abs(fold[lattice.around] - fold[:, None]).max(axis=1), 3)
    crest = np.exp(-np.abs(fold) / (steepness + 1e-9) / (spacing / 14))
    uplift = 1 / (1 + np.exp(-1.8 * noise(x, y, spacing * 0.9, rng, 0.4) - 0.6))
    uplift *= 1 + 0.2 * noise(x, y, 7, rng)
    relief: Floats = crest * uplift * np.minimum(1, 0.35 + inland / 6) + 0.075 * noise(x, y, 11, rng, 0.7)
    return relief


def _rain(lattice: Lattice, sea: Mask, relief: Floats, rng: np.random.Generator) -> Floats:
    """The wind takes up water over the sea, and drops it where the land rises, leaving a dry lee."""
    shape = lattice.columns, lattice.rows
    water = sea.reshape(shape)
    rise = np.clip(relief - 0.25, 0, 1).reshape(shape)
    air = np.full(lattice.rows, 0.7)
    rain = np.zeros(shape)
    for col in range(lattice.columns)[:: 1 if rng.random() < 0.6 else -1]:
        air = np.convolve(np.pad(air, 1, "edge"), [0.25, 0.5, 0.25], "valid")
        air = np.where(water[col], air + 0.25 * (1 - air), air * (1 - 0.35 * rise[col]) + 0.025 * (0.7 - air))
        rain[col] = air * (1 + 0.6 * rise[col])
    fallen = rain.ravel()
    patchy = noise(lattice.x, lattice.y, max(14, np.sqrt(lattice.size) / 6), rng, 0.85)
    wet: Floats = (fallen - fallen[~sea].mean()) / (fallen[~sea].std() or 1) + 1.4 * patchy
    return wet


def _cover(high: Floats, wet: Floats, warm: Floats, marshy: Mask) -> Keys:
    """The first that applies. Each measure runs from about 0 to 1."""
    mountain = high > _MOUNTAINS
    hill = high > _HILLS
    wooded = wet > 0.66
    choices = {
        "ice": warm < -0.1,
        "forested_mountains": mountain & (wet > 0.8) & (high < 0.95) & (warm > 0.15),
        "mountains": mountain,
        "forested_hills": hill & wooded & (warm > 0.1),
        "barrens": hill & (wet < 0.06),
        "hills": hill,
        "tundra": warm < 0.1,
        "swamp": marshy,
        "jungle": wooded & (warm > 0.8),
        "evergreen": (wet > 0.5) & (warm < 0.33),
        "forest": wooded,
        "desert": (wet < 0.08) & (warm > 0.55),
        "scrub": wet < 0.16,
        "grassland": wet < 0.42,
    }
    return np.select(list(choices.values()), list(choices), "clear").astype(object)


def make_land(lattice: Lattice, seed: int, shore: Shore, climate: Climate) -> Land:
    rng = stream(seed, "land")
    sea = _sea(lattice, shore, rng)
    if sea.all():
        return Land(np.full(lattice.size, "coast", object), np.zeros(lattice.size), [])
    inland = lattice.steps_from(sea)
    relief = _relief(lattice, inland, rng)
    ground = relief + 0.11 * np.sqrt(lattice.blurred(inland, 3)) + 0.2 * lattice.blurred(lattice.rim, 1)
    high = _ranked(relief, ~sea)
    wet = _ranked(_rain(lattice, sea, relief, rng), ~sea) + climate.wetter
    below, height = drain(lattice, ground, sea)
    depth = height - ground
    lakes = np.zeros(lattice.size, np.bool_)
    basins = lattice.patches((depth > 0.05) & (inland > 2) & (wet > 0.15) & (high < _HILLS))
    for basin in basins[: 2 + lattice.size // _HEXES_A_LAKE]:
        if len(basin) > 1:
            deepest = max(basin, key=depth.__getitem__)
            size = min((len(basin) + 1) // 2, int(_LARGEST_LAKE * max(1, lattice.size / 2000) ** 0.5))
            lakes[lattice.grow(deepest, size, -depth, set(basin))] = True  # type: ignore[arg-type]
    rivers = rivers_of(below, np.clip(wet, 0.05, 1) + 0.6 * (high > _HILLS), sea | lakes)
    watered = lattice.blurred(lattice.mask(each for river in rivers for each in river) | lakes, 1)
    southward = lattice.y / max(1, lattice.y.max()) - 0.5
    warm = climate.warmth + southward * min(0.85, 0.12 + lattice.rows / 330) - 0.12 * np.clip(relief, 0, 1)
    warm += 0.035 * noise(lattice.x, lattice.y, 12, rng)
    boggy = lattice.blurred((high < 0.2) * (watered + 0.15 * (inland < 3) + 3 * np.minimum(depth, 0.08)), 1)
    boggy = _ranked(boggy * np.clip(wet + 0.3, 0, 1), ~sea & ~lakes)
    terrain = _cover(high, wet + 0.2 * watered, warm, boggy > 0.965 - 0.1 * climate.wetter)
    peaks = np.flatnonzero((terrain == "mountains") & (rng.random(lattice.size) < 0.004))
    terrain[peaks] = "volcano"
    terrain[lakes] = "lake"
    terrain[sea] = np.where(lattice.steps_from(~sea) > 1, "ocean", "coast")[sea]
    return Land(terrain, height, rivers)


def fill_blanks(lattice: Lattice, drawn: Keys, made: Keys, seed: int) -> Keys:
    """What is drawn runs on for a few hexes, raggedly, before the made land takes over."""
    rng = stream(seed, "blanks")
    blank = drawn == ""
    _, back = lattice.spread(
        np.flatnonzero(~blank).tolist(), (0.5 + rng.random(lattice.size)).tolist(), range(lattice.size)
    )
    carried = drawn.copy()
    for here, came_by in back.items():
        carried[here] = carried[came_by]
    reach = 1.5 + 1.2 * noise(lattice.x, lattice.y, 6, rng)
    return np.where(~blank | ((lattice.steps_from(~blank) <= reach) & (carried != "")), carried, made)


def rivers_for(lattice: Lattice, relief: Floats, water: Mask, seed: int) -> list[list[int]]:
    """For a drawn map, whose heights are known only by its terrain. With no water, rivers leave by its edge."""
    outlets = water if water.any() else lattice.rim
    ground = lattice.blurred(relief, 2) + 0.07 * np.sqrt(lattice.steps_from(outlets))
    ground += 0.03 * noise(lattice.x, lattice.y, 8, stream(seed, "rivers"))
    return rivers_of(drain(lattice, ground, outlets)[0], 0.5 + relief, outlets)
