"""Domains and the roster as sheets that the importer reads back."""

from decimal import Decimal
from pathlib import Path

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import placed_hexes
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS, load_builds
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.money import GP, percent
from acks_desktop.exchange.sheets.importing import DOMAIN_COLUMNS, ROSTER_COLUMNS
from acks_desktop.exchange.sheets.writing import Value, write_sheet
from acks_desktop.rules.roster.phrases import gear_phrase, rank_phrase
from acks_desktop.rules.roster.statistics import statistics
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character

_MONEY = ("land_rate", "tax_rate", "garrison_rate", "stronghold", "treasury", "investment")


def domain_records(view: View) -> list[dict[str, Value]]:
    """By field. Land on a map is counted with the rest, and only the first of a domain's towns is given."""
    own = [column.field for column in DOMAIN_COLUMNS if column.field in Domain.model_fields]
    names = names_by_id(view, "domain")
    placed = placed_hexes(view)
    rulers = names_by_id(view, "character")
    towns = {row: town for row, *town in view.rows("SELECT domain_id, name, families FROM town ORDER BY id DESC")}
    query = (
        f"SELECT domain.id, liege_id, ruler_id, balance, {', '.join(own)} FROM domain JOIN purse ON purse.id = purse_id"
    )
    records = []
    for row, liege_id, ruler_id, treasury, *values in view.rows(f"{query} ORDER BY domain.id"):
        record = dict(zip(own, values, strict=True)) | {"treasury": treasury}
        record |= {field: Decimal(record[field]) / GP for field in _MONEY}
        record |= {field: "yes" if record[field] else "no" for field in ("pays_tithe", "adventuring", "followed")}
        record["unplaced_hexes"] = Decimal(f"{record['unplaced_hexes'] + placed.get(row, 0):.6f}").normalize()
        record["town"], record["urban_families"] = towns.get(row, ("", ""))
        record["liege_rate"] = percent(record["liege_rate"])
        records.append(record | {"liege": names.get(liege_id, ""), "ruler": rulers.get(ruler_id, "")})
    return records


def roster_records(view: View) -> list[dict[str, Value]]:
    people = view.all(Character)
    book = view.book
    builds = load_builds(view, people) if people else {}
    names = {each.id: each.name for each in people}
    return [
        each.model_dump(include={"name", "level", "xp", "alignment", "player", "notes", *SCORE_FIELDS.values()})
        | {
            "class_key": book.classes[each.class_key].name,
            "hp": max(1, statistics(builds[each.id], book).hp.value),
            "employer": names.get(each.employer_id or 0, ""),
            "proficiencies": "; ".join(rank_phrase(rank, book) for rank in builds[each.id].ranks),
            "equipment": "; ".join(map(gear_phrase, builds[each.id].gear)),
            "gold": Decimal(balance(view, each.purse_id)) / GP,
        }
        for each in people
    ]


def export_sheet(view: View, what: str, path: Path) -> tuple[int, list[str]]:
    """`what` is "domains" or "roster". Gives the number of rows, and any warnings."""
    columns, records = (
        (DOMAIN_COLUMNS, domain_records(view)) if what == "domains" else (ROSTER_COLUMNS, roster_records(view))
    )
    rows = [[record[column.field] for column in columns] for record in records]
    return len(rows), write_sheet(path, what.capitalize(), [column.key for column in columns], rows)
