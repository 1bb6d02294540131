"""Moving, pasting, cropping and enlarging maps, and their past."""

from itertools import product

import numpy as np
import pytest

from acks_desktop.campaign.adventure.travel.actions import place_party, set_route
from acks_desktop.campaign.adventure.travel.day_actions import travel_day
from acks_desktop.campaign.adventure.travel.presence import who_is_at
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import delete_domain, edit_domain, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.queries import size_of
from acks_desktop.campaign.land.domains.town_actions import edit_town
from acks_desktop.campaign.land.sinkholes.actions import add_sinkhole
from acks_desktop.campaign.records.maps import drawing_actions as draw
from acks_desktop.campaign.records.maps.actions import create_map, delete_map, edit_map
from acks_desktop.campaign.records.maps.area_actions import crop_map, paste_hexes
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.clippings import clipping_of
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.drawing import Arms, Look
from acks_desktop.campaign.records.maps.history import recorded_months, tracks
from acks_desktop.campaign.records.maps.inset_actions import make_detail_map
from acks_desktop.campaign.records.maps.layers import Fog, cells_at, centres, edges_beside
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.moving_actions import move_hexes, move_path_point, move_site
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.campaign.records.maps.shading import load_shading
from acks_desktop.campaign.records.maps.style_actions import set_livery, style_name
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.maps import HexMap, MapLabel, PastBorders, Site
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.sinkholes import Sinkhole
from acks_desktop.store.tables.travel import Journey
from tests.support import domain


@pytest.fixture
def plain(tx):
    return create_map(tx, "Plain", 12, 10, "clear")


@pytest.fixture
def marches(demo):
    with demo.step("Edit", rehearsal=True) as tx:
        yield tx


def terrain_at(tx, map_id, cell):
    return hex_report(tx, map_id, cell).terrain


def hexes_held(chart, domain_id):
    return int(np.count_nonzero(chart.holders == domain_id))


@pytest.mark.parametrize(("pointy", "even"), list(product((False, True), repeat=2)))
def test_many_points_fall_in_the_same_hexes_as_each_does_alone(pointy, even):
    hexmap = HexMap(name="", columns=6, rows=5, first_column=-2, first_row=3, pointy=pointy, shift_even=even)
    xs, ys = np.indices((6, 5)).reshape(2, -1)
    points = centres(hexmap, xs, ys) + np.random.default_rng(1).uniform(-2, 2, (30, 2))
    found = [(x - 2, y + 3) for x, y in zip(*cells_at(hexmap, points), strict=True)]
    assert found == [hexmap.grid.cell_at(point) for point in points.tolist()]


def test_moved_hexes_keep_their_shape_and_take_all_that_is_on_them(tx, plain):
    land = found_domain(tx, "Eastfold", families=100, unplaced_hexes=2)
    other = found_domain(tx, "Westfold", families=100, unplaced_hexes=1)
    draw.paint_terrain(tx, plain, [(1, 1), (2, 1)], "forest")
    claim_hexes(tx, plain, [(1, 1), (2, 1)], land)
    claim_hexes(tx, plain, [(3, 2)], other)
    draw.add_site(tx, plain, (1, 1), "town", "Ash")
    draw.write_hex_note(tx, plain, (2, 1), "Moved")
    draw.write_hex_note(tx, plain, (3, 2), "Stayed")
    draw.write_hex_note(tx, plain, (9, 9), "See [[0101]]")
    draw.draw_path(tx, plain, [(1, 1), (1, 3)], "road")
    move_hexes(tx, plain, [(1, 1), (2, 1)], (1, 1), (2, 1))  # even columns are lower, so 0201 goes to 0302
    chart = load_chart(tx, plain)
    assert [terrain_at(tx, plain, cell) for cell in ((1, 1), (2, 1), (3, 2))] == ["", "forest", "forest"]
    assert [(each.col, each.row) for each in (*tx.all(Site), *tx.all(Market, name="Ash"))] == [(2, 1), (2, 1)]
    assert {each.cell: each.text for each in chart.notes} == {(3, 2): "Moved\n\nStayed", (9, 9): "See [[0201]]"}
    assert chart.paths[0].cells == [(2, 1), (1, 2), (1, 3)]
    assert (hexes_held(chart, land), hexes_held(chart, other), size_of(tx, tx.get(Domain, other))) == (2, 0, 1)
    assert "Westfold keeps its size, with 1 hex to place again." in tx.outcome.warnings
    with pytest.raises(Refusal, match="1 hex would go off the map"):
        move_hexes(tx, plain, [(1, 1), (1, 2)], (1, 2), (1, 1))


def test_a_dragged_town_takes_its_market_sinkhole_note_and_roads(marches):
    tx = marches
    (cald,) = tx.all(Site, name="Cald")
    sinkhole_id = add_sinkhole(tx, "The old well", map_id=1, hex="1314")
    draw.write_hex_note(tx, 1, (13, 14), "Walled")
    markets = len(tx.all(Market))
    move_site(tx, cald.id, (12, 13))
    report = hex_report(tx, 1, (12, 13))
    assert [(each.col, each.row) for each in (tx.first(Market, name="Cald"), tx.get(Sinkhole, sinkhole_id))] == [
        (12, 13)
    ] * 2
    assert (report.note, [each.kind for each in report.paths], len(tx.all(Market))) == ("Walled", ["road"] * 2, markets)
    with pytest.raises(Refusal, match="Cald cannot go to hex 0816, which has Wexmouth"):
        move_site(tx, cald.id, (8, 16))
    assert problems(tx) == []


def test_a_dragged_point_bends_its_path_and_a_branch_stays_joined(tx, plain):
    draw.draw_path(tx, plain, [(3, 1), (3, 5)], "river")
    draw.draw_path(tx, plain, [(6, 3), (5, 3), (4, 3), (3, 3)], "river")
    move_path_point(tx, 1, (3, 3), (2, 3))
    trunk, branch = load_chart(tx, plain).paths
    assert (trunk.cells[0], trunk.cells[-1], branch.cells[-1]) == ((3, 1), (3, 5), (2, 3))
    assert (2, 3) in trunk.cells


@pytest.mark.parametrize("pointy", [False, True])
def test_hexes_are_pasted_on_another_map_with_their_secrets(tx, plain, pointy):
    flower = list(tx.get(HexMap, plain).grid.within((3, 3), 1))
    draw.paint_terrain(tx, plain, flower, "swamp")
    draw.add_site(tx, plain, (3, 3), "lair", "Pool", secret=True)
    style_name(tx, Site, 1, angle=30)
    draw.set_fog(tx, plain, [(3, 3)], Fog.SECRET)
    draw.write_hex_note(tx, plain, (3, 3), "Eels")
    other = create_map(tx, "Other", 9, 9, "desert", pointy=pointy)
    covered = paste_hexes(tx, other, clipping_of(load_chart(tx, plain), flower), (6, 6))
    chart = load_chart(tx, other)
    assert set(covered) == set(chart.hexmap.grid.within((6, 6), 1))
    assert {terrain_at(tx, other, cell) for cell in covered} == {"swamp"}
    assert [site[:5] for site in chart.sites] == [((6, 6), "lair", "Pool", True, Look(angle=30))]
    assert (chart.notes[0][:3], hex_report(tx, other, (6, 6)).fog) == (((6, 6), "Eels", True), Fog.SECRET)


def test_cropping_keeps_numbers_and_the_size_of_every_domain(marches):
    tx = marches
    sizes = {each.name: size_of(tx, each) for each in tx.all(Domain)}
    crop_map(tx, 1, [(12, 12), (20, 19)])
    chart = load_chart(tx, 1)
    assert (chart.terrain.shape, {site.name for site in chart.sites}) == ((9, 8), {"Cald", "Harrow Keep"})
    assert terrain_at(tx, 1, (13, 14)) == "farmland"
    assert {each.name: size_of(tx, each) for each in tx.all(Domain)} == sizes
    assert (tx.first(Market, name="Wexmouth").map_id, tx.all(Journey)[0].route) == (None, [])
    advance_months(tx, 1)
    assert problems(tx) == []


def test_a_detail_map_shows_its_parents_land_and_counts_it_once(marches):
    tx = marches
    duchy = domain(tx, "Duchy of Wexmouth")
    size = size_of(tx, duchy)
    markets = len(tx.all(Market))
    detail = make_detail_map(tx, 1, [(5, 14), (11, 18)], "The Wex", miles=1.5)
    draw.add_site(tx, detail, (1, 1), "ruin")  # which looks for settlements that have no market
    chart = load_chart(tx, detail)
    (city,) = (site for site in chart.sites if site.name == "Wexmouth")
    report = hex_report(tx, detail, city.cell)
    assert (report.holder.id, report.terrain, size_of(tx, duchy), len(tx.all(Market))) == (
        duchy.id,
        "farmland",
        size,
        markets,
    )
    assert {path.kind for path in chart.paths} == {"river", "road", "trail"}
    assert [path.secret for path in chart.paths if path.name == "Smugglers' Way"] == [True]
    vigil = domain(tx, "Vigil")
    claim_hexes(tx, detail, chart.hexmap.grid.within(city.cell, 1), vigil.id)
    assert (size_of(tx, vigil), size_of(tx, duchy)) == (4, size - 1)
    edit_map(tx, detail, first_column=102, first_row=8)
    edit_map(tx, 1, first_column=50)
    assert hex_report(tx, detail, (city.cell[0] + 101, city.cell[1] + 7)).holder.id == vigil.id
    assert hexes_held(load_chart(tx, detail), vigil.id) == 16  # a quarter as wide
    delete_map(tx, detail)
    assert (size_of(tx, vigil), problems(tx)) == (4, [])


def test_a_site_has_one_name_and_one_secrecy_on_a_map_and_its_detail_maps(marches):
    tx = marches
    detail = make_detail_map(tx, 1, [(12, 13), (14, 15)], "Caldwick", miles=3)
    (copy,) = tx.all(Site, map_id=detail, name="Cald")
    make_detail_map(tx, detail, [(copy.col, copy.row)], "The town", miles=1)
    draw.edit_feature(tx, Site, copy.id, "Cald", secret=True)
    assert [site.secret for site in tx.all(Site, name="Cald")] == [True] * 3
    edit_town(tx, tx.first(Town, name="Cald").id, name="Newcald")
    assert (len(tx.all(Site, name="Newcald")), len(tx.all(Market, name="Newcald"))) == (3, 1)


@pytest.mark.parametrize(("pointy", "first"), list(product((False, True), (1, 2))))
def test_the_mask_of_edges_names_each_neighbour(pointy, first):
    hexmap = HexMap(name="", columns=4, rows=5, first_column=first, first_row=first, pointy=pointy)
    where = np.zeros((4, 5), np.bool_)
    where[1, 2] = True
    masks = edges_beside(hexmap, where)
    for x, y in np.ndindex(4, 5):
        around = hexmap.grid.neighbours((x + first, y + first))
        assert masks[x, y] == sum(1 << edge for edge, cell in enumerate(around) if cell == (1 + first, 2 + first))


def test_each_closed_month_keeps_its_borders_lieges_figures_and_journeys(marches):
    tx = marches
    first = tx.settings.open_month
    vigil = domain(tx, "Vigil").id
    duchy = domain(tx, "Duchy of Wexmouth").id
    kept = len(tx.all(PastBorders))
    advance_months(tx, 1)
    families = tx.get(Domain, vigil).families
    assert len(tx.all(PastBorders)) == kept
    claim_hexes(tx, 1, [(23, 22)], vigil)
    edit_domain(tx, vigil, liege_id=None, families=30)
    place_party(tx, 1, 1, (13, 14))
    set_route(tx, 1, [(13, 13), (13, 12)], fastest=False)
    travel_day(tx, 1)
    advance_months(tx, 1)
    delete_domain(tx, vigil)
    before, after = (load_chart(tx, 1, month) for month in (first, first + 1))
    assert recorded_months(tx)[-2:] == range(first, first + 2)
    assert [(hexes_held(each, vigil), each.domains[vigil]) for each in (before, after)] == [
        (3, ("Vigil", duchy)),
        (4, ("Vigil", None)),
    ]
    assert load_shading(tx, before, "population", first).domains[vigil][1] == f"{families} families"
    assert [each.cells for each in tracks(tx, 1, first + 1) if each.is_recent] == [[(13, 14), (13, 13), (13, 12)]]
    assert tracks(tx.as_players_see_it(), 1, first + 1) == []


def test_a_hex_of_its_own_classification_has_other_encounters(tx, plain):
    claim_hexes(tx, plain, [(2, 2), (2, 3)], found_domain(tx, "Eastfold", classification="civilized", families=100))
    draw.set_detail(tx, plain, [(2, 3)], classification="wilderness")
    draw.set_detail(tx, plain, [(9, 9)], classification="civilized")
    assert [ground_at(tx, plain, cell).encounters for cell in ((2, 2), (2, 3), (9, 9))] == [
        "inhabited",
        "clear",
        "inhabited",
    ]
    assert hex_report(tx, plain, (9, 9)).classification == "civilized"


def test_a_hex_lists_who_is_there(marches):
    assert who_is_at(marches, Place(1, (18, 17)))[0].name == "The Ford Company"
    assert "Duke Aldous Wex" in [each.name for each in who_is_at(marches, Place(1, (8, 16)))]
    assert who_is_at(marches, Place(1, (1, 1))) == []


def test_a_style_that_makes_no_sense_is_refused_beside_its_field(marches):
    for field, value in (("size", 11), ("curve", 400), ("colour", "mauve"), ("face", "gothic")):
        with pytest.raises(Refusal) as refused:
            style_name(marches, MapLabel, 1, **{field: value})
        assert refused.value.field == field
    with pytest.raises(Refusal, match="not a tincture"):
        set_livery(marches, 1, arms=Arms("pink"))
