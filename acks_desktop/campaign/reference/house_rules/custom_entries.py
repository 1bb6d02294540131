"""The judge's own monsters, magic items, terrains, tables and spells, as a pack carries them."""

import json
from collections.abc import Iterable
from typing import Any

from acks_desktop.campaign.adventure.own_tables.packing import packed_tables, unpack_table
from acks_desktop.campaign.adventure.own_tables.queries import table_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.actions import check_numbers
from acks_desktop.campaign.people.bestiary.queries import OWN
from acks_desktop.campaign.records.maps.terrain import own_key
from acks_desktop.campaign.records.maps.terrain_actions import add_terrain, edit_terrain
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, fold, slug
from acks_desktop.core.overlay import Key, wrong
from acks_desktop.core.schema import Misfit, validated
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.sense import require_sound_uses
from acks_desktop.rules.house_rules.moves import moved
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.hoards import type_letters
from acks_desktop.store.tables.bestiary import Invention
from acks_desktop.store.tables.maps import OwnTerrain

Fields = dict[str, Any]
_INVENTIONS = {"monsters": "monster", "items": "item"}
_TERRAIN = ("name", "colour", "glyph", "movement", "navigation", "distance", "encounters")


def _without_blanks(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items() if each is not None}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def own_entries(view: View) -> dict[str, list[Fields]]:
    found = {
        plural: [_without_blanks(row.fields | {"key": None}) for row in view.all(Invention, kind=kind, retired=False)]
        for plural, kind in _INVENTIONS.items()
    }
    terrains = [each.model_dump(include=set(_TERRAIN)) for each in view.all(OwnTerrain)]
    return found | {"terrains": terrains, "tables": packed_tables(view)}


def invented_spells(view: View) -> dict[str, Fields]:
    """Those that characters know and the rules lack, as entries for the spell lists."""
    found: dict[str, Fields] = {}
    query = "SELECT s.name, s.level, s.description, does, class_key FROM knownspell s"
    query += " JOIN character c ON c.id = character_id"
    for name, level, summary, does, class_key in view.rows(f"{query} WHERE s.key = '' ORDER BY s.id"):
        magic = view.book.classes[class_key].magic
        if magic and slug(name) and not view.book.spells.find(name):
            blank = {
                "name": name,
                "levels": {},
                "range": "see text",
                "duration": "see text",
                "summary": summary or name,
            }
            if ways := json.loads(does):
                blank["does"] = _without_blanks(ways)
            found.setdefault(slug(name), blank)["levels"][magic.spell_list] = level
    return found


def _inventions_named(view: View, kind: str, name: str) -> list[Invention]:
    rows = view.all(Invention, kind=_INVENTIONS[kind], retired=False)
    return [row for row in rows if fold(row.fields["name"]) == fold(name)]


def _terrains_named(view: View, name: str) -> list[OwnTerrain]:
    return [each for each in view.all(OwnTerrain) if fold(each.name) == fold(name)]


def bring_in(tx: Tx, kind: str, place: int, fields: Fields) -> str:
    """It replaces an entry of the judge's that has the same name, which it gives."""
    key: Key = ("own", kind, str(place))
    if not isinstance(fields.get("name"), str):
        raise wrong((*key, "name"), "every entry needs one")
    try:
        name = clean_name(fields["name"])
        if kind == "terrains":
            _bring_terrain(tx, name, fields)
        elif kind == "tables":
            unpack_table(tx, name, fields)
        else:
            _bring_invention(tx, kind, name, fields | {"name": name}, ".".join(key))
    except Refusal as refusal:
        if str(refusal).startswith("The rule own."):
            raise
        raise wrong((*key, refusal.field) if refusal.field else key, str(refusal).rstrip(".")) from None
    return name


def _bring_terrain(tx: Tx, name: str, fields: Fields) -> None:
    for field, value in fields.items():
        if field not in _TERRAIN or not isinstance(value, str):
            raise Refusal(f"a terrain has only these, each a text: {', '.join(_TERRAIN)}", field=field)
    if same := _terrains_named(tx, name):
        edit_terrain(tx, own_key(same[0].code), **fields)
    else:
        whole: dict[str, Any] = {"glyph": "clear"} | fields
        add_terrain(tx, **whole)


def _bring_invention(tx: Tx, kind: str, name: str, fields: Fields, place: str) -> None:
    row = next(iter(_inventions_named(tx, kind, name)), None) or tx.add(Invention(kind=_INVENTIONS[kind]))
    entry: Monster | MagicItem
    if kind == "monsters":
        entry = validated(Monster, place, {"entry": name, "block": name} | fields | {"key": f"{OWN}{row.id}"})
        _vet_monster(tx, entry)
    else:
        (as_of_today,) = moved(("magic_items", "items", OWN), fields).values()
        entry = validated(MagicItem, place, as_of_today)
        try:
            require_sound_uses(entry.does, tx.book)
        except Misfit as misfit:
            raise wrong((*place.split("."), *misfit.key), misfit.cause) from None
        _all_known("equipment", filter(None, [entry.equipment]), {*tx.book.equipment, *tx.book.treasure.magic.bases})
        _all_known("spells", entry.spells, tx.book.spells)
        _all_known("variant_of", filter(None, [entry.variant_of, *entry.may_be.values()]), tx.book.magic_items)
    row.fields = entry.model_dump(mode="json", exclude_defaults=True)


def _all_known(field: str, words: Iterable[str], known: Any) -> None:
    try:
        for word in words:
            one_of("in the rules", known)(word)
    except Refusal as refusal:
        raise Refusal(str(refusal).split(" Use one of")[0], field=field) from None


def _vet_monster(tx: Tx, monster: Monster) -> None:
    if any(fold(each.name) == fold(monster.name) for each in tx.book.monsters.values()):
        raise Refusal(f"the book already has a monster called {monster.name}", field="name")
    _all_known("save_class", [monster.save_class], tx.book.classes)
    _all_known("types", monster.types, tx.book.monster_rules.types)
    _all_known("turn_as", filter(None, [monster.turn_as]), tx.book.powers.turning)
    type_letters(", ".join(monster.treasure), tx.book.treasure)
    try:
        check_numbers(monster, tx)
        monster_profile(monster, tx.book)
    except (LookupError, ArithmeticError, ValueError) as error:
        raise Refusal(f"its statistics cannot be worked out ({error!r})") from None


def take_out(tx: Tx, kind: str, name: str) -> None:
    """A monster or item is retired, so that whatever refers to it still finds it."""
    if kind == "tables":
        tx.delete(*filter(None, [table_named(tx, name)]))
        return
    if kind != "terrains":
        for row in _inventions_named(tx, kind, name):
            row.retired = True
        return
    for terrain in _terrains_named(tx, name):
        if tx.value("SELECT 1 FROM terrainblock WHERE instr(codes, ?)", bytes([terrain.code])):
            raise Refusal(f"The terrain {name} is in use on a map, so it cannot be removed.")
        tx.delete(terrain)
