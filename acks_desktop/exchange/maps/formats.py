"""Recognising a map file by its content, and reading it. It loads no table, so that a refusal is quick."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Grid
from acks_desktop.exchange.maps import hexkey
from acks_desktop.exchange.maps.hexkit import is_hex_kit, read_hex_kit
from acks_desktop.exchange.maps.hexographer import is_hexographer, read_hexographer
from acks_desktop.exchange.maps.limits import MOST_BYTES, Unreadable, unpack
from acks_desktop.exchange.maps.markup import parse_xml
from acks_desktop.exchange.maps.prose_keys import is_prose_key, prose_sheet
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.textmapper import is_text_mapper, read_text_mapper
from acks_desktop.exchange.maps.tiled import read_tiled
from acks_desktop.exchange.maps.worldographer import read_worldographer
from acks_desktop.exchange.sheets.grids import HEADER_WITHIN
from acks_desktop.exchange.sheets.table import RawSheet, chosen_by_heading, read_sheet
from acks_desktop.exchange.source import Source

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
