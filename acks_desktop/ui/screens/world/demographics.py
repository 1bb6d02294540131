"""What the book's tables expect of a realm: its townsfolk, and its people of each level."""

from functools import partial

from acks_desktop.campaign.adventure.world.realms import RealmRow, expectations, great_realms, towns_in
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.screens.world.generating import Generators
from acks_desktop.ui.widgets.basics import button, column, empty_page, fixed, row
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table


class PeoplePage(ListPage[RealmRow]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[RealmRow] = Layout(
            (
                Column("Realm", lambda each: each.name),
                Column("Ruler", lambda each: each.ruler, width=220),
                figure_column("Families", lambda each: each.families, 90),
            ),
            key=lambda each: each.id,
            parent_key=lambda each: each.liege_id,
        )
        super().__init__(desk, Table("Realms", layout))
        self._why = WhyPanel(desk)
        self._cards = self._why.cards(4, notes=False)
        self._levels = self._why.lines_table("NPCs at the most", value_width=100)
        self.table.opened.connect(lambda realm: desk.go(Link(Subject.DOMAIN, realm.id)))
        self.arrange(
            fixed(column(self.table.filter_box(), self.table), 510),
            (column(row(*((card, 1) for card in self._cards)), self._levels), 1),
            self._why,
            empty=empty_page(
                "account-group-outline",
                "No realm yet",
                "This shows how many townsfolk, and how many NPCs of each level, the book expects a realm to have.",
                button("Generate a world…", Generators(desk, self).world, "earth", "primary"),
            ),
        )

    def load_rows(self, view: View) -> list[RealmRow]:
        return great_realms(view)

    def show_detail(self, view: View, current: RealmRow | None) -> None:
        if current:
            headlines, levels = with_marks(
                partial(expectations, current.families, towns_in(view, current.id)), view.book
            )
            for card, line in zip(self._cards, headlines, strict=True):
                card.show_line(line)
            self._levels.show_rows(levels)
            self._why.refresh(None)
