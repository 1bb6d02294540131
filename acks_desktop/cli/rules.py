"""The rule data, as a reference."""

import click

from acks_desktop.cli.console import json_flag, print_json, print_table


@click.command()
@click.argument(
    "shelf",
    type=click.Choice(
        ["classes", "proficiencies", "spells", "equipment", "hirelings", "merchandise", "monsters", "magic-items"],
        case_sensitive=False,
    ),
)
@json_flag
def rules(shelf: str, as_json: bool) -> None:
    """List the book's classes, proficiencies, spells, equipment, hirelings, merchandise, monsters or magic items."""
    from acks_desktop.rules.library.shelves import SHELVES
    from acks_desktop.rules.rulebook import standard_rulebook

    entries = list(SHELVES[shelf](standard_rulebook()))
    if as_json:
        print_json([{"name": each.name, "summary": each.summary} | each.data for each in entries])
    else:
        print_table(("Name", "", "Summary"), [(each.name, each.brief, each.summary) for each in entries])
