"""Domains' statements."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.cli.console import campaign_file, json_flag, print_json, print_table, reading, warn
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gold, gp_number

if TYPE_CHECKING:
    from acks_desktop.campaign.land.domains.statements import Ledger


@click.command()
@campaign_file
@click.argument("domain", nargs=-1)
@json_flag
def statement(file: Path, domain: tuple[str, ...], as_json: bool) -> None:
    """Show the latest closed month of the named domains, or of all."""
    from acks_desktop.campaign.base.naming import ids_named, names_by_id
    from acks_desktop.campaign.land.domains.statements import closed_ledgers, latest_month

    with reading(file) as view, without_collection():
        chosen = ids_named(view, "domain", domain)
        month = latest_month(view)
        names = names_by_id(view, "domain")
        ledgers = {} if month is None else closed_ledgers(view, month, chosen)
        when = view.calendar.show_month(month or 0)
    if month is None:
        warn(["No month has closed yet. Try: acks advance FILE --months 1"])
    else:
        warn(f"{names[row]} has not yet had a month." for row in chosen if row not in ledgers)
    shown = [(names[row], ledgers[row]) for row in chosen or ledgers if row in ledgers]
    if as_json:
        print_json([_as_json(name, when, ledger) for name, ledger in shown])
        return
    rows = [
        (name if not place else "", line.label, gold(line.value), _why(line))
        for name, ledger in shown
        for place, line in enumerate((*_worth_showing(ledger), ledger.cash, *ledger.besides))
    ]
    if rows:
        print_table(("Domain", "Line", ">gp", "Why"), rows, when)


def _worth_showing(ledger: "Ledger") -> list[Line]:
    return [line for line in ledger.lines if line.value or line.is_overridden or line.key == "land"]


def _why(line: Line) -> str:
    why = replace(line, marks=(), parts=()).account().splitlines()[-1] if line.is_overridden else line.why
    return ". House rule. ".join((why, *line.house_rules))


def _as_json(name: str, month: str, ledger: "Ledger") -> dict[str, Any]:
    return {
        "domain": name,
        "month": month,
        "lines": [{"key": line.key, "gp": gp_number(line.value), "why": _why(line)} for line in _worth_showing(ledger)],
        "other_lines": [{"memo": line.label, "gp": gp_number(line.value)} for line in ledger.besides],
        "gross_gp": gp_number(ledger.accounts.gross),
        "cash_gp": gp_number(ledger.accounts.cash),
        "xp_income_gp": gp_number(ledger.xp_income.value),
        "ruler_xp": sum(line.value for line in ledger.xp),
    }
