"""Generating a world."""

import secrets
from pathlib import Path

import click

from acks_desktop.cli.console import campaign_file, json_flag, report
from acks_desktop.core.bulk import as_a_last_task
from acks_desktop.core.files import refuse_to_lose
from acks_desktop.core.numbers import count


@click.group()
def generate() -> None:
    """Make a campaign from the book's tables."""


@generate.command()
@campaign_file
@click.option(
    "--realm", required=True, metavar="TYPE", help="barony, march, county, duchy, principality, kingdom or empire."
)
@click.option("--vassals", type=int, help="For each lord. Without it, 4 to 6 each.")
@click.option("--seed", type=int, help="The same seed gives the same world.")
@click.option("--density", type=int, help="Families in a 6-mile hex; 300 unless given.")
@click.option("--urban", type=int, default=0, help="Rows of the table, from -2 (pastoral) to 2 (urban).")
@click.option("--centralized", type=int, default=0, help="Rows of the table, from -2 (dispersed) to 2.")
@click.option("--land", default="coast", help="coast, peninsula, island or inland.")
@click.option("--climate", default="temperate", help="temperate, cold, dry or tropical.")
@click.option(
    "--size", type=(int, int), metavar="COLUMNS ROWS", help="Without it, the map is as large as the realm needs."
)
@click.option("--region/--no-region", default=True, help="Stock a starting region with lairs and dungeons.")
@json_flag
@as_a_last_task()
def world(
    file: Path,
    realm: str,
    vassals: int | None,
    seed: int | None,
    density: int | None,
    urban: int,
    centralized: int,
    land: str,
    climate: str,
    size: tuple[int, int] | None,
    region: bool,
    as_json: bool,
) -> None:
    """Make a new campaign with a map, a realm, its towns and a region to adventure in."""
    from acks_desktop.campaign.adventure.world.actions import create_world
    from acks_desktop.campaign.adventure.world.planning import plan_world
    from acks_desktop.campaign.adventure.world.plans import Landscape
    from acks_desktop.rules.rulebook import standard_rulebook
    from acks_desktop.rules.world.settling import Wish

    refuse_to_lose(file, overwrite=False)
    seed = secrets.randbelow(10**6) if seed is None else seed
    wish = Wish(
        seed=seed,
        realm=realm.lower(),
        vassals=vassals,
        density=density,
        urban_shift=urban,
        largest_shift=centralized,
        region=region,
    )
    plan = plan_world(wish, Landscape(land.lower(), climate.lower(), size), standard_rulebook())
    create_world(file, plan).close()
    assert plan.base
    made = plan.realm
    hexmap = plan.base.hexmap
    figures = {
        "file": str(file),
        "seed": seed,
        "name": made.names[0],
        "domains": len(made.fiefs),
        "families": int(made.fiefs.realm_families[0]),
        "towns": len(made.town_names),
        "urban_families": int(made.towns.sum()),
        "columns": hexmap.columns,
        "rows": hexmap.rows,
    }
    told = f"{count(len(made.fiefs), 'domain')} and {count(len(made.town_names), 'town')}"
    report(as_json, figures, f"Created {file} from seed {seed}: {made.names[0]}, with {told}.")
