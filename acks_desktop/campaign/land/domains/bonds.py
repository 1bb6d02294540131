"""Favors and duties between a liege and a vassal (rulings R10, R12 and R13)."""

import json

from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import news
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats, realm_ids
from acks_desktop.campaign.land.domains.rulers import ruler_of
from acks_desktop.campaign.land.markets.actions import end_monopoly, grant_monopoly
from acks_desktop.campaign.records.ledger import debts
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains import realms
from acks_desktop.rules.domains.accounts import garrison_ordered
from acks_desktop.rules.domains.realms import Extent
from acks_desktop.rules.markets.merchandise import roll_common_good
from acks_desktop.store.tables.domains import Bond, Domain

LAND_GRANTED = "land granted"
RENOUNCED = "renounced"
BY_THE_JUDGE = "Set by the judge"


def extent_of(seats: Seats) -> Extent:
    holding = seats.holding
    garrison = garrison_ordered(holding).clip(holding.troop_wages)
    sums = (holding.families, seats.lands.towns.families, seats.hexes, garrison)
    return Extent(len(seats.ids), *(each.sum().item() for each in sums))


@marks_house_rules
def amount_for(view: View, domain_id: int, key: str) -> Line:
    """Only a muster, a stronghold or a festival needs more of the realm than its families."""
    seats = load_seats(view, domain_id) if key in ("arms", "stronghold", "festival") else None
    families = realm_families(view, domain_id) if view.book.realms.bonds[key].a_family and not seats else 0
    return realms.amount_of(
        key,
        extent_of(seats) if seats else Extent(domains=0, families=families, urban_families=0, hexes=0, garrison=0),
        view.book.domains.festival,
        view.book.realms,
    )


def realm_families(view: View, domain_id: int) -> int:
    query = "SELECT sum(families) FROM json_each(?) CROSS JOIN domain ON domain.id = value"
    return int(view.value(query, json.dumps(realm_ids(view, domain_id))))


def describe(view: View, bond: Bond) -> str:
    kind = view.book.realms.bonds[bond.kind]
    detail = view.book.trade.goods[bond.detail].name.lower() if bond.kind == "monopoly" else bond.detail
    terms = [detail, gp(bond.amount) + (" a month" if bond.kind == "tax" else "") if bond.amount else ""]
    if bond.last_month is not None:
        terms.append(f"through {view.calendar.show_month(bond.last_month)}")
    return ", ".join(filter(None, [kind.name, *terms]))


@marks_house_rules
def loyalty_rolls(view: View, domain_id: int) -> Line:
    return realms.loyalty_rolls([bond.kind for bond in view.all(Bond, domain_id=domain_id)], view.book.realms)


def make(tx: Tx, vassal: Domain, key: str, cup: Cup, months: int | None = None, amount: int | None = None) -> str:
    """Gives what was done, in words. A duty that already stands is renewed, except a loan, which is a new one."""
    liege = tx.get(Domain, vassal.liege_id or 0)
    rules = tx.book.realms
    month = tx.settings.open_month
    title = realms.title_for(realm_families(tx, vassal.id), rules) if key == "title" else ""
    if key == "title" and title in ("", liege.title or realms.title_for(realm_families(tx, liege.id), rules)):
        key = "marriage"
        title = ""
    kind = rules.bonds[key]
    due = amount_for(tx, vassal.id, key)
    standing = (
        tx.first(Bond, domain_id=vassal.id, kind=key)
        if key in ("stronghold", "arms", "council", "tax", "title")
        else None
    )
    bond = standing or tx.add(Bond(domain_id=vassal.id, kind=key, month=month))
    bond.amount, bond.why = (due.value, due.why) if amount is None else (amount, BY_THE_JUDGE)
    if months or kind.timed:
        is_month_begun = tx.today > tx.calendar.first_day(month)
        first = month + 1 if kind.timed and is_month_begun else month  # service is in whole months, which lie ahead
        bond.last_month = max(bond.last_month or 0, first + (months or realms.months_of_service(cup, rules)) - 1)
    if key == "title":
        vassal.title = bond.detail = title
    if key == "monopoly":
        bond.detail = roll_common_good(cup, tx.book.trade)
    _carry_out(tx, vassal, liege, bond)
    verb = "must answer" if kind.duty else "is favored by"
    news.tell_lords(tx, vassal, f"{vassal.name} {verb} {liege.name}: {describe(tx, bond)}", bond.why)
    return describe(tx, bond)


def _carry_out(tx: Tx, vassal: Domain, liege: Domain, bond: Bond) -> None:
    month = tx.settings.open_month
    match bond.kind:
        case "loan":
            debts.pay(tx, vassal.purse_id, liege.purse_id, bond.amount, "A loan demanded", month)
        case "gift":
            debts.pay(tx, liege.purse_id, vassal.purse_id, bond.amount, "A gift", month)
        case "festival":
            debts.pay(tx, liege.purse_id, None, bond.amount, f"A festival in {vassal.name}", month)
        case "monopoly" if vassal.ruler_id:
            grant_monopoly(tx, vassal.ruler_id, bond.detail)
        case "land" if vassal.followed:
            hexes = count(tx.book.realms.granted_hexes, "hex", "hexes")
            decisions.ask(tx, LAND_GRANTED, vassal.id, f"{liege.name} grants {vassal.name} {hexes} on its border.")


def revoke(tx: Tx, bond: Bond, how: str = "Revoked") -> str:
    """A loan is repaid, and a title given up. Land that was granted stays, for the judge to move."""
    vassal = tx.get(Domain, bond.domain_id)
    told = f"{how}: {describe(tx, bond)}"
    if bond.kind == "loan":
        liege = tx.get(Domain, vassal.liege_id or 0)
        debts.pay(tx, liege.purse_id, vassal.purse_id, bond.amount, "A loan repaid", tx.settings.open_month)
    if bond.kind == "title" and vassal.title == bond.detail:
        vassal.title = ""
    news.tell_lords(tx, vassal, f"{told} ({vassal.name})")
    _drop(tx, vassal, bond)
    return told


def _drop(tx: Tx, vassal: Domain, bond: Bond) -> None:
    kind = bond.kind
    good = bond.detail
    tx.delete(bond)
    if kind == "monopoly" and vassal.ruler_id and not tx.first(Bond, domain_id=vassal.id, detail=good):
        end_monopoly(tx, vassal.ruler_id, good)


def pass_charters(tx: Tx, vassal: Domain, ruler_id: int | None) -> None:
    """A monopoly that the liege has granted goes with the domain, from its ruler to the next."""
    for bond in tx.all(Bond, domain_id=vassal.id, kind="monopoly"):
        if vassal.ruler_id:
            end_monopoly(tx, vassal.ruler_id, bond.detail)
        if ruler_id:
            grant_monopoly(tx, ruler_id, bond.detail)


def dissolve(tx: Tx, vassal: Domain) -> None:
    """When it leaves its liege. A loan is then an ordinary debt; a title is kept."""
    for bond in tx.all(Bond, domain_id=vassal.id):
        if bond.kind == "loan" and bond.amount and vassal.liege_id:
            debts.fall_behind(
                tx, tx.get(Domain, vassal.liege_id).purse_id, vassal.purse_id, bond.amount, "A former vassal's loan"
            )
        _drop(tx, vassal, bond)


def roll(tx: Tx, vassal: Domain, cup: Cup) -> str:
    """On the Favors and Duties table."""
    rules = tx.book.realms
    key = rules.table[rules.roll.roll(cup)]
    if key != "revoke":
        return make(tx, vassal, key, cup)
    duty = cup.roll(rules.revoke_die) > 1
    standing = [
        each
        for each in tx.all(Bond, domain_id=vassal.id)
        if rules.bonds[each.kind].lasting and rules.bonds[each.kind].duty == duty
    ]
    return revoke(tx, standing[-1]) if standing else f"No {'duty' if duty else 'favor'} to revoke"


def is_players(view: View, domain: Domain) -> bool:
    ruler = ruler_of(view, domain)
    return bool(ruler and ruler.player)
