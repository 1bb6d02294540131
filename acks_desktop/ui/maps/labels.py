"""What a map has to name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import atan2, degrees
from typing import NamedTuple

from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Look, Spot, through
from acks_desktop.core.figures import Face, mixed
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.ui.maps.heraldry import arms_drawing
from acks_desktop.ui.maps.realms import Realms
from acks_desktop.ui.maps.sprites import INK

SECRET_MARK = "†"
BUCKET = 12  # hex sides
GREAT = 8  # the weight of a city, whose name is larger
_LONGEST = 48
_LAND_INK = "#4a4030"
_WATER_INK = "#2c5878"
_PATH_BERTHS = 7


class Label(NamedTuple):
    weight: int  # the heavier is placed first, and shows from further out
    point: Point
    text: str  # a site with no name has a label with no text, which keeps others off its symbol
    style: str  # "site", "domain", "land", "path" or "number"
    colour: str
    face: Face
    source: Spot | Caption | None = None
    look: Look = Look()
    berths: Sequence[tuple[Point, float]] = ()  # where it may go on its land or along its path, and at what angle
    realm: int = 0  # that it names, or whose chief place it names
    hexes: int = 0
    arms: str = ""


class Labels(NamedTuple):
    buckets: dict[tuple[int, int], list[Label]]  # by the square of the map that they are in
    weights: list[int]  # from the heaviest
    styled: Sequence[Label] = ()  # those that the judge has sized or placed, which stay so


def _worded(text: str, secret: bool = False) -> str:
    short = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    return short + SECRET_MARK if secret and text else short


def _realm_labels(chart: Chart, realms: Realms) -> Iterator[Label]:
    inks = [mixed(colour.border, "#1a1008", 0.35) if realms.wash < 0.5 else INK for colour in realms.colours]
    for each in realms.names:
        livery = chart.liveries.get(each.domain_id)
        yield Label(
            weight=6 + min(each.size // 8, 1) + each.size // 64,
            point=each.berths[0],
            text=f"{_worded(each.name)}\n{each.figure}".strip(),
            style="domain",
            colour=inks[each.tint - 1],
            face=Face.CAPITALS,
            berths=[(point, 0) for point in each.berths],
            realm=each.domain_id,
            hexes=each.size,
            arms=arms_drawing(livery.arms) if livery and livery.arms else "",
        )


def _site_labels(chart: Chart, realms: Realms, realm_weights: dict[int, int]) -> Iterator[Label]:
    """A realm's chief place shows from as far out as the realm's name does."""
    kinds = chart.rules.sites
    centre = chart.hexmap.grid.centre
    unseated = dict(realm_weights)
    for site in sorted(chart.sites, key=lambda each: -kinds[each.kind].weight):
        if not chart.hexmap.holds(site.cell):
            continue
        realm = int(realms.heads[chart.place(site.cell)])
        realm_weight = unseated.pop(realm, 0) if site.name else 0
        yield Label(
            weight=max(kinds[site.kind].weight, realm_weight),
            point=centre(site.cell),
            text=_worded(site.name, site.secret),
            style="site",
            colour=site.look.colour or INK,
            face=Face(site.look.face or Face.BOLD),
            source=site,
            look=site.look,
            realm=realm if realm_weight else 0,
        )


def _path_label(chart: Chart, path: Course, cells: list[Cell]) -> Label:
    """It lies along a straight stretch, as near the middle as it can."""
    points = [through(chart.hexmap.grid, path.kind, cell) for cell in cells]
    berths = []
    for at in sorted(range(len(points)), key=lambda at: abs(at - len(points) / 2))[:_PATH_BERTHS]:
        stretch = points[max(at - 2, 0) : at + 3]
        (x0, y0), (x1, y1) = stretch[0], stretch[-1]
        angle = atan2(y1 - y0, x1 - x0)
        length = max(abs(complex(x1 - x0, y1 - y0)), 1)
        crooked = max(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length for x, y in stretch)
        middle = sum(x for x, _ in stretch) / len(stretch), sum(y for _, y in stretch) / len(stretch)
        berths.append((round(crooked + (5 - len(stretch)) / 2, 1), middle, round((degrees(angle) + 90) % 180 - 90)))
    berths.sort(key=lambda each: each[0])
    return Label(
        weight=3,
        point=berths[0][1],
        text=_worded(path.name, path.secret),
        style="path",
        colour=_WATER_INK if path.kind == "river" else INK,
        face=Face.ITALIC,
        berths=[(middle, angle) for _, middle, angle in berths],
    )


def gather(chart: Chart, realms: Realms, numbered: Sequence[Cell] = ()) -> Labels:
    """The `numbered` hexes are labelled with their numbers, for where those are too small to print in every hex."""
    hexmap = chart.hexmap
    centre = hexmap.grid.centre
    labels = list(_realm_labels(chart, realms))
    labels += list(_site_labels(chart, realms, {each.realm: each.weight for each in labels}))
    labels += [
        Label(
            weight=4,
            point=centre(each.cell),
            text=_worded(each.text, each.secret),
            style="land",
            colour=each.look.colour or _LAND_INK,
            face=Face(each.look.face or Face.ITALIC),
            source=each,
            look=each.look,
        )
        for each in chart.labels
        if hexmap.holds(each.cell)
    ]
    for path in chart.paths:
        if path.name and (cells := list(filter(hexmap.holds, path.cells))):
            labels.append(_path_label(chart, path, cells))
    labels += [
        Label(weight=0, point=centre(cell), text=hexmap.number(cell), style="number", colour=INK, face=Face.PLAIN)
        for cell in numbered
    ]
    buckets = defaultdict(list)
    for label in labels:
        buckets[int(label.point[0] // BUCKET), int(label.point[1] // BUCKET)].append(label)
    weights = sorted((label.weight for label in labels if label.text), reverse=True)
    return Labels(dict(buckets), weights, [label for label in labels if label.text and label.look.is_fixed])
