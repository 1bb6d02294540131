"""The columns of a domain sheet and of a roster sheet, and their way into a campaign."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import ids_by_name
from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.domains.actions import add_domains, appoint_rulers
from acks_desktop.campaign.land.domains.queries import notices
from acks_desktop.campaign.land.domains.town_actions import add_towns, checked_town
from acks_desktop.campaign.people.roster.actions import add_characters
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.money import parse_money
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, parse_whole
from acks_desktop.exchange.sheets.cells import as_list, as_number, as_rate, as_text, as_word, as_yes_or_no, read_cells
from acks_desktop.exchange.sheets.table import Column, Table, read_sheet, table_in

_ALIGNMENT = as_word(
    {"law": "lawful", "l": "lawful", "n": "neutral", "neutrality": "neutral", "chaos": "chaotic", "c": "chaotic"}
)
_CLASSIFICATION = as_word(
    {
        "civilised": "civilized",
        "civ": "civilized",
        "borderland": "borderlands",
        "border": "borderlands",
        "wild": "wilderness",
    }
)
_RACE = as_word(
    {"elven": "elf", "elves": "elf", "dwarven": "dwarf", "dwarves": "dwarf", "beastmen": "beastman", "humans": "human"}
)
_NOTES = Column("notes", "notes", "note description comments comment", as_text)

DOMAIN_COLUMNS = (
    Column("name", "name", "domain domain_name", as_text, required=True),
    Column("liege", "liege", "lord liege_lord overlord vassal_of parent liege_domain", as_text),
    Column("classification", "classification", "type class domain_type kind", _CLASSIFICATION),
    Column(
        key="hexes",
        field="unplaced_hexes",
        headings="6_mile_hexes size hex_count area",
        read=as_number,
        numeric="small",
    ),
    Column(
        key="families",
        field="families",
        headings="peasant_families family peasants population",
        read=parse_whole,
        numeric="large",
        required=True,
    ),
    Column(
        key="land", field="land_rate", headings="land_revenue land_value land_rate", read=parse_money, numeric="small"
    ),
    Column(key="tax", field="tax_rate", headings="taxes tax_rate tax_revenue", read=parse_money, numeric="small"),
    Column(
        key="garrison", field="garrison_rate", headings="garrison_rate garrison_cost", read=parse_money, numeric="small"
    ),
    Column(key="stronghold", field="stronghold", headings="stronghold_value", read=parse_money, numeric="large"),
    Column(key="morale", field="morale", headings="morale_score domain_morale", read=parse_whole, numeric="small"),
    Column(key="treasury", field="treasury", headings="gold cash balance coffers", read=parse_money, numeric="large"),
    Column("race", "race", "people", _RACE),
    Column("alignment", "alignment", "", _ALIGNMENT),
    Column(key="liege_tax", field="liege_rate", headings="lieges_share", read=as_rate, numeric="small"),
    Column("pays_tithe", "pays_tithe", "tithe_paid", as_yes_or_no),
    Column(key="festivals", field="festivals", headings="festivals_a_season", read=parse_whole, numeric="small"),
    Column(
        key="monthly_investment",
        field="investment",
        headings="investment_a_month investment_per_month",
        read=parse_money,
        numeric="large",
    ),
    Column("adventuring", "adventuring", "ruler_adventures", as_yes_or_no),
    Column("followed", "followed", "", as_yes_or_no),
    Column("ruler", "ruler", "ruled_by", as_text),
    Column("title", "title", "", as_text),
    Column("town", "town", "town_name", as_text),
    Column(
        key="urban_families",
        field="urban_families",
        headings="town_families urban_population",
        read=parse_whole,
        numeric="large",
    ),
    _NOTES,
)

ROSTER_COLUMNS = (
    Column("name", "name", "character character_name pc", as_text, required=True),
    Column("class", "class_key", "character_class", as_text, required=True),
    Column(key="level", field="level", headings="lvl lv", read=parse_whole, numeric="small"),
    *(
        Column(key, field=name, headings=name + (" chr" if key == "cha" else ""), read=parse_whole, numeric="small")
        for key, name in SCORE_FIELDS.items()
    ),
    Column(key="hp", field="hp", headings="hit_points max_hp hps", read=parse_whole, numeric="small"),
    Column(key="xp", field="xp", headings="experience exp experience_points", read=parse_whole, numeric="large"),
    Column("alignment", "alignment", "al align", _ALIGNMENT),
    Column("player", "player", "played_by player_name", as_text),
    Column("employer", "employer", "henchman_of", as_text),
    Column("proficiencies", "proficiencies", "proficiency profs", as_list),
    Column("equipment", "equipment", "gear items inventory", as_list),
    Column(key="gold", field="gold", headings="gp purse money wealth", read=parse_money, numeric="large"),
    _NOTES,
)


def _add_domains(tx: Tx, drafts: list[dict[str, Any]]) -> None:
    """With their towns, and with those rulers who are on the roster."""
    before = set(notices(tx))
    people = ids_by_name(tx, "character")
    extras = [[draft.pop(field, None) for field in ("ruler", "town", "urban_families")] for draft in drafts]
    ids = add_domains(tx, drafts)
    towns = []
    for index, (domain_id, draft, (_, town, families)) in enumerate(zip(ids, drafts, extras, strict=True)):
        if town and families is None:
            raise ItemRefusal(Refusal("a town needs its number of urban families.", field="town"), index)
        if families or town:
            given = {"name": town or draft["name"], "families": families, "morale": draft.get("morale", 0)}
            try:
                towns.append(checked_town(tx, given) | {"domain_id": domain_id})
            except Refusal as refusal:
                field = "town" if refusal.field == "name" else "urban_families"
                raise ItemRefusal(Refusal(str(refusal), field=field), index) from None
    add_towns(tx, towns)
    rulers = {domain_id: ruler for domain_id, (ruler, *_) in zip(ids, extras, strict=True) if ruler}
    appoint_rulers(tx, {row: people[fold(name)] for row, name in rulers.items() if fold(name) in people})
    if unknown := [name for name in rulers.values() if fold(name) not in people]:
        tx.warn(f"{count(len(unknown), 'ruler')}, such as {unknown[0]}, could not be named: import the roster first.")
    for notice in notices(tx):
        if notice not in before:
            tx.warn(notice.text)


class Kind(NamedTuple):
    title: str
    noun: str
    subject: Subject
    topic: str
    columns: Sequence[Column]
    add: Callable[[Tx, list[dict[str, Any]]], object]


KINDS = {
    "domains": Kind(
        title="Import domains",
        noun="domain",
        subject=Subject.DOMAIN,
        topic="domains",
        columns=DOMAIN_COLUMNS,
        add=_add_domains,
    ),
    "roster": Kind(
        title="Import a roster",
        noun="character",
        subject=Subject.CHARACTER,
        topic="roster",
        columns=ROSTER_COLUMNS,
        add=add_characters,
    ),
}


def import_table(tx: Tx, what: str, table: Table) -> int:
    """Gives the number of rows added."""
    kind = KINDS[what]
    with without_collection():
        drafts = read_cells(table, kind.columns)
        tx.progress(0.3)
        try:
            kind.add(tx, drafts)
        except ItemRefusal as refusal:
            key = next((column.key for column in kind.columns if column.field == refusal.field), None)
            raise table.refusal(table.rows[refusal.index][0], key, refusal) from None
    tx.outcome.warnings[:0] = table.warnings
    tx.note(kind.topic, f"{count(len(drafts), kind.noun)} imported", Link(kind.subject))
    return len(drafts)


def _import(tx: Tx, what: str, path: Path, headings: Mapping[str, str] | None) -> int:
    """`headings` gives the key, or "", for any heading that would not be matched as the judge wants."""
    columns = KINDS[what].columns
    with without_collection():
        sheet = read_sheet(path, columns)
        wanted = {fold(heading): fold(key) for heading, key in (headings or {}).items()}
        if not wanted:
            return import_table(tx, what, table_in(sheet, columns))
        for key in wanted.values():
            one_of("a column that is imported", ["", *(column.key for column in columns)])(key)
        top = next((at for at, row in enumerate(sheet.grid[:50]) if wanted.keys() <= set(map(fold, row))), None)
        if top is None:
            raise Refusal(f"{path.name} has no row with the headings {', '.join(headings or ())}.")
        chosen = {place: wanted[fold(cell)] for place, cell in enumerate(sheet.grid[top]) if fold(cell) in wanted}
        return import_table(tx, what, table_in(sheet, columns, top, chosen))


def import_domains(tx: Tx, path: Path, headings: Mapping[str, str] | None = None) -> int:
    return _import(tx, "domains", path, headings)


def import_roster(tx: Tx, path: Path, headings: Mapping[str, str] | None = None) -> int:
    return _import(tx, "roster", path, headings)
