"""The second game's own commands, and its answers to the commands that both games have."""

import secrets
from collections.abc import Callable
from copy import copy
from pathlib import Path
from typing import Any

import click

from acks_desktop.cli.console import json_flag, opened, print_json, print_table, reading, report, warn
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure


@click.group()
def qualities() -> None:
    """The second game's rules.

    They are James Hutchings's unofficial English translation of the first edition of Das Schwarze Auge,
    by Ulrich Kiesow.
    """


@qualities.command("test")
@click.option("--quality", type=int, required=True, help="The Quality's score.")
@click.option("--difficulty", type=int, default=0, help="Added to the roll: positive is harder.")
@click.option("--armour-penalty", type=int, default=0, help="Taken from the score, in a test of Agility.")
@click.option("--die", type=int, help="The face of a real d20.")
@click.option("--seed", type=int, help="The same seed gives the same die.")
@json_flag
def try_(quality: int, difficulty: int, armour_penalty: int, die: int | None, seed: int | None, as_json: bool) -> None:
    """Test a Quality."""
    from acks_desktop.qualities import trials
    from acks_desktop.qualities.tables import standard_rules

    rules = standard_rules()
    for what, value, low, high in (
        ("A Quality, even with magic,", quality, 1, trials.highest_possible(rules)),
        ("The difficulty", difficulty, -trials.MOST_DIFFICULTY, trials.MOST_DIFFICULTY),
        ("The armour penalty", armour_penalty, 0, rules.scores.highest),
    ):
        if not low <= value <= high:
            raise Refusal(f"{what} must be from {low} to {high}, not {value}.")
    cup = Cup(dice_key(secrets.randbits(63) if seed is None else seed, 0, "free", 0), [] if die is None else [die])
    face = cup.roll(rules.tests.die)
    score = quality - armour_penalty
    highest = trials.needed(Line("Quality", score, Unit.PLAIN), difficulty, rules)
    success, why = trials.verdict(face, score, difficulty, rules)
    report(
        as_json,
        {"success": success, "die": face, "chance": highest.value / rules.tests.die, "why": why},
        f"The chance is {trials.chance(highest, rules).text}. {'Success' if success else 'Failure'}: {why}.",
    )


def for_both_games(command: click.Command, instead: Callable[..., None]) -> click.Command:
    """The same command, which calls `instead` when its file is a campaign of the Qualities rules."""

    def run(**given: Any) -> None:
        with opened(given["file"]) as campaign:
            chosen = instead if campaign.system == "qualities" else command.callback
        assert chosen
        chosen(**given)

    both = copy(command)
    both.callback = run
    return both


def list_heroes(file: Path, as_json: bool) -> None:
    from acks_desktop.campaign.qualities.queries import sheets

    with reading(file) as view:
        found = sheets(view)
    kept = {"level", "player", "silver", "vitality", "max_vitality", "astral", "max_astral"}
    if as_json:
        print_json(
            [
                {"name": each.hero.name, "class": each.class_name, "adventure_points": each.hero.points}
                | each.hero.model_dump(include=kept)
                | {"qualities": {key: line.value for key, line in each.stats.qualities.items()}}
                | {line.key: line.value for line in (each.stats.attack, each.stats.defence, each.stats.protection)}
                for each in found
            ]
        )
        return
    rows = [
        (hero.name, name, *map(figure, (hero.level, hero.points, hero.vitality, hero.silver)), hero.player)
        for hero, name in ((each.hero, each.class_name) for each in found)
    ]
    print_table(("Name", "Class", ">Level", ">Adventure Points", ">Vitality", ">Silver", "Player"), rows)


def export_sheets(file: Path, name: tuple[str, ...], output: Path, paper: str, as_json: bool, **_: object) -> None:
    from acks_desktop.campaign.qualities.queries import sheets
    from acks_desktop.pdf.qualities_sheet import hero_sheets

    with reading(file) as view:
        found = sheets(view, name)
    if not found:
        raise Refusal("Nobody is on the roster, so there is no sheet to write.")
    made = hero_sheets(found, paper)
    made.save(output)
    warn(made.warnings)
    report(as_json, {"file": str(output), "sheets": len(found)}, f"Wrote {count(len(found), 'sheet')} to {output}.")
