"""The judge's own terrains."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, colour, one_of, optional
from acks_desktop.campaign.records.maps.terrain import OWN_CODES, map_rules, own_key, square_picture
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, fold
from acks_desktop.store.tables.maps import OwnTerrain


class TerrainFields(TypedDict, total=False):
    colour: str
    movement: str
    navigation: str
    distance: str
    encounters: str
    picture: bytes | None


class TerrainChanges(TerrainFields, total=False):
    name: str
    glyph: str


def _checked(tx: Tx, code: int, fields: Mapping[str, Any]) -> dict[str, Any]:
    rules = tx.book.maps
    values = checked(
        fields,
        {
            "name": clean_name,
            "colour": colour,
            "picture": optional(square_picture),
            "glyph": one_of("a terrain", rules.terrains),
            "movement": one_of("a row of the movement table", rules.movement),
            "navigation": one_of("a row of the navigation table", rules.navigation),
            "distance": one_of("a row of the encounter distance table", rules.distance),
            "encounters": one_of("a column of the encounter table", rules.encounters),
        },
    )
    for other in map_rules(tx).terrains.values():
        if other.code != code and fold(other.name) == fold(values.get("name", "")):
            raise Refusal(f"There is already a terrain named {other.name}.", field="name")
    return values


def _own(tx: Tx, key: str) -> OwnTerrain:
    for terrain in tx.all(OwnTerrain):
        if own_key(terrain.code) == key:
            return terrain
    raise Refusal("Only a terrain that you added can be changed or removed.")


def add_terrain(tx: Tx, name: str, glyph: str, **fields: Unpack[TerrainFields]) -> str:
    """Gives its key. What is not given is taken from the terrain whose glyph it borrows."""
    used = {each.code for each in tx.all(OwnTerrain)}
    code = next((each for each in OWN_CODES if each not in used), None)
    if code is None:
        raise Refusal(f"A campaign can have at most {len(OWN_CODES)} terrains of its own.")
    values = _checked(tx, code, {"name": name, "glyph": glyph} | fields)
    tx.add(OwnTerrain(code=code, **tx.book.maps.terrains[glyph].model_dump(exclude={"code", "water"}) | values))
    return own_key(code)


def edit_terrain(tx: Tx, key: str, **changes: Unpack[TerrainChanges]) -> None:
    terrain = _own(tx, key)
    terrain.sqlmodel_update(_checked(tx, terrain.code, changes))


def remove_terrain(tx: Tx, key: str) -> None:
    """Its hexes become the terrain whose glyph it borrowed."""
    terrain = _own(tx, key)
    heir = tx.book.maps.terrains[terrain.glyph]
    code = bytes([terrain.code])
    blocks = tx.rows("SELECT id, codes FROM terrainblock WHERE instr(codes, ?)", code)
    if blocks:
        tx.warn(f"The hexes of {terrain.name} are now {heir.name.lower()}.")
    tx.delete(terrain)
    tx.execute_many(
        "UPDATE terrainblock SET codes = ? WHERE id = ?",
        [(codes.replace(code, bytes([heir.code])), block) for block, codes in blocks],
    )
