"""The tree of lieges and vassals, beside one domain."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from acks_desktop.campaign.adventure.world.notable_actions import open_notable
from acks_desktop.campaign.adventure.world.notables import figures_of, minor_ruler
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import delete_domain, edit_domain
from acks_desktop.campaign.land.domains.listing import DomainRow, domain_rows
from acks_desktop.campaign.land.domains.queries import DomainReport, domain_report
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.domains.morale import RULE
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.strongholds import Works
from acks_desktop.store.tables.world import Notable
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import rule_tables, sheet_rules
from acks_desktop.ui.panels.founding import ask_to_found
from acks_desktop.ui.panels.purse import PursePage
from acks_desktop.ui.panels.screen import Belonging, ListScreen, Pages
from acks_desktop.ui.screens.domains.garrison import GarrisonPage
from acks_desktop.ui.screens.domains.grid import DomainGrid
from acks_desktop.ui.screens.domains.ledger import LedgerPage
from acks_desktop.ui.screens.domains.morale import MoralePage
from acks_desktop.ui.screens.domains.orders_and_details import DetailsPage, OrdersPage, history_page
from acks_desktop.ui.screens.domains.realm import RealmPage
from acks_desktop.ui.screens.domains.stronghold import StrongholdPage
from acks_desktop.ui.screens.domains.town import TownPage
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    empty_page,
    label,
    prose,
    refill,
    row,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[DomainRow]] = [
    Column("Domain", lambda each: each.name, symbol=lambda each: "alert-outline" if each.is_troubled else ""),
    figure_column("Families", lambda each: each.families, 62),
    Column(
        "Net, gp",
        lambda each: each.net,
        show=lambda net: gold(round(net, -2)),
        width=70,
        right=True,
        ink=lambda each: "bad" if (each.net or 0) < 0 else "",
    ),
]


def _describe(each: DomainRow) -> str:
    return (
        f"{each.name}\nRuler: {each.ruler or 'not named'}\nMorale: {signed(each.morale)}\nTreasury: "
        f"{gold(each.treasury)} gp\nNet is for the latest closed month."
    )


_BELONGINGS = {
    Subject.WORKS: Belonging(Works, "domain_id", "Stronghold", "Works"),
    Subject.GARRISON: Belonging(Hireling, "domain_id", "Garrison", "Garrison"),
}


class DomainsScreen(ListScreen[DomainRow]):
    subject = Subject.DOMAIN
    belongings = _BELONGINGS

    def __init__(self, desk: Desk) -> None:
        layout = Layout(
            _COLUMNS,
            attrgetter("id"),
            attrgetter("liege_id"),
            _describe,
            words=lambda each: f"{each.name} {each.ruler or ''}",
        )
        super().__init__(desk, Table("Domains", layout))
        self._grid: DomainGrid | None = None
        self._is_grid = False
        self._name = yielding(label("", "title"))
        self._links = row(gap=12)
        self._warnings = prose("", "notice")
        self.cards = self.why.cards(4)
        self.pages = Pages[DomainReport](
            {
                "Ledger": partial(LedgerPage, desk, self.why, self.refresh_detail),
                "Orders": partial(OrdersPage, desk),
                "Morale": partial(MoralePage, desk, self.why),
                "Stronghold": partial(StrongholdPage, desk, self.why),
                "Garrison": partial(GarrisonPage, desk, self.why),
                "Town": partial(TownPage, desk, self.why),
                "Realm": partial(RealmPage, desk, self.why),
                "Treasury": partial(PursePage, desk, lambda report: report.domain.purse_id),
                "History": partial(history_page, desk),
                "Details": partial(DetailsPage, desk),
            },
            self.refresh_detail,
        )
        self.pages.setProperty("tight", True)
        steady = "It is in the background, and held steady. Follow it to apply the full rules."
        self._follow = button("Follow", self._follow_domain, "eye-outline", "quiet", steady)
        forecast = button("Forecast…", self._forecast, "chart-timeline-variant")
        report = button("Report…", lambda: Commands(desk, self).report_domains([self.current_id]), "file-pdf-box")
        actions = row(
            button("New domain…", self._found),
            button("Grid", self._show_grid, "table-large", hint="All domains in one grid"),
            STRETCH,
            button("Delete", self._delete, "delete-outline", "quiet"),
        )
        self.arrange(
            column(self.table.filter_box("Filter by domain or ruler…"), self.table, actions),
            column(
                column(row((self._name, 1), self._follow, forecast, report), self._links, gap=0),
                row(*((card, 1) for card in self.cards)),
                self._warnings,
                (self.pages, 1),
            ),
            empty_page(
                "castle",
                "No domains yet",
                "A domain is land, its families and a stronghold. Each month its revenue and expenses are "
                "worked out for you, up through every liege.",
                button("Found a domain…", self._found, "plus", "primary"),
                button("Import a sheet…", Commands(desk, self).import_domains, "table-arrow-left"),
            ),
            304,
        )

    def load_rows(self, view: View) -> list[DomainRow]:
        return domain_rows(view)

    def _show_grid(self) -> None:
        if self._grid is None:
            self._grid = DomainGrid(self.desk, button("Tree", self._show_tree, "file-tree", hint="Back to one domain"))
            self._pages.addWidget(self._grid)
        self._is_grid = True
        self.refresh_now()
        self._grid.grid.go_to(self.current_id, 0)
        self._grid.grid.setFocus()

    def _show_tree(self) -> None:
        assert self._grid
        self.current_id = self._grid.grid.current() or self.current_id
        self._is_grid = False
        self.refresh_now()

    def refresh(self, view: View) -> None:
        if self._grid and self._is_grid:
            self._grid.refresh(view)
            self._pages.setCurrentWidget(self._grid)
        else:
            super().refresh(view)

    def reveal(self, link: Link) -> None:
        if self._is_grid and link.id:
            self._show_tree()
        if link.subject != Subject.TOWN:
            super().reveal(link)
            return
        with self.desk.read() as view:
            town = view.first(Town, id=link.id)
        if town:
            super().reveal(Link(Subject.DOMAIN, town.domain_id))
            self.pages.turn_to("Town")
            self.findChildren(TownPage)[0].choose(town.id)

    def show_detail(self, view: View, row_id: int) -> None:
        report = domain_report(view, row_id)
        self._report = report
        domain = report.domain
        self._name.setText(domain.name)
        self._show_links(view, report)
        families, treasury, net, morale = self.cards
        families.show_line(
            report.limit,
            f"of at most {figure(report.limit.value)}{' *' if report.limit.is_overridden else ''}",
            figure(domain.families),
            "Families",
        )
        treasury.show_line(report.treasury, "in debt" if report.treasury.value < 0 else "")
        net.show_line(report.ledger.cash, "expected this month")
        effects = " ".join(report.morale_effects)
        morale.show_line(
            Line("Morale", domain.morale, Unit.SIGNED, effects, RULE),
            f"{signed(domain.morale)}, base {report.base_morale.text}",
            report.morale_level,
        )
        show_lines(self._warnings, report.warnings, 2)
        self.pages.show_subject(view, report)
        self.why.refresh(Link(Subject.DOMAIN, row_id))

    def _show_links(self, view: View, report: DomainReport) -> None:
        def link(text: str, to: Link, symbol: str, hint: str = "") -> Part:
            return button(text[:24], partial(self.desk.go, to), symbol, "link", hint)

        domain = report.domain
        minor = minor_ruler(view, report.domain)
        size = count(report.placed_hexes + domain.unplaced_hexes, "hex", "hexes")
        about = f"{view.book.domains.classifications[domain.classification].name}, {size}"
        parts: list[Part] = [label(about, "muted")]
        if report.ruler:
            parts.append(
                link(
                    report.ruler.name,
                    Link(Subject.CHARACTER, report.ruler.id),
                    "crown-outline",
                    f"The ruler. {domain.title}",
                )
            )
        elif minor:
            hint = f"{figures_of(view, minor)}. Click to make a full character."
            parts.append(button(minor.name[:24], partial(self._open_ruler, minor), "crown-outline", "link", hint))
        if report.liege:
            parts.append(
                link(report.liege.name, Link(Subject.DOMAIN, report.liege.id), "arrow-up-bold-outline", "The liege")
            )
        on_map = link(
            "Map" if seat_of(view, domain.id) else "Place it", Link(Subject.DOMAIN_ON_MAP, domain.id), "hexagon-outline"
        )
        refill(self._links, *parts, on_map, STRETCH)
        self._follow.setVisible(not domain.followed)

    def _open_ruler(self, who: Notable) -> None:
        def make(given: dict[str, Any]) -> None:
            character_id = self.desk.act("Open a ruler", lambda tx: open_notable(tx, who.id, **given))
            self.desk.go(Link(Subject.CHARACTER, character_id))

        if who.class_key:
            make({})
            return
        classes = {key: kind.name for key, kind in self.desk.book.classes.items()}
        fields = [Choice("class_key", "Class", classes), whole_field("level", "Level")]
        values = {
            "class_key": self.desk.book.characters.level_zero_becomes,
            "level": self.desk.book.strongholds.follower_level,
        }
        ask(self, f"Put {who.name} on the roster", "Make", fields, make, values, intro="The rest is rolled.")

    def _follow_domain(self) -> None:
        self.desk.act(f"Follow {self._name.text()}", lambda tx: edit_domain(tx, self.current_id, followed=True))

    def _forecast(self) -> None:
        from acks_desktop.ui.screens.domains.forecast import Forecast  # pyqtgraph is slow to import

        Forecast(self.desk, self, self._report).open()

    def _found(self) -> None:
        ask_to_found(self.desk, self, lambda domain_id: self.desk.go(Link(Subject.DOMAIN, domain_id)), {})

    def _delete(self) -> None:
        self.desk.act(f"Delete {self._name.text()}", lambda tx: delete_domain(tx, self.current_id))


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "domains", "strongholds")


create = DomainsScreen
