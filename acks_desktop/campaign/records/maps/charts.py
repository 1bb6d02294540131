"""A whole map, as the judge knows it or as the players do. Everything that is drawn or exported starts here."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Livery, Spot, stretches_on
from acks_desktop.campaign.records.maps.history import past_domains, past_holders
from acks_desktop.campaign.records.maps.insets import enlargement_of
from acks_desktop.campaign.records.maps.layers import Fog, Layer, on_map, read_layer
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.campaign.records.maps.looks import icons, liveries, look_of
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, span_of
from acks_desktop.core.numbers import count
from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.store.tables.maps import FogBlock, HexMap, TerrainBlock

_MOST_DOMAINS = 60
_MOST_REALMS = 16


@dataclass(frozen=True, slots=True)
class Chart:
    """The arrays are indexed [column, row], counted from the map's first."""

    hexmap: HexMap
    rules: MapRules
    terrain: Layer
    fog: Layer
    holders: NDArray[np.int32]  # a domain's id, or 0
    domains: dict[int, tuple[str, int | None]]  # the name and liege of each holder, and of all who are over one
    sites: list[Spot]
    labels: list[Caption]
    paths: list[Course]
    notes: list[Caption]
    for_players: bool = False
    as_of: str = ""  # the month whose borders it has, if they are not today's
    liveries: dict[int, Livery] = field(default_factory=dict)
    inlets: dict[Cell, int] = field(default_factory=dict)

    def place(self, cell: Cell) -> Cell:
        """A hex's index in the arrays."""
        return cell[0] - self.hexmap.first_column, cell[1] - self.hexmap.first_row

    def explored(self) -> Callable[[Cell], bool]:
        left = self.hexmap.first_column
        top = self.hexmap.first_row
        fog = self.fog == Fog.EXPLORED
        columns, rows = fog.shape
        return lambda cell: 0 <= (x := cell[0] - left) < columns and 0 <= (y := cell[1] - top) < rows and fog[x, y]


class KeyEntry(NamedTuple):
    cell: Cell
    number: str
    title: str  # its sites and labels, or else its terrain
    setting: str  # its terrain and its domain
    note: str


def _holders(view: View, hexmap: HexMap, month: int | None) -> NDArray[np.int32]:
    if enlargement := enlargement_of(view, hexmap.id):
        return enlargement.enlarged(_holders(view, enlargement.parent, month))
    if month is not None:
        return past_holders(view, hexmap, month)
    holders = np.zeros((hexmap.columns, hexmap.rows), np.int32)
    claims = view.rows("SELECT col, row, domain_id FROM claim WHERE map_id = ?", hexmap.id)
    cols, rows, ids = np.array(claims, np.int32).reshape(-1, 3).T
    holders[cols - hexmap.first_column, rows - hexmap.first_row] = ids
    return holders


def _domains(view: View, held: list[int], month: int | None) -> dict[int, tuple[str, int | None]]:
    if month is None:
        rows = view.rows(
            "WITH RECURSIVE shown(id) AS (SELECT value FROM json_each(?)"
            " UNION SELECT liege_id FROM domain JOIN shown USING (id))"
            " SELECT id, name, liege_id FROM domain JOIN shown USING (id)",
            json.dumps(held),
        )
        return {row: (name, liege) for row, name, liege in rows}
    past = past_domains(view, month)
    found: dict[int, tuple[str, int | None]] = {}
    for holder in held:
        above: int | None = holder
        while above and above not in found:
            found[above] = past[above].name, past[above].liege_id
            above = past[above].liege_id
    return found


def load_chart(view: View, map_id: int, month: int | None = None) -> Chart:
    """With a month, the borders and lieges are those of its close."""
    hexmap = view.get(HexMap, map_id)
    holders = _holders(view, hexmap, month)
    own_icons = icons(view)

    def select(columns: str, table: str) -> list[Any]:
        return view.rows(f"SELECT {columns}, secret FROM {table} WHERE map_id = ? ORDER BY id", map_id)

    inlets = view.rows("SELECT col, row, inlets FROM hexdetail WHERE map_id = ? AND inlets", map_id)
    chart = Chart(
        hexmap=hexmap,
        rules=map_rules(view),
        terrain=read_layer(view, hexmap, TerrainBlock),
        fog=read_layer(view, hexmap, FogBlock),
        holders=holders,
        domains=_domains(view, np.unique(holders[holders > 0]).tolist(), month),
        sites=[
            Spot((col, row), kind, name=name, secret=bool(secret), look=look_of(look), icon=own_icons.get(icon_id))
            for col, row, kind, name, look, icon_id, secret in select("col, row, kind, name, look, icon_id", "site")
        ],
        labels=[
            Caption((col, row), text, bool(secret), look_of(look))
            for col, row, text, look, secret in select("col, row, text, look", "maplabel")
        ],
        paths=[
            Course(kind, name, list(map(tuple, json.loads(cells))), bool(secret))
            for kind, name, cells, secret in select("kind, name, cells", "mappath")
        ],
        notes=[
            Caption((col, row), text, bool(secret)) for col, row, text, secret in select("col, row, text", "hexnote")
        ],
        as_of="" if month is None else f"At the end of {view.calendar.show_month(month)}",
        liveries=liveries(view),
        inlets={(col, row): edges for col, row, edges in inlets},
    )
    return _explored_part(chart) if view.for_players else chart


def chains_of(chart: Chart) -> dict[int, tuple[int, ...]]:
    """Each domain's lieges from its sovereign down, and then itself."""
    chains: dict[int, tuple[int, ...]] = {}
    for domain_id in chart.domains:
        climbed: list[int] = []
        above: int | None = domain_id
        while above and above not in chains:
            climbed.append(above)
            above = chart.domains[above][1]
        chain = chains[above] if above else ()
        for each in reversed(climbed):
            chains[each] = chain = (*chain, each)
    return chains


def suited_tier(chains: dict[int, tuple[int, ...]]) -> int:
    """0 if every domain can be told apart; or else the lowest tier whose realms can."""
    depths = Counter(map(len, chains.values()))
    fitting = takewhile(lambda shown: shown <= _MOST_REALMS, accumulate(depths[tier] for tier in sorted(depths)))
    return 0 if len(chains) <= _MOST_DOMAINS else max(1, len(list(fitting)))


def _explored_part(chart: Chart) -> Chart:
    """Who is whose vassal is left out too, and a judge-only hex looks like any unexplored one.

    Where domains are too many to tell apart, the players see the greater realms instead.
    """
    known = chart.fog == Fog.EXPLORED
    explored = chart.explored()
    holders = chart.holders * known
    chains = chains_of(chart)
    if tier := suited_tier(chains):
        heads = np.zeros(max(chains) + 1, np.int32)
        heads[list(chains)] = [chain[:tier][-1] for chain in chains.values()]
        holders = heads[holders]
    return replace(
        chart,
        terrain=chart.terrain * known,
        fog=known.astype(np.uint8),
        holders=holders,
        domains={each: (chart.domains[each][0], None) for each in np.unique(holders).tolist() if each},
        sites=[each for each in chart.sites if explored(each.cell)],
        labels=[each for each in chart.labels if explored(each.cell)],
        paths=[stretch for path in chart.paths for stretch in _stretches(path, explored)],
        notes=[each for each in chart.notes if explored(each.cell)],
        for_players=True,
        inlets={cell: edges for cell, edges in chart.inlets.items() if explored(cell)},
    )


def charts_showing(view: View, domain_ids: Iterable[int]) -> list[Chart]:
    held = ", ".join(map(str, domain_ids))
    maps = view.rows(f"SELECT DISTINCT map_id FROM claim WHERE domain_id IN ({held}) ORDER BY 1")
    return [load_chart(view, map_id) for (map_id,) in maps]


def around_the_explored(chart: Chart, border: int = 2) -> Chart:
    """The players' chart without the fog beyond its known hexes, so that they fill a page. Some hex must be known."""
    known = (np.flatnonzero(chart.fog.any(axis=axis)) for axis in (1, 0))
    first = chart.hexmap.first_column, chart.hexmap.first_row
    columns, rows = (
        range(start + int(each[0]) - border, start + int(each[-1]) + border + 1)
        for start, each in zip(first, known, strict=True)
    )
    return part_of(chart, columns, rows)


def part_of(chart: Chart, columns: range, rows: range) -> Chart:
    """So much of some columns and rows as the chart has."""
    left, top = (max(each, 0) for each in chart.place((columns.start, rows.start)))
    right, bottom = chart.place((columns.stop, rows.stop))
    part = np.s_[left:right, top:bottom]
    whole = chart.hexmap
    across, down = chart.fog[part].shape
    hexmap = whole.but(
        first_column=whole.first_column + left, first_row=whole.first_row + top, columns=across, rows=down
    )
    return replace(
        chart,
        hexmap=hexmap,
        terrain=chart.terrain[part].copy(),
        fog=chart.fog[part].copy(),
        holders=chart.holders[part].copy(),
        sites=[each for each in chart.sites if hexmap.holds(each.cell)],
        labels=[each for each in chart.labels if hexmap.holds(each.cell)],
        notes=[each for each in chart.notes if hexmap.holds(each.cell)],
        paths=[stretch for path in chart.paths for stretch in _stretches(path, hexmap.holds)],
    )


def area_named(hexmap: HexMap, words: str) -> tuple[range, range]:
    """The columns and rows between two opposite corners, written as `0101-1210`."""
    halves = ((words[:at], words[at + 1 :]) for at, letter in enumerate(words[:40]) if letter in "-–")
    for first, last in halves:
        one, other = hexmap.parse(first), hexmap.parse(last)
        if one and other:
            return span_of(on_map(hexmap, [one, other]))
    example = "-".join(hexmap.number((hexmap.first_column + step, hexmap.first_row + step)) for step in (0, 5))
    raise Refusal(f"“{words[:40]}” is not an area. Give two opposite corners, such as {example}.", field="area")


def _stretches(path: Course, explored: Callable[[Cell], bool]) -> Iterator[Course]:
    """Each keeps one step into the fog, since the players can see by which side a river leaves their hex."""
    return (path._replace(cells=stretch) for stretch in stretches_on(explored, path.cells))


def hex_key(chart: Chart) -> list[KeyEntry]:
    """Every hex that has a site, a label or a note, in the order of their numbers."""
    hexmap = chart.hexmap
    rules = chart.rules
    titles: dict[Cell, list[str]] = defaultdict(list)
    for cell, kind, name, secret, *_ in chart.sites:
        what = rules.sites[kind].name
        remarks = []
        if name:
            remarks.append(what.lower())
        if secret:
            remarks.append("judge only")
        asides = ", ".join(remarks)
        titles[cell].append((name or what) + (f" ({asides})" if asides else ""))
    for cell, text, secret, _ in chart.labels:
        titles[cell].append(text + (" (judge only)" if secret else ""))
    notes = {cell: ("Judge only: " if secret else "") + without_brackets(text) for cell, text, secret, _ in chart.notes}
    entries = []
    cells = filter(hexmap.holds, titles.keys() | notes.keys())
    for cell in sorted(cells, key=(lambda cell: cell[::-1]) if hexmap.row_first else None):
        key = rules.keys_by_code.get(int(chart.terrain[chart.place(cell)]))
        holder = int(chart.holders[chart.place(cell)])
        setting = [rules.terrains[key].name if key else "Blank"]
        if holder:
            setting.append(chart.domains[holder][0])
        title = "; ".join(titles.get(cell, ())) or setting.pop(0)
        entries.append(
            KeyEntry(
                cell, number=hexmap.number(cell), title=title, setting=", ".join(setting), note=notes.get(cell, "")
            )
        )
    return entries


def subtitle(chart: Chart) -> str:
    whose = "The players’ map" if chart.for_players else "The judge’s map, with its secrets"
    return " · ".join(filter(None, (whose, f"{count(chart.hexmap.miles, 'mile')} to a hex", chart.as_of)))
