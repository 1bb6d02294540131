"""A syndicate's crews with their odds, its months, and its treasure maps."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.bosses import KINDS, Branch
from acks_desktop.campaign.land.guilds.crews import crews_of, rank_of, title_of
from acks_desktop.campaign.land.guilds.members import Membership, order_of, throw_key
from acks_desktop.campaign.records.ledger.books import Account, totals
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.overrides.queries import as_overridden, overrides_of
from acks_desktop.core.dice import show_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.guilds.hijinks import CHARGE_DIE, HijinkQuote, barred, quote
from acks_desktop.rules.guilds.syndicates import latitude, table_income
from acks_desktop.rules.guilds.trials import expected_cost
from acks_desktop.rules.guilds.underworld import npc_guild
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.guilds import Crew, Haul, Syndicate, TreasureLead
from acks_desktop.store.tables.maps import HexMap, Site

_TABLE_RULE = "Monthly Hijink Income"


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one member can expect of a month."""

    quote: HijinkQuote | None
    net: Line
    bar: str = ""  # why the book forbids it


@dataclass(frozen=True, slots=True)
class CrewRow:
    crew: Crew
    title: str
    rank: str
    orders: str
    held: int  # in custody
    prospect: Prospect

    @property
    def id(self) -> int:
        return self.crew.id

    @property
    def size(self) -> int:
        return len(self.crew.xp) + self.held

    @property
    def throw(self) -> Line | None:
        return replace(self.prospect.quote.throw, key=throw_key(self.crew)) if self.prospect.quote else None

    @property
    def expected(self) -> int:
        return self.prospect.net.value * self.size


def prospect_of(members: Membership, crew: Crew) -> Prospect:
    """Raises a refusal if the crew lacks the skill."""
    book = members.book
    label = "Expected of each, a month"
    if members.goes_by_table(crew):
        why = f"The table's figure for level {crew.level}, after wages, attorneys, bribes, fines and healing."
        return Prospect(None, Line(label, table_income(crew.level, book.guilds) or 0, Unit.MONEY, why, _TABLE_RULE))
    wage = Line("Wage", -members.wage(crew), Unit.MONEY)
    if not crew.hijink:
        return Prospect(None, tally(label, [wage], Unit.MONEY, why="They have no orders.", rule="Hijinks"))
    hijink = book.guilds.hijinks[crew.hijink]
    who = members.accused(crew)
    odds = quote(members.throw(crew), order_of(crew), crew.level, book)
    charges = Counter(step_at(hijink.charges, face) for face in range(1, CHARGE_DIE + 1))
    trial = (
        sum(n * expected_cost(who, each, members.defence, book.guilds.court) for each, n in charges.items())
        / CHARGE_DIE
    )
    why = f"A {figure(odds.caught * 100)}% chance of a trial, at {gp(round(trial))} on average with the usual defence."
    take = odds.take if odds.is_cash else Line("Expected take", 0, Unit.MONEY, f"Maps to {odds.take.text} of hoards.")
    parts = [take, wage, Line("The courts", -round(trial * odds.caught), Unit.MONEY, why)]
    because = f"overridden: {odds.throw.reason}" if odds.throw.is_overridden else odds.throw.sums
    net = tally(label, parts, Unit.MONEY, why=f"They need {odds.throw.text} ({because}).", rule=hijink.name)
    return Prospect(odds, net, barred(hijink, crew.class_key, book))


def _orders(members: Membership, crew: Crew) -> str:
    if members.goes_by_table(crew):
        return "By the income table"
    if not crew.hijink:
        return "None"
    hijink = members.book.guilds.hijinks[crew.hijink]
    terms = {
        f"+{crew.extra * hijink.extra_loads} loads": crew.extra and hijink.loads,
        members.book.trade.wares[crew.goods].name.lower() if crew.goods else "": crew.goods and hijink.chosen_goods,
        crew.victim or f"level {crew.victim_level}": crew.victim_level is not None and hijink.bounty,
    }
    return ", ".join([hijink.name, *(text for text, applies in terms.items() if applies)])


@marks_house_rules
def crew_rows(view: View, syndicate: Syndicate) -> list[CrewRow]:
    members = Membership(view, syndicate)
    book = view.book
    alike = dict[object, Prospect]()
    rows = []
    held = dict(view.rows("SELECT crew_id, count(*) FROM arrest WHERE crew_id > 0 GROUP BY 1"))
    for crew in crews_of(view, syndicate.id):
        key = (
            crew.character_id,
            crew.class_key,
            crew.level,
            crew.marks,
            crew.wage,
            crew.by_table,
            crew.domain_id,
            order_of(crew),
            members.overrides.get(throw_key(crew)),
        )
        if key not in alike:
            try:
                alike[key] = prospect_of(members, crew)
            except Refusal as refusal:
                alike[key] = Prospect(None, Line("Wage", -members.wage(crew), Unit.MONEY, str(refusal)), str(refusal))
        marks = [book.guilds.court.penalties[mark].mark.lower() for mark in crew.marks.split()]
        title = ", ".join([title_of(crew, book), *marks])
        rank = rank_of(crew.class_key, crew.level, book)
        rows.append(
            CrewRow(crew, title, rank, orders=_orders(members, crew), held=held.get(crew.id, 0), prospect=alike[key])
        )
    return sorted(rows, key=lambda row: (not row.crew.character_id, -row.crew.level, row.title))


def forecast(rows: list[CrewRow]) -> Line:
    parts = [
        Line(
            f"{row.title} × {figure(row.size)}", row.expected, Unit.MONEY, row.orders, marks=row.prospect.net.all_marks
        )
        for row in rows
    ]
    why = "The average take, less wages and the cost of trials. Hoards count only once they are looted."
    return tally("Expected a month", parts, Unit.MONEY, why=why, rule="Hijinks")


def month_result(view: View, syndicate_id: int, month: int, label: str = "Net") -> Line:
    booked = totals(view, Account("syndicate", syndicate_id, month))
    parts = [Line(name, booked[kind], Unit.MONEY) for kind, name in KINDS.items() if kind in booked]
    why = f"What went through the purses in {view.calendar.show_month(month)}."
    return tally(label, parts, Unit.MONEY, why=why, rule="Experience from Hijinks")


def months_of(view: View, syndicate_id: int) -> list[int]:
    """Newest first."""
    query = (
        "SELECT month FROM haul WHERE syndicate_id = ?1"
        " UNION SELECT period FROM booking WHERE book = 'syndicate' AND owner_id = ?1 ORDER BY 1 DESC"
    )
    return [month for (month,) in view.rows(query, syndicate_id)]


def explain_haul(haul: Haul) -> Line:
    label = f"{haul.who}: net"
    members = count(haul.members, "member")
    if haul.by_table:
        why = f"{members} at {gp(haul.take // haul.members)}, which is net of wages and legal costs."
        return Line(label, haul.take, Unit.MONEY, why, _TABLE_RULE)
    is_map = haul.jobs and not haul.take
    jobs = [
        Line(
            ("A map to " if is_map and take else "") + (gp(take) if is_map and take else "Take"),
            take if not is_map else 0,
            Unit.MONEY,
            words,
        )
        for take, words in haul.jobs
    ]
    why = (
        f"They needed {haul.target}+, and threw {show_faces(haul.throws, 200)}."
        if haul.hijink
        else "They had no orders."
    )
    parts = (Line("Wages", -haul.wages, Unit.MONEY, members), *jobs)
    return Line(label, haul.take - haul.wages, Unit.MONEY, why, "Hijinks", parts=parts)


class MarkedHoard(NamedTuple):
    lead: TreasureLead
    place: Place | None
    where: str


def hoards(view: View, syndicate_id: int) -> list[MarkedHoard]:
    found = []
    for lead in view.all(TreasureLead, syndicate_id=syndicate_id):
        site = view.find(Site, lead.site_id) if lead.site_id else None
        place = Place(site.map_id, (site.col, site.row)) if site else None
        found.append(
            MarkedHoard(lead, place, view.get(HexMap, place.map_id).number(place.cell) if place else "On no map")
        )
    return found


@marks_house_rules
def choices(view: View, syndicate: Syndicate, crew: Crew, terms: dict[str, Any]) -> dict[str, Prospect]:
    """What each hijink that the crew can do would bring on these terms; then "table", and "" for none."""
    members = Membership(view, syndicate)
    found = {}
    for key in (*view.book.guilds.hijinks, "table", ""):
        order = {"hijink": key if key != "table" else "", "by_table": key == "table"}
        trying = cast(Crew, SimpleNamespace(**vars(crew) | terms | order))
        if key != "table" or members.goes_by_table(trying):
            with suppress(Refusal):
                found[key] = prospect_of(members, trying)
    return found


def explain_control(branch: Branch, book: Rulebook) -> Line:
    rate = percent(book.guilds.control)
    under = [
        Line(each.syndicate.name, latitude(each.controlled, book.guilds), why=f"{rate} of {figure(each.controlled)}")
        for each in branch.under
    ]
    why = f"An underboss rolls for loyalty if those above give orders to more than {rate} of them."
    line = tally(
        "Members controlled",
        [Line("Its own", branch.members, Unit.PLAIN), *under],
        why=why,
        rule="Managing a Criminal Guild",
    )
    return as_overridden(line, "control", branch.overrides)


@marks_house_rules
def untended_figures(view: View, guild: Syndicate) -> list[Line]:
    rule = "Starting City Criminal Guilds"
    figures = npc_guild(guild.members, guild.independent, view.book.guilds)
    overrides = overrides_of(view, Link(Subject.SYNDICATE, guild.id))
    why = "The table's figure for its size, a month."
    word = "" if figures.guild_revenue or "guild_revenue" in overrides else "It has none"
    whole = Line("With its underbosses", figures.guild_revenue, Unit.MONEY, why, rule, word=word)
    return [
        Line("Members", guild.members, Unit.PLAIN, "A market's class gives the usual number.", rule),
        as_overridden(Line("Syndicate revenue", figures.revenue, Unit.MONEY, why, rule), "revenue", overrides),
        as_overridden(whole, "guild_revenue", overrides),
    ]
