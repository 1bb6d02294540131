"""Looking up a rule, the judge's own tables, and the judge's screen."""

from pathlib import Path
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from acks_desktop.rules.library.entry import LibraryEntry
    from acks_desktop.rules.rulebook import Rulebook

_MOST_ANSWERS = 10
_campaign_option = click.option("--campaign", type=PATH, help="Use this campaign's house rules and own entries.")


def _in_full(entry: "LibraryEntry", book: "Rulebook") -> str:
    from acks_desktop.rules.library.shelves import RULES
    from acks_desktop.rules.reference.articles import article_named
    from acks_desktop.rules.reference.setting import page_of

    if entry.shelf == RULES and (article := article_named(entry.name)):
        return page_of(article, book).in_plain()
    facts = [f"{name}: {fact}" for name, fact in entry.facts.items() if fact]
    return "\n".join([entry.summary, *(" | ".join(cells) for cells in entry.table), *facts])


@click.command(context_settings={"ignore_unknown_options": True})  # a question may have a minus
@click.argument("words", nargs=-1, required=True)
@_campaign_option
@json_flag
def lookup(words: tuple[str, ...], campaign: Path | None, as_json: bool) -> None:
    """Find the rule, spell, monster or item that answers a question, such as: how much can I carry."""
    from acks_desktop.campaign.reference.search.lookup import Lookup
    from acks_desktop.rules.library.shelves import book_entries
    from acks_desktop.rules.rulebook import standard_rulebook

    if campaign:
        from acks_desktop.campaign.reference.library import library_entries

        with reading(campaign) as view:
            book = view.book
            entries = library_entries(view)
    else:
        book = standard_rulebook()
        entries = book_entries(book)
    found = [answer.entry for answer in Lookup(entries).answers(" ".join(words), _MOST_ANSWERS)]
    if as_json:
        print_json([{"name": each.name, "kind": each.kind.lower(), "text": _in_full(each, book)} for each in found])
    elif not found:
        click.echo("Nothing was found.")
    else:
        click.echo(f"{found[0].name} ({found[0].kind.lower()})\n\n{_in_full(found[0], book)}")
        if others := [(each.name, each.kind, each.brief) for each in found[1:]]:
            print_table(("Also found", "Kind", ""), others)


@click.group()
def tables() -> None:
    """Your own tables."""


@tables.command()
@campaign_file
@click.argument("source", type=PATH)
@click.option("--name", default="", help="Otherwise the title above its rows, or the file's name.")
@json_flag
def add(file: Path, source: Path, name: str, as_json: bool) -> None:
    """Add a table from a text file, CSV or xlsx."""
    from acks_desktop.campaign.adventure.own_tables.actions import add_table
    from acks_desktop.core.numbers import count
    from acks_desktop.exchange.tables import table_text
    from acks_desktop.store.tables.own_tables import OwnTable

    text, warnings = table_text(source)
    with stepping(file, "Add a table") as tx:
        table = tx.get(OwnTable, add_table(tx, text, name, source.stem))
        added = {"name": table.name, "dice": table.dice, "rows": len(table.entries)}
        told = f"Added {table.name}: {count(len(table.entries), 'row')}, on {table.dice}."
    warn(warnings)
    report(as_json, added, told)


@tables.command()
@campaign_file
@click.argument("name")
@click.option("--count", "times", type=int, default=1, help="How many times, up to 1,000.")
@click.option("--modifier", type=int, default=0, help="Is added to each roll.")
@json_flag
def roll(file: Path, name: str, times: int, modifier: int, as_json: bool) -> None:
    """Roll on one of your tables, or one of the book's, and log it in the Journal."""
    from acks_desktop.campaign.reference.consulting.actions import roll_table

    with stepping(file, "Roll on a table") as tx:
        rolls = roll_table(tx, name, modifier=modifier, times=times)
    report(as_json, [{"text": each.text} for each in rolls], "\n".join(each.text for each in rolls))


@click.command()
@click.option("-o", "--output", type=PATH, required=True, help="The PDF to write.")
@_campaign_option
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
@json_flag
def screen(output: Path, campaign: Path | None, paper: str, as_json: bool) -> None:
    """Write the judge's reference pages."""
    from acks_desktop.pdf.judges_screen import judges_screen
    from acks_desktop.rules.rulebook import standard_rulebook

    if campaign:
        from acks_desktop.campaign.reference.consulting.queries import pinned_pages

        with reading(campaign) as view:
            document = judges_screen(view.book, view.settings.title, paper, pinned_pages(view))
    else:
        document = judges_screen(standard_rulebook(), paper=paper)
    document.save(output)
    warn(document.warnings)
    report(as_json, {"file": str(output)}, f"Wrote the judge's screen to {output}.")
