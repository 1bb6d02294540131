"""The casters, beside one caster's queue, holdings, congregation and sanctum."""

from collections.abc import Iterator
from functools import partial

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.holdings import Pattern, has_creatures, patterns_of
from acks_desktop.campaign.magic.research.queries import Caster, casters
from acks_desktop.campaign.records.ledger.queries import explain_balance
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.research import Component, Formula, Project, SanctumDungeon, Student
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import monster_rules, rule_tables, sheet_rules
from acks_desktop.ui.panels.creatures import CreaturesPage
from acks_desktop.ui.panels.screen import Belonging, ListScreen, Pages
from acks_desktop.ui.screens.research.divine_page import DivinePage
from acks_desktop.ui.screens.research.dungeons_page import DungeonsPage
from acks_desktop.ui.screens.research.holdings_page import HoldingsPage
from acks_desktop.ui.screens.research.queue_page import QueuePage
from acks_desktop.ui.screens.research.sanctum_page import SanctumPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, label, row, yielding
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_LINKED_PAGES = {Subject.SANCTUM: "Sanctum", Subject.SANCTUM_DUNGEON: "Dungeons"}


def _pattern_of(view: View, formula: Formula) -> Pattern:
    return next(each for each in patterns_of(view, formula.character_id) if each.id == formula.id)


_BELONGINGS = {
    Subject.STUDENT: Belonging(Student, "character_id", "Sanctum", "Students"),
    Subject.FORMULA: Belonging(Formula, "character_id", "Holdings", "Formulas", key=_pattern_of),
    Subject.MONSTER_PARTS: Belonging(Component, "character_id", "Holdings", "Monster parts"),
}


class ResearchScreen(ListScreen[Caster]):
    subject = Subject.CASTER
    belongings = _BELONGINGS

    def __init__(self, desk: Desk) -> None:
        listed: list[Column[Caster]] = [
            Column("Caster", lambda each: each.name),
            Column("Queue", lambda each: each.queued or None, width=52, right=True),
        ]
        super().__init__(desk, Table("Casters", Layout(listed, lambda each: each.id, lambda each: each.master_id)))
        self._name = yielding(label("", "title"))
        self._about = button(
            "", lambda: desk.go(Link(Subject.CHARACTER, self.current_id)), "account-outline", "link", "On the roster"
        )
        (self._purse,) = self.why.cards(1, notes=False)
        self._purse.setFixedWidth(168)
        pages = {
            "Queue": QueuePage,
            "Holdings": HoldingsPage,
            "Divine power": DivinePage,
            "Sanctum": SanctumPage,
            "Dungeons": DungeonsPage,
        }
        self.pages = Pages[Character](
            {title: partial(page, desk, self.why) for title, page in pages.items()}
            | {"Creatures": partial(CreaturesPage, desk, lambda caster: caster.id)},
            self.refresh_detail,
        )
        self.arrange(
            column(self.table.filter_box(), self.table),
            column(row((column(self._name, row(self._about, STRETCH), gap=0), 1), self._purse), (self.pages, 1), gap=0),
            empty_page(
                "flask-outline",
                "No spellcasters yet",
                "Each caster on the roster has a queue here, for spells, magic items, rituals and creatures. Research "
                "costs gold, takes days on the clock, and ends in a throw.",
                button(
                    "Go to the roster", partial(desk.go, Link(Subject.CHARACTER)), "account-group-outline", "primary"
                ),
            ),
            208,
        )

    def load_rows(self, view: View) -> list[Caster]:
        rows = casters(view)
        self.current_id = self.current_id or next((each.id for each in rows if each.queued), 0)
        return rows

    def show_detail(self, view: View, row_id: int) -> None:
        caster = view.get(Character, row_id)
        kind = view.book.classes[caster.class_key]
        magic = kind.magic.kind if kind.magic else ""
        self._name.setText(caster.name)
        self._about.setText(f"{kind.name} {caster.level}")
        self._purse.show_line(explain_balance(view, caster.purse_id, "Purse"))
        self.pages.offer("Divine power", magic == "divine")
        self.pages.offer("Sanctum", magic == "arcane")
        self.pages.offer("Dungeons", magic == "arcane" or bool(view.first(SanctumDungeon, character_id=row_id)))
        self.pages.offer("Creatures", has_creatures(view, row_id))
        self.pages.show_subject(view, caster)
        self.why.refresh(None)

    def reveal(self, link: Link) -> None:
        with self.desk.read() as view:
            project = view.first(Project, id=link.id) if link.subject == Subject.PROJECT else None
        if project or link.subject != Subject.PROJECT:
            super().reveal(Link(Subject.CASTER, project.caster_id) if project else link)
        if link.id and link.subject not in self.belongings:
            self.pages.turn_to(_LINKED_PAGES.get(link.subject, "Queue"))
        if project and (page := self.findChild(QueuePage)):
            page.reveal(project.caster_id, project.id)


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "spells", "research")
    yield from monster_rules(book)


create = ResearchScreen
