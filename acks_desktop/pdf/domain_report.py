"""A domain on one page: in its own report, in its ruler's sheet, and in a packet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf

from acks_desktop.campaign.land.domains.report import PrintedReport
from acks_desktop.campaign.land.domains.statements import Ledger
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.figures import Figure
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.pdf.accounts import lines_and_debts
from acks_desktop.pdf.column import Box, Column, Strip, height_of
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.domain_chart import chart
from acks_desktop.pdf.figures import FigureFlowable
from acks_desktop.pdf.leaves import GUTTER, SIZES, Leaves, shortest
from acks_desktop.pdf.pen import Area, Pen

CloseUp = Callable[[float, float, float], Figure]  # as a map's figure is made
_BESIDE = 186  # the width of the close-up and the chart
_STRETCH = 70  # by which the pictures may grow, to keep up with the text beside them
_PICTURES = (150, 104)  # the heights of each: the usual, and that which may save a page


def domain_reports(
    found: Sequence[PrintedReport], paper: str = "letter", close_ups: Mapping[int, CloseUp] | None = None
) -> Document:
    if not found:
        raise Refusal("There is no domain to report on.")
    parts = parts_for(paper)
    chapters = []
    for each in found:
        domain = each.report.domain
        leaves = domain_leaves(parts.leaves(), each, (close_ups or {}).get(domain.id))
        chapters.append((domain.name, leaves.flowables()))
    return bind(chapters[0][0] if len(found) == 1 else "Domain reports", paper, parts, chapters)


def domain_leaves(
    blank: Leaves, printed: PrintedReport, close_up: CloseUp | None = None, *, with_notes: bool = True
) -> Leaves:
    def plan(size: float, picture: float, leaves: Leaves) -> None:
        whole = leaves.column(size)
        half = leaves.column(size, 2)
        leaves.flow([whole.masthead(printed.report.domain.name, _about(printed)), _headline(whole, printed)])
        beside = whole.narrowed(_BESIDE)
        pictures = [
            *beside.section("The land", _land(close_up, picture)),
            *beside.section("Recent months", chart(printed.months, picture - 10)),
        ]
        left = leaves.column(SIZES[1]).narrowed(whole.width - _BESIDE - GUTTER)
        sections = [_people, _stronghold, _garrison, _towns, _realm, _besides, _commitments]
        money = _statement(left, printed)
        later = list(sections)
        for section in sections:
            more = section(whole.narrowed(left.width), printed)
            if height_of([*money, *more]) > height_of(pictures) + _STRETCH:
                break
            money += more
            later.remove(section)
        if pictures and leaves.abreast([money, pictures], (left.width, _BESIDE)):
            sections = later
        else:
            leaves.flow([*_statement(whole, printed), *pictures])
        notes = half.section("The judge's notes", half.prose(printed.notes)) if with_notes else []
        leaves.flow([*(strip for section in sections for strip in section(half, printed)), *notes], 2)

    ways = ((SIZES[0], _PICTURES[0]), (SIZES[1], _PICTURES[0]), (SIZES[1], _PICTURES[1]))
    leaves = shortest(blank, [partial(plan, *way) for way in ways])
    leaves.rule_the_rest()
    return leaves


def _about(printed: PrintedReport) -> str:
    report = printed.report
    domain = report.domain
    size = count(report.placed_hexes + domain.unplaced_hexes, "hex", "hexes")
    liege = f", a vassal of {report.liege.name}" if report.liege else ""
    ruler = " ".join(filter(None, ("ruled by", domain.title, report.ruler_name))) if report.ruler_name else ""
    return " · ".join(filter(None, (f"{domain.classification.capitalize()}, {size}{liege}", ruler, printed.date)))


def _headline(column: Column, printed: PrintedReport) -> Strip:
    report = printed.report
    boxes = [
        Box("Families", figure(report.domain.families), f"of at most {report.limit.text}"),
        Box("Morale", signed(report.domain.morale), report.morale_level),
        Box("Treasury", report.treasury.text, "today"),
        Box("Average month", report.average_month.text, "before investment"),
        Box("Stronghold", printed.stronghold.text, f"{gp(report.minimum_stronghold)} secures the land"),
    ]
    return column.boxes(boxes, 12)


def _land(close_up: CloseUp | None, height: float) -> list[Strip]:
    if close_up is None:
        return []

    def draw(pen: Pen, area: Area) -> None:
        pen.place(FigureFlowable(pen.setter, close_up(area.width, area.height, inf)), area.x, area.top)

    return [Strip(height, draw, lead=3, grows=True)]


def _money(ledger: Ledger) -> dict[str, Line]:
    return {line.key: line for line in ledger.in_full() if line not in ledger.people}


def _amount(line: Line | None) -> str:
    if line is None:
        return ""
    return (gold(line.value) if line.unit is Unit.MONEY else line.text) + (" *" if line.is_overridden else "")


def _statement(column: Column, printed: PrintedReport) -> list[Strip]:
    """The open month, beside the one before."""
    now = _money(printed.report.ledger)
    before = _money(printed.closed[1]) if printed.closed else {}
    order = [line.key for line in printed.report.ledger.lines]
    order.insert(order.index("garrison"), "gross")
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
    columns = (("In gp", 3.1), (f">{last}", 2.3), (">This month", 1.9), ("", 0.15), ("How", 6.4))
    return column.section("Revenue and expenses", column.table(columns, rows, bold=("Gross revenue", "Net income")))


def _besides(column: Column, printed: PrintedReport) -> list[Strip]:
    """The closed month's money that is outside its statement."""
    if not printed.closed:
        return []
    month, ledger = printed.closed
    return column.section(f"Also in {month}", column.pairs([(line.label, line.text) for line in ledger.besides], 0.25))


def _people(column: Column, printed: PrintedReport) -> list[Strip]:
    report = printed.report
    growth = printed.closed[1].people[0].parts[1:] if printed.closed else ()
    modifiers = "".join(f"; {part.label.lower()} {part.text}" for part in report.next_morale_roll.parts)
    odds = ", ".join(f"{line.label} {line.text}" for line in report.morale_odds)
    roll = f"{report.next_morale_roll.text}{modifiers}. Base {report.base_morale.text}. {odds}"
    entries = {
        "Location": ", ".join(printed.hexes),
        "Last month's families": "; ".join(f"{part.label.lower()} {part.text}" for part in growth).capitalize(),
        "Effects of morale": " ".join(report.morale_effects),
        "Next morale roll": roll if odds else "",
        "Next festival": printed.next_festival,
        "Invested so far": gp(printed.invested),
    } | {name: does for _, name, does in printed.effects}
    return column.section("Land and people", column.entries(entries))


def _stronghold(column: Column, printed: PrintedReport) -> list[Strip]:
    works = [
        (
            f"{each.works.name}, {each.value.text}",
            f"{each.progress}. "
            + ", ".join(f"{part.label} ({part.why})" if part.why else part.label for part in each.value.parts),
        )
        for each in printed.works
    ]
    return column.section("Stronghold", column.entries(works))


def _garrison(column: Column, printed: PrintedReport) -> list[Strip]:
    required, actual = printed.garrison
    troops = [
        (
            band.name + (", away" if band.hireling.away else ""),
            f"{figure(band.hireling.quantity)} × {gp(band.hireling.wage)}",
        )
        for band in printed.troops
    ]
    flat = [("At a flat rate", f"{gp(printed.report.domain.garrison_rate)} a family")]
    return column.section(
        "Garrison", column.pairs(troops or flat, 0.3), f"{actual.text} a month, of {required.text} required"
    )


def _towns(column: Column, printed: PrintedReport) -> list[Strip]:
    entries = [
        (
            each.town.name,
            f"{each.size}, market {each.market.text}. {figure(each.town.families)} families of {each.limit.text};"
            f" {gp(each.town.invested)} invested; morale {signed(each.town.morale)}; net {each.net.text} a month.",
        )
        for each in printed.towns
    ]
    return column.section("Towns", column.entries(entries))


def _realm(column: Column, printed: PrintedReport) -> list[Strip]:
    families, domains, *_ = printed.realm
    bonds = {
        title: "; ".join(each.what for each in printed.bonds if each.is_duty == is_duty) or "None"
        for title, is_duty in (("Favors from the liege", False), ("Duties to the liege", True))
        if printed.report.liege
    }
    rows = [
        (
            "; ".join((each.name, *(bond.what for bond in each.bonds))),
            each.ruler,
            "" if each.families is None else figure(each.families),
            gold(each.tax),
        )
        for each in printed.vassals
    ]
    columns = (("Vassal, favors and duties", 4.6), ("Ruler", 3), (">Families", 1.5), (">Tax, gp", 1.6))
    strips = [*column.entries(bonds), *column.table(columns, rows)]
    return column.section("Realm", strips, f"{families.text} families in {count(domains.value, 'domain')}")


def _commitments(column: Column, printed: PrintedReport) -> list[Strip]:
    return column.section("Lines and debts", lines_and_debts(column, printed.commitments))
