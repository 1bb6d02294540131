"""The sheet's hijinks."""

from collections import Counter

from acks_desktop.campaign.land.guilds.sheet import Books, PrintedSyndicate
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf.column import Box, Column, Strip


def _headline(column: Column, paper: PrintedSyndicate, books: Books) -> Strip:
    boxes = [
        Box("Members", figure(books.branch.members), f"of at most {books.limit.text}"),
        Box("Hideout", gp(paper.syndicate.hideout)),
        Box("Expected a month", gp(round(books.expected.value, -2)), "after wages and trials"),
        Box("Last month", books.last_month.text),
    ]
    return column.boxes(boxes, 11)


def _affairs(column: Column, books: Books) -> list[Strip]:
    prisoners = Counter(f"{case.who}, for {charge.lower()}" for case, charge in books.prisoners)
    entries = {
        "Last month": [f"{part.label} {part.text}" for part in books.last_month.parts],
        "Awaiting trial": [case + (f" × {figure(number)}" if number > 1 else "") for case, number in prisoners.items()],
        "Treasure maps": [f"{gp(each.lead.value)}, {count(each.lead.miles, 'mile')} away" for each in books.hoards],
        "Under it": [f"{each.syndicate.name}, of {count(each.members, 'member')}" for each in books.branch.under],
    }
    return column.entries([(name, "; ".join(items) + ".") for name, items in entries.items() if items])


def _syndicate(column: Column, paper: PrintedSyndicate) -> list[Strip]:
    skills = [(f"^{name.partition('-')[0]}", 0.6 + len(name.partition("-")[0]) * 0.11) for name in paper.hijinks]
    columns = [("Follower", 3.9), ("Class and level", 2.5), ("^No.", 0.8), *skills, ("Orders", 3.1)]
    rows = [
        (
            (row.title if row.crew.name or row.crew.marks else "")
            + (" (means to betray)" if row.id in paper.traitors else ""),
            row.rank,
            figure(row.size),
            *throws,
            row.orders,
        )
        for row, throws in paper.crews
    ]
    strips = column.table(columns, rows)
    if books := paper.books:
        strips = [_headline(column, paper, books), *strips, *_affairs(column, books)]
        strips[0].keeps = True
    return column.section("Hijinks", strips, paper.syndicate.name + (f", in {paper.base}" if paper.base else ""))


def hijinks(column: Column, sheet: Sheet) -> list[Strip]:
    return [strip for paper in sheet.guilds for strip in _syndicate(column, paper)]
