"""What every screen is, and the common shape of a list beside its detail."""

from collections.abc import Callable, Hashable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Signal
from PySide6.QtWidgets import QApplication, QLayout, QSplitter, QStackedLayout, QTabWidget, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import GAP, finish_editing, holding, literal, row
from acks_desktop.ui.widgets.tables import Table

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row


_LONG_LIST = 10_000  # rows


class Screen(QWidget):
    """It reads the campaign only while it is the one showing, and catches up when it is shown again.

    It is refreshed when a step touches a table that was read in its last refresh, or while it has been showing since.
    """

    moved = Signal(object)  # the Link of what the judge has selected
    outlives_rules = False  # any other is built afresh when the house rules change

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._reads = desk.reads()

    def catch_up(self) -> None:
        self.desk.showing = self._reads
        if self._reads.is_stale:
            with self.desk.campaign.read() as view:
                self._reads.catch_up(view, self.refresh)

    def make_stale(self) -> None:
        self._reads.is_stale = True

    def refresh_now(self) -> None:
        self.make_stale()
        self.catch_up()

    def refresh(self, view: View) -> None:
        """Show the campaign as it now is."""

    def reveal(self, link: Link) -> None:
        """Select what the link names, if it still exists."""

    def here(self) -> Link | None:
        """What is selected, for Back to return to."""
        return None


class HasId(Protocol):
    @property
    def id(self) -> int: ...


R = TypeVar("R", bound=HasId)
S = TypeVar("S")


class Belonging(NamedTuple):
    """Where to show something that belongs to one of a screen's rows, as an item does to a character."""

    table: type["Row"]
    owner: str  # its column
    page: str
    listing: str  # the name of the list on that page
    key: Callable[[View, Any], Hashable] = lambda _, thing: thing.id  # of its line in the list


class ListScreen(Screen, Generic[R]):
    """A list, the detail of its current row, and the panel that explains the detail's numbers."""

    subject: Subject
    belongings: ClassVar[Mapping[Subject, Belonging]] = {}
    pages: "Pages[Any]"  # of a screen that has belongings

    def __init__(self, desk: Desk, table: Table[R]) -> None:
        from acks_desktop.ui.panels.explaining import WhyPanel  # the first painting of Today loads no table

        super().__init__(desk)
        self.table = table
        self.why = WhyPanel(desk)
        self.current_id = 0
        self._pages = QStackedLayout(self)
        table.picked.connect(self._picked)

    def arrange(self, listing: QLayout, detail: QLayout, empty: QWidget, list_width: int) -> None:
        splitter = QSplitter(handleWidth=2 * GAP, childrenCollapsible=False)
        splitter.addWidget(holding(listing))
        splitter.addWidget(holding(detail))
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([list_width, 100])
        self._pages.addWidget(empty)
        self._pages.addWidget(holding(row((splitter, 1), self.why, margin=2 * GAP, gap=2 * GAP)))

    def load_rows(self, view: View) -> list[R]:
        return []

    def show_detail(self, view: View, row_id: int) -> None:
        """Fill the detail from a row that exists."""

    def refresh(self, view: View) -> None:
        is_opening = not self.table.rows.rows
        rows = self.load_rows(view)
        self.table.show_rows(rows)
        self._pages.setCurrentIndex(int(bool(rows)))
        if rows:
            if not any(each.id == self.current_id for each in rows):
                self.current_id = next(each for each in chain(self.table.rows.in_order(), rows) if each.id > 0).id
            if (current := self.table.current()) is None or current.id != self.current_id:
                self.table.select(self.current_id, reveal=False)
            if is_opening and len(rows) >= _LONG_LIST:
                self._paint_the_list()
            self.show_detail(view, self.current_id)

    def _paint_the_list(self) -> None:
        """An empire's ledger takes as long again as its tree, which need not wait for it."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.repaint()

    def refresh_detail(self) -> None:
        if self.current_id:
            with self.desk.read() as view:
                self.show_detail(view, self.current_id)

    def _picked(self, picked: R | None) -> None:
        if picked is not None and picked.id > 0 and picked.id != self.current_id:
            finish_editing()
            self.current_id = picked.id
            self.refresh_detail()
            self.moved.emit(self.here())

    def here(self) -> Link:
        return Link(self.subject, self.current_id)

    def reveal(self, link: Link) -> None:
        if link.subject in self.belongings:
            self._reveal_belonging(self.belongings[link.subject], link.id)
        elif link.id and self.table.select(link.id):
            self.current_id = link.id
            self.refresh_detail()

    def _reveal_belonging(self, place: Belonging, row_id: int | None) -> None:
        with self.desk.read() as view:
            thing = view.first(place.table, id=row_id)
            if thing is None:
                return
            key = place.key(view, thing)
        self.reveal(Link(self.subject, getattr(thing, place.owner)))
        self.pages.turn_to(place.page)
        for listing in self.pages.currentWidget().findChildren(Table):
            if listing.accessibleName() == place.listing and listing.select(key):
                listing.picked.emit(listing.current())


class Page(Protocol[S]):  # type: ignore[misc]
    def show_subject(self, view: View, subject: S) -> None: ...


class Pages(QTabWidget, Generic[S]):
    """Tabs of one subject. Each is built when it is first opened, and only the open one is kept up to date."""

    def __init__(self, pages: Mapping[str, Callable[[], Any]], turned: Callable[[], None]) -> None:
        super().__init__()
        self._titles = list(pages)
        self._makers = list(pages.values())
        self._made: dict[int, Page[S]] = {}
        self._head: list[QSize] = []
        self._least = QSize()
        self.tabBar().setUsesScrollButtons(True)
        for title in pages:
            self.addTab(holding(row()), literal(title))
        self.currentChanged.connect(lambda _: turned())

    def event(self, event: QEvent) -> bool:
        """Qt would repaint the whole page whenever a label on it changes, though only the tabs need laying out."""
        if event.type() == QEvent.Type.LayoutRequest:
            head = [each.sizeHint() for each in (self.tabBar(), self.cornerWidget()) if each and each.isVisible()]
            if head == self._head:
                self._pass_on_new_size()
                return True
            self._head = head
        return super().event(event)

    def _pass_on_new_size(self) -> None:
        least = self.minimumSizeHint()
        if least != self._least:
            self._least = least
            self.updateGeometry()

    def offer(self, title: str, applies: bool) -> None:
        """Show a tab only for the subjects that it applies to. Follow it with `show_subject`."""
        with QSignalBlocker(self):
            self.setTabVisible(self._titles.index(title), applies)

    def turn_to(self, title: str) -> None:
        self.setCurrentIndex(self._titles.index(title))

    def show_subject(self, view: View, subject: S) -> None:
        index = self.currentIndex()
        if index not in self._made:
            self._made[index] = page = self._makers[index]()
            layout = self.currentWidget().layout()
            assert layout
            layout.addWidget(page)
        self._made[index].show_subject(view, subject)
