"""A sheet costs memory in proportion to its size, however wide one of its rows is."""

import tracemalloc

import pytest

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.maps import hexkey
from acks_desktop.exchange.sheets import grids
from acks_desktop.exchange.sheets import table as tables
from acks_desktop.exchange.source import Source
from tests.exchange.files import workbook

COMMAS = "," * 16_000
KEYED = "".join(f"{column:02}{row:02},forest\n" for column in range(1, 21) for row in range(1, 21))


def test_trailing_commas_in_a_header_add_no_cells_to_the_rows():
    sheet = tables.read_sheet(Source.of_text(f"hex{COMMAS}terrain{COMMAS}\n0101\n0102{COMMAS}hills\n"), hexkey.COLUMNS)
    assert tables.table_in(sheet, hexkey.COLUMNS).rows == [(2, ("0101", "")), (3, ("0102", "hills"))]


@pytest.mark.parametrize("first", ["hex,terrain", "0101,forest"], ids=["header", "no header"])
def test_a_hex_key_with_one_wide_row_is_read_in_little_memory(read, first):
    read(KEYED)  # so that what is loaded once is not counted
    tracemalloc.start()
    try:
        assert read(f"{first}{COMMAS}\n{KEYED}").hexes == 400
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * 2**20  # 400 rows of 16,000 cells would take 49 MB


def test_a_formatted_cell_far_to_the_right_does_not_widen_a_workbook():
    content = workbook([["hex", "terrain"], ["0101", "hills"]], formats={"XFD1": "0.0", "XFD2": "0.0"})
    assert tables.read_sheet(Source("key", content), hexkey.COLUMNS).grid == [["hex", "terrain"], ["0101", "hills"]]


def test_thousands_of_unknown_columns_are_counted_and_not_listed(read):
    headings = ",".join(f"extra {number}" for number in range(1000))
    warnings = read(f"hex,terrain,{headings}\n0101,hills\n").warnings
    assert warnings[20:] == ["In all, 1,000 columns are not imported."]


def test_too_many_cells_are_refused_with_the_limit(read, monkeypatch):
    monkeypatch.setattr(grids, "MOST_CELLS", 10_000)
    with pytest.raises(Refusal, match="more than 10,000 cells"):
        read(f"hex,terrain{COMMAS}\n0101,hills\n")


def test_endless_notes_on_one_hex_are_refused_with_the_limit(read):
    with pytest.raises(Refusal, match="hex 0101 more than 200,000 characters"):
        read("hex,notes\n" + f"0101,{'word ' * 2000}\n" * 21)
