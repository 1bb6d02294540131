"""Advancing, undoing and redoing."""

from pathlib import Path

import click

from acks_desktop.cli.console import campaign_file, json_flag, opened, report, stepping, warn
from acks_desktop.core.numbers import count


@click.command()
@campaign_file
@click.option("--days", type=click.IntRange(min=1))
@click.option("--months", type=click.IntRange(min=1))
@json_flag
def advance(file: Path, days: int | None, months: int | None, as_json: bool) -> None:
    """Move the clock, as one undo step. Pending decisions take their defaults."""
    if (days is None) == (months is None):
        raise click.UsageError("Give either --days or --months.")
    from acks_desktop.campaign.base.clock import advance_days, advance_months
    from acks_desktop.campaign.reference.house_rules.queries import set_aside

    move, amount, unit = (advance_days, days, "day") if days else (advance_months, months or 0, "month")
    with stepping(file, f"Advance {count(amount, unit)}") as tx:
        move(tx, amount, take_defaults=True)
        day = tx.today
        origin = tx.calendar.first_origin
        show = tx.calendar.show
        warn(set_aside(tx).values())
    events = [{"date": show(event.day or 0), "text": event.text} for event in tx.outcome.events]
    text = "".join(f"{event['date']}: {event['text']}\n" for event in events) + f"Today is {show(day)}."
    report(as_json, {"day": day + origin.days, "date": show(day), "events": events}, text)


@click.command()
@campaign_file
@json_flag
def undo(file: Path, as_json: bool) -> None:
    """Undo the latest step."""
    with opened(file) as campaign:
        outcome = campaign.undo()
    warn(outcome.remarks)
    report(as_json, {"step": outcome.label}, f"Undid: {outcome.label}.")


@click.command()
@campaign_file
@json_flag
def redo(file: Path, as_json: bool) -> None:
    """Redo the step that was last undone."""
    with opened(file) as campaign:
        outcome = campaign.redo()
    warn(outcome.remarks)
    report(as_json, {"step": outcome.label}, f"Redid: {outcome.label}.")
