"""Characters, on the console and on paper."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, print_json, print_table, reading, report, warn
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import gp_number
from acks_desktop.core.numbers import count

if TYPE_CHECKING:
    from acks_desktop.campaign.reference.sheets import Sheet

names = click.argument("name", nargs=-1)


def _sheets(file: Path, chosen: tuple[str, ...], *, for_players: bool = False) -> list["Sheet"]:
    from acks_desktop.campaign.base.naming import ids_named, names_by_id
    from acks_desktop.campaign.reference.sheets import printed_sheets

    with reading(file) as view:
        ids = ids_named(view, "character", chosen) or list(names_by_id(view, "character"))
        return printed_sheets(view.for_copy(players=for_players), ids)


@click.command()
@campaign_file
@names
@json_flag
def character(file: Path, name: tuple[str, ...], as_json: bool) -> None:
    """Show the named characters, or all."""
    found = _sheets(file, name)
    if as_json:
        print_json([_as_json(each) for each in found])
        return
    for each in found:
        stats = each.stats
        who = each.character
        lines = (
            stats.hp,
            stats.ac,
            stats.attack,
            *stats.saves.values(),
            stats.initiative,
            stats.movement.exploration,
            stats.xp_adjustment,
        )
        rows = [(line.label, line.text, _on_one_line(line.account())) for line in lines]
        if stats.spells_per_day:
            ruled = dict.fromkeys(rule for line in stats.spell_slots for rule in line.house_rules)
            why = ". House rule. ".join(("From 1st level up", *ruled))
            rows.append(("Spells a day", "/".join(map(str, stats.spells_per_day)), why))
        print_table(("Statistic", ">Value", "Why"), rows, f"{who.name}, {stats.kind.name} {who.level} ({stats.title})")


def _on_one_line(account: str) -> str:
    return account.replace(".\n", ". ").replace("\n", "; ")


def _as_json(sheet: "Sheet") -> dict[str, Any]:
    who = sheet.character
    stats = sheet.stats
    return {
        "name": who.name,
        "class": stats.kind.name,
        "level": who.level,
        "title": stats.title,
        "alignment": who.alignment,
        "player": who.player,
        "employer": sheet.employer.name if sheet.employer else None,
        "abilities": {key: line.value for key, line in stats.scores.items()},
        "hp": stats.hp.value,
        "current_hp": stats.hp.value - who.damage,
        "ac": stats.ac.value,
        "base_attack_throw": stats.attack.value,
        "saves": {key: line.value for key, line in stats.saves.items()},
        "xp": who.xp,
        "xp_adjustment_pct": stats.xp_adjustment.value,
        "xp_for_next_level": stats.xp_for_next_level,
        "spells_per_day": list(stats.spells_per_day),
        "proficiencies": [held.name for held in stats.proficiencies],
        "proficiency_ranks": [{"name": held.name, "ranks": held.ranks} for held in stats.proficiencies],
        "equipment": [{"name": each.item.name, "quantity": each.item.quantity} for each in sheet.possessions],
        "items": [
            {"name": item.name, "count": item.quantity, "magic": item.magic, "charges": item.charges}
            for item in (each.item for each in sheet.possessions)
        ],
        "attacks": [
            {"weapon": each.weapon, "use": each.use, "throw": each.throw.value, "damage": each.damage}
            for each in stats.attacks
        ],
        "initiative_bonus": stats.initiative.value,
        "encumbrance_stone": round(stats.movement.load.value / STONE, 3),
        "movement_ft": stats.movement.exploration.value,
        "languages": sheet.languages,
        "spells": [each.name for each in sheet.spells if each.can_cast],
        "purse_gp": gp_number(sheet.purse.value),
    }


@click.command()
@campaign_file
@names
@click.option("-o", "--output", type=PATH, required=True, help="The PDF to write.")
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
@click.option("--layout", type=click.Choice(["full", "cards", "magic", "blank"]), default="full", show_default=True)
@click.option(
    "--judge", is_flag=True, help="Include the judge's notes, loyalty, and the truth about unidentified items."
)
@click.option("--portraits/--no-portraits", default=True)
@click.option("--fillable", is_flag=True, help="With fields that a player can keep up on a screen.")
@json_flag
def sheet(file: Path, name: tuple[str, ...], output: Path, judge: bool, as_json: bool, **options: Any) -> None:
    """Write character sheets as one PDF: the named characters, or the whole roster."""
    from acks_desktop.pdf.sheet import character_sheets

    found = _sheets(file, name, for_players=not judge)
    document = character_sheets(found, **options)
    document.save(output)
    warn(document.warnings)
    written = 1 if options["layout"] == "blank" else len(found)
    report(as_json, {"file": str(output), "sheets": written}, f"Wrote {count(written, 'sheet')} to {output}.")
