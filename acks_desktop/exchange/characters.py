"""The character file: some characters, their henchmen and all that they own, as JSON that another campaign can take.

What a character owns, and what is secret, is as the tables declare. A reference to anything left behind is let go of.
"""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topics import topics
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import money, one_of, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import OWN
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster import awaiting, typed_kit
from acks_desktop.campaign.people.roster.actions import character_checker
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.item_actions import checked_item, set_portrait
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.house_rules.applying import lay
from acks_desktop.campaign.reference.house_rules.custom_entries import bring_in
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import draft_of
from acks_desktop.core.money import MOST
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import count
from acks_desktop.core.overlay import dotted, undotted
from acks_desktop.exchange.source import Source
from acks_desktop.rules.house_rules.classes import KINDS
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.roster.build import SLOTS
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.store import pictures
from acks_desktop.store.removal import Reference, references
from acks_desktop.store.tables import table_classes
from acks_desktop.store.tables.bestiary import Invention
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character, Party
from acks_desktop.store.tables.row import Fate, Row

FORMAT = "ACKS Desktop characters"
VERSION = 1
Fields = dict[str, Any]
Rows = dict[str, dict[int, Fields]]  # by table, and then by id

_HISTORY = ("entry", "service", "project", "spentchance", "marchingplace")  # which means nothing elsewhere
_KEYED = {
    "class": ("character", "class_key"),
    "equipment": ("item", "key"),
    "spell": ("knownspell", "key"),
    "proficiency": ("learned", "key"),
}
_OWN_KEY = re.compile(rf"{OWN}(\d{{1,9}})")
_PLURALS = {"monster": "monsters", "item": "items"}
_VETTED = ("name", "class_key", "level", "xp", "alignment", "damage", "living_cost", *SCORE_FIELDS.values())
_VETTED_OF_AN_ITEM = ("name", "key", "quantity", "place", "plus", "charges")
_LISTED = "IN (SELECT value FROM json_each(?))"


class Written(NamedTuple):
    characters: int
    warnings: list[str]


def _name(table: type[Row]) -> str:
    return str(table.__tablename__)


def _is_owning(reference: Reference) -> bool:
    is_kept = reference.policy.fate is Fate.REMOVED or bool(reference.policy.other_keeper)
    return is_kept and _name(reference.table) not in _HISTORY


def _carried_tables() -> set[str]:
    tables = {"character", "purse"}
    while (
        more := {_name(each.table) for each in references() if _is_owning(each) and _name(each.target) in tables}
        - tables
    ):
        tables |= more
    return tables


def _gather(view: View, character_ids: Sequence[int]) -> Rows:
    rows: Rows = defaultdict(dict)

    def take(table: type[Row], column: str, ids: Sequence[int]) -> bool:
        query = f'SELECT id FROM "{_name(table)}" WHERE {column} {_LISTED} ORDER BY id'
        new = [row for (row,) in view.rows(query, json.dumps(list(ids))) if row not in rows[_name(table)]]
        rows[_name(table)] |= {row: each.model_dump(mode="json") for row, each in view.many(table, new).items()}
        return bool(new)

    take(Character, "id", character_ids)
    while take(Character, "employer_id", list(rows["character"])):
        continue
    take(table_classes()["purse"], "id", [each["purse_id"] for each in rows["character"].values()])
    owning = list(filter(_is_owning, references()))
    while [
        each
        for each in owning
        if rows[_name(each.target)] and take(each.table, each.column, list(rows[_name(each.target)]))
    ]:
        continue
    while _let_go_of_the_rest(rows):
        continue
    return {table: each for table, each in rows.items() if each}


def _let_go_of_the_rest(rows: Rows) -> bool:
    """Gives whether any row stays behind, since it needs one that does."""
    stays = False
    for table, column, target, policy in references():
        for row_id, row in list(rows[_name(table)].items()):
            if row[column] is None or row[column] in rows[_name(target)]:
                continue
            is_anothers = policy.other_keeper and _name(target) != "purse"
            if policy.fate is Fate.CLEARED and not is_anothers:
                row |= {column: None, **dict(policy.resets)}
            else:
                del rows[_name(table)][row_id]
                stays = True
    return stays


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    """With each text in it changed."""
    if isinstance(value, dict):
        return {key: _mapped(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _own_rules(view: View, rows: Rows) -> Iterator[tuple[str, Any]]:
    """The classes, equipment, spells and proficiencies that they have, and the book has not."""
    for kind, (table, column) in _KEYED.items():
        for word in sorted({row[column] for row in rows.get(table, {}).values()}):
            if word and rule_at(standard_rulebook(), (*KINDS[kind][0], word)) is None:
                parts = ((key, rule_at(view.book, key)) for key in ((*each, word) for each in KINDS[kind]))
                yield from ((dotted(key), value) for key, value in parts if value is not None)


def _inventions(view: View, rows: Rows) -> dict[str, Fields]:
    named = (int(found[1]) for found in re.finditer(f'"{_OWN_KEY.pattern}"', json.dumps(rows)))
    return {
        f"{OWN}{row}": {"kind": each.kind, "fields": each.fields} for row, each in view.many(Invention, named).items()
    }


def export_characters(view: View, character_ids: Sequence[int], path: Path) -> Written:
    """Through the players' view, it holds no secret."""
    rows = _gather(view, character_ids)
    people = view.many(Character, rows["character"])
    for portrait in rows.get("portrait", {}).values():
        portrait["digest"] = base64.b64encode(pictures.content_of(view.db, portrait["digest"]) or b"").decode()
    overrides = (each for each in view.all(Override, subject=Subject.CHARACTER) if each.subject_id in people)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "copy": "players" if view.for_players else "judge",
        "today": view.today,
        "days_in_year": view.calendar.days_in_year,
        "rules": dict(_own_rules(view, rows)),
        "inventions": _inventions(view, rows),
        "parties": {str(row): view.get(Party, who.party_id).name for row, who in people.items() if who.party_id},
        "overrides": [each.model_dump(include={"subject_id", "key", "value", "reason"}) for each in overrides],
        "portraits": {str(each["character_id"]): each["digest"] for each in rows.pop("portrait", {}).values()},
        "rows": {table: list(each.values()) for table, each in rows.items()},
    }
    with draft_of(path, overwrite=True) as draft:
        draft.write_text(json.dumps(document, indent=1, ensure_ascii=False), encoding="utf-8")
    warnings = (
        []
        if view.for_players
        else ["This is the judge's copy, with any secrets. A player should have the players' copy."]
    )
    query = (
        f"SELECT count(*) FROM project WHERE state IN ('queued', 'working', 'held', 'paused') AND caster_id {_LISTED}"
    )
    if unfinished := view.value(query, json.dumps(list(people))):
        warnings.append(f"Unfinished research stays with this campaign: {count(unfinished, 'project')}.")
    return Written(len(people), warnings)


def is_character_file(source: Source) -> bool:
    return not source.foreign_kind and any(each.get("format") == FORMAT for each in source.objects[:1])


def names_in(source: Source) -> list[str]:
    try:
        return [clean_name(each["name"]) for each in source.objects[0]["rows"]["character"]]
    except (LookupError, TypeError):
        raise Refusal(f"{source.name} is a character file that is damaged: it lists no characters.") from None


def import_characters(tx: Tx, source: Source, names: Mapping[str, str] | None = None) -> list[int]:
    """`names` gives another name for any whose own is taken."""
    document = source.objects[0]
    if type(version := document.get("version")) is not int or version > VERSION:
        raise Refusal(
            f"{source.name} was written by a later release, or is damaged: its version is {str(version)[:20]}."
        )
    renamed = {fold(old): new for old, new in (names or {}).items()}
    taken = naming.ids_by_name(tx, "character")
    if twice := [name for old in names_in(source) if fold(name := renamed.get(fold(old), old)) in taken]:
        raise Refusal(f"{source.name}: already in the campaign: {', '.join(twice)}. Each needs a name of its own.")
    before = _broken_invariants(tx)
    try:
        ids = _bring(tx, document, renamed)
        printed_sheets(tx, ids)
        if broken := _broken_invariants(tx) - before:
            raise Refusal(min(broken))
    except Refusal as refusal:
        raise Refusal(f"{source.name} cannot be imported: {refusal}") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, tx.db.IntegrityError) as error:
        cause = " ".join(str(error).split())[:200]
        raise Refusal(f"{source.name} is a character file that is damaged ({type(error).__name__}: {cause}).") from None
    awaiting.welcome(tx)
    tx.note("roster", f"{count(len(ids), 'character')} came from another campaign", Link(Subject.CHARACTER, ids[0]))
    return ids


def _broken_invariants(view: View) -> set[str]:
    return {problem for topic in topics() for invariant in topic.invariants() for problem in invariant(view)}


def _bring_inventions(tx: Tx, inventions: Mapping[str, Fields]) -> dict[str, str]:
    """Gives the key that each now has. One of the same name that the campaign has already is kept."""
    keys = {}
    for place, (old, each) in enumerate(inventions.items(), 1):
        query = "SELECT max(id) FROM invention WHERE kind = ? AND NOT retired AND json_extract(fields, '$.name') = ?"
        name = clean_name(each["fields"]["name"])
        if not tx.value(query, each["kind"], name):
            bring_in(tx, _PLURALS[each["kind"]], place, each["fields"])
        keys[old] = f"{OWN}{tx.value(query, each['kind'], name)}"
    return keys


def _checked_rows(tx: Tx, given: Mapping[str, list[Fields]]) -> Rows:
    rows: Rows = {}
    carried = _carried_tables() - {"portrait"}
    for name, listed in given.items():
        if name not in carried:
            tx.warn(f"What the file has under “{name[:40]}” was left out.")
            continue
        table = table_classes()[name]
        if unknown := {column for row in listed for column in row} - table.model_fields.keys():
            tx.warn(f"Of each {name}, these were left out: {', '.join(sorted(unknown))[:200]}.")
        rows[name] = {row["id"]: table.model_validate(row).model_dump() for row in listed}
    return rows


def _redate(row: Fields, document: Fields, tx: Tx) -> None:
    """Each day is as far from today as it was, and a birthday as many years."""
    for column, day in row.items():
        if day is not None and (column in ("day", "away_until") or column.endswith("_day")):
            gone = document["today"] - day
            if column == "born_day":
                gone = gone * tx.calendar.days_in_year // document["days_in_year"]
            row[column] = tx.today - gone


def _bring(tx: Tx, document: Fields, renamed: Mapping[str, str]) -> list[int]:
    rules = ((undotted(key), value) for key, value in document["rules"].items())
    if lacking := [(key, value) for key, value in rules if rule_at(tx.book, key) is None]:
        lay(tx, lacking)
        tx.warn(f"Added to the house rules: {', '.join(value['name'] for _, value in lacking if 'name' in value)}.")
    keys = _bring_inventions(tx, document["inventions"])
    rows = _checked_rows(tx, _mapped(document["rows"], lambda words: keys.get(words) or text(words)))
    check = character_checker(tx.book)
    for who in rows["character"].values():
        who["name"] = renamed.get(fold(who["name"]), who["name"])
        who |= check({field: who[field] for field in _VETTED})
        who["name_key"] = fold(who["name"])
    for item in rows.get("item", {}).values():
        checked_item(tx, {field: item[field] for field in _VETTED_OF_AN_ITEM})
    for rank in rows.get("learned", {}).values():
        one_of("a proficiency's slot", SLOTS)(rank["slot"])
    if type(document["today"]) is not int:
        raise Refusal("its date is not a whole number.")
    whole("The days in its year", 1, 100_000)(document["days_in_year"])
    balances = {row: money("A purse", -MOST)(each["balance"]) for row, each in rows.pop("purse").items()}
    ids = {"purse": dict(zip(balances, purses.open_purses(tx, list(balances.values())), strict=True))}
    for name, listed in rows.items():
        ids[name] = {old: new for new, old in enumerate(listed, tx.next_id(table_classes()[name]))}
    for table, column, target, _ in references():
        for row in rows.get(_name(table), {}).values():
            row[column] = None if row[column] is None else ids[_name(target)][row[column]]
    tx.db.execute("PRAGMA defer_foreign_keys = ON")
    for name, listed in rows.items():
        for old, row in listed.items():
            _redate(row, document, tx)
            row["id"] = ids[name][old]
        typed_kit.insert(tx, table_classes()[name], list(listed.values()))
    people = ids["character"]
    for each in document["overrides"]:
        set_override(
            tx, Link(Subject.CHARACTER, people[each["subject_id"]]), each["key"], each["value"], each["reason"]
        )
    for old, party in document["parties"].items():
        form_party(tx, party, [people[int(old)]])
    for old, picture in document["portraits"].items():
        set_portrait(tx, people[int(old)], base64.b64decode(picture) or None)
    return list(people.values())
