"""Importing maps and sheets."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, opened, report, stepping, warn
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count

source_file = click.argument("source", type=PATH)
_GRIDS = ("even-columns", "odd-columns", "even-rows", "odd-rows")


def _pairs(_context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter(f"write it as {option.metavar}.")
    return {name: terrain for name, _, terrain in (each.rpartition("=") for each in given)}


@click.group("import")
def import_() -> None:
    """Add a map or a sheet to a campaign, as one undo step."""


@import_.command("map")
@campaign_file
@source_file
@click.option("--name", default="", help="What to call the map.")
@click.option("--miles", type=float, default=6, show_default=True, help="Miles across a hex.")
@click.option("--level", "--layer", "part", help="The level or layer to read, where the file has several.")
@click.option("--match", multiple=True, metavar="NAME=TERRAIN", callback=_pairs, help="What a terrain becomes.")
@click.option("--grid", type=click.Choice(_GRIDS), help="Which columns or rows of a hex key are shifted.")
@click.option("--into", metavar="MAP", help="Add a hex key to this map, instead of making a new one.")
@json_flag
def map_(
    file: Path,
    source: Path,
    name: str,
    miles: float,
    part: str | None,
    match: dict[str, str],
    grid: str | None,
    into: str | None,
    as_json: bool,
) -> None:
    """Import a Text Mapper, Worldographer, Hexographer or Tiled map, or a hex key."""
    from acks_desktop.campaign.records.maps.queries import map_named
    from acks_desktop.exchange.maps import importing, merging

    if into is not None and (name or grid):
        raise click.UsageError("--name and --grid are for a new map, and cannot be used with --into.")
    reading = importing.read_map(source, part)
    with stepping(file, "Import a map" if into is None else "Add a hex key", back_up=True) as tx:
        matches = importing.matches_for(reading, importing.terrains_of(tx), match)
        if into is None:
            importing.import_map(tx, reading, name, miles, matches, importing.GRIDS.get(grid or ""))
        else:
            merging.merge_key(tx, reading, map_named(tx, into), matches)
    warn(importing.report_of(reading, matches))
    counts = {
        "format": reading.format,
        "hexes": reading.hexes,
        "sites": len(reading.drawing.sites),
        "labels": reading.labels,
        "paths": reading.paths,
        "undrawn_paths": reading.undrawn_paths,
        "terrain": importing.terrain_counts(reading, matches),
        "unmapped": importing.unmapped_words(reading, matches),
    }
    report(as_json, counts, f"{'Imported' if into is None else 'Read'} {reading.summary}.")


_headings = click.option(
    "--column",
    "headings",
    multiple=True,
    metavar="HEADING=KEY",
    callback=_pairs,
    help="Read the column with this heading as that one of ours. With no KEY, leave it out.",
)


@import_.command()
@campaign_file
@source_file
@_headings
@json_flag
def domains(file: Path, source: Path, headings: dict[str, str], as_json: bool) -> None:
    """Import a sheet of domains."""
    from acks_desktop.exchange.sheets.importing import import_domains

    with stepping(file, "Import domains", back_up=True) as tx:
        added = import_domains(tx, source, headings)
    report(as_json, {"domains": added}, f"Imported {count(added, 'domain')}.")


@import_.command()
@campaign_file
@source_file
@_headings
@json_flag
def roster(file: Path, source: Path, headings: dict[str, str], as_json: bool) -> None:
    """Import a sheet of characters."""
    from acks_desktop.exchange.sheets.importing import import_roster

    with stepping(file, "Import a roster", back_up=True) as tx:
        added = import_roster(tx, source, headings)
    report(as_json, {"characters": added}, f"Imported {count(added, 'character')}.")


@import_.command()
@campaign_file
@source_file
@json_flag
def orders(file: Path, source: Path, as_json: bool) -> None:
    """Carry out the order form of a packet that has been filled in."""
    from acks_desktop.campaign.reference.orders.actions import carry_out
    from acks_desktop.exchange.order_forms import returned_form

    with opened(file) as campaign:
        form, _ = returned_form(campaign, source)
        if form.doubt:
            raise Refusal(f"{form.doubt} To use it all the same, open it in the window.")
        with campaign.step(f"Orders from {form.player}") as tx:
            carry_out(tx, form.changes)
    warn(tx.outcome.warnings)
    changes = [each.sentence for each in form.changes]
    unread = [each.text for each in form.unread]
    told = [*changes, *(f"Not read. {each}" for each in unread)]
    told.append(f"Carried out {count(len(changes), 'order')} from {form.player}.")
    report(as_json, {"changes": changes, "unread": unread}, "\n".join(told))
