"""Tables as books, blogs and spreadsheets have them."""

import pytest
from openpyxl import Workbook

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.tables import table_text
from acks_desktop.rules.own_tables.reading import read_listing

WEATHER = ("1d6", [(1, 4, "Rain"), (5, 6, "Sun")])


def read(text):
    listing = read_listing(text)
    return str(listing.dice), list(listing.entries)


@pytest.mark.parametrize(
    "text",
    [
        "1-4. Rain\n5-6. Sun",
        "1–4 Rain\r\n5–6 Sun\r\n",
        "\ufeff1 – 4:\u00a0Rain\n\n5 — 6:\u2003Sun",
        "d6\tWeather\n1-4\tRain\n5-6\tSun",
        "| d6 | Weather |\n|---|---|\n| 1-4 | Rain |\n| 5-6 | Sun |",
        "- **1-4.** Rain\n- **5-6.** Sun",
        "[1-4] Rain\n[5-6] Sun",
        "1 to 4, Rain\n5 to 6, Sun",
        "1,2,3,4. Rain\n5, 6. Sun",
        "1-4. Rain, 5-6. Sun",
        "Weather\n1-4\nRain\n5-6\nSun",
        "5-6. Sun\n1-4. Rain",
        "1d6\n4 or less: Rain\n5+ Sun",
        "4x Rain\n2x Sun",
        "Weight\tResult\n4\tRain\n2\tSun",
        "Weather\nResult\tWeight\nRain\t4.0\nSun\t2.0",
        "```\n1-4. Rain\n5-6. Sun\n```",
    ],
)
def test_every_way_of_printing_a_table_reads_the_same(text):
    assert read(text) == WEATHER


@pytest.mark.parametrize(
    ("text", "dice", "entries"),
    [
        ("01-50 Rain\n51-99 Sun\n00 Snow", "1d100", [(1, 50, "Rain"), (51, 99, "Sun"), (100, 100, "Snow")]),
        ("01-95 Rain\n96-00 Sun", "1d100", [(1, 95, "Rain"), (96, 100, "Sun")]),
        ("2-6. Rain\n7-12. Sun", "2d6", [(2, 6, "Rain"), (7, 12, "Sun")]),
        ("Weather:\nRain\nSun", "1d2", [(1, 1, "Rain"), (2, 2, "Sun")]),
        ("3 wolves\n2 bears\nNothing", "1d3", [(1, 1, "3 wolves"), (2, 2, "2 bears"), (3, 3, "Nothing")]),
        ("1,000 gp\n2d4 orcs", "1d2", [(1, 1, "1,000 gp"), (2, 2, "2d4 orcs")]),
        ("1\n3 wolves\n2\n2 bears", "1d2", [(1, 1, "3 wolves"), (2, 2, "2 bears")]),
        ("1\tElf\t3\tOrc\n2\tOgre\t4-6\tRat", "1d6", [(1, 1, "Elf"), (2, 2, "Ogre"), (3, 3, "Orc"), (4, 6, "Rat")]),
        ("1\tElf\t7\tWood\n2\tOgre\t4\tHill", "1d2", [(1, 1, "Elf; 7; Wood"), (2, 2, "Ogre; 4; Hill")]),
        ("Roll\tItem\tWeight\n1\tAxe\t7\n2\tBow\t3", "1d2", [(1, 1, "Axe; 7"), (2, 2, "Bow; 3")]),
        ("11-36 Rain\n41-66 Sun", "1d36", [(1, 18, "Rain"), (19, 36, "Sun")]),
    ],
)
def test_the_dice_follow_from_the_rows(text, dice, entries):
    assert read(text) == (dice, entries)
    assert read(read_listing(text).text) == (dice, entries)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. Rain\n2. Sun\n4. Snow", "gap before row 3: nothing has 3"),
        ("1-3. Rain\n3-6. Sun", "Row 2 overlaps row 1: both have 3"),
        ("d8\n1-4. Rain\n5-6. Sun", "gap after row 3: nothing has 7–8"),
        ("1. Rain\n2.\n3. Sun", r"Row 2 \(2\) has no result"),
        ("1. Rain\n6-2. Sun", "Row 2 runs from 6 down to 2"),
        ("4-Jan\tRain\n6-May\tSun", "Row 1 begins with a date"),
        ("Weight\tResult\nn/a\tRain\n2\tSun", "Row 2 needs a weight"),
        ("Weight\tResult\n4\tRain\n2\tSun\n6\tTotal", "Row 4 is a total"),
        ("Roll\tResult", "no rows"),
        (" \n", "no rows"),
        ("Rain\n" * 1001, "at most 1,000 rows"),
        ("x" * 2001, "Row 1 has more than 2,000 characters"),
        ("Rain\n" * 50_000, "at most 200,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_wrong_is_named_with_its_row(text, message):
    with pytest.raises(Refusal, match=message):
        read_listing(text)


def test_what_was_guessed_is_told():
    assert "Row 2 has no number" in read_listing("1. Rain, and\nthunder\n2. Sun").warnings[0]
    assert "only with a modifier" in read_listing("d8\n1-4. Rain\n5-10. Sun").warnings[0]


@pytest.mark.parametrize(
    "rows",
    [
        [["Roll", "Result"], ["1-4", "Rain"], ["5-6", "Sun"]],
        [["Result", "Weight"], ["Rain", 4], ["Sun", 2]],
        [["Min", "Max", "Result"], [1, 4, "Rain"], [5, 6, "Sun"]],
    ],
)
def test_a_sheet_reads_as_its_rows_would(rows, tmp_path):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "weather.xlsx")
    (tmp_path / "weather.csv").write_text("\n".join(";".join(map(str, row)) for row in rows), encoding="utf-8-sig")
    assert [read(table_text(tmp_path / name)[0]) for name in ("weather.xlsx", "weather.csv")] == [WEATHER, WEATHER]
