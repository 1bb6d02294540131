import pytest

from acks_desktop.core.schema import read_table
from acks_desktop.exchange.maps.words import meaning_of_name, path_kind, site_kind


@pytest.mark.parametrize(
    ("name", "terrain"),
    {
        "Flat Forest Evergreen Heavy": "evergreen",
        "Flat Forest Wetlands": "swamp",
        "Flat Dead Soil": "barrens",
        "Hills Forest Jungle": "forested_hills",
        "Hills Grassland": "hills",
        "Mountain Forest Mixed": "forested_mountains",
        "Mountains Snowcapped": "mountains",
        "Mountain Volcano Dormant": "volcano",
        "Water Sea Deep": "ocean",
        "Kelp Forest Heavy": "coast",
        "Coastal Desert": "desert",
        "Snow Fields": "ice",
        "Grazing Land": "grassland",
        "Broken Lands": "barrens",
        "deep water": "lake",
        "SnowForest": "forest",
        "moutain": "mountains",
        "JUNGLES_03": "jungle",
    }.items(),
)
def test_a_terrain_is_matched_by_its_keywords(name, terrain):
    assert meaning_of_name(name)[1:4] == (terrain, (), ())


def test_blank_is_known_and_a_strange_name_is_not():
    assert meaning_of_name("Border Only")[1:4] == ("", (), ())
    assert meaning_of_name("Fountain")[1:4] == ("", (), ("Fountain",))


def test_sites_and_paths_are_matched_by_keyword():
    names = ("Settlement Capital", "Military Castle", "Ruined City", "Large Town", "Monster Lair", "Circle")
    assert list(map(site_kind, names)) == ["city", "stronghold", "ruin", "large_town", "lair", None]
    tags = ("Stone road", "Kingsroad", "natural river ", "political maj_border", "broadleaf")
    assert list(map(path_kind, tags)) == ["road", "road", "river", "border", None]


def test_every_word_stands_for_something_that_a_map_can_hold(book):
    words = read_table("map_words")
    assert {*words["terrain"], *words["colours"], *words["combined"]} <= book.maps.terrains.keys()
    assert words["sites"].keys() <= book.maps.sites.keys()
    assert words["paths"].keys() <= book.maps.paths.keys()
