"""The judge's tables as a pack carries them. A tie goes along if it is to a terrain, or to every dungeon."""

from typing import Any

from acks_desktop.campaign.adventure.own_tables import actions
from acks_desktop.campaign.adventure.own_tables.queries import listing_of, table_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher
from acks_desktop.store.tables.own_tables import OwnTable

_FIELDS = {"name": str, "rows": list, "terrain": str, "dungeon_level": int}
_EVERY_LEVEL = 0


def packed_tables(view: View) -> list[dict[str, Any]]:
    terrains = map_rules(view).terrains
    packed = []
    for table in view.all(OwnTable):
        fields: dict[str, Any] = {"name": table.name, "rows": listing_of(table).text.splitlines()}
        if table.replaces == "terrain" and table.terrain in terrains:
            fields["terrain"] = terrains[table.terrain].name
        if table.replaces == "dungeon" and table.locale_id is None:
            fields["dungeon_level"] = table.level or _EVERY_LEVEL
        packed.append(fields)
    return packed


def unpack_table(tx: Tx, name: str, fields: dict[str, Any]) -> None:
    for field, value in fields.items():
        if type(value) is not _FIELDS.get(field):
            raise Refusal("a table has only a name, a list of rows, and a terrain or a dungeon_level", field=field)
    text = "\n".join(map(str, fields.get("rows", ())))
    told = len(tx.outcome.warnings)
    if table := table_named(tx, name):
        actions.rewrite_table(tx, table.id, text, name)
    table_id = table.id if table else actions.add_table(tx, text, name)
    tx.outcome.warnings[told:] = []  # what it calls may be later in the pack, and Today tells of any that is not
    if "terrain" in fields:
        terrains = Matcher((each.name, key) for key, each in map_rules(tx).terrains.items())
        actions.tie_to_terrain(tx, table_id, terrains.find(fields["terrain"]) or fields["terrain"])
    elif "dungeon_level" in fields:
        actions.tie_to_dungeon(tx, table_id, level=fields["dungeon_level"] or None)
