import base64
import json
import random
from contextlib import suppress

import pytest
from pypdf import PdfReader

from acks_desktop.campaign.adventure.floor_plans.actions import reveal
from acks_desktop.campaign.adventure.floor_plans.queries import level_shown
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.exchange.dungeons.importing import import_level
from acks_desktop.exchange.dungeons.level import Unusable
from acks_desktop.exchange.dungeons.reading import level_in
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Feature
from acks_desktop.rules.floor_plans.routes import distances
from acks_desktop.store.tables.world import Room


def at(x, y, **more):
    return {"x": x, "y": y} | more


WATABOU = {
    "title": "The <Tomb>",
    "story": "Long lost.",
    "rects": [at(-3, 0, w=3, h=3), at(0, 1, w=1, h=1), at(1, 0, w=3, h=3, rotunda=True), at(-2, 3, w=1, h=1)],
    "doors": [at(0, 1, dir=at(1, 0), type=6), at(-2, 3, dir=at(0, -1), type=3)],
    "notes": [{"text": "A golden mask.", "ref": "1", "pos": at(2.5, 1.5)}],
}
BITS = {"room": 2, "corridor": 4, "room_id": 65472, "locked": 262144, "arch": 65536, "stair_up": 8388608}
ONE, TWO = 2 + (1 << 6), 2 + (2 << 6)
DONJON = {
    "cell_bit": BITS,
    "cells": [
        [0] * 9,
        [0, ONE, ONE, 262144, 4, 65536, TWO, TWO, 0],
        [0, ONE + 8388608, ONE, 0, 0, 0, TWO, TWO, 0],
        [0] * 9,
    ],
    "rooms": [None, {"id": 1}, {"id": 2, "contents": {"detail": {"monster": ["2 x Orc", "--", "Treasure: 3 sp"]}}}],
    "settings": {"name": "The Pit", "n_rows": 2, "n_cols": 7},
    "corridor_features": {"a": {"detail": "Pit: DC 10 to find", "marks": [{"col": 3, "row": 0}]}},
}
VTT = {
    "resolution": {"map_origin": at(10, 10), "map_size": at(8, 5)},
    "line_of_sight": [
        [at(14, 12), at(14, 11), at(11, 11), at(11, 14), at(17, 14), at(17, 11), at(14, 11)],
        [at(14, 13), at(14, 14)],
    ],
    "portals": [{"bounds": [at(14, 12), at(14, 13)], "closed": True}],
    "image": base64.b64encode(b"a picture").decode(),
}


def read(data):
    return level_in(json.dumps(data).encode())


def test_a_watabou_dungeon_has_its_rooms_doors_and_notes():
    level = read(WATABOU)
    assert level.rooms == [(1, "", ""), (2, "Round room", "A golden mask.")]
    assert (level.plan.doors[(-1, 1), (0, 1)], level.plan.entrance) == (Door(is_secret=True), (-2, 3))
    assert len(distances(level.plan, (-2, 3))) == 20


def test_a_donjon_dungeon_has_its_corridor_features_inside_the_margin():
    level = read(DONJON)
    assert level.rooms == [(1, "", ""), (2, "", "Monsters: 2 x Orc. Treasure: 3 sp")]
    assert level.plan.features == {(4, 1): Feature("trap", "Pit: DC 10 to find"), (1, 2): Feature("up")}
    assert (level.plan.doors[(2, 1), (3, 1)].state, level.doors, len(distances(level.plan, (1, 2)))) == (
        "locked",
        2,
        11,
    )


def test_the_rooms_of_a_universal_vtt_file_are_what_its_walls_enclose():
    level = read(VTT)
    assert [Bounds.of(each) for each in level.plan.rooms().values()] == [(11, 11, 14, 14), (14, 11, 17, 14)]
    assert (level.plan.doors, level.plan.feet) == ({((13, 12), (14, 12)): Door()}, 5)
    assert (level.picture.content, level.picture.left, level.picture.width) == (b"a picture", 10, 8)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"hex,terrain", "is not JSON"),
        (b'{"layers": []}', "is JSON of another kind"),
        (json.dumps(WATABOU)[:90].encode(), "damaged or cut short"),
        (json.dumps(WATABOU | {"rects": [at(0, 0, w=9000, h=9000)]}).encode(), "spans 9,000 × 9,000"),
        (json.dumps(WATABOU | {"rects": [at(0, "north", w=2, h=2)]}).encode(), "damaged at rects.0.y"),
        (b"[" * 100_000, "is not JSON"),
    ],
)
def test_a_bad_file_is_declined_with_the_cause(content, cause):
    with pytest.raises(Unusable, match=cause):
        level_in(content)


def mangled(node, luck):
    if luck.random() < 0.03:
        return luck.choice([None, -1, 0, 10**12, 0.5, "", "x", [], {}, True, float("nan")])
    if isinstance(node, dict):
        return {key: mangled(value, luck) for key, value in node.items() if luck.random() > 0.02}
    return [mangled(each, luck) for each in node] if isinstance(node, list) else node


@pytest.mark.parametrize("data", [WATABOU, DONJON, VTT], ids=["watabou", "donjon", "vtt"])
def test_a_mangled_file_is_imported_or_declined(tx, data):
    luck = random.Random(1)
    imported = 0
    for _ in range(150):
        with suppress(Unusable):
            level = read(mangled(data, luck))
            shown = level_shown(tx, import_level(tx, level, "A dungeon"), 1)
            assert shown.plan == level.plan
            imported += 1
    assert imported


def test_stocking_an_imported_dungeon_keeps_its_notes(tx):
    import_level(tx, read(WATABOU), stocked=True)
    assert tx.first(Room, number=2).notes.startswith("A golden mask.\n")


def test_a_dungeon_is_imported_listed_and_exported_with_no_secret_for_players(acks, empty_file, tmp_path, qapp):
    source = tmp_path / "tomb.json"
    source.write_text(json.dumps(WATABOU), encoding="utf-16")
    answer = json.loads(acks("import", "dungeon", empty_file, source, "--json").stdout)
    assert answer == {"name": "The <Tomb>", "rooms": 2, "doors": 2, "notes": 1}
    assert json.loads(acks("list", "dungeons", empty_file, "--json").stdout) == [
        {"name": "The <Tomb>", "levels": 1, "rooms": 2}
    ]
    with Campaign.open(empty_file) as campaign, campaign.step("Explore") as tx:
        reveal(tx, 1, 1, Bounds(-3, 0, 0, 4).squares())

    def exported(name, *flags):
        acks("export", "dungeon", empty_file, "the <tomb>", "-o", tmp_path / name, *flags)
        return tmp_path / name

    def words(path):
        return " ".join(page.extract_text() for page in PdfReader(path).pages)

    assert "East: a secret door, to a passage to room 2" in " ".join(words(exported("judge.pdf")).split())
    assert not {"mask.", "Secret", "S", "2"} & set(words(exported("players.pdf", "--player")).split())
    assert "The &lt;Tomb&gt;" in exported("judge.svg").read_text()
    assert "Secret" not in exported("players.svg", "--player").read_text()
    assert exported("judge.png").read_bytes() != exported("players.png", "--player").read_bytes()


@pytest.mark.parametrize(("name", "rooms"), [("watabou-tomb.json", 7), ("donjon-01.json", 203)])
def test_real_files_are_whole(samples, name, rooms):
    level = level_in((samples / "dungeons" / name).read_bytes())
    reached = distances(level.plan, level.plan.entrance)
    assert len(level.rooms) == len({level.plan.areas[each] for each in reached} - {0}) == rooms
