"""The guide to house rules must keep up with the tables and the code."""

import ast

from acks_desktop.core.overlay import everything_in, undotted
from acks_desktop.core.schema import read_table
from acks_desktop.rules.house_rules import vetting
from acks_desktop.rules.house_rules.browsing import rows_of
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.house_rules.precedent import precedent
from acks_desktop.rules.house_rules.wording import can_be_typed, is_same, read_typed, shown
from tests.conftest import ROOT

SOURCES = [
    path.read_text("utf-8") for layer in ("rules", "campaign") for path in (ROOT / "acks_desktop" / layer).rglob("*.py")
]


def samples(book):
    """A rule of each shape."""
    return {precedent(row.key): row for table in guide().tables for row in rows_of(book, table)}.values()


def test_every_table_of_the_rulebook_can_be_changed():
    source = ast.parse((ROOT / "acks_desktop" / "rules" / "rulebook.py").read_text("utf-8"))
    calls = (
        each for each in ast.walk(source) if isinstance(each, ast.Call) and getattr(each.func, "attr", "") == "_read"
    )
    assert {call.args[1].value for call in calls if isinstance(call.args[1], ast.Constant)} == {
        *guide().tables,
        "calendar",
    }


def test_the_books_own_values_pass_every_check(book):
    for table in guide().tables:
        for key, value in everything_in(read_table(table), (table,)):
            vetting._vet_value(key, value, precedent(key))


def test_what_is_shown_reads_back_as_the_same_value(book):
    for row in samples(book):
        if can_be_typed(row.value) and not isinstance(row.value, list):
            read = read_typed(book, row.key, shown(book, row.key, row.value))
            assert read == row.value or is_same(row.key, read, row.value), row.key
        assert "_" not in row.trail, row.key


def test_every_pattern_names_a_rule():
    words = read_table("house_words")
    patterns = [
        *guide().largest,
        *guide().open,
        *words["rows"],
        *filter(lambda k: "." in k, words["words"]),
    ]

    def exists(found, parts):
        inner = found.fields if parts[:1] == ("*",) else set(parts[:1]) & set(found.fields)
        return not parts or any(exists(found.inside(part), parts[1:]) for part in inner)

    assert [each for each in patterns if not exists(precedent(undotted(each)[:1]), undotted(each)[1:])] == []
