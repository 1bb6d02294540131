import json

import pytest
from pypdf import PdfReader

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.qualities.roster_actions import add_weapon
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.drawing_actions import add_site
from tests.qualities_support import hero


@pytest.mark.parametrize(
    ("options", "success"),
    [
        ("--quality 12 --die 12", True),
        ("--quality 12 --die 13", False),
        ("--quality 12 --difficulty 2 --die 11", False),
        ("--quality 12 --difficulty -6 --die 18", True),
        ("--quality 27 --difficulty -5 --die 19", False),
        ("--quality 12 --armour-penalty 2 --die 11", False),
    ],
)
def test_a_quality_is_tested(acks, options, success):
    assert json.loads(acks("qualities", "test", *options.split(), "--json").stdout)["success"] is success


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--quality 0", "from 1 to 34"),
        ("--quality 9 --die 21", "cannot show 21"),
        ("--quality 9 --die 0", "cannot show 0"),
        ("--quality 9 --difficulty 99", "The difficulty"),
    ],
)
def test_a_test_out_of_range_is_refused(acks, options, cause):
    assert cause in acks("qualities", "test", *options.split(), exits=1).stderr


def test_the_shared_commands_work_and_the_others_say_that_they_are_for_acks(acks, tmp_path):
    file = tmp_path / "ours.acks"
    source = tmp_path / "map.txt"
    source.write_text("0101 green forest\n")
    acks("new", file, "--system", "qualities")
    acks("import", "map", file, source)
    acks("advance", file, "--months", 4)
    acks("undo", file)
    acks("redo", file)
    acks("check", file)
    state = acks("dump", file).stdout
    assert json.loads(state)["settings"][0]["system"] == "qualities"
    for words in (
        ("statement", file),
        ("character", file),
        ("list", "domains", file),
        ("list", "projects", file),
        ("import", "roster", file, source),
        ("import", "domains", file, source),
    ):
        assert "only for ACKS campaigns" in acks(*words, exits=1).stderr
    assert acks("dump", file).stdout == state


def test_the_roster_is_listed_and_printed_with_names_as_typed(acks, qualities_file, tmp_path):
    out = tmp_path / "sheets.pdf"
    name = "<b>Bórin & [red]"
    assert "Nobody" in acks("export", "sheet", qualities_file, "-o", out, exits=1).stderr
    with Campaign.open(qualities_file) as campaign, campaign.step("Party") as tx:
        add_weapon(tx, hero(tx, name, "dwarf", strength=15), "Axe", "1d6+4")
        hero(tx, "Wat", level=3)
    listed = json.loads(acks("list", "characters", qualities_file, "--json").stdout)
    assert [(each["name"], each["class"], each["vitality"]) for each in listed] == [
        (name, "Dwarf", 35),
        ("Wat", "Adventurer", 30),
    ]
    assert name in acks("list", "characters", qualities_file).stdout
    acks("export", "sheet", qualities_file, "-o", out)
    dwarf, wat = (page.extract_text() for page in PdfReader(out).pages)
    assert all(words in dwarf for words in (name, "1d6+7", "James Hutchings"))
    assert "600 (assumed)" in wat
    acks("export", "sheet", qualities_file, "wat", "-o", out)
    assert len(PdfReader(out).pages) == 1


def test_a_drawn_town_opens_no_market(qualities_file):
    with Campaign.open(qualities_file) as campaign, campaign.step("Draw") as tx:
        add_site(tx, create_map(tx, "Vale", 3, 3, "clear"), (1, 1), "town", "Ford")
        assert tx.rows("SELECT name FROM site UNION ALL SELECT name FROM market") == [("Ford",)]
