"""`acks house-rules`."""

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


@click.group("house-rules")
def house_rules() -> None:
    """Add, list, remove and export a campaign's house rules."""


@house_rules.command()
@campaign_file
@click.argument("pack")
@json_flag
def add(file: Path, pack: str, as_json: bool) -> None:
    """Add a pack: a TOML file, or a built-in name such as first-printing."""
    from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack
    from acks_desktop.exchange.packs import find_pack, read_pack

    found, warnings = read_pack(find_pack(pack))
    with stepping(file, f"Add the pack {found.name}", back_up=True) as tx:
        number = add_pack(tx, found)
    warn(warnings)
    report(as_json, {"pack": found.name, "changes": number}, f"Added {found.name}: {count(number, 'change')}.")


@house_rules.command("list")
@campaign_file
@json_flag
def list_(file: Path, as_json: bool) -> None:
    """List every rule that differs from the book."""
    from acks_desktop.campaign.reference.house_rules.queries import changes
    from acks_desktop.core.overlay import dotted
    from acks_desktop.rules.house_rules.wording import shown

    with reading(file) as view:
        found = changes(view)
        book = view.book
    if as_json:
        print_json(
            [
                {"key": dotted(key), "name": rule, "value": value, "book": printed, "pack": pack or None}
                for key, rule, value, printed, pack in found
            ]
        )
    elif found:
        rows = [(rule, shown(book, key, value), shown(book, key, was), pack) for key, rule, value, was, pack in found]
        print_table(("Rule", "Here", "In the book", "Pack"), rows)
    else:
        click.echo("The campaign goes by the book.")


@house_rules.command()
@campaign_file
@click.argument("name")
@json_flag
def remove(file: Path, name: str, as_json: bool) -> None:
    """Remove a pack by its name, or one rule by its key."""
    from acks_desktop.campaign.base.rulebook import stored_rules
    from acks_desktop.campaign.reference.house_rules.actions import restore_rule
    from acks_desktop.campaign.reference.house_rules.pack_actions import remove_pack
    from acks_desktop.core.overlay import dotted, undotted
    from acks_desktop.rules.house_rules.moves import moved_key

    with stepping(file, f"Remove {name}") as tx:
        named = moved_key(undotted(name))
        if "." in name and any(rule.key[: len(named)] == named for rule in stored_rules(tx.db)):
            restore_rule(tx, dotted(named))
        else:
            remove_pack(tx, name)
    report(as_json, {"removed": name}, f"Removed {name}.")


@house_rules.command()
@campaign_file
@click.option("-o", "--output", type=PATH, required=True, help="The TOML file to write.")
@click.option("--name", help="The pack's name; otherwise the file's.")
@json_flag
def export(file: Path, output: Path, name: str | None, as_json: bool) -> None:
    """Write every house rule, and the judge's own entries, as one pack."""
    from acks_desktop.campaign.reference.house_rules.queries import as_pack
    from acks_desktop.exchange.packs import write_pack

    with reading(file) as view:
        document = as_pack(view, name or output.stem)
    write_pack(output, document)
    report(as_json, {"pack": document["name"], "path": str(output)}, f"Wrote {output}.")
