"""Telling what a file is from its content: to open the right import for it, or to name it in a refusal.

The importers of sheets take a second to load, so they wait until a file may be for one of them.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.exchange.maps import hexkey
from acks_desktop.exchange.maps.hexkit import is_hex_kit
from acks_desktop.exchange.maps.hexographer import is_hexographer
from acks_desktop.exchange.maps.prose_keys import is_prose_key
from acks_desktop.exchange.maps.textmapper import is_text_mapper
from acks_desktop.exchange.sheets.account import BadRows
from acks_desktop.exchange.sheets.grids import worksheets
from acks_desktop.exchange.sheets.table import RawSheet, start_of
from acks_desktop.exchange.source import Source

_LOOKED_AT = 20_000  # characters
_NAMED_UP_TO = 4 * 2**20  # bytes; a refusal of anything larger is not kept waiting


class Found(NamedTuple):
    words: str
    importer: str = ""  # "map", "domains" or "roster", if it is for one of those
    advice: str = ""  # otherwise


def _of_sheet(sheet: RawSheet) -> Found | None:
    from acks_desktop.exchange.sheets.columns import DOMAIN_COLUMNS, MONSTER_COLUMNS, ROSTER_COLUMNS
    from acks_desktop.exchange.sheets.importing import keys_in

    people = keys_in(sheet, ROSTER_COLUMNS)
    domains = keys_in(sheet, DOMAIN_COLUMNS)
    if "families" in domains and "name" in domains and not hexkey.has_terrain_column(sheet):
        return Found("a sheet of domains", "domains")
    if hexkey.has_header(sheet):
        return Found("a hex key", "map")
    if {"name", "hit_dice"} <= keys_in(sheet, MONSTER_COLUMNS) and "class" not in people:
        return Found("a sheet of monsters", "roster")
    if ("name" in people and len(people) > len(domains)) or (
        {"name", "class"} <= people and len(people) == len(domains)
    ):
        return Found("a roster", "roster")
    return Found("a sheet of domains", "domains") if "name" in domains and len(domains) > len(people) else None


def _of_json(source: Source) -> Found:
    from acks_desktop.exchange.characters import is_character_file
    from acks_desktop.exchange.sheets.foundry import is_foundry

    first = source.objects[0]
    if is_character_file(source):
        return Found("a character file", "roster")
    if is_foundry(source.objects):
        return Found("a Foundry file", "roster")
    if is_hex_kit(first):
        return Found("a Hex Kit map", "map")
    if "tilesets" in first:
        return Found("a Tiled map", "map")
    if first.keys() & {"rects", "cell_bit", "line_of_sight"}:
        return Found("a dungeon", advice=" Import it among the World's dungeons.")
    return Found("JSON of another kind")


def _of_text(text: str, name: str) -> Found | None:
    from acks_desktop.exchange.sheets.columns import DOMAIN_COLUMNS, MONSTER_COLUMNS, ROSTER_COLUMNS
    from acks_desktop.exchange.sheets.stat_lines import stat_sheets

    every_column = (*ROSTER_COLUMNS, *DOMAIN_COLUMNS, *MONSTER_COLUMNS, *hexkey.COLUMNS)
    if found := _of_sheet(start_of(text, name, every_column)):
        return found
    if hexkey.is_hex_key(text, name) or is_prose_key(text):
        return Found("a hex key", "map")
    if stat_sheets(text, name):
        return Found("a list of stat lines", "roster")
    if is_text_mapper(text):
        return Found("a Text Mapper map", "map")
    is_pack = re.search(r"(?m)^\[[\w.]+\]\s*\n\w+ ?=", text)
    return Found("a rules pack", advice=" Add it under House rules.") if is_pack else None


def kinds_of_worksheets(source: Source) -> dict[str, Found]:
    """By title, those that can be imported."""
    grids = worksheets(source.raw, source.name) if source.is_workbook and not source.foreign_kind else {}
    return {title: found for title, grid in grids.items() if (found := _of_sheet(RawSheet(source.name, "", grid)))}


def what_is(source: Source) -> Found | None:
    if source.foreign_kind:
        return Found(source.foreign_kind)
    if source.raw.startswith(b"\x1f\x8b"):
        return Found("a map", "map")
    if source.is_workbook:
        return next(iter(kinds_of_worksheets(source).values()), None)
    if source.objects:
        return _of_json(source)
    text = source.decoded[0][:_LOOKED_AT]
    if text.lstrip().startswith(("<?xml", "<map")) or is_hexographer(text):
        return Found("a map", "map")
    return _of_text(text, source.name)


def another_kind(source: Source, importer: str) -> Refusal | None:
    """A refusal that names it, if it is plainly not for this importer."""
    with suppress(Refusal):
        found = what_is(source) if len(source.raw) <= _NAMED_UP_TO and not source.foreign_kind else None
        if found and all(each.importer != importer for each in (found, *kinds_of_worksheets(source).values())):
            wanted = {"map": "a map", "domains": "a sheet of domains", "roster": "a roster"}
            advice = f" Import it as {wanted[found.importer]}." if found.importer else found.advice
            return Refusal(f"{source.name} is {found.words}, and not {wanted[importer]}.{advice}")
    return None


def reworded(refusal: Refusal, source: Source, importer: str) -> Refusal:
    other = None if isinstance(refusal, FileProblem) else another_kind(source, importer)
    return Refusal(f"{other}\n{refusal}") if other and isinstance(refusal, BadRows) else other or refusal
