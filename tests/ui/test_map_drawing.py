"""Realms' colours, coasts, crossings and the placing of names, with no window."""

from colorsys import rgb_to_hls
from itertools import combinations, permutations, product

import pytest
from PySide6.QtCore import QRectF

from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps import drawing_actions as draw
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.colours import realm_colours
from acks_desktop.ui.maps.placing import Lettering
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.tokens import clearest_place
from tests.support import ask


def hue(colour):
    return rgb_to_hls(*bytes.fromhex(colour[1:]))[0]


def test_vassals_are_shades_of_their_liege_and_no_neighbours_are_alike():
    chains = {1: (1,), 9: (9,)} | {vassal: (1, vassal) for vassal in range(10, 22)}
    colours = realm_colours(chains, permutations(chains, 2), {1: "#2244aa"})
    assert len({each.land for each in colours.values()}) == 14
    assert {colours[vassal].border for vassal in range(10, 22)} == {"#2244aa"}
    assert [abs(hue(colours[each].land) - hue("#2244aa")) < 0.06 for each in chains] == [True, False, *[True] * 12]


def test_twelve_sovereigns_who_all_touch_have_twelve_colours():
    chains = {each: (each,) for each in range(1, 13)}
    assert len(set(realm_colours(chains, permutations(chains, 2), {}).values())) == 12


def test_the_coastline_is_a_realms_border_and_the_edge_of_the_map_is_none(qapp, tx):
    map_id = create_map(tx, "Isles", 7, 7, "ocean")
    draw.paint_terrain(tx, map_id, [(3, 3), (6, 6), (1, 5)], "clear")
    claim_hexes(tx, map_id, [(3, 3), (1, 5)], found_domain(tx, name="Skerry", unplaced_hexes=2))
    atlas = load_atlas(tx, map_id, Layers())
    coast = atlas.shores.coast((slice(0, 7), slice(0, 7)), 4)
    assert not atlas.realms.domain_edges.any()
    assert (len(coast.line), [len(pieces) for _, pieces in coast.borders]) == (6, [6 + 4])


def test_a_road_bridges_a_river_and_a_trail_fords_it_unless_a_site_says_otherwise(qapp, tx):
    map_id = create_map(tx, "Vale", 9, 12, "clear")
    draw.draw_path(tx, map_id, [(5, 1), (5, 12)], "river")
    for row, kind in ((2, "road"), (6, "trail"), (10, "road")):
        draw.draw_path(tx, map_id, [(1, row), (9, row)], kind)
    draw.add_site(tx, map_id, (5, 10), "ford", secret=False)
    crossings = load_atlas(tx, map_id, Layers()).curves.every_crossing()
    assert [(each.cell, each.kind) for each in crossings] == [((5, 2), "bridge"), ((5, 6), "ford"), ((5, 10), "ford")]


def test_a_branch_ends_on_the_bend_of_its_road(qapp, tx):
    map_id = create_map(tx, "Vale", 5, 5, "clear")
    draw.draw_path(tx, map_id, [(3, 2), (3, 3), (4, 3)], "road")
    draw.draw_path(tx, map_id, [(2, 3), (3, 3)], "road")
    atlas = load_atlas(tx, map_id, Layers())
    x, y = atlas.chart.hexmap.grid.centre((3, 3))
    ends = [(end[0] - x, end[1] - y) for _, _, end in atlas.curves.arcs(("road", False))]
    assert pytest.approx((0.75 / 4, -(3**0.5) / 16)) in ends  # a quarter of the way to each of the bend's two edges


@pytest.mark.parametrize("side", [8, 16, 30])
def test_on_paper_each_domain_and_its_town_is_named_on_or_pointing_to_its_land(qapp, demo, side):
    atlas = ask(demo, load_atlas, 1, Layers())
    projection = Projection.exact(atlas.chart.hexmap, side)
    lettering = Lettering(atlas.labels, atlas.realms, projection, 1, QRectF(projection.bounds))
    placed = lettering.within(projection.bounds)
    towns = {"Wexmouth", "Cald", "Withy", "Acorn End", "Harrow Keep", "The Lantern", "Vigil Abbey"}
    assert towns <= {each.label.text for each in placed}
    names = [each for each in placed if each.label.style == "domain"]
    assert len(names) == 7
    for name in names:
        x, y = name.points_at or name.middle
        reach = 0 if name.points_at else name.box.width() * 0.44
        under = (projection.cell_at((x + right, y)) for right in (-reach, 0, reach))
        assert name.label.realm in [atlas.chart.holders[atlas.chart.place(cell)] for cell in under]
    for one, other in combinations((each for each in placed if not each.label.look.is_fixed), 2):
        assert not any(a.intersects(b) for a, b in product(one.boxes, other.boxes))


def test_the_names_of_two_tokens_in_one_hex_keep_off_each_other_and_the_maps_own():
    disc = QRectF(100, 100, 14, 14)
    town = QRectF(70, 114, 80, 14)
    first = clearest_place(disc, 90, 16, [disc], [town])
    second = clearest_place(disc, 90, 16, [disc, first], [town])
    assert not any(one.intersects(other) for one, other in ((first, second), (first, town), (second, town)))
