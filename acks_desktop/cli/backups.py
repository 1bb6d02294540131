"""Backing up and restoring."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, opened, print_json, print_table, report
from acks_desktop.core.errors import Refusal


@click.command()
@campaign_file
@json_flag
def backup(file: Path, as_json: bool) -> None:
    """Back a campaign up now."""
    with opened(file) as campaign:
        path = campaign.back_up("on request")
    report(as_json, {"file": str(path)}, f"Saved {path}.")


@click.command()
@campaign_file
@json_flag
def backups(file: Path, as_json: bool) -> None:
    """List a campaign's backups, newest first. The file itself may be damaged or gone."""
    from acks_desktop.campaign.base.restoring import backups_on, shelf_of

    rows = [
        {"number": number, "saved": each.made.isoformat(timespec="seconds"), "game_date": each.game_date or None}
        | {"last_step": each.last_step, "reason": each.reason, "file": str(each.path)}
        for number, each in enumerate(backups_on(shelf_of(file)), 1)
    ]
    if as_json:
        print_json(rows)
    else:
        cells = [[str(value or "") for value in row.values()][:-1] for row in rows]
        print_table((">Number", "Saved", "Game date", "Last step", "Why"), cells)


@click.command()
@campaign_file
@click.option("-o", "--output", type=PATH, required=True, help="The new campaign to write.")
@click.option("--number", type=click.IntRange(1), help="From `acks backups`. Otherwise, the newest that is sound.")
@json_flag
def restore(file: Path, output: Path, number: int | None, as_json: bool) -> None:
    """Copy one of a campaign's backups to a new file."""
    from acks_desktop.campaign.base import restoring

    found = restoring.backups_on(restoring.shelf_of(file))
    candidates = found[number - 1 : number] if number else (each for each in found if restoring.is_sound(each.path))
    if (chosen := next(iter(candidates), None)) is None:
        raise Refusal(f"{file.name} has no {f'backup number {number}' if number else 'sound backup'}.")
    restoring.restore(chosen.path, output)
    report(as_json, {"file": str(output), "game_date": chosen.game_date}, f"Restored {chosen.game_date} to {output}.")


COMMANDS = (backup, backups, restore)
