"""Recognising a map file by its content, and adding what was read to a campaign."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import Tx, View
from acks_desktop.campaign.land.domains.settling_in import place_awaited
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.drawing import Drawing
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Grid
from acks_desktop.core.names import did_you_mean, fold, slug
from acks_desktop.exchange.maps import hexkey
from acks_desktop.exchange.maps.hexkit import is_hex_kit, read_hex_kit
from acks_desktop.exchange.maps.hexographer import is_hexographer, read_hexographer
from acks_desktop.exchange.maps.limits import MOST_BYTES, Unreadable, unpack
from acks_desktop.exchange.maps.markup import parse_xml
from acks_desktop.exchange.maps.prose_keys import is_prose_key, prose_sheet
from acks_desktop.exchange.maps.reading import MapReading, first_few, marked
from acks_desktop.exchange.maps.textmapper import is_text_mapper, read_text_mapper
from acks_desktop.exchange.maps.tiled import read_tiled
from acks_desktop.exchange.maps.worldographer import read_worldographer
from acks_desktop.exchange.sheets.grids import HEADER_WITHIN
from acks_desktop.exchange.sheets.table import RawSheet, chosen_by_heading, read_sheet
from acks_desktop.exchange.source import Source
from acks_desktop.rules.tables.maps import Terrain

GRIDS = {
    "even-columns": Grid(pointy=False, shift_even=True),
    "odd-columns": Grid(pointy=False, shift_even=False),
    "even-rows": Grid(pointy=True, shift_even=True),
    "odd-rows": Grid(pointy=True, shift_even=False),
}
_FORMATS = "Text Mapper, Worldographer, Hexographer, Hex Kit and hexagonal Tiled maps can be imported, and hex keys."


@contextmanager
def _reading_of(name: str) -> Iterator[None]:
    try:
        with without_collection():
            yield
    except Unreadable as fault:
        raise Refusal(f"{name} {fault}") from None


def read_map(path: Path, part: str | None = None) -> MapReading:
    """`part` names a level or layer, where the file has several. A bad row is refused."""
    reading = read_source(Source.of_file(path, MOST_BYTES), part)
    reading.account.refuse_bad_rows()
    return reading


def read_source(
    source: Source, part: str | None = None, headings: Mapping[str, str] | None = None, grid: Grid | None = None
) -> MapReading:
    """A hex key's bad rows are left out, and are in the reading's `account`."""
    with _reading_of(source.name):
        found = _read(source.within(MOST_BYTES), part, is_key=bool(headings))
        if isinstance(found, RawSheet):
            header, chosen = chosen_by_heading(found, hexkey.COLUMNS, headings or {})
            found = hexkey.read_hex_key(found, hexkey.KeyOptions(header, chosen, grid or Grid()))
        if part is not None and not found.parts:
            raise Unreadable("has no levels or layers to choose from.")
    return found


def read_key(sheet: RawSheet, options: hexkey.KeyOptions) -> MapReading:
    with _reading_of(sheet.name):
        return hexkey.read_hex_key(sheet, options)


def unmatched_key(source: Source) -> RawSheet | None:
    """A table of several columns, which may be a key once the judge has said what they are."""
    with suppress(Refusal):
        if not source.foreign_kind and not source.objects:
            sheet = read_sheet(source, hexkey.COLUMNS)
            return sheet if sum(sum(map(bool, row)) > 1 for row in sheet.grid[:HEADER_WITHIN]) > 1 else None
    return None


def _read(source: Source, part: str | None, *, is_key: bool) -> MapReading | RawSheet:
    if source.raw.startswith(b"\x1f\x8b"):
        if (unpacked := unpack(source.raw)) is None:
            raise Unreadable(f"unpacks to more than {MOST_BYTES // 2**20} MB, the most that can be read.")
        source = replace(source, raw=unpacked)
    if source.foreign_kind:
        raise Unreadable(f"is {source.foreign_kind}. {_FORMATS}")
    if is_key or source.is_workbook:
        return read_sheet(source, hexkey.COLUMNS)
    found = _read_text(source, part)
    if (warning := source.decoded[1]) and isinstance(found, MapReading):
        found.warnings.append(warning)
    return found


def _read_text(source: Source, part: str | None) -> MapReading | RawSheet:
    text, warning = source.decoded
    start = text[:5000].lstrip()
    if not text or text.isspace():
        raise Unreadable("is empty.")
    if start.startswith(("<?xml", "<!", "<map", "<tileset")) or (start.startswith("<") and not is_text_mapper(text)):
        root = parse_xml(text)
        if root.tag == "map" and "hexOrientation" in root.attrib:
            return read_worldographer(root, part)
        if root.tag == "map" and "orientation" in root.attrib:
            return read_tiled(root, source.folder or Path(), part)
        if root.tag == "tileset":
            raise Unreadable("is a Tiled tileset. Choose the .tmx map that uses it.")
        raise Unreadable(f"is XML, but not a map. {_FORMATS}")
    if start.startswith("{") and '"tilesets"' in text:
        raise Unreadable("is a Tiled map in JSON. Save it from Tiled as .tmx.")
    if source.objects:
        if not is_hex_kit(source.objects[0]):
            raise Unreadable(f"is JSON, but not a map. {_FORMATS}")
        return read_hex_kit(source.objects[0])
    if is_hexographer(text):
        return read_hexographer(text)
    if hexkey.is_hex_key(text, source.name):
        return read_sheet(source, hexkey.COLUMNS)
    if is_prose_key(text):
        sheet = prose_sheet(text, source.name)
        return sheet._replace(warnings=[*sheet.warnings, *filter(None, [warning])])
    if not is_text_mapper(text):
        raise Unreadable(f"is not a map: no line starts with a hex number, such as 0101. {_FORMATS}")
    return read_text_mapper(text, source.name, part)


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
