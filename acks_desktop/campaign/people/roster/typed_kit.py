"""The proficiencies, possessions and spells of characters who are typed in whole, as rows."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.kit import outfit
from acks_desktop.campaign.people.roster.typed_items import Columns, TypedItem
from acks_desktop.core.names import Fit, fold
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.roster.creation import slots_for
from acks_desktop.rules.roster.magic import SpellForm, level_for_class, spell_names
from acks_desktop.rules.roster.phrases import TypedRank, fit_of, in_quotes, read_phrase, write_phrase
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.statements import stored, stored_defaults
from acks_desktop.store.tables.roster import Character, KnownSpell
from acks_desktop.store.tables.row import Row

_AS_JSON = (list, dict)
_IN_THE_BOOK = "in the book"
_LEVEL = r"(?:level |lvl? ?|l)?([1-9])(?:st|nd|rd|th)?(?:[- ]level)?"
_LEVEL_FIRST = re.compile(rf"{_LEVEL} ?[:.)-] ?(.+)", re.IGNORECASE)
_LEVEL_LAST = re.compile(rf"(.+?) ?\({_LEVEL}\)", re.IGNORECASE)


class TypedSpell(NamedTuple):
    form: SpellForm
    in_repertoire: bool
    fit: Fit
    suggestions: tuple[str, ...] = ()


def level_heading(text: str) -> int | None:
    """Of `3rd: Fly`. It holds for the spells that follow in the list."""
    first = _LEVEL_FIRST.fullmatch(text[:500])
    return int(first[1]) if first else None


def read_spell(text: str, book: Rulebook) -> TypedSpell:
    """One that the book lacks is invented, of the level that is given with it or else of the first."""
    name, details, quoted = read_phrase(text)
    level = next((int(given[1]) for each in details if (given := re.fullmatch(_LEVEL, each, re.IGNORECASE))), 1)
    in_repertoire = _IN_THE_BOOK not in map(fold, details)
    if quoted:
        return TypedSpell(SpellForm("", False, name, level, ""), in_repertoire, Fit.CUSTOM)
    name = re.sub(r" ?\(?[x×] ?\d\)?$|[.*]$", "", name[:500])
    if first := _LEVEL_FIRST.fullmatch(name):
        level = int(first[1])
        name = first[2]
    elif last := _LEVEL_LAST.fullmatch(name):
        level = int(last[2])
        name = last[1]
    match = spell_names(book).match(name)
    if match.key:
        return TypedSpell(match.key, in_repertoire, fit_of(name, match.key.name))
    nearest = tuple(each.name for each in match.suggestions)
    return TypedSpell(SpellForm("", False, name, level, ""), in_repertoire, Fit.CUSTOM, nearest)


def spell_phrase(spell: KnownSpell) -> str:
    where = "" if spell.in_repertoire else _IN_THE_BOOK
    if spell.key:
        return write_phrase(spell.name, where)
    return write_phrase(in_quotes(spell.name), f"level {spell.level}", where)


def rank_rows(who: Character, typed: Sequence[TypedRank], book: Rulebook) -> list[Columns]:
    taken = [each for each in typed for _ in range(each.times)]
    class_slots = sum(at <= who.level for at in book.classes[who.class_key].class_slots)
    usual = slots_for(who.class_key, [each.rank for each in taken], class_slots, book)
    return [
        {"character_id": who.id, "key": rank.key, "choice": rank.choice, "slot": given.slot or rank.slot}
        for given, rank in zip(taken, usual, strict=True)
    ]


@lru_cache(2000)
def _bare_gear(name: str, key: str, place: str, book: Rulebook) -> Gear:
    return Gear(name, key, book.equipment.get(key) if key else None, place=place)


def item_rows(who: Character, typed: Sequence[TypedItem], book: Rulebook, owned: Sequence[Gear] = ()) -> list[Columns]:
    """Whatever has not been given a place takes its usual one."""

    def gear(columns: Columns) -> Gear:
        return _bare_gear(columns["name"], columns.get("key", ""), columns.get("place", "carried"), book)

    placed = [gear(each.columns) for each in typed if "place" in each.columns]
    usual = iter(outfit([gear(each.columns) for each in typed if "place" not in each.columns], [*owned, *placed]))
    rows = []
    for columns, *_ in typed:
        row = {"character_id": who.id} | columns
        if "place" not in row:
            row["place"] = next(usual).place
            if row.get("effects") and not row.get("key") and not row.get("cursed"):
                row["place"] = "worn"
        rows.append(row)
    return rows


def spell_rows(who: Character, typed: Sequence[TypedSpell], book: Rulebook) -> list[Columns]:
    """A divine caster has the class's own list already."""
    kind = book.classes[who.class_key]
    rows = dict[str, Columns]()
    for form, in_repertoire, *_ in typed:
        listed = book.spells.get(form.key) if form.key else None
        if kind.magic and not (kind.magic.kind == "divine" and listed and kind.magic.spell_list in listed.levels):
            level = (level_for_class(listed, kind) if listed else None) or form.level
            row = {"character_id": who.id, "key": form.key, "name": form.name, "reversed": form.reversed}
            rows.setdefault(form.name, row | {"level": level, "in_repertoire": in_repertoire})
    return list(rows.values())


def insert(tx: Tx, table: type[Row], rows: Sequence[Mapping[str, Any]]) -> None:
    """Rows that need not have the same keys."""
    if not rows:
        return
    blank = stored_defaults(table)
    given = sorted(set[str]().union(*rows))
    columns = {name: _column(rows, name, blank.get(name)) for name in given}
    shared = {name: value for name, value in blank.items() if name not in columns}
    quoted = tx.rows(f"SELECT {', '.join('quote(?)' for _ in shared)}", *shared.values())[0] if shared else ()
    tx.insert_many(table, columns, dict(zip(shared, quoted, strict=True)))


def _column(rows: Sequence[Mapping[str, Any]], name: str, blank: object) -> list[object]:
    values = [row.get(name, blank) for row in rows]
    has_json = any(issubclass(kind, _AS_JSON) for kind in set(map(type, values)))
    return list(map(stored, values)) if has_json else values
