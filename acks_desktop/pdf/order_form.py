"""The form on which a player gives a month's orders. Each standing order is shown, with room to change it."""

from reportlab.platypus import Flowable

from acks_desktop.campaign.land.domains.report import PrintedReport
from acks_desktop.campaign.land.guilds.sheet import PrintedSyndicate
from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.campaign.reference.packets.ventures import PrintedVenture
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf.parts import Parts
from acks_desktop.rules.tables.domains import DomainRules

_ORDERS = (("Order", 3.2), ("Now", 2.4), ("Change to", 2.6), ("Bear in mind", 6))


def _form(parts: Parts, columns: tuple[tuple[str, float], ...], rows: list[tuple[str, ...]], blank: int) -> Flowable:
    return parts.table(columns, rows, blank, ruled=True, roomy=True)


def _domain(parts: Parts, printed: PrintedReport, rules: DomainRules) -> list[Flowable]:
    report = printed.report
    domain = printed.report.domain
    growth = rules.growth
    required, actual = printed.garrison
    draws = f"Each full {gp(growth.investment_a_die)} draws 1d{growth.die} families."
    standing = [
        ("Tax a family", gp(domain.tax_rate), f"{gp(rules.usual_tax)} is normal. More costs morale; less earns it."),
        ("Garrison a month", actual.text, f"{required.text} is required. Less costs morale."),
        (
            "Festivals a season",
            figure(domain.festivals),
            f"{rules.usual_festivals} is expected. Each costs {gp(rules.festival * domain.families)}.",
        ),
        ("Pay the tithe", "Yes" if domain.pays_tithe else "No", f"{percent(rules.tithe)} of revenue, or morale falls."),
        ("Investment a month", gp(domain.investment), draws),
        *(
            (f"Invest in {each.town.name}", gp(each.town.investment), f"It has room for {each.limit.text} families.")
            for each in printed.towns
        ),
        ("The ruler adventures", "Yes" if domain.adventuring else "No", "Fame draws families to a secure domain."),
        ("Build", f"Worth {printed.stronghold.text}", f"{gp(report.minimum_stronghold)} secures all of the land."),
    ]
    if printed.vassals:
        standing.append(("Favors and duties", count(len(printed.vassals), "vassal"), "Say which vassal, and what."))
    aside = f"{report.treasury.text} in the treasury; {report.average_month.text} in an average month"
    rows: list[tuple[str, ...]] = [(order, now, "", hint) for order, now, hint in standing]
    return [*parts.heading(domain.name, aside, 170), _form(parts, _ORDERS, rows, 0)]


def _research(parts: Parts, sheet: Sheet, finishing: str) -> list[Flowable]:
    queue = sheet.holdings.queue if sheet.holdings else []
    if not (sheet.research or queue):
        return []
    rows: list[tuple[str, ...]] = [
        (entry.title, f"{entry.status}, {entry.progress} days", "", "") for entry, _ in queue
    ]
    columns = (("Project: a spell, item or ritual", 5), ("Now", 3.8), ("Order, or cancel", 2.4), ("Materials", 3))
    aside = f"the queue runs out on {finishing}" if finishing else "" if queue else "nothing is queued"
    return [*parts.heading(f"Research: {sheet.character.name}", aside, 100), _form(parts, columns, rows, 2)]


def _guild(parts: Parts, paper: PrintedSyndicate) -> list[Flowable]:
    rows: list[tuple[str, ...]] = [(row.title, figure(row.size), row.orders, "") for row, _ in paper.crews]
    columns = (("Members", 4), (">No.", 0.9), ("Now", 3.7), ("Change to (how many, and which hijink)", 5.6))
    prisoners = len(paper.books.prisoners) if paper.books else 0
    trials = [parts.entry(f"{figure(prisoners)} awaiting trial", "Say what to spend on attorneys and bribes.")]
    flowables: list[Flowable] = [
        *(parts.heading(paper.syndicate.name, ", ".join(paper.hijinks).lower(), 110)),
        _form(parts, columns, rows, int(bool(paper.books))),
    ]
    if prisoners:
        flowables += [*(trials), parts.lines(1)]
    return flowables


def _venture(parts: Parts, paper: PrintedVenture) -> list[Flowable]:
    rows: list[tuple[str, ...]] = [("Sell", name, figure(loads), "", "") for name, loads, *_ in paper.cargo]
    rows += [(order, "", "", "", "") for order in ("Buy", "Buy", "Then go to")]
    columns = (("Order", 1.8), ("Goods, or market", 5), (">Aboard", 1.3), ("Loads", 1.5), ("Limit of price a load", 3))
    return [
        *parts.heading(paper.name, f"{paper.where}; {gp(paper.purse)} in hand", 110),
        _form(parts, columns, rows, 0),
    ]


def order_form(parts: Parts, packet: Packet) -> list[Flowable]:
    names = [each.character.name for each in packet.sheets] + [each.hero.name for each in packet.heroes]
    people = (("Who", 3.2), ("Where, and doing what", 8.8), ("For how long", 2.2))
    spending = (("Who pays", 3.2), ("Buy, sell, hire, dismiss or transfer", 6.6), ("Number", 2.2), ("At most", 2.2))
    found = [
        *parts.title(
            f"Orders for {packet.orders_for}", f"From {packet.player[:120]}. What is left blank goes on as now."
        ),
        *parts.heading("The month's doings"),
        _form(parts, people, [(name, "", "") for name in names], int(not names)),
        *parts.heading("Spending", room=100),
        _form(parts, spending, [], 4),
    ]
    for printed in packet.domains:
        found += _domain(parts, printed, packet.domain_rules)
    for sheet in packet.sheets:
        found += _research(parts, sheet, packet.finishing.get(sheet.character.id, ""))
        found += [piece for paper in sheet.guilds for piece in _guild(parts, paper)]
    found += [piece for paper in packet.ventures if not paper.is_quick for piece in _venture(parts, paper)]
    return [*found, *parts.heading("Letters, plots and questions for the judge", room=56), parts.lines(12)]
