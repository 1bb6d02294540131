"""Constructing the Region: its settlements, and dungeons and lairs that grow worse with distance from the border."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.country import Country
from acks_desktop.rules.world.lairs import Lair, lair_for
from acks_desktop.rules.world.lattice import Floats, Mask, stream
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.stocking import Stock

_LEAST_LAND = 20  # hexes
_RUMORS = 4
_LARGE_ENOUGH = 1000  # families, for a starting city


@dataclass
class Point:
    """A point of interest. `site` is the symbol to draw, where there is none yet."""

    kind: str
    name: str
    form: str
    cell: Cell | None
    site: str = ""
    danger: int = 0
    families: int = 0
    description: str = ""
    monster_key: str = ""
    rooms: list[Stock] = field(default_factory=list)


def lair_point(lair: Lair, cell: Cell | None, namer: Namer) -> Point:
    name = namer.feature("lair")
    form = f"Lair: {lair.monster.name.lower()}"
    return Point(
        kind="lair",
        name=name,
        form=form,
        cell=cell,
        site="lair",
        danger=lair.danger,
        families=0,
        description=lair.description,
        monster_key=lair.monster.key,
        rooms=lair.rooms,
    )


def best_window(held: Mask, wild: Mask, size: tuple[int, int]) -> tuple[int, int]:
    """The corner of the sheet that is most evenly shared between a realm and the wild. The masks are by column."""
    wide, high = (min(each, side) for each, side in zip(size, held.shape, strict=True))

    def counts(mask: Mask) -> Floats:
        sums = np.pad(mask.cumsum(0).cumsum(1), ((1, 0), (1, 0))).astype(float)
        return sums[wide:, high:] - sums[:-wide, high:] - sums[wide:, :-high] + sums[:-wide, :-high]  # type: ignore[no-any-return]

    score = np.minimum(counts(held) * 1.3, counts(wild)) + counts(wild) / 1000
    left, top = np.unravel_index(score.argmax(), score.shape)
    return int(left), int(top)


class Surveyor:
    """`towns` gives the families of the settlements whose size is known; `occupied` hexes have something already."""

    def __init__(
        self, country: Country, towns: Mapping[int, int], occupied: Mask, seed: int, namer: Namer, book: Rulebook
    ) -> None:
        self.country = country
        self.lattice = country.lattice
        self.towns = towns
        self.namer = namer
        self.book = book
        self.rules = book.dungeons.region
        self.cup = Cup(dice_key(seed, 0, "region", 0))
        self._forms = cycle(self.cup.sample(book.dungeons.forms, len(book.dungeons.forms)))
        self._chance = stream(seed, "region").random(self.lattice.size)
        self._free = country.dry & ~occupied
        if self._free.sum() < _LEAST_LAND:
            raise Refusal(f"A region needs at least {_LEAST_LAND} hexes of land with nothing on them.")
        self._room = np.minimum(self.lattice.steps_from(occupied), 3) + 1  # how far each hex is from any point
        wilds = self.lattice.patches(country.dry & ~country.barred)
        self._wild = self.lattice.mask(cell for each in wilds if 4 * len(each) >= len(wilds[0]) for cell in each)
        home = country.barred if country.barred.any() else self.lattice.mask(country.places)
        if not home.any():
            home = self.lattice.mask([int(np.where(self._free, country.appeal() + self._chance, -99).argmax())])
        self._depth = self.lattice.steps_from(home)
        self._inland = self.lattice.steps_from(self._wild & (self.lattice.blurred(self._wild, 8) > 0.5))
        self._deepest = max(2.0, float(np.quantile(self._depth[country.dry], 0.98)))

    def _take(self, wanted: Floats | Mask, spacing: float = 1) -> int | None:
        """The free hex that is most wanted, and that keeps its distance from the points so far."""
        if not self._free.any():
            return None
        score = wanted + spacing * np.minimum(self._room, 4) + 1.2 * self._chance - 3 * self.lattice.rim
        cell = int(np.where(self._free, score, -np.inf).argmax())
        self._free[cell] = False
        self._room = np.minimum(self._room, self.lattice.crow_flies(cell))
        return cell

    def _outpost(self, key: str, wanted: Floats | Mask) -> Iterator[Point]:
        kind = self.rules.outposts[key]
        if (cell := self._take(wanted)) is not None:
            name = (
                self.namer.place(self.country.setting_of(cell))
                if kind.pattern == "{}"
                else self.namer.plain(kind.pattern)
            )
            families = kind.families.roll(self.cup)
            yield Point(
                kind="settlement",
                name=name,
                form=kind.form,
                cell=self.lattice.cell(cell),
                site=kind.site,
                danger=0,
                families=families,
                description=kind.text,
            )

    def settlements(self) -> list[Point]:
        """The starting city comes first: a sizeable place near the border."""
        country = self.country
        rules = self.rules
        frontier = country.barred & self.lattice.beside(self._wild & (self.lattice.blurred(self._wild, 2) > 0.4))
        added = [
            each
            for _ in range(min(rules.forts, int(frontier.sum()) // 4))
            for each in self._outpost("fort", np.where(frontier, 20.0, 0))
        ]
        for key in ("dwarf", "elf"):
            if (suits := np.isin(country.terrain, rules.outposts[key].grounds) & self._wild & self._free).any():
                added += self._outpost(key, 20 * suits - 0.3 * abs(self._depth - 4))
        rank = {
            cell: np.log2(min(self.towns.get(cell, 0), _LARGE_ENOUGH) + 30) - 0.7 * self._inland[cell]
            for cell in country.places
        }
        drawn = sorted(rank, key=lambda cell: -rank[cell])
        drawn[1:] = sorted(
            drawn[1:], key=lambda cell: 0.15 * self._inland[cell] - np.log2(self.towns.get(cell, 0) + 30)
        )
        points = [
            Point("settlement", country.places[cell], "", self.lattice.cell(cell))
            for cell in drawn[: rules.settlements - len(added)]
        ]
        for _ in range(rules.settlements - len(added) - len(points)):
            points += self._outpost("village", 0.7 * country.appeal() + 5 * self._wild - 0.45 * self._depth)
        for point, quirk in zip(points, self.cup.sample(rules.quirks, len(points)), strict=False):
            point.description = f"{point.description} {quirk}".strip()
        points += added
        points[0].kind = "start"
        return points

    def _near_level(self, danger: int) -> Floats:
        depth = 1 + (self._deepest - 1) * (danger - 0.6) / self.book.dungeons.deepest
        return 8 * self._wild - 7 * abs(self._depth - depth) / self._deepest + 0.4 * np.log2(self.country.hardship)

    def _danger_at(self, cell: int) -> int:
        deepest = self.book.dungeons.deepest
        return int(np.clip(1 + deepest * (self._depth[cell] - 1) / self._deepest, 1, deepest))

    def _dungeon(self, kind: str, wanted: Floats, danger: int = 0) -> Iterator[Point]:
        if (cell := self._take(wanted)) is not None:
            form = next(self._forms)
            name = self.namer.realm(form.pattern) if form.pattern.endswith("{}") else self.namer.plain(form.pattern)
            yield Point(
                kind=kind,
                name=name,
                form=form.name,
                cell=self.lattice.cell(cell),
                site=form.site,
                danger=danger or self._danger_at(cell),
                families=0,
                description=form.text,
            )

    def dungeons(self, start: Cell) -> list[Point]:
        """One for beginners lies near the starting city, and a few bad ones in hard country near the border."""
        rules = self.rules
        deepest = self.book.dungeons.deepest
        found = list[Point]()
        from_start = self.lattice.crow_flies(self.lattice.index(start) or 0)
        for danger in rules.great_levels:
            far = danger == max(rules.great_levels)
            wanted = self._near_level(deepest if far else danger) - 0.3 * from_start * (danger == 1)
            found += self._dungeon("great", wanted, danger)
        found += self._dungeon("dungeon", 2 * self._wild - 3 * abs(from_start - 2), 1)
        for _ in range(rules.perils):
            found += self._dungeon("dungeon", self._near_level(1) + 2 * np.log2(self.country.hardship), deepest - 1)
        others = rules.sizes["dungeon"].number - 1 - rules.perils
        for place in range(others):
            found += self._dungeon("dungeon", self._near_level(1 + place * deepest // (others + 1)))
        return found

    def _column(self, cell: int) -> str:
        return self.country.maps.terrains[self.country.terrain[cell]].encounters

    def lairs(self) -> Iterator[Point]:
        """No two placed lairs are of one monster. The dynamic ones come last, and have no hex."""
        rules = self.rules
        kinds = Counter[str]()
        for place in range(number := rules.sizes["lair"].number):
            if (
                cell := self._take(self._near_level(1 + place * self.book.dungeons.deepest // number), 1.3)
            ) is not None:
                lair = lair_for(self._column(cell), self._danger_at(cell), self.cup, self.book, kinds)
                kinds[lair.monster.key] += 1
                yield lair_point(lair, self.lattice.cell(cell), self.namer)
        kinds.clear()
        land = np.flatnonzero(self._wild if self._wild.any() else self.country.dry).tolist()
        for _ in range(rules.dynamic_lairs):
            danger = self.cup.choose(range(rules.dynamic_danger[0], rules.dynamic_danger[1] + 1))
            enough = {key for key, made in kinds.items() if made >= rules.most_of_a_kind}
            lair = lair_for(self._column(self.cup.choose(land)), danger, self.cup, self.book, enough)
            kinds[lair.monster.key] += 1
            yield lair_point(lair, None, self.namer)

    def survey(self) -> list[Point]:
        points = self.settlements()
        assert points[0].cell
        dungeons = self.dungeons(points[0].cell)
        nearest = sorted(dungeons, key=lambda each: each.danger)[:_RUMORS]
        for hook, dungeon in zip(self.cup.sample(self.rules.hooks, len(nearest)), nearest, strict=False):
            points[0].description += f"\nRumor: {hook.format(dungeon.name.replace('The ', 'the ', 1))}"
        return [*points, *dungeons, *self.lairs()]
