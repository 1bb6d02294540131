"""Dealing strips onto pages, in columns. Pages are planned before they are drawn, so that plans can be compared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from reportlab.platypus import Flowable

from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Column, Drawing, Strip, height_of
from acks_desktop.pdf.fonts import Typesetter
from acks_desktop.pdf.pen import Area, Pen

GUTTER = 16
SIZES = (8.5, 7.6)  # of type: the usual, and that which may save a page
_SCRAP = 0.3  # of a page
_LEAST_NOTES = 52


@dataclass
class Page:
    drawings: list[tuple[Drawing, Area]] = field(default_factory=list)
    used: float = 0


def _one_column(strips: Sequence[Strip], start: int, room: float, *, must: bool) -> tuple[list[Strip], int]:
    """What fits from `start` on, and where it ends. If it `must` take something, it parts what should keep together."""
    again = list(strips[start].again) if (start and not strips[start - 1].keeps) or (must and start) else []
    used = height_of(again) - (0 if again else strips[start].lead)
    end = start
    while end < len(strips) and (used := used + strips[end].lead + strips[end].height) <= room + 0.01:
        end += 1
    kept = end
    while start < kept < len(strips) and strips[kept - 1].keeps:
        kept -= 1
    if kept == start and must:
        kept = max(end, start + 1)
    return ([*again, *strips[start:kept]] if kept > start else []), kept


def _deal(strips: Sequence[Strip], start: int, number: int, room: float, must: bool) -> tuple[list[list[Strip]], int]:
    columns: list[list[Strip]] = []
    while start < len(strips) and len(columns) < number:
        column, start = _one_column(strips, start, room, must=must)
        columns.append(column)
    return columns, start


class Leaves:
    """`ends_early` is a page's index, and the room that it leaves so that the next has more than a scrap."""

    def __init__(self, setter: Typesetter, width: float, height: float, ends_early: tuple[int, float] = (0, 0)) -> None:
        self.setter = setter
        self.width = width
        self.height = height
        self.pages = [Page()]
        self._ends_early = ends_early

    def fresh(self, ends_early: tuple[int, float] = (0, 0)) -> "Leaves":
        return Leaves(self.setter, self.width, self.height, ends_early)

    def column(self, size: float, across: int = 1) -> Column:
        return Column(self.setter, (self.width + GUTTER) / across - GUTTER, size)

    @property
    def room(self) -> float:
        page, early = self._ends_early
        return self.height - self.pages[-1].used - (early if page == len(self.pages) - 1 else 0)

    @property
    def shortfall(self) -> float:
        """How much more the last page needs, to be no scrap."""
        return max(0, self.height * _SCRAP - self.pages[-1].used) if len(self.pages) > 1 else 0

    def turn(self) -> None:
        if self.pages[-1].used:
            self.pages.append(Page())

    def _lead(self, strip: Strip) -> float:
        return strip.lead if self.pages[-1].used else 0

    def _place(self, columns: Sequence[Sequence[Strip]], shares: Sequence[float], lead: float, fill: float = 0) -> None:
        """Strips that grow make their column as tall as `fill`."""
        page = self.pages[-1]
        top = page.used + lead
        for strips, area in zip(columns, Area(0, top, self.width, 0).split(shares, GUTTER), strict=False):
            growing = sum(each.grows for each in strips)
            spare = max(0, fill - height_of(strips)) / growing if growing else 0
            y = top - (strips[0].lead if strips else 0)
            for each in strips:
                height = each.height + (spare if each.grows else 0)
                page.drawings.append((each.draw, Area(area.x, y + each.lead, area.width, height)))
                y += each.lead + height
            if strips:
                page.used = max(page.used, y)

    def fits(self, strips: Sequence[Strip], across: int = 1) -> bool:
        return not strips or _deal(strips, 0, across, self.room - self._lead(strips[0]), False)[1] == len(strips)

    def flow(self, strips: Sequence[Strip], across: int = 1) -> None:
        """Down each column in turn, and on to more pages. The last columns are made even."""
        start = 0
        while start < len(strips):
            lead = self._lead(strips[start])
            room = self.room - lead
            is_fresh = self.pages[-1].used <= ornament.MASTHEAD
            columns, end = _deal(strips, start, across, room, is_fresh)
            if end == len(strips) and across > 1:
                columns = _evened(strips, start, across, room) or columns
            self._place(columns, [1] * across, lead)
            start = end
            if start < len(strips):
                self.turn()

    def abreast(self, columns: Sequence[Sequence[Strip]], shares: Sequence[float] = (), spare: float = -1) -> bool:
        """Each in its own column, if all fit. They grow to the tallest, or else until only `spare` room is left."""
        lead = self._lead(next(each[0] for each in columns if each))
        tallest = max(map(height_of, columns))
        room = self.room - lead - max(0, spare)
        if tallest > room:
            return False
        self._place(columns, shares or [1] * len(columns), lead, tallest if spare < 0 else room)
        return True

    def rule_the_rest(self, title: str = "Jottings") -> None:
        """Whatever room is left on each page is for a pencil."""
        column = self.column(SIZES[0])
        for number, page in enumerate(self.pages, 1):
            top = page.used + 9 if page.used else 0
            if self.height - top >= _LEAST_NOTES:
                lines = Area(0, top + ornament.HEADING, self.width, self.height - top - ornament.HEADING - 2)
                page.drawings.append((column.heading(title).draw, Area(0, top, self.width, ornament.HEADING)))
                page.drawings.append((column.pencil(f"{title} on page {number}").draw, lines))
                page.used = self.height

    def flowables(self, subject: str = "", *, fillable: bool = False) -> list[Flowable]:
        """One for each page."""
        return [_Leaf(self, page, subject, fillable) for page in self.pages]


def _evened(strips: Sequence[Strip], start: int, across: int, room: float) -> list[list[Strip]] | None:
    best = None
    low = height_of(strips[start:]) / across - 12
    high = room
    while high - low > 4:
        trial = (low + high) / 2
        columns, end = _deal(strips, start, across, trial, False)
        if end == len(strips):
            best = columns
            high = trial
        else:
            low = trial
    return best


class _Leaf(Flowable):
    def __init__(self, leaves: Leaves, page: Page, subject: str, fillable: bool) -> None:
        super().__init__()
        self.width = leaves.width
        self.height = leaves.height
        self._setter = leaves.setter
        self._page = page
        self._subject = subject
        self._fillable = fillable

    def draw(self) -> None:
        self.canv.translate(0, self.height)
        pen = Pen(self.canv, self._setter, self._subject, fillable=self._fillable)
        ornament.border(pen, Area(0, 0, self.width, self.height))
        for draw, area in self._page.drawings:
            draw(pen, area)


def shortest(
    blank: Leaves, plans: Iterable[Callable[[Leaves], object]], enough: int = 1, *, settled: int = 0
) -> Leaves:
    """The first plan that takes `enough` pages or else the fewest, with no scrap on the last if that can be helped.

    So many pages at the start are `settled`, and give up nothing to the last.
    """
    tried = []
    for plan in plans:
        leaves = blank.fresh()
        plan(leaves)
        tried.append((leaves, plan))
        if len(leaves.pages) <= enough and not leaves.shortfall:
            break
    best, plan = min(tried, key=lambda each: (len(each[0].pages), bool(each[0].shortfall)))
    if not best.shortfall or len(best.pages) - 1 <= settled:
        return best
    early = best.shortfall + best.height - best.pages[-2].used
    evened = blank.fresh((len(best.pages) - 2, min(early, best.height / 2)))
    plan(evened)
    return evened if len(evened.pages) == len(best.pages) else best
