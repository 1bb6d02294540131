"""Sinkholes of evil on the map and on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count
from acks_desktop.rules.sinkholes import grade_of, yearly_chance
from acks_desktop.store.tables.sinkholes import Rising, Sinkhole


def active_sinkholes(view: View, **where: int) -> list[tuple[Sinkhole, str]]:
    """Those that are not clean, with their grades, the worst first."""
    found = [(each, grade_of(each, view.book.further.sinkholes)) for each in view.all(Sinkhole, **where)]
    return sorted(
        (each for each in found if each[1]), key=lambda each: -list(view.book.further.sinkholes.grades).index(each[1])
    )


def sinkhole_at(view: View, map_id: int, cell: Cell) -> tuple[Sinkhole, str] | None:
    return next(iter(active_sinkholes(view, map_id=map_id, col=cell[0], row=cell[1])), None)


def _check(tx: Tx, place: Sinkhole) -> None:
    place.check_day = tx.today + tx.calendar.days_in_year
    if not place.shadowed and (chance := yearly_chance(place, tx.book.further.sinkholes).value):
        cup = tx.cup("sinkhole", place.id)
        link = Link(Subject.SINKHOLE, place.id)
        place.shadowed = cup.roll(100) <= chance
        result = "its dead have shadowed it" if place.shadowed else "its dead lie quiet"
        tx.offer_roll("sinkhole", place.id, cup, f"{place.name}: shadowed, {chance}%", result)
        tx.log_roll(cup, f"{place.name}, with a {chance}% chance: {result}", link)
        if place.shadowed:
            tx.note("map", f"{place.name} has become a sinkhole of evil", link)


def _fester(tx: Tx) -> None:
    for place in tx.all(Sinkhole):
        if place.check_day <= tx.today:
            _check(tx, place)
    for rising in tx.all(Rising):
        if rising.due_day <= tx.today:
            told = f"{count(rising.number, 'corpse')} rose as undead at {tx.get(Sinkhole, rising.sinkhole_id).name}"
            tx.note("map", told, Link(Subject.SINKHOLE, rising.sinkhole_id))
            tx.delete(rising)


_NEXT = "SELECT min(day) FROM (SELECT check_day AS day FROM sinkhole UNION ALL SELECT due_day FROM rising)"
FESTER = Phase(lambda view: view.value(_NEXT), _fester)
