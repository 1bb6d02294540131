"""Stocking a region, and editing its points of interest."""

from typing import Any, Unpack

from acks_desktop.campaign.adventure.world.map_reading import names_in_use, part_of
from acks_desktop.campaign.adventure.world.regions import SETTLED, add_point, people_the_city, plan_region, save_region
from acks_desktop.campaign.adventure.world.rooms import stock_floors
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, one_of, optional, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.placing import Where, hex_named, place_of, placed
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import clean_name
from acks_desktop.rules.domains.towns import size_of
from acks_desktop.rules.world.lairs import lair_for, lair_of
from acks_desktop.rules.world.naming import Namer
from acks_desktop.rules.world.region import lair_point
from acks_desktop.store.tables.maps import HexMap, Site
from acks_desktop.store.tables.world import Locale, Region

MOST_LEVELS = 20
MOST_ROOMS = 200
_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "form": line,
    "danger": whole("The dungeon level", 1, MOST_LEVELS),
    "families": whole("Families", 0, 10**7),
    "description": text,
    "levels": optional(whole("The number of levels", 1, MOST_LEVELS)),
    "rooms": optional(whole("The number of rooms", 1, MOST_ROOMS)),
}


class LocaleDetails(Where, total=False):
    families: int
    description: str


class LocaleChanges(LocaleDetails, total=False):
    name: str
    form: str
    danger: int
    levels: int
    rooms: int


def stock_region(tx: Tx, map_id: int, centre: str = "", seed: int | None = None) -> int:
    """One sheet of the map: round the hex with this number, or else across a border. It adds to what is there."""
    chart = load_chart(tx, map_id)
    corners = None
    hexmap = chart.hexmap
    seed = tx.free_cup().roll(10**6) if seed is None else seed
    if centre.strip():
        corners = _sheet_round(hexmap, hex_named(hexmap, centre, "centre"), tx.book.world.sheet)
    query = "SELECT col, row, families FROM town JOIN market ON market.id = market_id WHERE map_id = ?"
    towns = {(col, row): families for col, row, families in tx.rows(query, map_id)}
    plan = plan_region(chart, part_of(hexmap, corners), towns, seed, tx.book, names_in_use(tx))
    with redrawing_sites(tx):
        return save_region(tx, plan, map_id)


def _sheet_round(hexmap: HexMap, cell: Cell, sheet: tuple[int, int]) -> tuple[Cell, Cell]:
    spans = []
    for middle, first, length, side in zip(
        cell, (hexmap.first_column, hexmap.first_row), (hexmap.columns, hexmap.rows), sheet, strict=True
    ):
        low = max(first, min(middle - side // 2, first + length - side))
        spans.append((low, min(low + side, first + length) - 1))
    (left, right), (top, bottom) = spans
    return (left, top), (right, bottom)


def rename_region(tx: Tx, region_id: int, name: str) -> None:
    tx.get(Region, region_id).name = clean_name(name)


def _namer(tx: Tx) -> Namer:
    return Namer(
        tx.book.place_names, tx.free_cup().roll(10**9), (name for (name,) in tx.rows("SELECT name FROM locale"))
    )


def add_dungeon(
    tx: Tx,
    name: str = "",
    form: str = "",
    danger: int = 1,
    levels: int | None = 1,
    rooms: int | None = None,
    **where: Unpack[LocaleDetails],
) -> int:
    """A type, a name or a number of rooms that is not given is rolled. `map_id` and `hex` put it on a map."""
    checked({"danger": danger, "levels": levels, "rooms": rooms}, _CHECKS)
    cup = tx.free_cup()
    forms = tx.book.dungeons.forms
    listed = next((each for each in forms if each.name == form), None) if line(form) else cup.choose(forms)
    name = name if line(name) else _namer(tx).plain(listed.pattern if listed else "The {} Delve")
    locale = Locale(kind="dungeon" if levels == 1 else "great", name=clean_name(name), danger=danger)
    locale.form, locale.description = (listed.name, listed.text) if listed else (line(form), "")
    edit_locale(tx, tx.add(locale).id, **where)
    stock_floors(tx, locale, cup, levels, rooms)
    tx.note("map", f"{locale.name} was stocked", Link(Subject.DUNGEON, locale.id))
    return locale.id


def add_settlement(tx: Tx, name: str, **given: Unpack[LocaleDetails]) -> int:
    """One for the gazetteer. On the hex of a town of the ledger, it is that town."""
    locale = tx.add(Locale(kind="settlement", name=clean_name(name)))
    edit_locale(tx, locale.id, **given)
    return locale.id


def add_level(tx: Tx, locale_id: int, rooms: int | None = None) -> None:
    checked({"rooms": rooms}, _CHECKS)
    locale = tx.get(Locale, locale_id)
    if locale.kind in SETTLED:
        raise Refusal(f"{locale.name} is a settlement, and has no levels.")
    locale.kind = "great" if locale.kind != "lair" else "dungeon"
    stock_floors(tx, locale, tx.free_cup(), 1, rooms)


def add_lair(tx: Tx, monster: str = "", terrain: str = "hills", danger: int = 3, **where: Unpack[LocaleDetails]) -> int:
    """With no monster, one is rolled for the terrain and the danger. With no hex, it is dynamic."""
    checks = {
        "terrain": one_of("a terrain", tx.book.dungeons.region.dens),
        "danger": whole("The danger", 1, tx.book.dungeons.deepest),
    }
    checked({"terrain": terrain, "danger": danger}, checks)
    monsters = bestiary(tx)
    cup = tx.free_cup()
    if monster:
        lair = lair_of(monsters[monsters.key_of(monster, "monster")], terrain, monsters, cup, tx.book)
    else:
        lair = lair_for(terrain, danger, cup, tx.book)
    locale = add_point(tx, lair_point(lair, None, _namer(tx)), None)
    edit_locale(tx, locale.id, **where)
    return locale.id


def _symbols(view: View, locale: Locale) -> list[Site]:
    return (
        view.all(Site, map_id=locale.map_id, col=locale.col, row=locale.row, name=locale.name) if locale.map_id else []
    )


def _symbol_for(view: View, locale: Locale) -> str:
    forms = (form.site for form in view.book.dungeons.forms if form.name == locale.form)
    if locale.kind in SETTLED:
        return size_of(locale.families, view.book.domains.towns).site
    return next(forms, "lair" if locale.kind == "lair" else "dungeon")


def edit_locale(tx: Tx, locale_id: int, **changes: Unpack[LocaleChanges]) -> None:
    """Its symbol and its market follow its name and its `hex`. A town of the ledger is renamed and moved there."""
    with redrawing_sites(tx):
        _edit_locale(tx, locale_id, dict(changes))


def _edit_locale(tx: Tx, locale_id: int, changes: dict[str, Any]) -> None:
    locale = tx.get(Locale, locale_id)
    where = placed(tx, locale, changes)
    symbols = _symbols(tx, locale)
    was = place_of(locale)
    query = "SELECT 1 FROM town JOIN market ON market.id = market_id WHERE map_id = ? AND col = ? AND row = ?"
    if (
        (where or "name" in changes)
        and locale.kind in SETTLED
        and tx.value(query, locale.map_id, locale.col, locale.row)
    ):
        raise Refusal(
            f"{locale.name} is a town of a domain: rename or move it under Domains.", field="hex" if where else "name"
        )
    locale.sqlmodel_update(checked(changes, _CHECKS) | where)
    if not locale.map_id:
        tx.delete(*symbols)
        return
    if not was and not _symbols(tx, locale):
        symbols = [
            Site(map_id=locale.map_id, col=0, row=0, kind=_symbol_for(tx, locale), secret=locale.kind not in SETTLED)
        ]
    for symbol in symbols:
        tx.add(symbol.sqlmodel_update(where | {"name": locale.name}))


def choose_starting_city(tx: Tx, locale_id: int) -> None:
    locale = tx.get(Locale, locale_id)
    if locale.kind not in SETTLED:
        raise Refusal(f"{locale.name} is not a settlement.")
    for other in tx.all(Locale, kind="start", map_id=locale.map_id):
        other.kind = "settlement"
    locale.kind = "start"
    people_the_city(tx, locale, tx.settings.seed)


def delete_locale(tx: Tx, locale_id: int) -> None:
    """A dungeon's or a lair's symbol goes with it; a settlement stays on the map."""
    locale = tx.get(Locale, locale_id)
    if locale.kind not in SETTLED:
        tx.delete(*_symbols(tx, locale))
    tx.delete(locale)
