"""A realm in figures: its domains tier by tier, its towns and its levelled people (rulings R73 and R74)."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.world import Demographics, Settlement, WorldRules
from acks_desktop.rules.world.lattice import stream


@dataclass(frozen=True, slots=True)
class Fiefs:
    """A realm's domains, from the top down, with each liege's vassals side by side."""

    tier: Ints  # 0 for a barony
    liege: Ints  # a row, or -1
    families: Ints
    realm_families: Ints

    def __len__(self) -> int:
        return len(self.tier)

    def vassals(self) -> list[range]:
        bounds = np.searchsorted(self.liege, np.arange(len(self) + 1)).tolist()
        return list(map(range, bounds, bounds[1:]))


_MOST_OF_A_TIER = 1_000_000


class Urban(NamedTuple):
    families: int
    largest: int


def draw_fiefs(realm: str, vassals: int | None, seed: int, rules: WorldRules) -> Fiefs:
    """Baronies differ, but those of one march average the table's figure, so the realm's total is the table's."""
    rng = stream(seed, "fiefs")
    top = list(rules.tiers).index(realm)
    fewest, most = (vassals, vassals) if vassals else rules.vassals
    lieges = [np.array([-1])]
    first = 0
    for _ in range(top):
        lords = np.arange(first, first := first + len(lieges[-1]))
        numbers = rng.integers(fewest, most + 1, len(lords))
        if numbers.sum() > _MOST_OF_A_TIER:
            raise Refusal(f"That is over {_MOST_OF_A_TIER:,} domains. Choose a smaller realm, or fewer vassals.")
        lieges.append(lords.repeat(numbers))
    tier = np.repeat(np.arange(top, -1, -1), list(map(len, lieges)))
    liege = np.concatenate(lieges)
    families = np.array([each.families for each in rules.tiers.values()])[tier]
    half = rules.barony_spread // 2
    shift = rng.integers(-half, half + 1, len(lieges[-1]))
    families[first:] += shift
    if top:  # each takes its shift from the barony before it in its march, and the first from the last
        before = np.arange(len(shift)) - 1
        marches = lieges[-1]
        starts = np.flatnonzero(np.diff(marches, prepend=-1))
        before[starts] = np.searchsorted(marches, marches[starts], "right") - 1
        families[first + before] -= shift
    realm_families = families.copy()
    for lower in range(top):
        np.add.at(realm_families, liege[tier == lower], realm_families[tier == lower])
    return Fiefs(tier, liege, families, realm_families)


def usual_families(tier: int, vassals: int, rules: WorldRules) -> int:
    own = list(rules.tiers.values())[tier].families
    return own + vassals * usual_families(tier - 1, vassals, rules) if tier else own


def domains_for(families: int, rules: WorldRules) -> Line:
    """In proportion to the greatest realm of the least kind that holds so many."""
    kinds = list(rules.tiers.values())
    tier = next((at for at, kind in enumerate(kinds) if families <= kind.most_families), len(kinds) - 1)
    kind = kinds[tier]
    most = sum(max(rules.vassals) ** below for below in range(tier + 1))
    why = (
        f"{figure(families)} of the {figure(kind.most_families)} families of the greatest {kind.name.lower()}, which "
        f"has {figure(most)}"
    )
    return Line("Domains", max(1, round(most * families / kind.most_families)), Unit.PLAIN, why, "Realms by Type")


def hexes_for(families: int, density: int) -> int:
    return max(1, round(families / density))


def urban_for(families: int, rules: WorldRules, urban_shift: int = 0, largest_shift: int = 0) -> Urban:
    """A realm keeps its place within a row of the table when it is shifted to another."""
    rows = range(len(rules.urban))
    starts = [row.families for row in rules.urban]
    place = float(np.interp(families, starts, rows))
    place = place + urban_shift if place + urban_shift >= 0 else place / 2
    urban = round(np.interp(place, rows, starts)) * rules.urban_share // WHOLE
    largest = round(np.interp(place + largest_shift, rows, [row.largest for row in rules.urban]))
    return Urban(urban, min(urban, largest))


def town_sizes(fiefs: Fiefs, rules: WorldRules, urban_shift: int = 0, largest_shift: int = 0) -> Ints:
    """Each realm's largest settlement, or 0 for hamlets. The others move against the capital."""
    families = int(fiefs.realm_families[0])
    urban = urban_for(families, rules, urban_shift, largest_shift)
    usual = urban_for(families, rules, urban_shift)
    as_if = fiefs.realm_families * usual.families / max(1, urban_for(families, rules).families)
    sizes = np.interp(as_if, [row.families for row in rules.urban], [row.largest for row in rules.urban])
    rows = -largest_shift * rules.other_towns_shift / WHOLE
    sizes = np.minimum(sizes * 2**rows, 0.9 * urban.largest)  # a row is about a doubling
    sizes[0] = 0
    sizes *= min(1, (urban.families - urban.largest) / max(1, sizes[sizes >= rules.least_town].sum()))
    sizes[0] = urban.largest
    return np.where(sizes >= rules.least_town, sizes + 1e-6, 0).astype(np.int64)


def settlement_of(families: int, rules: WorldRules) -> Settlement:
    return rules.settlements[bisect_right([row.families for row in rules.settlements], families) - 1]


def ruler_levels(fiefs: Fiefs, towns: Ints, rules: WorldRules) -> Ints:
    """By the realm's size within its tier, and never below what its town would need on its own."""
    levels = np.zeros(len(fiefs), np.int64)
    for place, tier in enumerate(rules.tiers.values()):
        smallest, largest = (usual_families(place, each, rules) for each in rules.vassals)
        spread = rules.barony_spread if place == 0 else 0
        rows = fiefs.tier == place
        levels[rows] = np.interp(fiefs.realm_families[rows], (smallest - spread, largest + spread), tier.levels).round()
    for row in np.flatnonzero(towns):
        levels[row] = max(levels[row], settlement_of(towns[row], rules).ruler_level)
    return levels


def levelled_people(people: int, rules: Demographics) -> list[Line]:
    """Maximum NPC Population by Realm Type, for any population."""
    some, among = rules.first_level
    why = f"{some / among:.2%} of {figure(people)} people are of 1st level; each level is {rules.rarer_by} times rarer"
    return [
        Line(
            f"Level {level}",
            round(people * some / among / rules.rarer_by ** (level - 1)),
            Unit.PLAIN,
            why,
            "Demographics of Leveled Characters",
        )
        for level in range(1, rules.top_level + 1)
    ]


def shared_by_level(number: int, rules: Demographics) -> list[int]:
    """So many of one class, from 1st level up to the highest that any has, each level rarer than the last."""
    shares = (number * (1 - 1 / rules.rarer_by) / rules.rarer_by**above for above in range(1, rules.top_level))
    higher = [counted for counted in map(round, shares) if counted]
    return [number - sum(higher), *higher]


def highest_level(number: int, rules: Demographics) -> int:
    return len(shared_by_level(number, rules))
