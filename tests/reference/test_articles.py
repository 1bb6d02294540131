"""The articles are whole, answer questions, and follow the house rules."""

import ast
import io
import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from acks_desktop.campaign.adventure.world.region_actions import add_dungeon, edit_locale
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.reference.consulting.actions import roll_table
from acks_desktop.campaign.reference.search.finder import Finder
from acks_desktop.campaign.reference.search.lookup import Lookup
from acks_desktop.core.dice import Cup
from acks_desktop.core.names import slug
from acks_desktop.pdf.judges_screen import SHEETS, judges_screen
from acks_desktop.rules.library.shelves import book_entries
from acks_desktop.rules.reference.articles import article_named, articles, can_be_cited
from acks_desktop.rules.reference.figures import FIGURE, NOTHING, filled
from acks_desktop.rules.reference.page import in_plain
from acks_desktop.rules.reference.setting import page_of, tables_with_dice
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook
from acks_desktop.ui.widgets.citing import CITATION
from tests.conftest import ROOT
from tests.support import ask, do

HOW_TO_ADD = """
These are cited as rules, and nothing in the Library has such a name. For each, in data/reference/chapter_NN.toml:
- if an article already covers it, add the name to that article's `also` list; or
- add an article:  [[articles]]  name = "The book's heading"  text = \"""The rule, in your own words.\"""
A warning about one spell, proficiency or magic item cites just its name. If the words in brackets are no rule, add them
to NOT_RULES in this file.
"""
NOT_RULES = {"Ctrl+K", "Esc"}


@pytest.fixture(scope="module")
def entries():
    return book_entries(standard_rulebook())


@pytest.fixture(scope="module")
def lookup(entries):
    return Lookup(entries)


def page(name, book=None):
    return page_of(article_named(name), book or standard_rulebook())


def texts_in(node):
    """Of an expression that gives one of them."""
    if isinstance(node, ast.IfExp):
        return [*texts_in(node.body), *texts_in(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value else []


def cited_in(source):
    """As a line's rule, in a constant that is named so, or in brackets at the end of a sentence."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {id(each.value) for each in nodes if isinstance(each, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg == "rule":
            yield from texts_in(node.value)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Line" and len(node.args) > 4:
            yield from texts_in(node.args[4])
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "").endswith("RULE"):
            yield from texts_in(node.value)
        elif id(node) not in docstrings:
            bracketed = (name for text in texts_in(node) for name in CITATION.findall(text))
            yield from (name for name in bracketed if re.fullmatch(r"(0th|[A-Z][a-z])[\w ,'/-]+", name))


def test_every_rule_that_is_cited_opens_something(entries):
    names = {slug(name) for entry in entries for name in entry.names}
    missing = [
        f"{name}, in {path.relative_to(ROOT)}"
        for path in (ROOT / "acks_desktop").rglob("*.py")
        if "qualities" not in path.parts and "migrations" not in path.parts
        for name in set(cited_in(path.read_text(encoding="utf-8"))) - NOT_RULES
        if slug(name) not in names and not can_be_cited(name)
    ]
    assert not missing, HOW_TO_ADD + "\n".join(missing)


def test_the_citations_are_found_in_each_form():
    source = 'RULE = "One"\nLine("", 0, rule="Two" if a else "Three")\nwarn(f"{who} is late (Four, or Five).")'
    assert set(cited_in(source)) == {"One", "Two", "Three", "Four, or Five"}


def test_the_rules_that_the_data_names_have_articles(book):
    named = [
        *(each.trick or each.name for each in book.combat.maneuvers.values()),
        *(each.name for each in (*book.guilds.hijinks.values(), *book.combat.engines.values())),
        *("Melee Attacks", "Missile Attacks"),
    ]
    assert [name for name in named if not article_named(name)] == [], HOW_TO_ADD


def test_no_link_is_broken_and_no_name_is_shared(entries):
    names = {slug(name) for entry in entries for name in entry.names}
    for each in articles():
        links = [span.link for paragraph in page(each.name).paragraphs for span in paragraph.words if span.link]
        assert [name for name in (*links, *each.see) if slug(name) not in names] == [], each.name
        assert not each.screen or Subject(each.screen)
    used = Counter(slug(name) for each in articles() for name in (each.name, *each.also))
    assert [name for name, number in used.items() if number > 1] == []


def test_every_figure_is_in_the_rule_data(book):
    for each in articles():
        written = [each.text, *each.rulings, *(words for table in each.tables for words in table.words.values())]
        written += [cell for table in each.tables for cells in table.cells for cell in cells]
        lost = [found[0] for text in written for found in FIGURE.finditer(text) if filled(found[0], book) == NOTHING]
        assert not lost, f"Correct these keys in the article {each.name}, in data/reference/: {lost}"
        for table in page(each.name).tables:
            assert table.rows, table.name
    for each in articles():
        tables = page(each.name).tables
        filled_columns = {
            heading
            for table in tables
            for row in table.rows
            for heading, cell in zip(table.headings, row.cells, strict=True)
            if in_plain(cell) != NOTHING
        }
        assert filled_columns == {heading for table in tables for heading in table.headings}, each.name


def test_every_table_with_dice_has_a_row_for_each_roll_and_a_name_of_its_own(book):
    tables = [table for each in articles() for table in page(each.name).tables if table.dice]
    assert len({table.name for table in tables}) == len(tables)
    for table in tables:
        ends = [row.highest for row in table.rows]
        assert ends == sorted(set(ends)), table.name
        assert ends[-1] >= table.dice.highest, table.name


@pytest.mark.parametrize(
    ("name", "faces", "modifier", "text"),
    [
        ("Monster Reaction", [1, 1], -3, "Hostile; meaning: They attack at once."),
        ("Reactions", [4, 4], 1, "Indifferent"),
        ("Domain Morale", [1, 1], 0, "−2"),
        ("Domain Morale", [3, 4], 0, "One step toward its base"),
        ("Mortal Wounds", [10, 3], 2, "Critically wounded; dies in a day; days in bed: 7. Hand lost"),
        ("Gem Value", [100], 80, "10000 gp"),
        ("Common Merchandise", [86], 0, "Roll on Precious Merchandise"),
        ("Random Potions", [54], 0, "Potion of Healing"),
        ("Unprotected Treasure, Level 6", [1], 0, "M"),
    ],
)
def test_a_roll_gives_the_books_row(book, name, faces, modifier, text):
    assert tables_with_dice(book)[name].roll(Cup(given=faces), modifier).text.startswith(text)


def test_a_real_total_is_read_on_the_table_and_logged(campaign):
    (rolled,) = do(campaign, roll_table, "monster morale", real=[9], modifier=-4)
    assert (rolled.total, rolled.text) == (5, "Fighting withdrawal")
    logged = ask(campaign, lambda view: view.value("SELECT text FROM event ORDER BY id DESC"))
    assert logged == "Monster Morale at −4 came to 5: Fighting withdrawal"


def test_a_house_rule_shows_beside_the_books_value_on_the_page_and_on_paper():
    changes = {
        ("domains", "tithe"): "5%",
        ("terrain", "navigation", "swamp", "throw"): 13,
        ("encounters", "reactions", "11"): {"name": "Warm", "meaning": "They smile."},
    }
    book = Rulebook(changes)
    assert "5% (book: 10%) of gross income" in page("Paying Expenses", book).prose
    assert "Swamp | 13+ (book: 11+)" in page("Getting Lost", book).in_plain()
    assert "9–10 (book: 9–11) | Indifferent" in page("Reactions", book).in_plain()
    assert "11 (book: no such row) | Warm" in page("Reactions", book).in_plain()
    sheets = PdfReader(io.BytesIO(judges_screen(book).content)).pages
    printed = " ".join(word for sheet in sheets for word in sheet.extract_text().split())
    for words in ("5% (book: 10%)", "13+ (book: 11+)", "Tampering with Mortality", "Victory or death", "Cleaving"):
        assert words in printed


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_each_sheet_of_the_screen_is_one_page_but_for_the_two_lists_of_wounds(book, paper):
    pages = PdfReader(io.BytesIO(judges_screen(book, paper=paper).content)).pages
    assert len(pages) == len(SHEETS) + 2
    assert f"· page {len(pages)}" in pages[-1].extract_text()


QUESTIONS = tomllib.loads((Path(__file__).parent / "questions.toml").read_text(encoding="utf-8"))


def test_the_manuals_own_question_is_answered_first(lookup):
    assert lookup.answers("how much can I carry", 1)[0].entry.name == "Encumbrance"


def test_fifty_questions_each_find_their_rule_in_the_first_three(lookup, demo):
    finder = Finder()
    assert len(QUESTIONS) == 50
    with demo.read() as view:
        for question, rule in QUESTIONS.items():
            wanted = article_named(rule).name
            assert wanted in [each.entry.name for each in lookup.answers(question, 3)], question
            assert wanted in [each.name for each in finder.search(view, question)[:3]], question


@pytest.mark.parametrize(
    "name", ["Fireball", "Bola", "Ogre", "Acrobatics", "Ring of Invisibility", "Keeping the Peace"]
)
def test_an_entry_is_first_for_its_own_name(lookup, name):
    assert lookup.answers(name.lower(), 1)[0].entry.name == name


@pytest.mark.parametrize("typed", ["", "the", '" OR * NEAR(', "\0", "\ud800", "zzzz " * 500])
def test_the_search_takes_any_text_as_words(lookup, typed):
    assert [each for each in lookup.answers(typed, 3) if each.is_sure and "near" not in typed.lower()] == []


def test_a_rule_outranks_a_note_that_has_the_word(campaign):
    do(campaign, edit_locale, do(campaign, add_dungeon, "Crypt", rooms=1), description="Its dead grapple all comers.")
    found = [each.name for each in ask(campaign, Finder().search, "grapple")]
    assert found.index("Wrestling") < found.index("Crypt")


def test_the_commands(acks, tmp_path):
    first = json.loads(acks("lookup", "cleave", "--json").stdout)[0]
    assert (first["name"], first["kind"]) == ("Cleaving", "rule")
    assert "3 with a longbow" in first["text"]
    told = acks("export", "screen", "-o", tmp_path / "screen.pdf", "--json").stdout
    assert json.loads(told) == {"file": str(tmp_path / "screen.pdf")}


def test_hitting_the_paralyzed_finds_paralysis_first(lookup):
    assert lookup.answers("can I hit a paralyzed guy automatically", 1)[0].entry.name == "Paralysis"
