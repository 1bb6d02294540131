"""Writing the judge's own tables, and tying them to places."""

from typing import Any

from acks_desktop.campaign.adventure.own_tables.queries import known_to, table_named, where_used
from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, optional, whole
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import clean_name, fold
from acks_desktop.rules.own_tables.calls import Known
from acks_desktop.rules.own_tables.reading import read_listing
from acks_desktop.rules.world.stocking import suited_level
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.own_tables import OwnTable
from acks_desktop.store.tables.world import Locale

MOST_TABLES = 1000
_DEEPEST = 100
_MOST_TOLD = 10
_UNTIED: dict[str, Any] = {
    **dict.fromkeys(("locale_id", "level", "map_id", "col", "row")),
    "replaces": "",
    "terrain": "",
    "columns": 0,
    "rows": 0,
}


def _written(tx: Tx, text: str, name: str, usual_name: str, table_id: int | None) -> dict[str, Any]:
    listing = read_listing(validation.text(text))
    name = clean_name(name.strip() or listing.title or usual_name, "A table's name")
    if "[" in name or "]" in name:
        raise Refusal("A table's name cannot have square brackets, since those are how it is called.", field="name")
    if (other := table_named(tx, name)) and other.id != table_id:
        raise Refusal(f"There is already a table called {other.name}.", field="name")
    for warning in listing.warnings:
        tx.warn(warning)
    return {
        "name": name,
        "name_key": fold(name),
        "dice": str(listing.dice),
        "entries": list(map(list, listing.entries)),
    }


def _vet(tx: Tx, table: OwnTable) -> None:
    """An unknown name is only a warning, so that tables which call each other can be added in any order."""
    known = known_to(tx)
    if fault := next(known.faults_of(table.name), None):
        raise Refusal(fault, field="text")
    for warning in known.unknown_in(table.name)[:_MOST_TOLD]:
        tx.warn(warning)
    _warn_of_unsuited(tx, table, known)


def _warn_of_unsuited(tx: Tx, table: OwnTable, known: Known) -> None:
    rules = tx.book.dungeons
    calls = (call for *_, text in table.entries for call in known.calls_in(text) if call.kind == "monster")
    for monster in (known.monsters[call.key] for call in calls if table.level):
        if (suited := suited_level(monster.xp, rules)) != min(table.level or 0, rules.deepest):
            tx.warn(f"By its XP, {monster.name} suits dungeon level {suited} (Wandering Monster Table Guidelines).")


def add_table(tx: Tx, text: str, name: str = "", usual_name: str = "") -> int:
    """With no name it takes the title above its rows, or else the usual name."""
    if tx.value("SELECT count(*) FROM owntable") >= MOST_TABLES:
        raise Refusal(f"A campaign can have at most {MOST_TABLES:,} tables.")
    table = tx.add(OwnTable(**_written(tx, text, name, usual_name, None)))
    _vet(tx, table)
    return table.id


def rewrite_table(tx: Tx, table_id: int, text: str, name: str = "") -> None:
    """The results that call it follow a new name."""
    table = tx.get(OwnTable, table_id)
    fields = _written(tx, text, name or table.name, "", table_id)
    old_name = table.name
    table.sqlmodel_update(fields | {"name": old_name, "name_key": table.name_key})
    if fields["name"] != old_name:
        known = known_to(tx)
        for each in tx.all(OwnTable):
            each.entries = [[*rolls, known.renamed(words, old_name, fields["name"])] for *rolls, words in each.entries]
        table.sqlmodel_update({key: fields[key] for key in ("name", "name_key")})
    _vet(tx, table)


def delete_table(tx: Tx, table_id: int) -> None:
    table = tx.get(OwnTable, table_id)
    if callers := known_to(tx).callers_of(table.name):
        tx.warn(f"{table.name} is still called by {', '.join(callers[:_MOST_TOLD])}.")
    tx.delete(table)


def _tie(tx: Tx, table_id: int, **place: Any) -> OwnTable:
    """Any other table in just that place gives way."""
    table = tx.get(OwnTable, table_id)
    wanted = _UNTIED | place
    for other in tx.all(OwnTable, replaces=wanted["replaces"]):
        if other.id != table_id and all(getattr(other, key) == value for key, value in wanted.items()):
            tx.warn(f"{where_used(tx, other)} no longer come from {other.name}.")
            other.sqlmodel_update(_UNTIED)
    table.sqlmodel_update(wanted)
    return table


def untie_table(tx: Tx, table_id: int) -> None:
    tx.get(OwnTable, table_id).sqlmodel_update(_UNTIED)


def tie_to_dungeon(tx: Tx, table_id: int, locale_id: int | None = None, level: int | None = None) -> None:
    """One dungeon or all, and one dungeon level or all."""
    checked({"level": level}, {"level": optional(whole("The dungeon level", 1, _DEEPEST))})
    dungeon = tx.get(Locale, locale_id).id if locale_id else None
    _warn_of_unsuited(tx, _tie(tx, table_id, replaces="dungeon", locale_id=dungeon, level=level), known_to(tx))


def tie_to_terrain(tx: Tx, table_id: int, terrain: str) -> None:
    checked({"terrain": terrain}, {"terrain": one_of("a terrain", map_rules(tx).terrains)})
    _tie(tx, table_id, replaces="terrain", terrain=terrain)


def _hex_on(hexmap: HexMap, number: str, field: str) -> Cell:
    cell = hexmap.parse(number.strip())
    if cell is None or not hexmap.holds(cell):
        raise Refusal(f"“{number}” is not a hex of {hexmap.name}.", field=field)
    return cell


def tie_to_area(tx: Tx, table_id: int, map_id: int, first: str, last: str = "") -> None:
    """Two hexes at opposite corners, by their numbers, or only one."""
    hexmap = tx.get(HexMap, map_id)
    corners = (_hex_on(hexmap, first, "first"), _hex_on(hexmap, last.strip() or first, "last"))
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    _tie(
        tx, table_id, replaces="area", map_id=map_id, col=left, row=top, columns=right - left + 1, rows=bottom - top + 1
    )
