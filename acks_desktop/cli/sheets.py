"""Exporting domains and the roster, as spreadsheets and as reports."""

from pathlib import Path

import click

from acks_desktop.cli.console import PATH, campaign_file, json_flag, reading, report, warn
from acks_desktop.core.numbers import count

_output = click.option("-o", "--output", type=PATH, required=True, help="The .csv or .xlsx to write.")


def _export(what: str, noun: str, file: Path, output: Path, as_json: bool) -> None:
    from acks_desktop.exchange.sheets.exporting import export_sheet

    with reading(file) as view:
        rows, warnings = export_sheet(view, what, output)
    warn(warnings)
    report(as_json, {"file": str(output), f"{noun}s": rows}, f"Wrote {count(rows, noun)} to {output}.")


@click.command()
@campaign_file
@_output
@json_flag
def domains(file: Path, output: Path, as_json: bool) -> None:
    """Write the domains as a sheet that `import` reads back."""
    _export("domains", "domain", file, output, as_json)


@click.command()
@campaign_file
@_output
@json_flag
def roster(file: Path, output: Path, as_json: bool) -> None:
    """Write the roster as a sheet that `import` reads back."""
    _export("roster", "character", file, output, as_json)


@click.command("report")
@campaign_file
@click.argument("domain", nargs=-1)
@click.option("-o", "--output", type=PATH, required=True, help="The PDF to write.")
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
@click.option("--player", is_flag=True, help="Without the judge's notes and reasons.")
@json_flag
def report_(file: Path, domain: tuple[str, ...], output: Path, paper: str, player: bool, as_json: bool) -> None:
    """Write domain reports as one PDF: the named domains, or the first 200 that are followed."""
    from acks_desktop.campaign.base.naming import ids_named
    from acks_desktop.campaign.land.domains.report import printed_reports
    from acks_desktop.campaign.land.domains.reported_domains import foremost
    from acks_desktop.pdf.domain_report import domain_reports

    with reading(file) as view:
        ids = ids_named(view, "domain", domain) or [row for row, _ in foremost(view)]
        found = printed_reports(view.for_copy(players=player), ids)
    document = domain_reports(found, paper)
    document.save(output)
    warn(document.warnings)
    report(as_json, {"file": str(output), "reports": len(found)}, f"Wrote {count(len(found), 'report')} to {output}.")


@click.command()
@campaign_file
@click.argument("name", nargs=-1, required=True)
@click.option("-o", "--output", type=PATH, required=True, help="The JSON file to write.")
@click.option("--player", is_flag=True, help="The players' copy, which holds no secret.")
@json_flag
def character(file: Path, name: tuple[str, ...], output: Path, player: bool, as_json: bool) -> None:
    """Write characters, with their henchmen and all that they own, for `import roster` in another campaign."""
    from acks_desktop.campaign.base.naming import ids_named
    from acks_desktop.exchange.characters import export_characters

    with reading(file) as view:
        written = export_characters(view.for_copy(players=player), ids_named(view, "character", name), output)
    warn(written.warnings)
    told = f"Wrote {count(written.characters, 'character')} to {output}."
    report(as_json, {"file": str(output), "characters": written.characters}, told)


EXPORTS = (domains, roster, character, report_)
