"""Rolling dice outside any campaign."""

import secrets

import click

from acks_desktop.cli.console import json_flag, report
from acks_desktop.core.dice import Cup, dice_key, parse_dice, show_faces


@click.command(context_settings={"ignore_unknown_options": True})  # an expression may start with a minus
@click.argument("expression")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@json_flag
def roll(expression: str, seed: int | None, as_json: bool) -> None:
    """Roll dice, such as 3d6+1 or 3d6x10."""
    dice = parse_dice(expression)
    cup = Cup(dice_key(secrets.randbits(63) if seed is None else seed, 0, "free", 0))
    total = dice.roll(cup)
    report(as_json, {"expression": dice.text, "total": total, "dice": cup.faces}, f"{total} ({show_faces(cup.faces)})")
