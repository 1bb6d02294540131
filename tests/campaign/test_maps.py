from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps import drawing_actions as draw
from acks_desktop.campaign.records.maps.actions import add_drawing, create_map, edit_map, grow_map
from acks_desktop.campaign.records.maps.charts import hex_key, load_chart
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Drawing, Numbering, Spot
from acks_desktop.campaign.records.maps.layers import Fog, region
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.queries import hex_report, town_reach
from acks_desktop.campaign.records.maps.shading import load_shading
from acks_desktop.campaign.records.maps.terrain_actions import add_terrain, remove_terrain
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Grid, hex_number, parse_hex_number
from acks_desktop.rules.tables.maps import travel_facts
from acks_desktop.store.tables.maps import HexMap
from tests.support import ask, character, do, domain, warnings_from

GRIDS = [Grid(*each) for each in product((False, True), repeat=2)]


@pytest.fixture
def plain(campaign):
    do(campaign, create_map, "Plain", 10, 8, "clear")
    return campaign


def found(campaign, name, **fields):
    return do(campaign, found_domain, name=name, **{"classification": "wilderness", "unplaced_hexes": 1} | fields)


@pytest.mark.parametrize(
    ("terrain", "facts"),
    [
        ("grassland", ["Movement ×1", "Navigation 4+", "Encounter 6+", "Sighted at 3d6×5 yards"]),
        ("barrens", ["Movement ×2/3", "Navigation 11+", "Encounter 4+", "Sighted at 2d6×10 yards"]),
        ("swamp", ["Movement ×1/2", "Navigation 11+", "Encounter 4+", "Sighted at 8d10 yards"]),
        ("forest", ["Movement ×2/3", "Navigation 7+", "Encounter 5+", "Sighted at 5d8 yards"]),
    ],
)
def test_a_terrain_gives_the_books_travel_figures(book, terrain, facts):
    assert [fact for fact, _ in travel_facts(book.maps.terrains[terrain], book.maps)] == facts


def test_every_terrain_names_a_row_of_all_four_tables(book):
    for terrain, table in product(book.maps.terrains.values(), ("movement", "navigation", "distance", "encounters")):
        assert getattr(terrain, table) in getattr(book.maps, table)


@pytest.mark.parametrize(
    ("cell", "style", "printed"),
    [
        ((1, 2), (), "0102"),
        ((-1, 2), (), "-0102"),
        ((101, 2), (), "101.02"),
        ((1, 2), (3, "", False), "001002"),
        ((1, 12), (1, ".", True), "12.1"),
        ((-3, -4), (2, "-", False), "-03--04"),
    ],
)
def test_hexes_are_numbered_as_the_paper_map_prints_them(cell, style, printed):
    assert hex_number(cell, *style) == printed
    assert parse_hex_number(printed, *style) == cell


@pytest.mark.parametrize("grid", GRIDS)
def test_the_outline_of_a_radius_encloses_exactly_its_hexes(grid):
    xs, ys = np.array(grid.outline((4, 5), 2)).T
    area = abs(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1)) / 2
    assert area == pytest.approx(19 * 1.5 * 3**0.5)


@given(st.sampled_from(GRIDS), st.integers(-2, 2), st.lists(st.booleans(), min_size=42, max_size=42))
def test_a_fill_reaches_the_hexes_that_a_walk_would(grid, first, land):
    hexmap = HexMap(
        name="", columns=7, rows=6, first_column=first, first_row=first, pointy=grid.pointy, shift_even=grid.shift_even
    )
    codes = np.array(land, np.uint8).reshape(7, 6)
    walked = [(first + 3, first + 3)]
    for cell in walked:
        beside = (each for each in grid.neighbours(cell) if hexmap.holds(each) and each not in walked)
        walked += [(col, row) for col, row in beside if codes[col - first, row - first] == codes[3, 3]]
    assert sorted(map(tuple, (np.argwhere(region(hexmap, codes, walked[0])) + first).tolist())) == sorted(walked)


def test_a_drawing_keeps_its_secrets_and_its_numbering(campaign):
    drawing = Drawing(
        numbering=Numbering(3, ".", True),
        secret_hexes={(2, 1)},
        terrain={(1, 1): "forest", (2, 1): "hills"},
        sites=[Spot((1, 1), "lair", "Den", True), Spot((1, 1), "village", "Ash")],
        labels=[Caption((1, 1), "Ambush", True)],
        notes={(1, 1): "Wolves"},
        paths=[Course("trail", "Run", [(1, 1), (2, 1)], True)],
    )
    do(campaign, add_drawing, "Downs", drawing)
    do(campaign, draw.set_all_fog, 1, True)
    judges = ask(campaign, load_chart, 1)
    players = ask(campaign, load_chart, 1, for_players=True)
    assert (judges.sites, judges.labels, judges.paths) == (drawing.sites, drawing.labels, drawing.paths)
    assert judges.hexmap.number((2, 1)) == "001.002"
    assert (players.sites, players.labels, players.paths, players.notes) == (
        [Spot((1, 1), "village", "Ash")],
        [],
        [],
        [],
    )
    assert players.terrain.tolist() == [[5], [0]]
    assert players.fog.tolist() == [[1], [0]]


def test_the_players_chart_has_nothing_from_under_the_fog(plain):
    duchy = found(plain, "Hidden Duchy")
    barony = found(plain, "Barony", liege_id=duchy)
    do(plain, claim_hexes, 1, [(9, 8)], duchy)
    do(plain, claim_hexes, 1, [(1, 3), (2, 3)], barony)
    do(plain, draw.draw_path, 1, [(1, 1), (1, 8)], "river")
    do(plain, draw.add_site, 1, (5, 5), "city", "Far City", secret=False)
    do(plain, draw.write_hex_note, 1, (5, 5), "Open to all", secret=False)
    do(plain, draw.set_fog, 1, [(1, 3), (1, 4)], Fog.EXPLORED)
    chart = ask(plain, load_chart, 1, for_players=True)
    assert chart.domains == {barony: ("Barony", None)}
    assert (np.count_nonzero(chart.holders), np.count_nonzero(chart.terrain)) == (1, 2)
    assert [path.cells for path in chart.paths] == [[(1, 2), (1, 3), (1, 4), (1, 5)]]
    assert hex_key(chart) == []


def test_rubbing_out_the_middle_of_a_road_leaves_two_and_nothing_else_goes(plain):
    do(plain, draw.draw_path, 1, [(2, 1), (2, 6)], "road", "High Road")
    do(plain, draw.add_site, 1, (2, 3), "tower")
    do(plain, draw.erase, 1, [(2, 3)], ["paths"])
    chart = ask(plain, load_chart, 1)
    assert [path.cells for path in chart.paths] == [[(2, 1), (2, 2)], [(2, 4), (2, 5), (2, 6)]]
    assert (len(chart.sites), chart.terrain.all()) == (1, True)


def test_a_map_grows_on_every_side_and_its_hexes_keep_their_numbers(plain):
    do(plain, draw.paint_terrain, 1, [(1, 1)], "hills")
    do(plain, grow_map, 1, left=3, top=40, right=1, bottom=2, terrain="ocean")
    chart = ask(plain, load_chart, 1)
    assert (chart.terrain.shape, chart.hexmap.first_column, chart.hexmap.first_row) == ((14, 50), -2, -39)
    terrains = [ask(plain, hex_report, 1, cell).terrain for cell in ((1, 1), (10, 8), (0, 1), (11, 10), (-2, -39))]
    assert terrains == ["hills", "clear", "ocean", "ocean", "ocean"]


def test_renumbering_moves_nothing_and_links_follow(plain):
    do(plain, claim_hexes, 1, [(1, 2), (2, 1), (2, 2)], found(plain, "Ash"))
    do(plain, draw.paint_terrain, 1, [(3, 4)], "swamp")
    do(plain, draw.draw_path, 1, [(1, 2), (2, 1)], "road")
    do(plain, draw.write_hex_note, 1, (1, 2), "See [[0304]] and [[Ash]].")
    before = ask(plain, load_chart, 1)
    assert warnings_from(plain, edit_map, 1, first_column=0, first_row=31, row_first=True) == ""
    after = ask(plain, load_chart, 1)
    assert (after.terrain.tolist(), after.holders.tolist()) == (before.terrain.tolist(), before.holders.tolist())
    assert after.paths[0].cells == [(0, 32), (1, 31)]
    assert after.hexmap.grid.distance((0, 32), (1, 31)) == 1
    assert after.notes == [Caption((0, 32), "See [[3402]] and [[Ash]].", True)]


def test_another_stagger_rejoins_roads_and_warns_of_a_broken_domain(plain):
    do(plain, claim_hexes, 1, [(1, 2), (2, 1)], found(plain, "Ash"))
    do(plain, draw.draw_path, 1, [(1, 2), (2, 1)], "road")
    assert "The hexes of Ash do not all touch" in warnings_from(plain, edit_map, 1, shift_even=False)
    assert len(ask(plain, load_chart, 1).paths[0].cells) == 3


def test_claims_warn_of_gaps_overlap_and_more_than_sixteen_hexes(plain):
    ash = found(plain, "Ash")
    elm = found(plain, "Elm")
    assert "do not all touch" in warnings_from(plain, claim_hexes, 1, [(1, 1), (1, 3)], ash)
    assert "Elm took 1 hex from Ash" in warnings_from(plain, claim_hexes, 1, [(1, 1)], elm)
    assert "has 17 hexes, and only 16 count" in warnings_from(plain, claim_hexes, 1, product((2, 3), range(1, 9)), elm)


def test_the_sixteen_hex_limit_follows_the_area(campaign):
    do(campaign, create_map, "Wide", 4, 4, miles=24)
    ash = found(campaign, "Ash")
    assert "only 16 count" not in warnings_from(campaign, claim_hexes, 1, [(1, 1)], ash)
    assert "has 32 hexes, and only 16 count" in warnings_from(campaign, claim_hexes, 1, [(1, 2)], ash)


def test_a_town_reaches_eight_hexes_and_four_more_at_six_miles(book):
    assert [town_reach(miles, book.domains) for miles in (6, 24, 5)] == [[8, 12], [2, 3], [9, 14]]


def test_links_lead_to_hexes_sites_domains_and_people_and_are_seen_from_the_other_end(demo):
    do(demo, draw.write_hex_note, 1, (1, 1), "[[0203]] [[wexmouth]] [[Vigil]] [[Maud Ferrers]] [[Nowhere]] [[9999]]")
    assert ask(demo, hex_report, 1, (1, 1)).links == {
        "0203": Place(1, (2, 3)),
        "wexmouth": Place(1, (8, 16)),
        "Vigil": Link(Subject.DOMAIN, ask(demo, domain, "Vigil").id),
        "Maud Ferrers": Link(Subject.CHARACTER, ask(demo, character, "Maud Ferrers").id),
        "Nowhere": None,
        "9999": None,
    }
    assert [ask(demo, hex_report, 1, cell).mentioned_in for cell in ((2, 3), (8, 16))] == [[(1, 1)], [(1, 1)]]


def test_a_layer_puts_each_domain_in_the_band_that_its_legend_names(plain):
    for col, (name, families) in enumerate((("Ash", 249), ("Elm", 250)), 1):
        do(plain, claim_hexes, 1, [(col, 1)], found(plain, name, families=families))

    def bands(theme):
        shading = ask(plain, load_shading, ask(plain, load_chart, 1), theme)
        return [shading.bands[band] for band, _ in shading.domains.values()]

    assert bands("population") == ["Under 250", "250 to under 500"]
    assert bands("morale") == ["Apathetic (0)"] * 2
    assert bands("classification") == ["Wilderness"] * 2
    assert bands("income") == ["No month closed yet"] * 2


def test_a_removed_terrain_leaves_the_one_it_was_drawn_like(plain):
    key = do(plain, add_terrain, "Salt flat", "desert", movement="open")
    do(plain, draw.paint_terrain, 1, [(2, 2)], key)
    salt = ask(plain, load_chart, 1).rules.terrains[key]
    assert (salt.movement, salt.navigation) == ("open", "desert")
    assert "now desert" in warnings_from(plain, remove_terrain, key)
    assert ask(plain, hex_report, 1, (2, 2)).terrain == "desert"


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        (draw.paint_terrain, (1, [(11, 1)], "hills"), "Hex 1101 is not on the map"),
        (draw.fill_terrain, (1, (1, 1), "hils"), "Did you mean hills"),
        (draw.draw_path, (1, [(1, 1)], "road"), "at least two hexes"),
        (draw.add_site, (1, (1, 1), "", " "), "needs some text"),
        (draw.set_picture, (1, b"<svg/>", 1, 1), "PNG or JPEG"),
        (grow_map, (1, -1), "cannot be negative"),
        (grow_map, (1, 3000, 3000), "at most 4,000,000 hexes"),
        (add_terrain, ("FOREST", "forest"), "already a terrain named Forest"),
        (remove_terrain, ("forest",), "Only a terrain that you added"),
    ],
)
def test_nonsense_is_refused_with_its_cause_and_changes_nothing(plain, action, arguments, cause):
    before = plain.dump()
    with pytest.raises(Refusal, match=cause):
        do(plain, action, *arguments)
    assert plain.dump() == before
