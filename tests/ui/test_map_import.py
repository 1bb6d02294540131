import pytest
from PySide6.QtWidgets import QMessageBox

from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.store.tables.maps import HexMap
from tests.exchange.files import HEX_KEY, layer, tiled, worldographer, zipped
from tests.support import ask, do

CAVERNS = zipped(worldographer(columns=[[4, 4, 4], [4, 4, 4], [4, 4, 2]]))


@pytest.fixture
def previewing(in_empty, tmp_path):
    def preview(content):
        path = tmp_path / "Old map.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        in_empty.will_choose(path)
        in_empty.menu("Import a map…")
        return in_empty

    return preview


def maps(judge):
    with judge.campaign.read() as view:
        return [(each.name, each.miles, each.pointy) for each in view.all(HexMap)]


def middle_of_picture(judge):
    image = judge.find("Picture of the map").grab().toImage()
    return image.pixelColor(image.rect().center()).name()


def test_the_judge_matches_a_terrain_sees_it_imports_and_undoes(previewing, book):
    judge = previewing(CAVERNS)
    assert "Old map.dat is a Worldographer 2025 map with 9 hexes." in judge.text()
    assert judge.rows("Terrain") == [["Underdark Open", "8", "No match"], ["Flat Farmland", "1", "Farmland"]]
    assert "Underdark Open" in judge.find("Report").toPlainText()
    assert middle_of_picture(judge) != book.maps.terrains["swamp"].colour

    judge.pick("Terrain", "Underdark Open")
    judge.choose("Becomes", "Swamp")
    assert judge.row("Terrain", "Underdark Open")[2] == "Swamp"
    assert "Underdark Open" not in judge.find("Report").toPlainText()
    assert middle_of_picture(judge) == book.maps.terrains["swamp"].colour

    judge.type("Miles across a hex", "24")
    judge.click("Import")
    assert (judge.dialog, maps(judge)) == (None, [("Old map", 24, False)])
    assert ask(judge.campaign, hex_report, 1, (1, 1)).terrain == "swamp"
    judge.menu("Undo")
    assert maps(judge) == []


def test_a_wrong_scale_keeps_the_dialog_open_and_cancel_changes_nothing(previewing):
    judge = previewing(CAVERNS)
    judge.type("Miles across a hex", "0")
    judge.click("Import")
    assert "Miles a hex must be from" in judge.text()
    judge.click("Cancel")
    assert (judge.dialog, maps(judge)) == (None, [])


def test_another_layer_can_be_chosen_and_matches_are_remembered(previewing):
    judge = previewing(tiled(layer([1, 1, 1, 1, 1, 9]) + layer([4, 4, 0, 0, 9, 0], name="Winter")))
    judge.pick("Terrain", "Tile 9")
    judge.choose("Becomes", "Ice")
    judge.choose("Layer", "Winter")
    assert judge.rows("Terrain") == [["Tile 9", "1", "Ice"], ["deep_ocean_02", "2", "Ocean"]]
    judge.click("Import")
    assert [ask(judge.campaign, hex_report, 1, cell).terrain for cell in ((0, 0), (1, 1))] == ["ocean", "ice"]


def test_a_key_becomes_a_map_on_the_grid_that_is_chosen(previewing):
    judge = previewing(HEX_KEY)
    judge.choose("Grid", "Pointy tops, odd rows right")
    judge.click("Import")
    assert maps(judge) == [("Old map", 6, True)]


def test_a_key_can_be_added_to_a_map_instead(previewing, in_empty):
    do(in_empty.campaign, create_map, "Home", 3, 3)
    judge = previewing(HEX_KEY)
    judge.choose("Add to", "Home")
    assert not judge.find("Name").isEnabled()
    judge.click("Import")
    assert maps(judge) == [("Home", 6, False)]
    assert ask(judge.campaign, hex_report, 1, (1, 2)).note == "Leeches.\n\nA sunken boat."


def test_a_large_map_is_pictured_too(previewing, book):
    assert (
        middle_of_picture(previewing(tiled(layer([4] * 12_000, "zlib"), (120, 100))))
        == book.maps.terrains["ocean"].colour
    )


def test_a_square_map_is_declined_with_the_cause(previewing):
    judge = previewing(zipped(worldographer(lie="SQUARE")))
    assert isinstance(judge.dialog, QMessageBox)
    assert "Old map.dat is a square-grid map" in judge.dialog.text()
    assert maps(judge) == []
