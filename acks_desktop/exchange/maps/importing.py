"""Adding what was read from a map file to a campaign."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.settling_in import place_awaited
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.drawing import Drawing
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Grid
from acks_desktop.core.names import did_you_mean, fold, slug
from acks_desktop.exchange.maps.reading import MapReading, first_few, marked
from acks_desktop.rules.tables.maps import Terrain


def terrains_of(view: View) -> Mapping[str, Terrain]:
    """Those that a file's terrains can become."""
    return map_rules(view).terrains


def matches_for(
    reading: MapReading, terrains: Mapping[str, Terrain], chosen: Mapping[str, str] | None = None
) -> dict[str, str | None]:
    """Our terrain for each of the file's, or None where there is no match. Blank is an empty key.

    The judge's choice comes first, then a terrain of the very same name, and then the keywords.
    """
    named = {slug(name): key for key, terrain in terrains.items() for name in (terrain.name, key)}
    matches = {
        name: named.get(slug(name), patch.terrain if patch.known else None) for name, patch in reading.patches.items()
    }
    for name, terrain in (chosen or {}).items():
        alike = [name] if name in matches else [each for each in matches if fold(each) == fold(name)]
        if not alike:
            raise Refusal(f"The file has no terrain named “{name}”.{did_you_mean(name, matches)}")
        is_blank = slug(terrain) in ("", "blank")
        key = terrain if terrain in terrains else "" if is_blank else named.get(slug(terrain), terrain)
        matches |= dict.fromkeys(alike, key and one_of("a terrain", terrains)(key))
    return matches


def matched_drawing(reading: MapReading, matches: Mapping[str, str | None], grid: Grid | None = None) -> Drawing:
    """A terrain with no match is left blank, and its name is kept in each hex's note."""
    if grid and not reading.is_key:
        raise Refusal("Only a hex key can be given a grid. This map has its own.")
    source = reading.drawing
    drawing = replace(source, grid=grid or source.grid, terrain=dict(source.terrain), notes=dict(source.notes))
    for name, patch in reading.patches.items():
        if (terrain := matches[name]) not in (None, patch.terrain):
            drawing.terrain.update(dict.fromkeys(patch.cells, terrain or ""))
        for cell in patch.cells if terrain is None and not patch.noted else ():
            drawing.notes[cell] = "\n\n".join(filter(None, (drawing.notes.get(cell), marked([name]))))
    return drawing


def terrain_counts(reading: MapReading, matches: Mapping[str, str | None]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for name, patch in reading.patches.items():
        counts[matches[name] or "blank"] += len(patch.cells)
    return dict(counts.most_common())


def unmapped_words(reading: MapReading, matches: Mapping[str, str | None]) -> dict[str, int]:
    return {word: number for word, number in reading.unmapped.most_common() if matches.get(word) is None}


def report_of(reading: MapReading, matches: Mapping[str, str | None]) -> list[str]:
    blank = [name for name, terrain in matches.items() if terrain is None]
    kept = [word for word in unmapped_words(reading, matches) if word not in reading.unnamed]
    lists = (("Left blank, with no matching terrain", blank), ("Not known, and kept in the hexes' notes", kept))
    return [
        f"{title}: {first_few([f'“{word[:58]}”' for word in words])}." for title, words in lists if words
    ] + reading.report


def import_map(
    tx: Tx,
    reading: MapReading,
    name: str = "",
    miles: float = 6,
    matches: Mapping[str, str | None] | None = None,
    grid: Grid | None = None,
) -> int:
    """As a new map, beside any that the campaign has."""
    matches = matches or matches_for(reading, terrains_of(tx))
    with without_collection():
        name = name or f"Map {tx.value('SELECT count(*) FROM hexmap') + 1}"
        with redrawing_sites(tx):
            map_id = add_drawing(tx, name, matched_drawing(reading, matches, grid), miles)
    place_awaited(tx)
    return map_id
