"""Importing maps and sheets."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, report, stepping
from acks_desktop.core.numbers import count

source_file = click.argument("source", type=PATH)


@click.group("import")
def import_() -> None:
    """Add a map or a sheet to a campaign, as one undo step."""


@import_.command("map")
@campaign_file
@source_file
@click.option("--name", default="", help="What to call the map.")
@click.option("--miles", type=float, default=6, show_default=True, help="Miles across a hex.")
@json_flag
def map_(file: Path, source: Path, name: str, miles: float, as_json: bool) -> None:
    """Import a Text Mapper map."""
    from acks_desktop.exchange.maps.importing import import_map, read_map

    reading = read_map(source)
    with stepping(file, "Import a map", back_up=True) as tx:
        import_map(tx, reading, name, miles)
    hexes, paths = len(reading.drawing.terrain), len(reading.drawing.paths)
    counts = {
        "hexes": hexes,
        "labels": reading.labels,
        "paths": paths,
        "terrain": reading.terrain,
        "unmapped": reading.unmapped,
    }
    report(
        as_json,
        counts,
        f"Imported {count(hexes, 'hex', 'hexes')}, {count(reading.labels, 'label')} and {count(paths, 'path')}.",
    )


@import_.command()
@campaign_file
@source_file
@json_flag
def domains(file: Path, source: Path, as_json: bool) -> None:
    """Import a sheet of domains."""
    from acks_desktop.exchange.sheets.importing import import_domains

    with stepping(file, "Import domains", back_up=True) as tx:
        added = import_domains(tx, source)
    report(as_json, {"domains": added}, f"Imported {count(added, 'domain')}.")


@import_.command()
@campaign_file
@source_file
@json_flag
def roster(file: Path, source: Path, as_json: bool) -> None:
    """Import a sheet of characters."""
    from acks_desktop.exchange.sheets.importing import import_roster

    with stepping(file, "Import a roster", back_up=True) as tx:
        added = import_roster(tx, source)
    report(as_json, {"characters": added}, f"Imported {count(added, 'character')}.")
