"""The kinds of sheet, and their way into a campaign."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.sheets.account import Account
from acks_desktop.exchange.sheets.cells import read_cells
from acks_desktop.exchange.sheets.columns import DOMAIN_COLUMNS, EQUIPMENT_COLUMNS, MONSTER_COLUMNS, ROSTER_COLUMNS
from acks_desktop.exchange.sheets.domain_writing import write_domains
from acks_desktop.exchange.sheets.domains import DomainReader
from acks_desktop.exchange.sheets.equipment import EquipmentReader, write_equipment
from acks_desktop.exchange.sheets.foundry import foundry_sheets, is_foundry
from acks_desktop.exchange.sheets.monsters import MonsterReader, write_monsters
from acks_desktop.exchange.sheets.plans import Options, Plan
from acks_desktop.exchange.sheets.roster import RosterReader
from acks_desktop.exchange.sheets.roster_writing import write_roster
from acks_desktop.exchange.sheets.stat_lines import stat_sheets
from acks_desktop.exchange.sheets.table import (
    MOST_BYTES,
    Column,
    RawSheet,
    Table,
    best_header,
    chosen_by_heading,
    matched,
    read_sheet,
    start_of,
    table_in,
)
from acks_desktop.exchange.source import Source


class Kind(NamedTuple):
    title: str
    noun: str
    subject: Subject
    topic: str
    columns: Sequence[Column]
    reader: Callable[[View, Plan], DomainReader | RosterReader | MonsterReader | EquipmentReader]
    write: Callable[[Tx, Plan], None]


KINDS = {
    "domains": Kind(
        title="Import domains",
        noun="domain",
        subject=Subject.DOMAIN,
        topic="domains",
        columns=DOMAIN_COLUMNS,
        reader=DomainReader,
        write=write_domains,
    ),
    "roster": Kind(
        title="Import a roster",
        noun="character",
        subject=Subject.CHARACTER,
        topic="roster",
        columns=ROSTER_COLUMNS,
        reader=RosterReader,
        write=write_roster,
    ),
    "monsters": Kind(
        title="Import monsters",
        noun="monster",
        subject=Subject.MONSTER,
        topic="roster",
        columns=MONSTER_COLUMNS,
        reader=MonsterReader,
        write=write_monsters,
    ),
    "equipment": Kind(
        title="Import equipment",
        noun="item",
        subject=Subject.LIBRARY,
        topic="roster",
        columns=EQUIPMENT_COLUMNS,
        reader=EquipmentReader,
        write=write_equipment,
    ),
}


class Imported(NamedTuple):
    added: int
    changed: int
    account: Account


def keys_in(sheet: RawSheet, columns: Sequence[Column]) -> set[str | None]:
    found, top = best_header(sheet.grid, columns)
    return set(matched(sheet.grid, top, columns)) - {None} if found else set()


def sheets_in(source: Source, what: str) -> dict[str, RawSheet]:
    """By kind. Where a roster is wanted, there may be monsters or equipment too, or instead."""
    source.within(MOST_BYTES)
    if source.foreign_kind:
        raise Refusal(f"{source.name} is {source.foreign_kind}. Save what it holds as CSV, xlsx, ods or text.")
    with without_collection():
        if source.objects:
            if what == "domains" or not is_foundry(source.objects):
                raise Refusal(f"{source.name} is JSON, and holds no {KINDS[what].noun}s that can be read.")
            return foundry_sheets(source.objects, source.name)
        if what == "roster" and not source.is_workbook:
            text, warning = source.decoded
            both = (*ROSTER_COLUMNS, *MONSTER_COLUMNS)
            keys = keys_in(start_of(text, source.name, both), both)
            if (len(keys) < 2 or not keys & {"name", "class"}) and (sheets := stat_sheets(text, source.name)):
                return {
                    kind: sheet._replace(warnings=[*sheet.warnings, *filter(None, [warning])])
                    for kind, sheet in sheets.items()
                }
        sheet = read_sheet(source, KINDS[what].columns)
        if (
            what == "roster"
            and "class" not in keys_in(sheet, ROSTER_COLUMNS)
            and "hit_dice" in keys_in(sheet, MONSTER_COLUMNS)
        ):
            return {"monsters": sheet}
        return {what: sheet}


def columns_for(what: str, options: Options) -> Sequence[Column]:
    """An update needs only the names."""
    columns = KINDS[what].columns
    return (
        [replace(each, required=each.key == "name") for each in columns]
        if options.update and what in ("domains", "roster")
        else columns
    )


def plan_for(view: View, what: str, table: Table, options: Options) -> Plan:
    columns = columns_for(what, options)
    with without_collection():
        plan = Plan(table, columns, options, read_cells(table, columns, view.book))
        KINDS[what].reader(view, plan).read()
    return plan


def import_table(tx: Tx, what: str, table: Table, options: Options) -> Imported:
    kind = KINDS[what]
    plan = plan_for(tx, what, table, options)
    if not options.skip_bad or not plan.good:
        table.account.refuse_bad_rows()
    if not plan.good:
        raise Refusal(f"{table.account.source} has a header, but no rows under it.")
    tx.progress(0.3)
    imported = Imported(len(plan.added), len(plan.changed), table.account)
    with without_collection():
        kind.write(tx, plan)
    changed = f", and {imported.changed:,} changed" if options.update else ""
    tx.note(kind.topic, f"{count(imported.added, kind.noun)} imported{changed}", Link(kind.subject))
    return imported


def import_source(
    tx: Tx, what: str, source: Source, headings: Mapping[str, str] | None = None, options: Options | None = None
) -> dict[str, Imported]:
    """By kind. `headings` gives the key, or "", for any heading that would not be matched as the judge wants."""
    options = options or Options()
    done: dict[str, Imported] = {}
    for kind, sheet in sheets_in(source, what).items():
        columns = columns_for(kind, options)
        top, chosen = chosen_by_heading(sheet, columns, {} if done else headings or {})
        done[kind] = import_table(tx, kind, table_in(sheet, columns, top, chosen), options)
    tx.outcome.warnings[:0] = [line for each in done.values() for line in each.account.report()]
    return done
