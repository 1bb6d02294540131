"""The syndicates, each under its guild, beside one syndicate's members, months and trials."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.statements import latest_month
from acks_desktop.campaign.land.guilds import queries, reports
from acks_desktop.campaign.land.guilds.members import head_count
from acks_desktop.campaign.land.guilds.queries import ListedSyndicate
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.guilds import Crew, Syndicate
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import rule_tables, sheet_rules
from acks_desktop.ui.panels.explaining import marked
from acks_desktop.ui.panels.screen import Belonging, ListScreen, Pages
from acks_desktop.ui.screens.guilds.management_dialogs import Management
from acks_desktop.ui.screens.guilds.members import MembersPage
from acks_desktop.ui.screens.guilds.pages import GuildPage, HoardsPage, MonthsPage, TermsPage, UntendedPage
from acks_desktop.ui.screens.guilds.trials import TrialsPage
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    empty_page,
    holding,
    label,
    menu_button,
    prose,
    retitle,
    row,
    set_entries,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_TABS = {
    "Members": MembersPage,
    "Months": MonthsPage,
    "Trials": TrialsPage,
    "Treasure maps": HoardsPage,
    "Underbosses": GuildPage,
    "Terms": TermsPage,
}


_BELONGINGS = {Subject.CREW: Belonging(Crew, "syndicate_id", "Members", "Members")}


class GuildsScreen(ListScreen[ListedSyndicate]):
    subject = Subject.SYNDICATE
    belongings = _BELONGINGS

    def __init__(self, desk: Desk) -> None:
        columns: list[Column[ListedSyndicate]] = [
            Column(
                "Syndicate",
                lambda each: each.name,
                symbol=lambda each: "gavel" if each.prisoners else "",
                ink=lambda each: "muted" if not each.is_tended else "",
            ),
            figure_column("Size", lambda each: each.members, 48),
        ]
        layout = Layout(
            columns,
            lambda each: each.id,
            lambda each: each.over,
            hint=lambda each: "\n".join(filter(None, (each.name, each.boss, each.market))),
            words=lambda each: f"{each.name} {each.boss} {each.market}",
        )
        super().__init__(desk, Table("Syndicates", layout))
        self._manage = Management(desk, self, lambda row_id: desk.go(Link(Subject.SYNDICATE, row_id)))
        self._shown = Syndicate(name="")
        self._name = yielding(label("", "title"))
        self._notice = prose("", "notice")
        self._boss = button(
            "", lambda: desk.go(Link(Subject.CHARACTER, self._shown.boss_id)), "account-outline", "link", "The boss"
        )
        self._market = button(
            "", lambda: desk.go(Link(Subject.MARKET, self._shown.market_id)), "scale-balance", "link", "Its base"
        )
        self._menu = menu_button("Manage", {})
        self._cards = self.why.cards(4)
        self.pages = Pages[Syndicate](
            {title: partial(page, desk, self.why) for title, page in _TABS.items()}, self.refresh_detail
        )
        self._untended = UntendedPage(desk, self.why)
        self._body = QStackedWidget()
        self._body.addWidget(holding(column(row(*((card, 1) for card in self._cards)), (self.pages, 1))))
        self._body.addWidget(self._untended)
        new = {"A character's syndicate…": self._manage.found, "An NPC guild…": self._manage.add_npc}
        heading = column(row((self._name, 1), self._menu), row(self._boss, self._market, STRETCH), gap=0)
        self.arrange(
            column(row((self.table.filter_box(), 1), menu_button("New", new, "plus")), self.table),
            column(heading, self._notice, (self._body, 1)),
            empty_page(
                "domino-mask",
                "No syndicates yet",
                "A thief, assassin or nightblade with a hideout sends members on hijinks. Each month rolls their "
                "takes, their arrests and their trials.",
                button("Found a syndicate…", self._manage.found, "plus", "primary"),
                button("Add an NPC guild…", self._manage.add_npc),
            ),
            216,
        )

    def load_rows(self, view: View) -> list[ListedSyndicate]:
        return queries.syndicates(view)

    def show_detail(self, view: View, row_id: int) -> None:
        self._shown = syndicate = view.get(Syndicate, row_id)
        listed = next(each for each in self.table.rows.rows if each.id == row_id)
        self._name.setText(listed.name)
        for link, text, target in (
            (self._boss, listed.boss or "No boss", syndicate.boss_id),
            (self._market, listed.market or "No base", syndicate.market_id),
        ):
            retitle(link, text[:40])
            link.setEnabled(bool(target))
        set_entries(self._menu, self._manage.entries(syndicate))
        show_lines(self._notice, [] if syndicate.members else queries.troubles(view, syndicate), 2)
        self._body.setCurrentIndex(int(bool(syndicate.members)))
        if syndicate.members:
            self._untended.show_subject(view, syndicate)
        else:
            self._show_cards(view, syndicate)
            self.pages.show_subject(view, syndicate)
        self.why.refresh(Link(Subject.SYNDICATE, row_id))

    def _show_cards(self, view: View, syndicate: Syndicate) -> None:
        members, hideout, expected, last = self._cards
        limit = queries.limit_of(view, syndicate)
        month = view.settings.open_month - 1
        members.show_line(limit, f"of at most {marked(limit)}", figure(head_count(view, syndicate.id)), "Members")
        rising = f"+{gp(syndicate.building)} being built" if syndicate.building else ""
        hideout.show_line(Line("Hideout", syndicate.hideout, Unit.MONEY, limit.why, limit.rule), rising)
        forecast = reports.forecast(reports.crew_rows(view, syndicate))
        expected.show_line(forecast, "after wages and trials", gp(round(forecast.value, -2)))
        last.show_line(
            reports.month_result(view, syndicate.id, month, "Last month"),
            view.calendar.show_month(month) if latest_month(view) is not None else "none has closed",
        )

    def reveal(self, link: Link) -> None:
        if link.subject == Subject.TRIAL:
            with QSignalBlocker(self.pages):
                self.pages.setCurrentIndex(list(_TABS).index("Trials"))
        super().reveal(link)


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "guilds", "hirelings", "domains", "markets", "trade")


create = GuildsScreen
