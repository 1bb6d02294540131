"""The manual is whole, and agrees with the program."""

import re

import click
import pytest

from acks_desktop.cli import acks
from acks_desktop.rules.house_rules.guide import rulings
from acks_desktop.rules.reference.articles import articles, ruling_ids
from acks_desktop.rules.reference.listing import rulings_in_markdown
from acks_desktop.ui.screens import RAILS
from acks_desktop.ui.shell.manual import anchor_of, pages
from tests.conftest import ROOT

DOCS = sorted((ROOT / "docs").glob("*.md"))


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_every_page_is_in_the_contents_and_every_screen_has_one():
    listed = {page.file for page in pages()}
    assert listed == {path.name for path in DOCS} - {"README.md"}
    assert {entry.manual_page for rail in RAILS.values() for entry in rail} <= listed


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS], ids=lambda path: path.stem)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.is_file()
        assert not anchor or anchor in map(anchor_of, re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE))


def test_every_command_is_on_the_command_lines_page():
    def names(group, prefix):
        for name, command in group.commands.items():
            yield from names(command, f"{prefix} {name}") if isinstance(command, click.Group) else [f"{prefix} {name}"]

    page = text_of(ROOT / "docs" / "command-line.md")
    assert [name for name in names(acks, "acks") if f"`{name}" not in page] == []


def test_every_ruling_that_is_cited_is_stated():
    sources = [*(ROOT / "acks_desktop").rglob("*.py"), *(ROOT / "data").rglob("*.toml")]
    citations = re.findall(r"[Rr]ulings? ((?:[A-Z]\d+(?:, | and | to )?)+)", " ".join(map(text_of, sources)))
    cited = set(re.findall(r"[A-Z]\d+", " ".join(citations)))
    stated = {each for article in articles() for ruling in article.rulings for each in ruling_ids(ruling)}
    assert len(cited) > 100
    assert {*cited, *rulings()} - stated == set(), "State each in the `rulings` of its article, in data/reference/."


def test_rulings_are_in_the_articles_and_their_list_is_current():
    assert [page.name for page in DOCS if "\n## Rulings" in text_of(page)] == [], "Move them into data/reference/."
    assert text_of(ROOT / "RULINGS.md") == rulings_in_markdown(), "Run packaging/list_rulings.py."
