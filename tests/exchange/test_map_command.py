import json

import pytest

from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.campaign.records.maps.terrain_actions import add_terrain
from acks_desktop.exchange.maps.textmapper_writer import write_text_mapper
from acks_desktop.store.tables.maps import HexMap
from tests.exchange.files import HEX_KEY, TEXT_MAPPER, feature, hexographer, shape, tiled, worldographer, zipped
from tests.support import ask, do

CAVERNS = zipped(worldographer(columns=[[4, 4], [2, 1]]))


@pytest.mark.parametrize("content", [TEXT_MAPPER, CAVERNS, hexographer(), tiled(), HEX_KEY], ids=range(5))
def test_an_import_goes_by_content_and_is_one_undo_step(acks, empty_file, saved, content):
    before = acks("dump", empty_file).stdout
    acks("import", "map", empty_file, saved(content, "misnamed.tmx"))
    after = acks("dump", empty_file).stdout
    acks("check", empty_file)
    acks("undo", empty_file)
    assert acks("dump", empty_file).stdout == before != after
    acks("redo", empty_file)
    assert acks("dump", empty_file).stdout == after


def test_an_unmatched_terrain_is_blank_and_its_name_is_kept(acks, campaign, empty_file, saved):
    result = acks("import", "map", empty_file, saved(CAVERNS), "--json")
    counts = json.loads(result.stdout)
    assert (counts["hexes"], counts["labels"], counts["paths"]) == (4, 0, 0)
    assert (counts["terrain"], counts["unmapped"]) == ({"blank": 3, "farmland": 1}, {"Underdark Open": 2})
    assert "Left blank, with no matching terrain: “Underdark Open”." in result.stderr
    assert ask(campaign, hex_report, 1, (0, 1)).note == "Marked on the original map: Underdark Open"


def test_the_judge_names_scales_and_matches_the_map(acks, campaign, empty_file, saved):
    flags = (
        "--name",
        "Deep",
        "--miles",
        24,
        "--match",
        "underdark open=Coastal water",
        "--match",
        "Flat Farmland=blank",
    )
    counts = json.loads(acks("import", "map", empty_file, saved(CAVERNS), "--json", *flags).stdout)
    assert (counts["terrain"], counts["unmapped"]) == ({"coast": 2, "blank": 2}, {})
    found = [ask(campaign, hex_report, 1, cell) for cell in ((0, 1), (1, 0))]
    assert [(each.terrain, each.note) for each in found] == [("coast", ""), ("", "")]
    with campaign.read() as view:
        assert (view.get(HexMap, 1).name, view.get(HexMap, 1).miles) == ("Deep", 24)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--match", "Underdark Opem=hills"), "Did you mean Underdark Open?"),
        (("--match", "Underdark Open=hils"), "“hils” is not a terrain"),
        (("--level", "Kingdom"), "has no level named “Kingdom”. It has: World."),
        (("--grid", "odd-rows"), "Only a hex key can be given a grid"),
        (("--miles", "0"), "Miles a hex must be from"),
    ],
)
def test_a_wrong_option_is_refused(refused, flags, cause):
    assert cause in refused("map", CAVERNS, *flags)


def test_a_terrain_of_the_judges_own_is_matched_by_its_name(acks, campaign, empty_file, saved):
    key = do(campaign, add_terrain, "Underdark Open", "barrens")
    counts = json.loads(acks("import", "map", empty_file, saved(CAVERNS), "--json").stdout)
    assert (counts["terrain"][key], counts["unmapped"]) == (2, {})


def test_secrets_and_numbering_survive_an_import_an_export_and_an_import(acks, campaign, empty_file, saved, read):
    body = feature("Lair", 150, 150, "Grue", secret="true") + feature("Circle", 375, 300, 'The "Ring"')
    source = worldographer(body + shape("trail", (150, 150), (150, 450), secret="true"), [[2, "2\t1\t0\t1"], [3, 1]])
    acks("import", "map", empty_file, saved(source))
    drawing = read(write_text_mapper(ask(campaign, load_chart, 1))[0]).drawing
    assert drawing == read(source).drawing
    assert (drawing.secret_hexes, drawing.sites[0].secret, drawing.paths[0].secret) == ({(0, 1)}, True, True)


@pytest.mark.parametrize("miles", ["nan", "inf"])
def test_a_scale_that_is_no_number_is_refused_with_the_range(refused, miles):
    assert "must be from" in refused("map", "hex,terrain\n0101,hills\n", "--miles", miles)
