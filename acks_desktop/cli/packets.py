"""Exporting a player's packet."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, reading, report, warn


@click.command()
@campaign_file
@click.argument("player")
@click.option("-o", "--output", type=PATH, required=True, help="The PDF to write.")
@click.option("--months", type=click.IntRange(0), default=1, show_default=True, help="Closed months of news.")
@click.option("--no-map", is_flag=True, help="Leave out the known map.")
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
@json_flag
def packet(file: Path, player: str, output: Path, months: int, no_map: bool, paper: str, as_json: bool) -> None:
    """Write one player's news, sheets, reports, known map and order form, with no secrets."""
    from acks_desktop.campaign.records.journal.players import player_named
    from acks_desktop.campaign.reference.packets.packet import packet_for
    from acks_desktop.ui.maps import exports

    with reading(file) as view:
        found = packet_for(view, player_named(view, player), months, with_map=not no_map)
    exports.start_drawing()
    document = exports.packet_pdf(found, paper)
    document.save(output)
    warn(document.warnings)
    contents = {
        "file": str(output),
        "player": found.player,
        "characters": [each.character.name for each in found.sheets] + [each.hero.name for each in found.heroes],
        "domains": [each.report.domain.name for each in found.domains],
        "maps": [each.hexmap.name for each in found.charts],
        "news": len(found.news),
    }
    report(as_json, contents, f"Wrote the packet for {found.player} to {output}.")
