"""Exporting a map."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, FiniteRange, campaign_file, json_flag, reading, report, warn

_LAYERS = ("realms", "classification", "population", "morale", "income", "none")
_PAPERS = ("letter", "a4", "a3", "a2", "a1", "tabloid")


@click.command("map")
@campaign_file
@click.option("-o", "--output", type=PATH, required=True, help="The .png, .svg, .pdf or Text Mapper .txt to write.")
@click.option("--player", is_flag=True, help="Only what the players know.")
@click.option("--map", "name", default="", help="Which map, if not the first.")
@click.option("--layer", type=click.Choice(_LAYERS), default="realms", show_default=True, help="What colours domains.")
@click.option(
    "--tier", type=click.IntRange(0), help="1 for sovereign realms, 2 for their vassals', 0 for every domain."
)
@click.option("--overlay", is_flag=True, help="Draw the large hexes over the map's own.")
@click.option("--tiled", type=FiniteRange(0.1, 4), metavar="INCHES", help="Tile a PDF, with hexes this wide.")
@click.option("--area", default="", metavar="HEX-HEX", help="Only the part between two opposite corners.")
@click.option("--paper", type=click.Choice(_PAPERS, case_sensitive=False), default="letter", show_default=True)
@json_flag
def map_(
    file: Path,
    output: Path,
    player: bool,
    name: str,
    layer: str,
    tier: int | None,
    overlay: bool,
    tiled: float | None,
    area: str,
    paper: str,
    as_json: bool,
) -> None:
    """Write a map, with its legend and hex key."""
    from acks_desktop.campaign.records.maps.queries import map_named
    from acks_desktop.ui.maps import exports

    if tiled and output.suffix.lower() != ".pdf":
        raise click.UsageError("Only a PDF can be tiled.")
    exports.start_drawing()
    layers = exports.Layers("" if layer == "none" else layer, tier, overlay=overlay)
    with reading(file) as view:
        atlas = exports.atlas_to_export(view.for_copy(players=player), map_named(view, name), layers, area)
    warn(exports.export_map(atlas, output, paper, tiled or 0))
    title = atlas.chart.hexmap.name
    report(as_json, {"file": str(output), "map": title, "player": player}, f"Wrote {title} to {output}.")
