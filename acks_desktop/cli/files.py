"""Commands on a campaign file as a whole."""

from pathlib import Path

import click

from acks_desktop.cli.console import campaign_file, json_flag, opened, print_json, reading, report
from acks_desktop.core.errors import Refusal


def open_window(file: Path | None) -> None:
    from acks_desktop.launch import run_window

    raise click.exceptions.Exit(run_window(file))


@click.command()
@campaign_file
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@click.option(
    "--system", type=click.Choice(["acks", "qualities"], case_sensitive=False), default="acks", help="The game."
)
@json_flag
def new(file: Path, seed: int | None, system: str, as_json: bool) -> None:
    """Make an empty campaign."""
    from acks_desktop.campaign.base.door import Campaign

    Campaign.create(file, seed, system=system).close()
    report(as_json, {"file": str(file), "system": system}, f"Created {file}.")


@click.command()
@campaign_file
@json_flag
def demo(file: Path, as_json: bool) -> None:
    """Make the demo campaign."""
    from acks_desktop.campaign.demos.ready_made import create_demo

    create_demo(file).close()
    report(as_json, {"file": str(file), "system": "acks"}, f"Created the demo campaign in {file}.")


@click.command("open")
@campaign_file
def open_(file: Path) -> None:
    """Open a campaign in the window."""
    from acks_desktop.store.file import vet

    vet(file)  # a bad file is refused here, but an upgrade is left to the window, which tells of it
    open_window(file)


@click.command()
@campaign_file
@json_flag
def check(file: Path, as_json: bool) -> None:
    """Look for damage and broken invariants. Exits 1 if there are any."""
    from acks_desktop.campaign.base.checks import problems

    try:
        with reading(file) as view:
            found = problems(view)
    except Refusal as refusal:
        found = [str(refusal)]
    if as_json or not found:
        report(as_json, {"ok": not found, "problems": found}, f"{file.name} is sound.")
    if found:
        raise Refusal("\n".join(found))


@click.command()
@campaign_file
@json_flag
def dump(file: Path, as_json: bool) -> None:
    """Print the whole game state, always as JSON."""
    with opened(file) as campaign:
        state = campaign.dump()
    print_json(state)
