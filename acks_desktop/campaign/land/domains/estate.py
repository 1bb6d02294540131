"""A domain's stronghold, garrison, towns and realm, as its screen and its report show them."""

from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import bonds, followers, works
from acks_desktop.campaign.land.domains.morale_outlook import Outlook, morale_outlook
from acks_desktop.campaign.land.domains.queries import DomainReport
from acks_desktop.core.columns import one
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.hexes import Cell
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains import realms, towns
from acks_desktop.rules.domains.accounts import unlisted_wages
from acks_desktop.store.tables.domains import Bond, Domain, Town
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.strongholds import Wave, Works

_MINIMUM = "Minimum Stronghold Value"


class WorksRow(NamedTuple):
    works: Works
    value: Line
    progress: str


class TownReport(NamedTuple):
    town: Town
    size: str
    market: Line
    place: tuple[int, Cell] | None
    where: str
    limit: Line
    net: Line
    outlook: Outlook


class BondRow(NamedTuple):
    bond: Bond
    what: str
    is_duty: bool


class VassalRow(NamedTuple):
    id: int
    name: str
    ruler: str
    families: int | None  # None where the reader is not to know
    tax: int
    bonds: list[BondRow]


@marks_house_rules
def stronghold_lines(view: View, report: DomainReport) -> tuple[Line, Line]:
    """Its value, and the hexes that it secures."""
    domain = report.domain
    kind = view.book.domains.classifications[report.domain.classification]
    built = view.rows("SELECT name, value FROM works WHERE domain_id = ? AND state IN ('finished', 'lost')", domain.id)
    parts = [Line(name, value, Unit.MONEY) for name, value in built]
    rest = domain.stronghold - sum(part.value for part in parts)
    if parts:
        parts.append(Line("Standing before" if rest > 0 else "Damage", rest, Unit.MONEY))
    why = f"Finished work, at list price. To secure all of its land it must be worth {gp(report.minimum_stronghold)}."
    secured = report.seats.secured_hexes[report.seats.rows_of(domain.id)]
    each = f"Each hex of {kind.name.lower()} land needs {gp(kind.stronghold)}, and there is {gp(domain.stronghold)}."
    return (
        Line("Stronghold", domain.stronghold, Unit.MONEY, why, _MINIMUM, parts=tuple(p for p in parts if p.value)),
        Line("Hexes secured", int(secured), Unit.PLAIN, each, _MINIMUM, word=figure(secured)),
    )


@marks_house_rules
def works_rows(view: View, domain_id: int) -> list[WorksRow]:
    rows = []
    for each in view.all(Works, domain_id=domain_id):
        quote = works.quote_for(view, domain_id, works.design_of(each))
        done = works.days_done(view, each)
        progress = {
            "plan": f"A plan: {quote.total.text}, {count(quote.days.value, 'day')}",
            "building": f"Day {done} of {each.days}; ends {view.calendar.show(view.today + each.days - done)}",
            "paused": f"Paused on day {done} of {each.days}",
            "finished": "Finished",
            "lost": "Finished, and lost by its builder",
        }[each.state]
        rows.append(
            WorksRow(each, replace(quote.value, label=each.name, value=each.value or quote.value.value), progress)
        )
    return rows


def newcomers(view: View, domain: Domain) -> str:
    """Who is on the way or, if nobody is, why not."""

    def when(wave: Wave) -> str:
        return (
            f"on day {wave.work_day} of the work" if wave.due_day is None else f"on {view.calendar.show(wave.due_day)}"
        )

    waves = [f"{followers.describe(wave)} {when(wave)}" for wave in view.all(Wave, domain_id=domain.id)]
    if waves:
        return f"On their way: {'; '.join(waves)}."
    return followers.why_none_come(view, domain, domain.stronghold)


@marks_house_rules
def garrison_lines(view: View, report: DomainReport) -> tuple[Line, Line]:
    """What is required, and what counts."""
    holding = report.ledger.holding
    rules = view.book.domains
    families = holding.families * holding.secured
    normal = rules.classifications[holding.classification].garrison

    def each(label: str, number: int, rate: int) -> Line:
        return Line(label, number * rate, Unit.MONEY, f"{count(number, 'family', 'families')} × {gp(rate)}")

    required = [
        each("The land", families, normal),
        each("Lasting threats", families, holding.garrison_extra),
        each("Towns", holding.urban_families, rules.towns.garrison),
    ]
    flat = int(unlisted_wages(holding))
    actual = [
        Line("Troops", holding.troop_wages, Unit.MONEY, "at their wages for the days that they serve, paid or not"),
        Line("Unlisted troops", flat, Unit.MONEY, "who make up the standing order, or are in the field"),
        Line(
            "The judge's ruling",
            report.ledger.accounts.garrison + holding.unpaid_wages - holding.troop_wages - flat,
            Unit.MONEY,
        ),
        Line("Away during the attack", -holding.absent_wages, Unit.MONEY),
    ]
    return (
        tally("Required", required, Unit.MONEY, rule="Paying Expenses"),
        tally("Actual", actual, Unit.MONEY, rule="Garrisons and Morale"),
    )


@marks_house_rules
def town_reports(view: View, report: DomainReport) -> list[TownReport]:
    rules = view.book.domains
    seats = report.seats
    found = []
    for town in view.all(Town, domain_id=report.domain.id):
        market = view.get(Market, town.market_id)
        size = towns.size_of(town.families, rules.towns)
        place = (market.map_id, (market.col or 0, market.row or 0)) if market.map_id else None
        borough = one(seats.lands.towns, int(rows_of(seats.town_ids, town.id)))
        months = view.calendar.months_in_season
        word = f"Class {view.book.markets.classes[market.market_class - 1]}"
        why = (
            f"A {size.name.lower()} of {count(town.families, 'family', 'families')} has a class "
            f"{view.book.markets.classes[size.market_class - 1]} market."
        )
        found.append(
            TownReport(
                town=town,
                size=size.name,
                market=Line("Market", market.market_class, Unit.PLAIN, why, towns.RULE, word=word),
                place=place,
                where=view.get(HexMap, place[0]).number(place[1]) if place else "",
                limit=towns.explain_limit(town.invested, rules.towns),
                net=towns.explain_net(
                    town.name, borough, report.ledger.holding, report.domain.festivals, months, rules
                ),
                outlook=morale_outlook(view, seats, report.domain.id, town.id),
            )
        )
    return found


@marks_house_rules
def realm_lines(view: View, report: DomainReport) -> list[Line]:
    """Families, domains and net income of the whole realm, and the title that goes with it."""
    realm = bonds.extent_of(report.seats)
    own = report.ledger
    seats = report.seats
    cash = int(seats.lands.accounts(view.book.domains).cash.sum())

    def split(label: str, whole: int, personal: int, unit: Unit, why: str) -> Line:
        parts = (Line("The personal domain", personal, unit), Line("Vassals, at every tier", whole - personal, unit))
        return Line(label, whole, unit, why, realms.RULE, parts=parts)

    in_towns = f"Peasant families. Another {figure(realm.urban_families)} live in towns."
    return [
        split("Realm's families", realm.families, own.holding.families, Unit.PLAIN, in_towns),
        split("Domains", realm.domains, 1, Unit.PLAIN, f"They hold {count(realm.hexes, 'hex', 'hexes')}."),
        split("Realm's net", cash, own.accounts.cash, Unit.MONEY, "Expected this month, over all of its treasuries."),
        realms.explain_title(realm.families, view.book.realms),
    ]


def bond_rows(view: View, domain_id: int) -> list[BondRow]:
    kinds = view.book.realms.bonds
    return [
        BondRow(each, bonds.describe(view, each), kinds[each.kind].duty) for each in view.all(Bond, domain_id=domain_id)
    ]


def vassal_rows(view: View, report: DomainReport) -> list[VassalRow]:
    taxes = next(line for line in report.ledger.lines if line.key == "vassals").parts
    rows = view.rows(
        "SELECT domain.id, domain.name, coalesce(character.name, notable.name), families,"
        " EXISTS (SELECT 1 FROM bond WHERE bond.domain_id = domain.id)"
        " FROM domain LEFT JOIN character ON character.id = ruler_id"
        " LEFT JOIN notable ON notable.domain_id = domain.id WHERE liege_id = ? ORDER BY domain.id",
        report.domain.id,
    )
    return [
        VassalRow(
            id=row,
            name=name,
            ruler=ruler or "",
            families=families,
            tax=tax.value,
            bonds=bond_rows(view, row) if bound else [],
        )
        for (row, name, ruler, families, bound), tax in zip(rows, taxes, strict=True)
    ]
