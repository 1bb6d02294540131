"""The columns of a domain sheet and of a roster sheet, and their way into a campaign."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from acks_desktop.campaign.domains.actions import add_domains
from acks_desktop.campaign.domains.queries import notices
from acks_desktop.campaign.roster.actions import add_characters
from acks_desktop.campaign.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import ItemRefusal
from acks_desktop.core.money import parse_money
from acks_desktop.core.numbers import count, parse_whole
from acks_desktop.exchange.sheets.cells import as_list, as_number, as_rate, as_text, as_word, as_yes_or_no, read_cells
from acks_desktop.exchange.sheets.table import Column, read_table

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
    Column("hexes", "unplaced_hexes", "6_mile_hexes size hex_count area", as_number, "small"),
    Column("families", "families", "peasant_families family peasants population", parse_whole, "large", required=True),
    Column("land", "land_rate", "land_revenue land_value land_rate", parse_money, "small"),
    Column("tax", "tax_rate", "taxes tax_rate tax_revenue", parse_money, "small"),
    Column("garrison", "garrison_rate", "garrison_rate garrison_cost", parse_money, "small"),
    Column("stronghold", "stronghold", "stronghold_value", parse_money, "large"),
    Column("morale", "morale", "morale_score domain_morale", parse_whole, "small"),
    Column("treasury", "treasury", "gold cash balance coffers", parse_money, "large"),
    Column("race", "race", "people", _RACE),
    Column("alignment", "alignment", "", _ALIGNMENT),
    Column("liege_tax", "liege_rate", "lieges_share", as_rate, "small"),
    Column("pays_tithe", "pays_tithe", "tithe_paid", as_yes_or_no),
    Column("festivals", "festivals", "festivals_a_season", parse_whole, "small"),
    _NOTES,
)

ROSTER_COLUMNS = (
    Column("name", "name", "character character_name pc", as_text, required=True),
    Column("class", "class_key", "character_class", as_text, required=True),
    Column("level", "level", "lvl lv", parse_whole, "small"),
    *(Column(key, name, name + " chr" * (key == "cha"), parse_whole, "small") for key, name in SCORE_FIELDS.items()),
    Column("hp", "hp", "hit_points max_hp hps", parse_whole, "small"),
    Column("xp", "xp", "experience exp experience_points", parse_whole, "large"),
    Column("alignment", "alignment", "al align", _ALIGNMENT),
    Column("player", "player", "played_by player_name", as_text),
    Column("employer", "employer", "henchman_of", as_text),
    Column("proficiencies", "proficiencies", "proficiency profs", as_list),
    Column("equipment", "equipment", "gear items inventory", as_list),
    Column("gold", "gold", "gp purse money wealth", parse_money, "large"),
    _NOTES,
)


def _import(tx: Tx, path: Path, columns: Sequence[Column], add: Callable[[Tx, list[dict[str, Any]]], list[int]]) -> int:
    with without_collection():
        table = read_table(path, columns)
        drafts = read_cells(table, columns)
        tx.progress(0.3)
        try:
            add(tx, drafts)
        except ItemRefusal as refusal:
            key = next((column.key for column in columns if column.field == refusal.field), None)
            raise table.refusal(table.rows[refusal.index][0], key, refusal) from None
    for warning in table.warnings:
        tx.warn(warning)
    return len(drafts)


def import_domains(tx: Tx, path: Path) -> int:
    """Gives the number of domains added."""
    before = set(notices(tx))
    added = _import(tx, path, DOMAIN_COLUMNS, add_domains)
    tx.note("domains", f"{count(added, 'domain')} imported", Link("domain"))
    for notice in notices(tx):
        if notice not in before:
            tx.warn(notice.text)
    return added


def import_roster(tx: Tx, path: Path) -> int:
    """Gives the number of characters added."""
    added = _import(tx, path, ROSTER_COLUMNS, add_characters)
    tx.note("roster", f"{count(added, 'character')} imported", Link("character"))
    return added
