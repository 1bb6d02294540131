"""Importing, listing and exporting dungeons."""

from pathlib import Path

import click

from acks_desktop.cli.console import (
    PATH,
    campaign_file,
    json_flag,
    print_json,
    print_table,
    reading,
    report,
    stepping,
    warn,
)
from acks_desktop.core.numbers import count


@click.command("dungeon")
@campaign_file
@click.argument("source", type=PATH)
@click.option("--name", default="", help="What to call it.")
@json_flag
def import_dungeon(file: Path, source: Path, name: str, as_json: bool) -> None:
    """Import a Watabou, donjon or Universal VTT dungeon."""
    from acks_desktop.exchange.dungeons.importing import import_level
    from acks_desktop.exchange.dungeons.reading import read_dungeon
    from acks_desktop.store.tables.world import Locale

    level = read_dungeon(source)
    with stepping(file, "Import a dungeon", back_up=True) as tx:
        title = tx.get(Locale, import_level(tx, level, name)).name
    answer = {"name": title, "rooms": len(level.rooms), "doors": level.doors, "notes": level.notes}
    counts = f"{count(len(level.rooms), 'room')}, {count(level.doors, 'door')} and {count(level.notes, 'note')}"
    report(as_json, answer, f"Imported {title}: {counts}.")


@click.command("dungeons")
@campaign_file
@json_flag
def list_dungeons(file: Path, as_json: bool) -> None:
    """List the dungeons and lairs."""
    from acks_desktop.campaign.adventure.floor_plans.queries import dungeons

    with reading(file) as view:
        found = dungeons(view)
    if as_json:
        print_json([{"name": each.name, "levels": each.levels, "rooms": each.rooms} for each in found])
    else:
        print_table(("Name", "Levels", "Rooms"), [(each.name, str(each.levels), str(each.rooms)) for each in found])


@click.command("dungeon")
@campaign_file
@click.argument("name")
@click.option("-o", "--output", type=PATH, required=True, help="The .pdf, .png or .svg to write.")
@click.option("--player", is_flag=True, help="Only what the players have seen.")
@click.option("--level", type=click.IntRange(1), help="Which level goes in a picture, if not the first.")
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
@json_flag
def export_dungeon(
    file: Path, name: str, output: Path, player: bool, level: int | None, paper: str, as_json: bool
) -> None:
    """Write a dungeon's plans, in a PDF with their key."""
    from acks_desktop.campaign.adventure.floor_plans.queries import dungeon_named
    from acks_desktop.ui.floor_plans import exports
    from acks_desktop.ui.maps.exports import start_drawing

    start_drawing()
    with reading(file) as view:
        warn(exports.export_dungeon(view, dungeon_named(view, name), output, player, level, paper))
    report(as_json, {"file": str(output)}, f"Wrote {output}.")
