"""The sheet's page of hijinks."""

from collections import Counter

from reportlab.platypus import Flowable

from acks_desktop.campaign.land.guilds.sheet import Books, PrintedSyndicate
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf.parts import Box, Parts


def _headline(parts: Parts, paper: PrintedSyndicate, books: Books) -> Flowable:
    boxes = [
        Box("Members", figure(books.branch.members), f"of at most {books.limit.text}"),
        Box("Hideout", gp(paper.syndicate.hideout)),
        Box("Expected a month", gp(round(books.expected.value, -2)), "after wages and trials"),
        Box("Last month", books.last_month.text),
    ]
    return parts.boxes(boxes, 12)


def _affairs(parts: Parts, books: Books) -> list[Flowable]:
    prisoners = Counter(f"{case.who}, for {charge.lower()}" for case, charge in books.prisoners)
    entries = {
        "Last month": [f"{part.label} {part.text}" for part in books.last_month.parts],
        "Awaiting trial": [case + (f" × {figure(number)}" if number > 1 else "") for case, number in prisoners.items()],
        "Treasure maps": [f"{gp(each.lead.value)}, {count(each.lead.miles, 'mile')} away" for each in books.hoards],
        "Under it": [f"{each.syndicate.name}, of {count(each.members, 'member')}" for each in books.branch.under],
    }
    return [parts.entry(name, "; ".join(items) + ".") for name, items in entries.items() if items]


def _syndicate(parts: Parts, paper: PrintedSyndicate) -> list[Flowable]:
    skills = [(f">{name.partition('-')[0]}", 0.6 + len(name.partition("-")[0]) * 0.11) for name in paper.hijinks]
    columns = [("Follower", 3.9), ("Class and level", 2.5), (">No.", 0.8), *skills, ("", 0.2), ("Orders", 3.1)]
    rows = [
        (
            (row.title if row.crew.name or row.crew.marks else "")
            + (" (means to betray)" if row.id in paper.traitors else ""),
            row.rank,
            figure(row.size),
            *throws,
            "",
            row.orders,
        )
        for row, throws in paper.crews
    ]
    books = paper.books
    about = paper.syndicate.name + (f", in {paper.base}" if paper.base else "")
    flowables: list[Flowable] = list(parts.heading("Hijinks", about, 200 if books else 70))
    if books:
        flowables.append(_headline(parts, paper, books))
    flowables.append(parts.table(columns, rows, 3 if books else 0))
    if books:
        flowables += _affairs(parts, books)
    return flowables


def hijinks(parts: Parts, sheet: Sheet) -> list[Flowable]:
    return [piece for paper in sheet.guilds for piece in _syndicate(parts, paper)]
