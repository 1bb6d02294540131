"""Importing maps and sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, opened, report, stepping, warn
from acks_desktop.core.bulk import as_a_last_task
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count

if TYPE_CHECKING:
    from acks_desktop.exchange.source import Source

source_file = click.argument("source", type=PATH)
_GRIDS = ("even-columns", "odd-columns", "even-rows", "odd-rows")


def _pairs(_context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter(f"write it as {option.metavar}.")
    return {name: terrain for name, _, terrain in (each.rpartition("=") for each in given)}


@contextmanager
def _naming_other_kinds(source: "Source", importer: str) -> Iterator[None]:
    """Every importer is loaded only if there is a refusal to word."""
    try:
        yield
    except Refusal as refusal:
        from acks_desktop.exchange.recognising import reworded

        raise reworded(refusal, source, importer) from None


@contextmanager
def _offering_to_skip() -> Iterator[None]:
    from acks_desktop.exchange.sheets.account import BadRows

    try:
        yield
    except BadRows as refusal:
        raise BadRows(f"{refusal}\nNothing was imported. With --skip-bad, any other rows would be.") from None


_headings = click.option(
    "--column",
    "headings",
    multiple=True,
    metavar="HEADING=KEY",
    callback=_pairs,
    help="Read the column with this heading as that one of ours. With no KEY, leave it out.",
)
_skip_bad = click.option("--skip-bad", is_flag=True, help="Import the good rows, and list the others.")
_update = click.option("--update", is_flag=True, help="Change those that match by name, in the given columns only.")
_names = click.option(
    "--match",
    "matches",
    multiple=True,
    metavar="NAME=MEANING",
    callback=_pairs,
    help="Read a class, item or other name as that. A class can also mean “copy of CLASS”.",
)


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
@_headings
@_skip_bad
@json_flag
@as_a_last_task()
def map_(
    file: Path,
    source: Path,
    name: str,
    miles: float,
    part: str | None,
    match: dict[str, str],
    grid: str | None,
    into: str | None,
    headings: dict[str, str],
    skip_bad: bool,
    as_json: bool,
) -> None:
    """Import a Text Mapper, Worldographer, Hexographer, Hex Kit or Tiled map, or a hex key."""
    from acks_desktop.exchange.maps.formats import GRIDS, read_source
    from acks_desktop.exchange.maps.limits import MOST_BYTES
    from acks_desktop.exchange.source import Source

    if into is not None and (name or grid):
        raise click.UsageError("--name and --grid are for a new map, and cannot be used with --into.")
    given = Source.of_file(source, MOST_BYTES)
    with _naming_other_kinds(given, "map"):
        reading = read_source(given, part, headings, GRIDS.get(grid or ""))
    if not skip_bad:
        with _offering_to_skip():
            reading.account.refuse_bad_rows()
    from acks_desktop.campaign.records.maps.queries import map_named  # only now, so that a refusal is quick
    from acks_desktop.exchange.maps import importing, merging

    with stepping(file, "Import a map" if into is None else "Add a hex key", back_up=True) as tx:
        matches = importing.matches_for(reading, importing.terrains_of(tx), match)
        if into is None:
            importing.import_map(tx, reading, name, miles, matches, GRIDS.get(grid or ""))
        else:
            merging.merge_key(tx, reading, map_named(tx, into), matches)
    warn(importing.report_of(reading, matches))
    counts: dict[str, object] = {
        "format": reading.format,
        "hexes": reading.hexes,
        "sites": len(reading.drawing.sites),
        "labels": reading.labels,
        "paths": reading.paths,
        "undrawn_paths": reading.undrawn_paths,
        "terrain": importing.terrain_counts(reading, matches),
        "unmapped": importing.unmapped_words(reading, matches),
    }
    if skip_bad:
        counts["skipped"] = reading.account.skipped
    report(as_json, counts, f"{'Imported' if into is None else 'Read'} {reading.summary}.")


@as_a_last_task()
def _import_sheet(what: str, file: Path, path: Path, headings: dict[str, str], as_json: bool, **chosen: Any) -> None:
    from acks_desktop.exchange.characters import import_characters, is_character_file
    from acks_desktop.exchange.sheets.account import Account
    from acks_desktop.exchange.sheets.importing import KINDS, Imported, import_source
    from acks_desktop.exchange.sheets.plans import Options
    from acks_desktop.exchange.sheets.table import MOST_BYTES
    from acks_desktop.exchange.source import Source

    options = Options(**chosen)
    source = Source.of_file(path, MOST_BYTES)
    with stepping(file, KINDS[what].title, back_up=True) as tx, _naming_other_kinds(source, what), _offering_to_skip():
        if what == "roster" and is_character_file(source):
            done = {what: Imported(len(import_characters(tx, source, options.matches)), 0, Account(source.name))}
        else:
            done = import_source(tx, what, source, headings, options)
    added = {f"{KINDS[kind].noun}s": each.added for kind, each in done.items()}
    counts: dict[str, object] = {f"{KINDS[what].noun}s": 0, **added}
    told = " and ".join(count(each.added, KINDS[kind].noun) for kind, each in done.items())
    if what == "roster":
        counts["unmatched"] = [name for each in done.values() for name in each.account.unmatched]
    if options.update:
        counts["updated"] = sum(each.changed for each in done.values())
        told += f", and changed {counts['updated']:,}"
    if options.skip_bad:
        counts["skipped"] = [row for each in done.values() for row in each.account.skipped]
    report(as_json, counts, f"Imported {told}.")


@import_.command()
@campaign_file
@source_file
@_headings
@_names
@_update
@_skip_bad
@json_flag
def domains(file: Path, source: Path, **options: Any) -> None:
    """Import a sheet of domains."""
    _import_sheet("domains", file, source, **options)


@import_.command()
@campaign_file
@source_file
@_headings
@_names
@_update
@_skip_bad
@json_flag
def roster(file: Path, source: Path, **options: Any) -> None:
    """Import characters and monsters: a sheet, stat lines, Foundry actors or a character file."""
    _import_sheet("roster", file, source, **options)


@import_.command()
@campaign_file
@source_file
@json_flag
def orders(file: Path, source: Path, as_json: bool) -> None:
    """Carry out the order form of a packet that has been filled in."""
    from acks_desktop.campaign.reference.orders.actions import carry_out, turn_down
    from acks_desktop.exchange.order_forms import returned_form

    with opened(file) as campaign:
        form = returned_form(campaign, source)
        if form.doubt:
            raise Refusal(f"{form.doubt} To use it all the same, open it in the window.")
        with campaign.step(f"Orders from {form.player}") as tx:
            carry_out(tx, form.changes)
            if form.changes:
                turn_down(tx, [each.untaken for each in form.unread if each.untaken])
    warn(tx.outcome.warnings)
    changes = [each.sentence for each in form.changes]
    unread = [each.text for each in form.unread]
    told = [*changes, *(f"Not read. {each}" for each in unread)]
    told.append(f"Carried out {count(len(changes), 'order')} from {form.player}.")
    report(as_json, {"changes": changes, "unread": unread}, "\n".join(told))
