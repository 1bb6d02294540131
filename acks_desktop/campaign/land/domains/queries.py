"""Domains as they stand today."""

from dataclasses import dataclass

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats, placed_hexes
from acks_desktop.campaign.land.domains.morale_outlook import morale_outlook
from acks_desktop.campaign.land.domains.rulers import cautions
from acks_desktop.campaign.land.domains.statements import Ledger, open_ledger
from acks_desktop.campaign.records.ledger.queries import explain_balance
from acks_desktop.campaign.records.overrides.queries import overrides_by_subject
from acks_desktop.core.columns import lookup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import count, figure, ordinal, signed
from acks_desktop.rules.domains import limits, morale
from acks_desktop.rules.domains.accounts import average_month
from acks_desktop.store.tables.domains import Domain, DomainEffect
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Character

MOST_NOTICES = 40


@dataclass(frozen=True, slots=True)
class DomainReport:
    domain: Domain
    ruler: Character | None
    ruler_name: str  # also of one who is not on the roster
    liege: Domain | None
    placed_hexes: float
    size_why: str
    limit: Line
    treasury: Line
    ledger: Ledger
    base_morale: Line
    next_morale_roll: Line
    warnings: list[str]
    minimum_stronghold: int
    morale_level: str
    morale_effects: list[str]
    morale_odds: list[Line]
    seats: Seats  # of its whole realm
    average_month: Line


@marks_house_rules
def limit_of(view: View, domain: Domain, hexes: float) -> Line:
    limit = limits.explain_limit(hexes, domain.stronghold, domain.classification, domain.race, view.book.domains)
    override = overrides_by_subject(view, Subject.DOMAIN).get(domain.id, {}).get("limit")
    return limit.overridden(*override) if override else limit


def size_of(view: View, domain: Domain) -> float:
    return domain.unplaced_hexes + placed_hexes(view, domain.id).get(domain.id, 0)


@marks_house_rules
def domain_report(view: View, domain_id: int) -> DomainReport:
    domain = view.get(Domain, domain_id)
    ruler = view.get(Character, domain.ruler_id) if domain.ruler_id else None
    placed = placed_hexes(view, domain_id).get(domain_id, 0)
    hexes = placed + domain.unplaced_hexes
    rules = view.book.domains
    seats = load_seats(view, domain_id)
    assert seats
    ledger = open_ledger(view, domain_id, seats)
    outlook = morale_outlook(view, seats, domain_id)
    return DomainReport(
        domain=domain,
        ruler=ruler,
        ruler_name=ruler.name if ruler else view.value("SELECT name FROM notable WHERE domain_id = ?", domain_id) or "",
        liege=view.get(Domain, domain.liege_id) if domain.liege_id else None,
        placed_hexes=placed,
        size_why=f"{figure(placed)} claimed on the map and {figure(domain.unplaced_hexes)} not yet placed, counted in "
        f"{rules.hex_miles}-mile hexes: {count(hexes * rules.hex_square_miles, 'square mile')}.",
        limit=limit_of(view, domain, hexes),
        treasury=explain_balance(view, domain.purse_id, "Treasury"),
        ledger=ledger,
        base_morale=outlook.base,
        next_morale_roll=outlook.modifier,
        warnings=domain_warnings(view, domain),
        minimum_stronghold=limits.minimum_stronghold(min(hexes, rules.most_hexes), domain.classification, rules),
        morale_level=rules.morale.levels[domain.morale].name,
        morale_effects=morale.morale_effects(domain.families, domain.morale, rules),
        morale_odds=outlook.odds,
        seats=seats,
        average_month=_average_month(view, domain, ledger),
    )


def _average_month(view: View, domain: Domain, ledger: Ledger) -> Line:
    months = view.calendar.months_in_season
    income = ledger.accounts.xp_income
    net = average_month(ledger.holding, ledger.accounts, domain.festivals, months, view.book.domains)
    parts = [
        Line("Before festivals and investment", income, Unit.MONEY),
        Line(
            "Festivals", net - income, Unit.MONEY, f"{domain.festivals} a season, spread over {count(months, 'month')}"
        ),
    ]
    return tally("Average month", parts, Unit.MONEY, key="average", rule="Revenue by Realm Type")


def land_warnings(view: View, domain: Domain) -> list[str]:
    rules = view.book.domains
    name = domain.name
    hexes = size_of(view, domain)
    secured, _ = limits.room_in(hexes, domain.stronghold, domain.classification, domain.race, rules)
    needed = limits.minimum_stronghold(min(hexes, rules.most_hexes), domain.classification, rules)
    limit = limit_of(view, domain, hexes).value
    way = limits.way_to_grow(hexes, domain.stronghold, domain.classification, domain.race, rules)
    problems = {
        f"{name} has no land, so it earns nothing and cannot grow (Securing the Domain).": not hexes,
        f"{name} earns nothing and cannot grow: its stronghold secures no land. It needs to be worth {gp(needed)} "
        "(Minimum Stronghold Value).": hexes and not secured,
        f"The stronghold of {name} secures only {figure(secured)} of its {figure(hexes)} hexes. It needs to be worth "
        f"{gp(needed)} (Minimum Stronghold Value).": 0 < secured < min(hexes, rules.most_hexes),
        f"{name} has {figure(hexes)} hexes, and only {rules.most_hexes} count (Limits of Growth).": hexes
        > rules.most_hexes,
        f"The hexes of {name} do not all touch (Securing the Domain).": _is_scattered(view, domain.id),
        f"{name} cannot grow: its land holds {count(limit, 'family', 'families')} (Limits of Growth). {way}.": (
            secured and domain.families >= limit
        ),
        f"{name} is full, so its investment of {gp(domain.investment)} a month can add no families.": (
            domain.investment and domain.families >= limit
        ),
    }
    return [text for text, applies in problems.items() if applies]


def domain_warnings(view: View, domain: Domain) -> list[str]:
    rules = view.book.domains
    name = domain.name
    mood = rules.morale.levels[domain.morale]
    treasury = view.value("SELECT balance FROM purse WHERE id = ?", domain.purse_id)
    outlaws = morale.bandits(domain.families, domain.morale, rules.morale)
    ruled = view.value("SELECT count(*) FROM domain WHERE ruler_id = ?", domain.ruler_id)
    problems = {
        f"{name} is {gp(-treasury)} in debt.": treasury < 0,
        f"{name} is {mood.name}, with {count(outlaws, 'bandit')} at large (Keeping the Peace).": mood.revenue_lost,
        f"A {ordinal(domain.rebel_hero)}-level fighter challenges the ruler of {name}.": domain.rebel_hero,
        f"The ruler of {name} holds {ruled} domains, and can manage only one (Realms and Vassals).": ruled > 1,
    }
    return (
        land_warnings(view, domain) + [text for text, applies in problems.items() if applies] + cautions(view, domain)
    )


def _is_scattered(view: View, domain_id: int) -> bool:
    claims = view.rows("SELECT map_id, col, row FROM claim WHERE domain_id = ?", domain_id)
    return not all(
        view.get(HexMap, map_id).grid.is_connected({(col, row) for on, col, row in claims if on == map_id})
        for map_id in {claim[0] for claim in claims}
    )


def notices(view: View) -> list[Notice]:
    """For Today, of followed domains. In a large realm, those with a named ruler come first; the rest are counted."""
    query = (
        "SELECT domain.id FROM domain JOIN purse ON purse.id = purse_id WHERE followed AND (balance < 0 OR rebel_hero)"
    )
    troubled = {row for (row,) in view.rows(query)}
    if seats := load_seats(view):
        holding = seats.holding
        in_unrest = lookup(view.book.domains.morale.levels, holding.morale, "revenue_lost") > 0
        stuck = in_unrest | (holding.families >= holding.most_families)
        troubled.update(seats.ids[stuck & (holding.anchor == 0)].tolist())
    ruled = [row for (row,) in view.rows("SELECT id FROM domain WHERE ruler_id IS NOT NULL AND followed ORDER BY id")]
    queue = list(dict.fromkeys([*(row for row in ruled if row in troubled), *sorted(troubled)]))
    quiet = [row for row in ruled if row not in troubled]
    found = [
        Notice(text, Link(Subject.DOMAIN, row))
        for row in (queue + quiet)[:MOST_NOTICES]
        for text in domain_warnings(view, view.get(Domain, row))
    ]
    if len(queue) > MOST_NOTICES:
        found.append(
            Notice(
                f"{figure(len(queue) - MOST_NOTICES)} more domains are in debt, in unrest or full.",
                Link(Subject.DOMAIN),
            )
        )
    return found


def effect_rows(view: View, domain_id: int) -> list[tuple[int, str, str]]:
    """Each lasting effect's id and name, and what it does."""
    rows = []
    for each in view.all(DomainEffect, domain_id=domain_id):
        does = {
            f"land {'+' if each.land > 0 else ''}{gp(each.land)} a family": each.land,
            f"morale {signed(each.morale)}": each.morale,
            f"{gp(each.garrison)} more garrison a family": each.garrison,
            f"{count(each.laborers, 'family', 'families')} of laborers": each.laborers,
            f"through {view.calendar.show_month(each.last_month or 0)}": each.last_month is not None,
        }
        told = ", ".join(text for text, applies in does.items() if applies)
        rows.append((each.id, each.label, capitalized(told)))
    return rows
