import csv
import json

import openpyxl
import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.exchange.sheets.exporting import domain_records, roster_records
from acks_desktop.store.tables.roster import Item
from tests.support import ask, do, domain

RISKY = ["=1+2", "+Mark", "-Low", "@Home", "'=Guarded"]
NAMES = ["Caldwick", "Oakhanger", "Nether Eyot", "Vigil", "Lanternfell"]


@pytest.fixture
def risky_file(demo_file):
    with Campaign.open(demo_file) as campaign:
        for old, new in zip(NAMES, RISKY, strict=True):
            do(
                campaign,
                edit_domain,
                ask(campaign, domain, old).id,
                name=new,
                notes="=cmd|x\nŻółć",
                unplaced_hexes=0.125,
            )
    return demo_file


def by_name(path, records):
    with Campaign.open(path) as campaign:
        return {each["name"]: each for each in ask(campaign, records).values()}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_what_is_exported_is_imported_the_same(acks, risky_file, empty_file, tmp_path, suffix):
    for what in ("roster", "domains"):
        acks("export", what, risky_file, "-o", tmp_path / f"{what}.{suffix}")
        acks("import", what, empty_file, tmp_path / f"{what}.{suffix}")
    assert by_name(empty_file, domain_records) == by_name(risky_file, domain_records)
    assert by_name(empty_file, roster_records) == by_name(risky_file, roster_records)
    acks("check", empty_file)


def test_text_that_looks_like_a_formula_stays_text(acks, risky_file, tmp_path):
    for suffix in ("csv", "xlsx"):
        acks("export", "domains", risky_file, "-o", tmp_path / f"out.{suffix}")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as text:
        assert {f"'{name}" for name in RISKY} <= {row["name"] for row in csv.DictReader(text)}
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} <= {"s", "n"}
    assert set(RISKY[:4]) <= {cell.value for cell in cells}


def test_another_ending_is_refused_and_nothing_is_written(acks, demo_file, tmp_path):
    assert ".csv or .xlsx" in acks("export", "domains", demo_file, "-o", tmp_path / "out.ods", exits=1).stderr
    assert not (tmp_path / "out.ods").exists()


@pytest.mark.parametrize("quantity", [1, 3])
def test_every_listed_item_is_read_back_from_its_phrase(book, quantity):
    reader = ItemReader(book)
    for listed in (*book.equipment.values(), *(each for each in book.magic_items.values() if not each.parts)):
        read = reader.read(f"{quantity} x {listed.name}").columns
        assert read["quantity"] == quantity and (read.get("key") or read.get("magic_key")), listed.name
        for changes in ({}, {"name": "Old; “odd”, one", "place": "stored", "charges": 3, "notes": "Hums; softly."}):
            item = Item.defaults() | read | changes
            again = Item.defaults() | reader.read(reader.phrase(item)).columns
            assert again == item | {"name": item["name"].replace("”", '"')}


def test_the_command_line_matches_columns_that_it_is_told_of(acks, empty_file, tmp_path):
    sheet = tmp_path / "fiefs.csv"
    sheet.write_text("Our fiefs\nFief,Hearths,Tax\nAshby,400,800\n")
    acks(
        "import",
        "domains",
        empty_file,
        sheet,
        "--column",
        "fief=name",
        "--column",
        "Hearths=families",
        "--column",
        "Tax=",
    )
    assert json.loads(acks("list", "domains", empty_file, "--json").stdout)[0]["families"] == 400
    assert by_name(empty_file, domain_records)["Ashby"]["tax_rate"] == 2
    assert "not a column" in acks("import", "domains", empty_file, sheet, "--column", "Fief=nmae", exits=1).stderr


def test_a_town_without_its_families_names_the_cell(acks, empty_file, tmp_path):
    (tmp_path / "towns.csv").write_text("name,families,town\nAshby,400,Ashton\n")
    assert "row 2, column “town”" in acks("import", "domains", empty_file, tmp_path / "towns.csv", exits=1).stderr
