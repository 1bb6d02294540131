"""What the commands share: their common arguments, and how they print."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.core.errors import Refusal

if TYPE_CHECKING:
    from acks_desktop.campaign.base.door import Campaign
    from acks_desktop.campaign.base.tx import Tx
    from acks_desktop.campaign.base.view import View

PATH = click.Path(path_type=Path, readable=False)
campaign_file = click.argument("file", type=PATH)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and nothing else.")
_RICH_UP_TO = 500  # rows; rich takes a millisecond for each
_FOR_ANY_GAME = {
    *("open", "check", "dump", "advance", "undo", "redo", "backup"),
    *("import map", "import orders", "export map", "list characters", "export sheet"),
}


class FiniteRange(click.FloatRange):
    """click's own range lets `nan` through, since it is neither above nor below anything."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a number from {self.min} to {self.max}.", param, ctx)
        return number


def _command_name() -> str:
    context = click.get_current_context()
    words = list[str]()
    while context.parent:
        words = [context.command.name or "", *words]
        context = context.parent
    return " ".join(words)


def opened(file: Path) -> "Campaign":
    """A command is for ACKS alone, unless it is listed above."""
    from acks_desktop.campaign.base.door import Campaign

    campaign = Campaign.open(file)
    if campaign.upgrade_notice:
        warn([campaign.upgrade_notice])
    try:
        if (name := _command_name()) not in _FOR_ANY_GAME and campaign.system != "acks":
            raise Refusal(f"“acks {name}” is only for ACKS campaigns, and {file.name} uses the Qualities rules.")
    except BaseException:
        campaign.close()
        raise
    return campaign


@contextmanager
def reading(file: Path) -> Iterator["View"]:
    with opened(file) as campaign, campaign.read() as view:
        yield view


@contextmanager
def stepping(file: Path, label: str, *, back_up: bool = False) -> Iterator["Tx"]:
    """One undo step. Its warnings are printed once it is saved."""
    with opened(file) as campaign, campaign.step(label, back_up=back_up) as tx:
        yield tx
    warn(tx.outcome.warnings)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def report(as_json: bool, value: object, text: str) -> None:
    click.echo(json.dumps(value) if as_json else text)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> None:
    """A heading that starts with `>` is right-aligned."""
    if len(rows) > _RICH_UP_TO:
        click.echo("\n".join("\t".join(row) for row in ([heading.lstrip(">") for heading in headings], *rows)))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(title, style="bold") if title else None, title_justify="left", box=box.SIMPLE_HEAD)
    for heading in headings:
        table.add_column(heading.lstrip(">"), justify="right" if heading.startswith(">") else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))  # as Text, so that brackets in a name are not markup
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)
