"""Who serves whom, for how much, and how willingly."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import influences_on, load_builds
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.hirelings import armory, arrivals, henchman_morale, troop_morale
from acks_desktop.rules.roster.statistics import Statistics, statistics
from acks_desktop.rules.tables.hirelings import HirelingKind
from acks_desktop.rules.tables.supply import Amount
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling, Search, Slander
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character

LIVING = "Cost of living"
WAGES = "Wages: "  # how the memo of a wage begins


@dataclass(frozen=True, slots=True)
class Henchman:
    character: Character
    stats: Statistics
    equipment: list[str]
    serving: bool
    wage: int
    share: int
    morale: Line | None  # None on a player's sheet


@dataclass(frozen=True, slots=True)
class HirelingBand:
    hireling: Hireling
    kind: HirelingKind
    garrison: str
    morale: Line | None  # None on a player's sheet

    @property
    def name(self) -> str:
        people = f", {self.hireling.race}" if self.hireling.race != "human" else ""
        return f"{self.hireling.name} ({self.kind.name}{people})" if self.hireling.name else self.kind.name + people

    @property
    def wages(self) -> int:
        return self.hireling.quantity * self.hireling.wage if self.hireling.paid else 0


class Prospect(NamedTuple):
    key: str
    kind: HirelingKind
    supply: Amount
    search: Search | None
    waiting: int  # found, and neither hired nor lost


def wage_of(view: View, level: int, own_wage: int | None) -> int:
    return view.book.hirelings.henchman_wages[level] if own_wage is None else own_wage


def share_of(view: View, henchman: Character) -> int:
    return view.book.hirelings.treasure_share if henchman.treasure_share is None else henchman.treasure_share


@marks_house_rules
def morale_of(view: View, henchman: Character) -> Line:
    employer = influences_on(view, view.get(Character, henchman.employer_id or henchman.former_employer_id or 0))
    from_employer = [employer.ability_line("cha"), *employer.lines("hireling_morale")]
    return henchman_morale(
        from_employer,
        henchman.levels_in_service,
        henchman.calamities,
        henchman.fanatic,
        henchman.morale,
        view.book.hirelings,
    )


@marks_house_rules
def henchmen_of(view: View, employer: Character) -> list[Henchman]:
    """Those who serve, then the living who once did."""
    people = view.all(Character, employer_id=employer.id)
    people += view.all(Character, former_employer_id=employer.id, employer_id=None, dead=False)
    builds = load_builds(view, people) if people else {}
    return [
        Henchman(
            character=each,
            stats=statistics(builds[each.id], view.book),
            equipment=[
                gear.name + (f" × {gear.quantity}" if gear.quantity > 1 else "") for gear in builds[each.id].gear
            ],
            serving=each.employer_id is not None and not each.dead,
            wage=wage_of(view, each.level, each.wage) if each.draws_wage else 0,
            share=share_of(view, each),
            morale=None if view.for_players else morale_of(view, each),
        )
        for each in people
    ]


@marks_house_rules
def followers_of(view: View, leader_id: int) -> list[tuple[Character, Statistics]]:
    """Those whom a stronghold or a sanctum drew, and who have not become anyone's henchmen."""
    query = "SELECT id FROM character WHERE leader_id = ? AND employer_id IS NULL AND NOT dead ORDER BY id"
    people = [view.get(Character, row) for (row,) in view.rows(query, leader_id)]
    builds = load_builds(view, people) if people else {}
    return [(each, statistics(builds[each.id], view.book)) for each in people]


@marks_house_rules
def bands_of(view: View, employer: Character) -> list[HirelingBand]:
    """The employer's own, and the masterless garrisons of the domains that he or she rules."""
    rows = view.all(Hireling, employer_id=employer.id)
    rows += [
        each
        for domain in view.all(Domain, ruler_id=employer.id)
        for each in view.all(Hireling, domain_id=domain.id, employer_id=None)
    ]
    if view.for_players:
        return [band_from(view, each, None) for each in rows if not each.dismissed]
    command = influences_on(view, employer).lines("hireling_morale") if rows else []
    return [band_from(view, each, command) for each in rows]


@marks_house_rules
def band_from(view: View, hireling: Hireling, command: list[Line] | None) -> HirelingBand:
    kind = view.book.hirelings.kinds[hireling.kind]
    morale = (
        None if command is None else troop_morale(kind, command if kind.role == "mercenary" else [], hireling.morale)
    )
    return HirelingBand(hireling, kind, view.get(Domain, hireling.domain_id).name if hireling.domain_id else "", morale)


@marks_house_rules
def garrison_of(view: View, domain_id: int) -> list[HirelingBand]:
    return [band_from(view, each, None) for each in view.all(Hireling, domain_id=domain_id)]


def living_costs(view: View, only: int | None = None) -> list[tuple[int, int, str]]:
    """A purse, an amount and a memo. A henchman's wage covers his or hers."""
    query = "SELECT purse_id, living_cost FROM character WHERE living_cost AND employer_id IS NULL AND NOT dead"
    return [(purse, cost, LIVING) for purse, cost in view.rows(f"{query} AND id = coalesce(?, id)", only)]


def monthly_wages(view: View, only: int | None = None) -> list[tuple[int, int, str]]:
    """The same, for a whole month of those who serve today. An estate pays them until it is settled."""
    kinds = view.book.hirelings.kinds
    payer = "payer.id = coalesce(?, payer.id)"
    henchmen = view.rows(
        "SELECT payer.purse_id, c.level, c.wage, c.name FROM character c JOIN character payer"
        f" ON payer.id = c.employer_id WHERE c.employer_id > 0 AND c.draws_wage AND NOT c.dead AND {payer}"
        " ORDER BY +c.id",  # the plus keeps SQLite from reading everyone in that order
        only,
    )
    bands = view.rows(
        "SELECT purse_id, quantity, h.wage, kind FROM hireling h JOIN character payer ON payer.id = h.employer_id"
        f" WHERE paid AND NOT dismissed AND domain_id IS NULL AND {payer} ORDER BY h.id",
        only,
    )
    bills = [(purse, wage_of(view, level, wage), f"{WAGES}{name}") for purse, level, wage, name in henchmen]
    bills += [
        (purse, number * wage, f"{WAGES}{kinds[kind].name}, {figure(number)} × {gp(wage)}")
        for purse, number, wage, kind in bands
    ]
    return [bill for bill in bills if bill[1]]


@marks_house_rules
def explain_bills(view: View, character_id: int) -> Line:
    bills = living_costs(view, character_id) + monthly_wages(view, character_id)
    parts = [Line(memo, amount, Unit.MONEY) for _, amount, memo in bills]
    why = (
        "Paid when the month closes, and wages only for the days served. Troops in a garrison are paid by their domain."
    )
    return tally("Due each month", parts, Unit.MONEY, why=why, rule="Hirelings")


def staff_report(view: View, bands: list[HirelingBand]) -> list[str]:
    """What the specialists can manage."""
    rules = view.book.hirelings
    serving = Counter[str]()
    for band in bands:
        if not band.hireling.dismissed:
            serving["troops" if band.kind.role == "mercenary" else band.hireling.kind] += band.hireling.quantity
    makes, kept = armory(serving["armorer"], serving["journeyman"], serving["apprentice"], rules)
    armorers = f"armorers for only {figure(kept)}" if kept else "no armorer"
    lines = {
        f"{count(serving['troops'], 'troop')}, and {armorers} (Specialists).": serving["troops"] > kept,
        f"The armorers can make {gp(makes)} of arms a month.": makes and not serving["troops"],
        f"The engineers can oversee {gp(serving['engineer'] * rules.value_an_engineer)} of building.": serving[
            "engineer"
        ],
    }
    return [text for text, applies in lines.items() if applies]


def waiting_in(view: View, search: Search) -> int:
    return sum(arrivals(search.pool, view.book.hirelings.arrivals)[: search.weeks]) - search.gone


def search_for(view: View, market_id: int, kind: str) -> Search | None:
    """This month's, or else last month's while it is still within its weeks."""
    searches = view.all(Search, market_id=market_id, kind=kind)
    return next(
        (each for each in searches[::-1] if each.month == view.settings.open_month or each.next_week > view.today), None
    )


def prospects(view: View, market_id: int) -> list[Prospect]:
    market = view.get(Market, market_id)
    found = []
    for key, kind in view.book.hirelings.kinds.items():
        if kind.found and kind.only_in in ("", market.people):
            search = search_for(view, market_id, key)
            found.append(
                Prospect(
                    key, kind, kind.found[market.market_class - 1], search, waiting_in(view, search) if search else 0
                )
            )
    return found


@marks_house_rules
def offer_modifier(
    view: View, employer: Character, market_id: int | None, terms: int, wooing: Sequence[Line] = ()
) -> Line:
    who = influences_on(view, employer)
    rules = view.book.hirelings
    slandered = len(view.all(Slander, market_id=market_id, character_id=employer.id))
    parts = [
        who.ability_line("cha"),
        *who.lines("reaction"),
        *wooing,
        Line("Slander in this market", slandered * rules.slander),
        Line("Terms", terms),
    ]
    return tally(
        "Reaction", parts, Unit.SIGNED, why=f"Added to {rules.reaction_roll}.", rule="Reaction to Hiring Offer"
    )


def notices(view: View) -> list[Notice]:
    rows = view.rows("SELECT employer_id, name FROM character WHERE loyalty_due AND NOT dead ORDER BY id LIMIT 20")
    return [
        Notice(f"{name} is due a loyalty roll.", Link(Subject.CHARACTER, employer_id)) for employer_id, name in rows
    ]
