"""A world that is worked out but not yet saved: what the preview shows is what is then written."""

from dataclasses import dataclass, field, replace

import numpy as np

from acks_desktop.campaign.adventure.world.regions import RegionPlan
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Spot
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.country import Country
from acks_desktop.rules.world.settling import Realm, Wish


@dataclass(frozen=True, slots=True)
class Landscape:
    """With no size, the map is as large as the realm needs."""

    shore: str = "coast"
    climate: str = "temperate"
    size: tuple[int, int] | None = None


@dataclass
class WorldPlan:
    """`base` is the map as it stands, and the rest is what is added. Vassals of a domain on no map have no `base`."""

    wish: Wish
    realm: Realm
    base: Chart | None = None
    country: Country | None = None
    lord_id: int | None = None  # the domain that is given vassals, which is the realm's first row
    paths: list[Course] = field(default_factory=list)
    sites: list[Spot] = field(default_factory=list)
    labels: list[Caption] = field(default_factory=list)
    region: RegionPlan | None = None

    @property
    def name(self) -> str:
        return self.realm.names[0].rpartition(" of ")[2]

    def chart(self, *, alone: bool = False) -> Chart:
        """The map as it will be, or `alone` with no terrain round the selection. New domains' ids are for drawing."""
        base = self.base
        country = self.country
        lands = self.realm.lands
        assert base and country and lands
        terrain = base.terrain.copy()
        holders = base.holders.copy()
        first = max(base.domains, default=0) + 1
        ids = [self.lord_id or first, *range(first + 1, first + len(self.realm.fiefs))]
        left, top = base.place(country.lattice.first)
        at = country.lattice.col + left, country.lattice.row + top
        codes = {"": 0} | {key: each.code for key, each in base.rules.terrains.items()}
        planned = np.array([codes[key] for key in country.terrain])
        terrain[at] = planned if alone else np.where(planned > 0, planned, terrain[at])
        holders[at] = np.where(lands.holder >= 0, np.array(ids)[lands.holder], holders[at])
        lieges = [ids[row] if row >= 0 else None for row in self.realm.fiefs.liege.tolist()]
        sites = [*(base.sites), *(self.sites)]
        if self.region:
            sites += self.region.sites
        return replace(
            base,
            terrain=terrain,
            holders=holders,
            domains=dict(zip(ids, zip(self.realm.names, lieges, strict=True), strict=True)) | base.domains,
            sites=sites,
            labels=base.labels + self.labels,
            paths=base.paths + self.paths,
        )


def summary(plan: WorldPlan, book: Rulebook) -> tuple[str, str]:
    """A heading, and what it holds."""
    realm = plan.realm
    new = slice(int(bool(plan.lord_id)), None)
    tiers = list(book.world.tiers.values())
    fiefs = realm.fiefs
    numbers = np.bincount(fiefs.tier[new]).tolist()
    parts = ", ".join(
        count(number, tier.name.lower(), tier.plural) for number, tier in list(zip(numbers, tiers, strict=False))[::-1]
    )
    lines = [
        f"{count(sum(numbers), 'domain')}: {parts}.",
        f"{count(int(fiefs.families[new].sum()), 'peasant family', 'peasant families')}",
    ]
    lines[1] += f" on {count(int((realm.lands.holder >= 0).sum()), 'hex', 'hexes')}." if realm.lands else ", on no map."
    if realm.town_names:
        largest = int(realm.towns.argmax())
        size = size_of(realm.towns[largest], book.domains.towns).name.lower()
        lines.append(
            f"{count(len(realm.town_names), 'settlement')}, of {figure(int(realm.towns.sum()))} families. "
            f"The largest is {realm.town_names[largest]}, a {size} of {figure(int(realm.towns[largest]))}."
        )
    if plan.region:
        points = plan.region.points
        lines.append(
            f"{count(sum(bool(each.cell) for each in points), 'point')} of interest, starting from {points[0].name}."
        )
    return "The new vassals" if plan.lord_id else realm.names[0], "\n".join(lines)
