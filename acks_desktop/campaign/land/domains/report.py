"""Everything that a domain's report prints."""

from collections.abc import Sequence
from dataclasses import dataclass

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import estate
from acks_desktop.campaign.land.domains.holdings import months_of_season
from acks_desktop.campaign.land.domains.queries import DomainReport, domain_report, effect_rows
from acks_desktop.campaign.land.domains.statements import Ledger, closed_ledger, history
from acks_desktop.campaign.people.hirelings.queries import HirelingBand, garrison_of
from acks_desktop.campaign.records.ledger.queries import Commitment, commitments
from acks_desktop.campaign.records.maps.queries import hexes_of
from acks_desktop.core.explain import Line
from acks_desktop.rules.domains.accounts import festivals_due

_RECENT = 12


@dataclass(frozen=True, slots=True)
class PrintedReport:
    report: DomainReport
    date: str
    hexes: list[str]
    closed: tuple[str, Ledger] | None  # the latest month that has
    months: list[tuple[str, int, int, int]]  # the name, families, morale and net income of recent ones
    invested: int
    next_festival: str
    stronghold: Line
    works: list[estate.WorksRow]
    garrison: tuple[Line, Line]
    troops: list[HirelingBand]
    towns: list[estate.TownReport]
    realm: list[Line]
    bonds: list[estate.BondRow]
    vassals: list[estate.VassalRow]
    effects: list[tuple[int, str, str]]
    commitments: list[Commitment]

    @property
    def notes(self) -> str:
        return self.report.domain.notes


def _next_festival(view: View, report: DomainReport) -> str:
    month = view.settings.open_month
    length = view.calendar.months_in_season
    place = len(months_of_season(view, month))
    held = report.seats.festivals_so_far[report.seats.rows_of(report.domain.id)]
    for ahead in range(2 * length):
        if festivals_due(report.domain.festivals, held * (place + ahead < length), (place + ahead) % length, length):
            return view.calendar.show_month(month + ahead)
    return "None is ordered"


def printed_reports(view: View, ids: Sequence[int]) -> list[PrintedReport]:
    found = []
    name = view.calendar.show_month
    for domain_id in ids:
        report = domain_report(view, domain_id)
        past = history(view, domain_id)
        query = (
            "SELECT sum(investment) FROM statement WHERE month IN (SELECT number FROM closedmonth) AND domain_id = ?"
        )
        found.append(
            PrintedReport(
                report=report,
                date=view.calendar.show(view.today),
                hexes=list(hexes_of(view, domain_id).values()),
                closed=(name(past[-1][0]), closed_ledger(view, domain_id, past[-1][0])) if past else None,
                months=[(name(month), families, morale, cash) for month, families, morale, cash in past[-_RECENT:]],
                invested=view.value(query, domain_id) or 0,
                next_festival=_next_festival(view, report),
                stronghold=estate.stronghold_lines(view, report)[0],
                works=estate.works_rows(view, domain_id),
                garrison=estate.garrison_lines(view, report),
                troops=garrison_of(view, domain_id),
                towns=estate.town_reports(view, report),
                realm=estate.realm_lines(view, report),
                bonds=estate.bond_rows(view, domain_id),
                vassals=estate.vassal_rows(view, report),
                effects=effect_rows(view, domain_id),
                commitments=commitments(view, report.domain.purse_id),
            )
        )
    return found
