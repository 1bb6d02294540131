"""Real files of other people's, against the counts that come with them."""

import csv
import json

import pytest

from acks_desktop.exchange.maps.formats import read_map

SQUARE = "worldographer/square-battlemat-2025.wxx"


@pytest.fixture
def listed(samples):
    with (samples / "SOURCES.tsv").open(encoding="utf-8") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["hex_count"] and row["file"] != SQUARE]


def test_each_sample_imports_with_its_counts(acks, empty_file, samples, listed):
    assert listed
    for row in listed:
        counts = json.loads(acks("import", "map", empty_file, samples / row["file"], "--json").stdout)
        expected = [int(row[key]) for key in ("hex_count", "label_count", "path_count")]
        assert [counts["hexes"], counts["labels"], counts["paths"]] == expected, row["file"]
    acks("check", empty_file)


def test_each_sample_keeps_its_size_grid_and_commonest_terrains(samples, listed):
    for row in listed:
        reading = read_map(samples / row["file"])
        lie = row["orientation"]
        grid = reading.drawing.grid
        assert (grid.pointy, grid.shift_even) == (lie in ("ROWS", "staggeraxis y, odd"), "even" in lie), row["file"]
        if "bright" not in row["file"]:  # which grows to hold its paths
            assert f"{len(reading.across)}x{len(reading.down)}" == row["cols_x_rows"], row["file"]
        if "example" not in row["file"]:  # those count places among their terrains
            for name, _, hexes in (each.rpartition("=") for each in row["top3_terrains"].split("; ")):
                covered = name == "Blank" and "extraTerrain 1" in row["other_facts"]
                patch = reading.patches[name.removeprefix("Classic/").replace("gid", "Tile")]
                assert len(patch.cells) == int(hexes) - covered, row["file"]


def test_known_places_land_in_their_hexes(samples):
    valley = read_map(samples / "worldographer/silberbach-valley-2025.wxx").drawing
    sites = {site.name: site.cell for site in valley.sites}
    assert (sites["Waldheim"], sites["Westgate"]) == ((48, 23), (1, 38))
    assert sum("(note text removed)" in note for note in valley.notes.values()) == 11
    pinned = read_map(samples / "worldographer/columns-2017.wxx").drawing
    assert [site.cell for site in pinned.sites] == [(0, 0), (0, 1), (2, 0), (1, 0)]
    (river,) = read_map(samples / "hexographer/small-river.hxm").drawing.paths
    assert river.cells == [(0, 0), (1, 0), (2, 1), (3, 1)]


def test_the_battle_mat_is_declined(refused, samples):
    assert "square-grid" in refused("map", (samples / SQUARE).read_bytes())


def test_the_hex_key_keeps_both_entries_for_a_hex(samples):
    drawing = read_map(samples / "sheets/hex-key.csv").drawing
    assert drawing.terrain == {(1, 1): "mountains", (1, 2): "swamp", (2, 1): "hills", (2, 2): "clear"}
    assert [(site.kind, site.name) for site in drawing.sites] == [("mine", "OLD MINE"), ("tower", "WATCHTOWER")]
    assert "[[OLD MINE]]" in drawing.notes[1, 2] and "herons" in drawing.notes[1, 2]
