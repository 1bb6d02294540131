"""A map as Text Mapper's plain text, in the words of its Gnomeyland library where that has them."""

from collections import defaultdict
from collections.abc import Iterator

from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing import Numbering, Spot
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.core.hexes import Cell
from acks_desktop.core.paths import bundled
from acks_desktop.exchange.maps.textmapper_remarks import Remark

_TERRAINS = {
    "": "empty",
    "clear": "light-soil",
    "farmland": "light-soil fields",
    "grassland": "light-green grass",
    "scrub": "soil bushes",
    "forest": "green forest",
    "evergreen": "dark-green fir-forest",
    "jungle": "dark-green forest jungle",
    "hills": "light-green hill",
    "forested_hills": "green forest-hill",
    "mountains": "light-grey mountains",
    "forested_mountains": "green forest-mountains",
    "volcano": "dark-grey mountain volcano",
    "swamp": "blue-green swamp",
    "desert": "sand desert",
    "barrens": "rock",
    "tundra": "light-grey tundra",
    "ice": "white",
    "lake": "water",
    "coast": "water coast",
}
_SITES = {"large_town": "large-town", "stronghold": "keep"}
_IN_GNOMEYLAND = {"city", "large_town", "town", "village", "stronghold", "tower", "shrine"}
_PATHS = {
    "river": 'stroke="#5f8fb0" stroke-width="12"',
    "road": 'stroke="#7d4f24" stroke-width="8"',
    "trail": 'stroke="#6b4a2b" stroke-width="5" stroke-dasharray="12 14"',
    "canyon": 'stroke="#8a6f55" stroke-width="30" stroke-opacity="0.6"',
    "cliff": 'stroke="#5d4a3a" stroke-width="14" stroke-dasharray="3 16"',
    "border": 'stroke="#8c2f2a" stroke-width="9" stroke-dasharray="30 14"',
}
_FURTHEST_ON_A_PATH = 999
_SAFE = str.maketrans({'"': "''", "“": "‘", "”": "’", "<": "‹", ">": "›", "&": "+"})  # Text Mapper's output is SVG
_LEG = 2000  # hexes of a path on one line


def _point(cell: Cell, dotted: bool) -> str:
    return ("." if dotted else "").join(f"{'-' if each < 0 else ''}{abs(each):02}" for each in cell)


def _waypoint(cell: Cell, dotted: bool) -> str:
    """Text Mapper reads a dotted point of a path only if it has a level."""
    return f"{_point(cell, dotted)}.00" if dotted else _point(cell, dotted)


def _definitions(chart: Chart) -> Iterator[str]:
    """Without its attributes a path is filled in black, and a word that the library lacks draws nothing."""
    for kind in sorted({path.kind for path in chart.paths}):
        yield f'{kind} path attributes fill="none" {_PATHS.get(kind, _PATHS["trail"])}'
    for kind in sorted({site.kind for site in chart.sites} - _IN_GNOMEYLAND):
        drawing = bundled("resources", "sites", f"{chart.rules.sites[kind].glyph}.svg")
        if drawing.exists():
            shapes = " ".join(drawing.read_text(encoding="utf-8").partition(">")[2].replace("</svg>", "").split())
            yield f'{_SITES.get(kind, kind)} xml <g transform="scale(1.6) translate(-50,-50)">{shapes}</g>'


def _grid_warnings(chart: Chart) -> Iterator[str]:
    hexmap = chart.hexmap
    if hexmap.pointy or not hexmap.shift_even:
        yield (
            "Text Mapper itself has only flat-topped hexes with the even columns lower, so it will draw this map out "
            "of shape. This app and Text Mapper’s Obsidian plugin read the grid from the file’s option lines."
        )
    if any(abs(col) > _FURTHEST_ON_A_PATH for path in chart.paths for col, _ in path.cells):
        yield f"Text Mapper itself misreads a path beyond column {_FURTHEST_ON_A_PATH}."


def _quoted(name: str) -> list[str]:
    return [f'"{name.translate(_SAFE)}"'] if name else []


def _is_plain(features: list[tuple[str, str, bool]]) -> bool:
    """Whether a hex's line says it all. A reader gives the quoted names to the sites in turn, one site of a kind."""
    kinds = [kind for kind, _, _ in features if kind]
    named = [bool(name) for _, name, _ in features]
    return (
        len(set(kinds)) == len(kinds)
        and named == sorted(named, reverse=True)
        and not any(secret or name != name.translate(_SAFE) for _, name, secret in features)
    )


def _hex_lines(chart: Chart, dotted: bool) -> Iterator[str]:
    hexmap = chart.hexmap
    rules = chart.rules
    words = {0: _TERRAINS[""]}
    words |= {each.code: _TERRAINS.get(each.glyph or key, each.glyph or key) for key, each in rules.terrains.items()}
    features: dict[Cell, list[tuple[str, str, bool]]] = defaultdict(list)
    for cell, kind, name, secret, *_ in [
        *chart.sites,
        *(Spot(each.cell, "", each.text, each.secret) for each in chart.labels),
    ]:
        features[cell].append((kind, name, secret))
    notes = {note.cell: note.text for note in chart.notes}
    for col, (codes, fogs) in enumerate(
        zip(chart.terrain.tolist(), chart.fog.tolist(), strict=True), hexmap.first_column
    ):
        for row, (code, fog) in enumerate(zip(codes, fogs, strict=True), hexmap.first_row):
            cell = (col, row)
            here = features.get(cell, [])
            sites = [_SITES.get(kind, kind) for kind, _, _ in here if kind]
            yield " ".join(
                [_point(cell, dotted), words[code], *sites, *(each for _, name, _ in here for each in _quoted(name))]
            )
            if here or cell in notes or fog == Fog.SECRET:
                remark = Remark(
                    hex=cell,
                    features=None if _is_plain(here) else here,
                    note=notes.get(cell, ""),
                    blank=bool(sites) and not code,
                    secret=fog == Fog.SECRET,
                )
                if remark != Remark(hex=cell):
                    yield remark.line()


def write_text_mapper(chart: Chart) -> tuple[str, list[str]]:
    """The text, and warnings of what it cannot hold."""
    hexmap = chart.hexmap
    ends = (
        hexmap.first_column - 1,
        hexmap.first_row - 1,
        hexmap.first_column + hexmap.columns,
        hexmap.first_row + hexmap.rows,
    )
    dotted = max(map(abs, ends)) > 99
    lines = [f"# {hexmap.name.translate(_SAFE)}, at {hexmap.miles:g} miles to a hex", "include gnomeyland.txt"]
    if hexmap.pointy:
        lines.append("option horizontal")
    if not hexmap.shift_even:
        lines.append("option swap-even-odd")
    if (numbering := Numbering(hexmap.digits, hexmap.separator, hexmap.row_first)) != Numbering():
        lines.append(Remark(numbering=numbering).line())
    lines += _definitions(chart)
    lines += _hex_lines(chart, dotted)
    for whole in chart.paths:
        for start in range(0, len(whole.cells) - 1, _LEG):
            path = whole._replace(cells=whole.cells[start : start + _LEG + 1])
            lines.append(
                " ".join(["-".join(_waypoint(cell, dotted) for cell in path.cells), path.kind, *_quoted(path.name)])
            )
            if path.secret or path.name != path.name.translate(_SAFE):
                lines.append(Remark(path=path).line())
    terrains = chart.rules.terrains
    warnings = [
        f"Text Mapper has no {each.name}, so it was written as {terrains[each.glyph].name.lower()}."
        for each in terrains.values()
        if each.glyph and each.code in chart.terrain
    ]
    return "\n".join(lines) + "\n", [*_grid_warnings(chart), *warnings]
