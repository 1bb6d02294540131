"""Listing what a campaign holds."""

from pathlib import Path

import click

from acks_desktop.cli.console import campaign_file, json_flag, print_json, print_table, reading
from acks_desktop.core.money import gold, gp_number
from acks_desktop.core.numbers import figure, plain, signed


@click.group("list")
def list_() -> None:
    """List a campaign's domains, characters, projects or dungeons."""


@list_.command()
@campaign_file
@json_flag
def domains(file: Path, as_json: bool) -> None:
    """List the domains."""
    from acks_desktop.campaign.land.domains.listing import domain_rows

    with reading(file) as view:
        rows = domain_rows(view)
    names: dict[int | None, str] = {row.id: row.name for row in rows}
    if as_json:
        print_json(
            [
                {
                    "name": row.name,
                    "liege": names.get(row.liege_id),
                    "ruler": row.ruler,
                    "classification": row.classification,
                }
                | {"families": row.families, "morale": row.morale, "treasury_gp": gp_number(row.treasury)}
                for row in rows
            ]
        )
    else:
        print_table(
            ("Domain", "Liege", "Ruler", ">Families", ">Morale", ">Treasury, gp"),
            [
                (
                    row.name,
                    names.get(row.liege_id, ""),
                    row.ruler or "",
                    figure(row.families),
                    signed(row.morale),
                    gold(row.treasury),
                )
                for row in rows
            ],
        )


@list_.command()
@campaign_file
@json_flag
def characters(file: Path, as_json: bool) -> None:
    """List the roster."""
    from acks_desktop.campaign.people.roster.queries import roster_rows

    with reading(file) as view:
        rows = roster_rows(view)
        classes = view.book.classes
    if as_json:
        print_json(
            [
                {"name": row.name, "class": classes[row.class_key].name, "level": row.level, "xp": row.xp}
                | {"player": row.player, "employer": row.employer, "purse_gp": gp_number(row.purse)}
                for row in rows
            ]
        )
    else:
        print_table(
            ("Name", "Class", ">Level", ">XP", "Player", "Employer", ">Purse, gp"),
            [
                (
                    row.name,
                    classes[row.class_key].name,
                    str(row.level),
                    figure(row.xp),
                    row.player,
                    row.employer or "",
                    gold(row.purse),
                )
                for row in rows
            ],
        )


@list_.command()
@campaign_file
@json_flag
def projects(file: Path, as_json: bool) -> None:
    """List each caster's research, open and finished."""
    from acks_desktop.campaign.magic.research.queries import casters, queue_of

    with reading(file) as view:
        rows = [(caster.name, entry) for caster in casters(view) for entry in queue_of(view, caster.id)]
        show = view.calendar.show
    if as_json:
        print_json(
            [
                {
                    "name": entry.project.name,
                    "caster": caster,
                    "kind": entry.project.kind,
                    "state": entry.project.state,
                    "cost_gp": gp_number(entry.project.cost),
                }
                | {
                    "spell_level": entry.project.spell_level,
                    "days": plain(entry.project.days),
                    "days_done": plain(entry.days_done),
                }
                for caster, entry in rows
            ]
        )
    else:
        print_table(
            ("Project", "Caster", "Status", ">Days", "Ends"),
            [
                (
                    each.project.name,
                    caster,
                    each.status,
                    each.progress,
                    show(each.ends) if each.ends else "",
                )
                for caster, each in rows
            ],
        )
