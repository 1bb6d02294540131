"""Domains and the roster as sheets that the importer reads back."""

import json
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.awaiting import awaited
from acks_desktop.campaign.land.domains.holdings import placed_hexes
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.roster.awaiting import awaited_employers
from acks_desktop.campaign.people.roster.builds import coins_on, load_builds
from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.campaign.people.roster.typed_kit import spell_phrase
from acks_desktop.core.money import GP, gp, percent
from acks_desktop.exchange.sheets import domain_phrases
from acks_desktop.exchange.sheets.columns import DOMAIN_COLUMNS, OTHER_COINS, ROSTER_COLUMNS
from acks_desktop.exchange.sheets.writing import Value, write_sheet
from acks_desktop.rules.roster.build import Build
from acks_desktop.rules.roster.creation import slots_for
from acks_desktop.rules.roster.phrases import rank_phrase, write_phrase
from acks_desktop.rules.roster.statistics import statistics
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.ledger import Debt, Recurring
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Character, Item, KnownSpell

Records = dict[int, dict[str, Value]]  # by id, and then by field
T = TypeVar("T")

FAR = 5  # times the book's usual figure, or that small a part of it
_DOMAIN_MONEY = ("land_rate", "tax_rate", "garrison_rate", "stronghold", "treasury", "investment")
_ROSTER_MONEY = ("living_cost", "library", "workshop", "laboratory", "mortuary")
_ONLY_READ = ("spell_book", "magic_items", "weapons", "armor", "stored", "trade", "ac", *OTHER_COINS)


def usual_rates(rules: DomainRules) -> dict[str, int]:
    garrisons = sorted(each.garrison for each in rules.classifications.values())
    return {"land": rules.usual_land, "tax": rules.usual_tax, "garrison": garrisons[len(garrisons) // 2]}


def _gold(copper: int) -> Decimal:
    return Decimal(copper) / GP


def _grouped(pairs: Iterable[tuple[int | None, T]]) -> dict[int | None, list[T]]:
    groups = defaultdict(list)
    for key, each in pairs:
        groups[key].append(each)
    return groups


def _towns(view: View, maps: dict[int, HexMap]) -> dict[int | None, dict[str, Value]]:
    """By domain: its first town in columns, and the rest in one."""
    query = "SELECT town.id, map_id, col, row FROM town JOIN market ON market.id = market_id WHERE map_id"
    hexes = awaited(view, "site") | {row: maps[map_id].number((x, y)) for row, map_id, x, y in view.rows(query)}
    return {
        domain_id: {
            "town": first.name,
            "urban_families": first.families,
            "urban_investment": _gold(first.invested),
            "town_monthly_investment": _gold(first.investment),
            "town_morale": first.morale,
            "town_garrison": _gold(first.garrison_rate),
            "town_hex": hexes.get(first.id, ""),
            "towns": "; ".join(domain_phrases.town_phrase(town, hexes.get(town.id, "")) for town in others),
        }
        for domain_id, (first, *others) in _grouped((town.domain_id, town) for town in view.all(Town)).items()
    }


def domain_records(view: View) -> Records:
    """`unplaced_hexes` is all of its land, as on import, where what is on a map is then taken from it."""
    own = [column.field for column in DOMAIN_COLUMNS if column.field in Domain.model_fields]
    book = view.book
    names = names_by_id(view, "domain")
    placed = placed_hexes(view)
    people = names_by_id(view, "character")
    named_rulers = dict(view.rows("SELECT domain_id, name FROM notable"))
    lieges = awaited(view, "liege")
    maps = {each.id: each for each in view.all(HexMap)}
    towns = _towns(view, maps)
    claims = view.rows("SELECT domain_id, map_id, col, row FROM claim ORDER BY map_id, col, row")
    hexes = _grouped(
        [*((row, maps[map_id].number((x, y))) for row, map_id, x, y in claims), *awaited(view, "hexes").items()]
    )
    troops = _grouped((band.domain_id, domain_phrases.troops_phrase(band, book)) for band in view.all(Hireling))
    holders = dict(view.rows("SELECT purse_id, name FROM domain UNION ALL SELECT purse_id, name FROM character"))
    debts = _grouped(
        (each.purse_id, domain_phrases.debt_phrase(each, holders.get(each.creditor_purse, "")))
        for each in view.all(Debt)
    )
    lines = _grouped(
        (each.purse_id, domain_phrases.line_phrase(each)) for each in view.all(Recurring) if not each.other_purse
    )
    usual = usual_rates(book.domains)
    query = f"SELECT domain.id, purse_id, liege_id, ruler_id, balance, {', '.join(own)} FROM domain"
    records = {}
    for row, purse_id, liege_id, ruler_id, treasury, *values in view.rows(
        f"{query} JOIN purse ON purse.id = purse_id ORDER BY domain.id"
    ):
        record = dict(zip(own, values, strict=True)) | {"treasury": treasury}
        far = {
            f"{key}_rate": f"{gp(rate)} a family"
            for key, each in usual.items()
            if (rate := record[f"{key}_rate"]) > each * FAR
        }
        record |= {field: _gold(record[field]) for field in _DOMAIN_MONEY} | far
        record |= {field: "yes" if record[field] else "no" for field in ("pays_tithe", "adventuring", "followed")}
        records[row] = (
            record
            | towns.get(row, {})
            | {
                "unplaced_hexes": Decimal(f"{record['unplaced_hexes'] + placed.get(row, 0):.6f}").normalize(),
                "liege_rate": percent(record["liege_rate"]),
                "liege": names.get(liege_id) or lieges.get(row, ""),
                "ruler": people.get(ruler_id) or named_rulers.get(row, ""),
                "map_hexes": "; ".join(hexes.get(row, ())),
                "troops": "; ".join(troops.get(row, ())),
                "debts": "; ".join(debts.get(purse_id, ())),
                "other_lines": "; ".join(lines.get(purse_id, ())),
            }
        )
    return records


def _proficiencies(build: Build, book: Rulebook) -> str:
    """With their slots, unless those are the ones that they would be given anyway."""
    class_slots = sum(at <= build.level for at in book.classes[build.class_key].class_slots)
    usual = slots_for(build.class_key, build.ranks, class_slots, book)
    is_usual = sorted(rank.slot for rank in usual) == sorted(rank.slot for rank in build.ranks)
    return "; ".join(write_phrase(rank_phrase(rank, book), "" if is_usual else rank.slot) for rank in build.ranks)


def _possessions(view: View) -> dict[int | None, list[str]]:
    reader = ItemReader(view.book, magic_items(view))
    fields = [field for field in Item.model_fields if field not in ("id", "character_id")]
    phrases = dict[tuple[object, ...], str]()
    found = []
    for owner, *values in view.rows(f"SELECT character_id, {', '.join(fields)} FROM item ORDER BY id"):
        if (key := tuple(values)) not in phrases:
            item = dict(zip(fields, values, strict=True))
            phrases[key] = reader.phrase(item | {field: json.loads(item[field]) for field in ("effects", "lore")})
        found.append((owner, phrases[key]))
    return _grouped(found)


def roster_records(view: View) -> Records:
    people = view.all(Character)
    book = view.book
    builds = load_builds(view, people) if people else {}
    names = {each.id: each.name for each in people}
    employers = awaited_employers(view)
    parties = names_by_id(view, "party")
    balances = dict(view.rows("SELECT purse.id, balance FROM character JOIN purse ON purse.id = purse_id"))
    items = _possessions(view)
    spells = _grouped((spell.character_id, spell_phrase(spell)) for spell in view.all(KnownSpell))
    own = {column.field for column in ROSTER_COLUMNS if column.field in Character.model_fields}
    records = {}
    for each in people:
        build = builds[each.id]
        hp = max(1, statistics(build, book).hp.value)
        overrides = (
            write_phrase(f"{key} {value}", why) for key, (value, why) in build.overrides.items() if key != "hp"
        )
        records[each.id] = (
            each.model_dump(include=own)
            | {field: _gold(getattr(each, field)) for field in _ROSTER_MONEY}
            | {
                "class_key": book.classes[each.class_key].name,
                "hp": hp,
                "current_hp": hp - each.damage if each.damage else "",
                "employer": names.get(each.employer_id or 0) or employers.get(each.id, ""),
                "proficiencies": _proficiencies(build, book),
                "equipment": "; ".join(items.get(each.id, ())),
                "spells": "; ".join(spells.get(each.id, ())),
                "gold": _gold(balances[each.purse_id]),
                "age": "" if each.born_day is None else (view.today - each.born_day) // view.calendar.days_in_year,
                "party": parties.get(each.party_id or 0, ""),
                "coins": "; ".join(f"{number} {coin}" for coin, number in coins_on(view, each).items()),
                "wage": "" if each.wage is None else _gold(each.wage),
                "dead": "yes" if each.dead else "no",
                "overrides": "; ".join(overrides),
            }
        )
    return records


def export_sheet(view: View, what: str, path: Path) -> tuple[int, list[str]]:
    """`what` is "domains" or "roster". Gives the number of rows, and any warnings."""
    columns = DOMAIN_COLUMNS if what == "domains" else [each for each in ROSTER_COLUMNS if each.key not in _ONLY_READ]
    records = domain_records(view) if what == "domains" else roster_records(view)
    rows = [[record.get(column.field, "") for column in columns] for record in records.values()]
    return len(rows), write_sheet(path, what.capitalize(), [column.key for column in columns], rows)
