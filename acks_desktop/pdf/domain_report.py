"""A domain on paper: its own report, and its pages of its ruler's sheet."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from acks_desktop.campaign.land.domains.report import PrintedReport
from acks_desktop.campaign.land.domains.statements import Ledger
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.parts import Box, Parts


def domain_reports(found: Sequence[PrintedReport], paper: str = "letter") -> Document:
    if not found:
        raise Refusal("There is no domain to report on.")
    parts = parts_for(paper)
    chapters = [(each.report.domain.name, report_pages(parts, each)) for each in found]
    return bind(chapters[0][0] if len(found) == 1 else "Domain reports", paper, parts, chapters)


def report_pages(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    domain = printed.report.domain
    ruler = printed.report.ruler_name
    about = [_about(printed), f"ruled by {domain.title} {ruler}".replace("  ", " ") if ruler else "", printed.date]
    notes = [*parts.heading("The judge's notes"), *parts.prose(printed.notes)] if printed.notes.strip() else []
    return [
        *parts.title(domain.name, " · ".join(filter(None, about))),
        *_body(parts, printed),
        *_history(parts, printed),
        *notes,
    ]


def sheet_pages(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    """Without the judge's notes on the domain."""
    return [*parts.heading(printed.report.domain.name, _about(printed), 260), *_body(parts, printed)]


def _about(printed: PrintedReport) -> str:
    report = printed.report
    size = count(report.placed_hexes + report.domain.unplaced_hexes, "hex", "hexes")
    liege = f", a vassal of {report.liege.name}" if report.liege else ""
    return f"{report.domain.classification.capitalize()}, {size}{liege}"


def _body(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    report = printed.report
    domain = printed.report.domain
    boxes = [
        Box("Families", figure(domain.families), f"of at most {report.limit.text}"),
        Box("Treasury", report.treasury.text),
        Box("Average month", report.average_month.text, "before investment"),
        Box("Morale", signed(domain.morale), report.morale_level),
    ]
    sections = (_statement, _people, _defences, _towns, _realm, _commitments)
    return [parts.boxes(boxes, 13), *(piece for section in sections for piece in section(parts, printed))]


def _money(ledger: Ledger) -> dict[str, Line]:
    return {line.key: line for line in ledger.in_full() if line not in ledger.people}


def _amount(line: Line | None) -> str:
    return (
        ""
        if line is None
        else (gold(line.value) if line.unit is Unit.MONEY else line.text) + (" *" if line.is_overridden else "")
    )


def _statement(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    """The open month, beside the one before. Money outside the statement is listed for the month that has closed."""
    now = _money(printed.report.ledger)
    before = _money(printed.closed[1]) if printed.closed else {}
    order = [line.key for line in printed.report.ledger.lines]
    order[order.index("garrison") : order.index("garrison")] = ["gross"]
    rows = [
        (
            line.label,
            _amount(before.get(key)),
            _amount(now.get(key)),
            "",
            (line.reason or line.why) + (" (house rule)" if line.house_rules else ""),
        )
        for key in (*order, "cash", "xp_income", "xp")
        if (line := now.get(key) or before.get(key))
    ]
    last = printed.closed[0] if printed.closed else "Last month"
    table = parts.table(
        (("In gp", 2.5), (f">{last}", 2.1), (">This month", 1.7), ("", 0.2), ("How", 7)),
        rows,
        bold=("Gross revenue", "Net income"),
    )
    besides = [(line.label, line.text) for line in printed.closed[1].besides] if printed.closed else []
    flowables: list[Flowable] = [*(parts.heading("Revenue and expenses")), table]
    if besides:
        flowables += [parts.entry(f"Also in {last}", ""), parts.pairs(besides, 2, 0.3)]
    return flowables


def _people(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    report = printed.report
    growth = printed.closed[1].people[0].parts[1:] if printed.closed else ()
    modifiers = "".join(f"; {part.label.lower()} {part.text}" for part in report.next_morale_roll.parts)
    odds = ", ".join(f"{line.label} {line.text}" for line in report.morale_odds)
    entries = {
        "Location": ", ".join(printed.hexes),
        "Last month's families": "; ".join(f"{part.label.lower()} {part.text}" for part in growth).capitalize(),
        "Effects of morale": " ".join(report.morale_effects),
        "Next morale roll": f"{report.next_morale_roll.text}{modifiers}. Base {report.base_morale.text}. {odds}"
        if odds
        else "",
        "Next festival": printed.next_festival,
        "Invested so far": gp(printed.invested),
    } | {name: does for _, name, does in printed.effects}
    return [*parts.heading("Land and people"), *(parts.entry(name, text) for name, text in entries.items() if text)]


def _defences(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    required, actual = printed.garrison
    value = f"worth {printed.stronghold.text}; at least {gp(printed.report.minimum_stronghold)} secures all of the land"
    works = [
        (
            each.works.name,
            gold(each.value.value),
            "",
            f"{each.progress}. "
            + ", ".join(f"{part.label} ({part.why})" if part.why else part.label for part in each.value.parts),
        )
        for each in printed.works
    ]
    troops = [
        (
            band.name + (", away" if band.hireling.away else ""),
            f"{figure(band.hireling.quantity)} × {gp(band.hireling.wage)}",
        )
        for band in printed.troops
    ]
    return [
        *parts.heading("Stronghold", value),
        parts.table(
            (("Work", 2.5), (">Value, gp", 1.5), ("", 0.2), ("Progress and parts", 9)), works, 0 if works else 1
        ),
        *parts.heading("Garrison", f"{actual.text} a month, of {required.text} required"),
        parts.pairs(troops, 2, 0.3)
        if troops
        else parts.entry("At a flat rate", f"{gp(printed.report.domain.garrison_rate)} a family"),
    ]


def _towns(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    rows = [
        (
            each.town.name,
            each.size,
            each.market.text,
            f"{figure(each.town.families)} of {each.limit.text}",
            gold(each.town.invested),
            signed(each.town.morale),
            gold(each.net.value),
        )
        for each in printed.towns
    ]
    columns = (
        ("Name", 3),
        ("Size", 2),
        ("Market", 1.5),
        (">Families", 2.2),
        (">Invested, gp", 2),
        (">Morale", 1.2),
        (">Net, gp", 1.8),
    )
    return [*parts.heading("Towns"), parts.table(columns, rows)] if rows else []


def _realm(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    if not (printed.report.liege or printed.vassals):
        return []
    families, domains, *_ = printed.realm
    found = parts.heading("Realm", f"{families.text} families in {count(domains.value, 'domain')}")
    for title, duty in (
        (("Favors from the liege", False), ("Duties to the liege", True)) if printed.report.liege else ()
    ):
        found.append(
            parts.entry(title, "; ".join(each.what for each in printed.bonds if each.is_duty == duty) or "None")
        )
    rows = [
        (
            each.name,
            each.ruler,
            "" if each.families is None else figure(each.families),
            gold(each.tax),
            "",
            "; ".join(bond.what for bond in each.bonds),
        )
        for each in printed.vassals
    ]
    columns = (
        ("Vassal", 2.8),
        ("Ruler", 3),
        (">Families", 1.3),
        (">Tax paid, gp", 1.7),
        ("", 0.2),
        ("Favors and duties", 4.6),
    )
    if rows:
        found.append(parts.table(columns, rows))
    return found


def _commitments(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    rows = [
        (each.text, gold(each.monthly) if each.monthly else "", gold(each.owed) if each.owed else "")
        for each in printed.commitments
    ]
    return (
        [*parts.heading("Lines and debts"), parts.table((("", 8), (">Monthly, gp", 2), (">Owed, gp", 2)), rows)]
        if rows
        else []
    )


def _history(parts: Parts, printed: PrintedReport) -> list[Flowable]:
    rows = [(name, figure(families), signed(morale), gold(cash)) for name, families, morale, cash in printed.months]
    columns = (("Month", 4), (">Families", 2), (">Morale", 2), (">Net income, gp", 2))
    return [*parts.heading("Recent months"), parts.table(columns, rows)] if rows else []
