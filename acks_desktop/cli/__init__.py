"""The `acks` command. Commands import what they need when they run, so that each starts quickly."""

import io
import sys
from typing import Any

import click

from acks_desktop import __version__
from acks_desktop.cli import (
    backups,
    clock,
    dice,
    domains,
    dungeons,
    files,
    guilds,
    house_rules,
    imports,
    lists,
    maps,
    packets,
    qualities,
    quotes,
    reference,
    roster,
    rules,
    sheets,
    treasure,
    world,
)
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.core.errors import Refusal
from acks_desktop.core.faults import log_fault
from acks_desktop.store.sqlite_version import sqlite_problem


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A refusal exits 1 with its cause; a bug also goes to the log. Neither prints a traceback."""
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            where = log_fault(error)
            raise click.ClickException(
                f"Something unexpected went wrong: {error!r}. The details are in {where}."
            ) from None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="acks")
@click.pass_context
def acks(context: click.Context) -> None:
    """ACKS Desktop. With no command, opens the window.

    Designed for use with the Adventurer Conqueror King System.
    """
    if context.invoked_subcommand is None:
        files.open_window(None)
    elif problem := sqlite_problem():
        raise Refusal(problem)


@acks.group()
def export() -> None:
    """Write part of a campaign to a file."""


_COMMANDS: dict[click.Group, tuple[click.Command, ...]] = {
    acks: (
        *(files.new, files.demo, files.open_, files.check, files.dump, *backups.COMMANDS),
        *(clock.advance, clock.undo, clock.redo, dice.roll),
        *(imports.import_, world.generate, house_rules.house_rules),
        *(lists.list_, domains.statement, roster.character, rules.rules, quotes.quote, treasure.treasure),
        *(reference.lookup, reference.tables),
        qualities.qualities,
    ),
    export: (
        qualities.for_both_games(roster.sheet, qualities.export_sheets),
        maps.map_,
        dungeons.export_dungeon,
        packets.packet,
        reference.screen,
        *sheets.EXPORTS,
    ),
    lists.list_: (qualities.for_both_games(lists.characters, qualities.list_heroes), dungeons.list_dungeons),
    imports.import_: (dungeons.import_dungeon,),
    quotes.quote: (guilds.hijink,),
}
for group, commands in _COMMANDS.items():
    for command in commands:
        group.add_command(command)


def main() -> None:
    collect_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or file a code page that lacks even the minus sign. A terminal keeps its own
            # encoding, and a letter that it lacks must not turn success into a crash.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # Expanded as a pattern, "Demo [2].acks" would name "Demo 2.acks".
    acks(prog_name="acks", windows_expand_args=False)
