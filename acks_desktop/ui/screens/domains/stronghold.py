"""A domain's stronghold: what stands, what is planned or being built, and whom it draws."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import stronghold_actions as actions
from acks_desktop.campaign.land.domains.estate import WorksRow, newcomers, stronghold_lines, works_rows
from acks_desktop.campaign.land.domains.followers import why_none_come
from acks_desktop.campaign.land.domains.rulers import custom_of
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.domains.designer import Designer
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, retitle, row
from acks_desktop.ui.widgets.fields import whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[WorksRow]] = [
    Column("Work", lambda each: each.works.name, width=160),
    gold_column("Value", lambda each: each.value.value, 84),
    Column("Progress", lambda each: each.progress, ink=lambda each: "muted" if each.works.state != "building" else ""),
]
_VERBS = {"plan": "Begin…", "building": "Pause", "paused": "Resume"}


class StrongholdPage(DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(3)
        self._table = table = Table(
            "Works",
            Layout(_COLUMNS, lambda each: each.works.id),
            sortable=False,
            empty="Design a stronghold, or an addition to it, from the book's price list.",
        )
        why.watch(table, lambda: each.value if (each := table.current()) else None)
        self._step = button("Begin…", self._take_step, "hammer")
        self._edit = button("Edit…", self._redesign, "pencil-outline")
        self._drop = button("Abandon", self._abandon, "delete-outline", "quiet")
        self._newcomers = prose("", "muted")
        self._call = button(
            "Call them", lambda: self.do("Call followers", actions.call_followers, self.domain.id), "bugle"
        )
        self._came = button("They came before play", self._came_before, role="quiet")
        design = button("Design…", lambda: Designer(desk, self, self.domain.id).open(), "pencil-ruler")
        self.setLayout(
            column(
                row(*((card, 1) for card in self._cards)),
                (table, 1),
                row(design, self._edit, self._step, STRETCH, self._drop),
                row((self._newcomers, 1), self._call, self._came),
            )
        )
        table.settled.connect(self._enable)
        table.opened.connect(self._redesign)

    def fill(self, view: View) -> None:
        report = self.subject
        domain = report.domain
        (value, secured) = stronghold_lines(view, report)
        upkeep = next(line for line in report.ledger.lines if line.key == "upkeep")
        self._cards[0].show_line(
            value, f"{gp(report.minimum_stronghold)} is the least", caption=custom_of(view, domain).stronghold
        )
        self._cards[1].show_line(secured, f"of {figure(report.placed_hexes + domain.unplaced_hexes)}")
        self._cards[2].show_line(upkeep, "a month", gp(-upkeep.value), "Upkeep")
        rows = works_rows(view, domain.id)
        self._table.show_rows(rows)
        if rows and self._table.current() is None:
            self._table.select(rows[-1].works.id)
        can_call = not why_none_come(view, domain, domain.stronghold)
        self._newcomers.setText("This stronghold can draw followers." if can_call else newcomers(view, domain))
        self._call.setVisible(can_call)
        self._came.setVisible(can_call and not domain.unsettled)

    def _enable(self) -> None:
        state = each.works.state if (each := self._table.current()) else ""
        retitle(self._step, _VERBS.get(state, _VERBS["plan"]))
        self._edit.setEnabled(state == "plan")
        for each_button in (self._step, self._drop):
            each_button.setEnabled(state in _VERBS)

    def _redesign(self) -> None:
        if (each := self._table.current()) and each.works.state == "plan":
            Designer(self.desk, self, self.domain.id, each.works).open()

    def _take_step(self) -> None:
        each = self._table.current()
        assert each
        works = each.works
        if works.state == "plan":
            done = whole_field(
                "days_done", "Days already done", placeholder="None", hint="For work that began before play."
            )
            intro = f"{each.progress}. It is paid for a month at a time, in advance."
            self.ask_to(f"Build {works.name}", "Begin", [done], actions.begin_works, works.id, intro=intro)
        else:
            action = actions.pause_works if works.state == "building" else actions.resume_works
            self.do(f"{_VERBS[works.state]} {works.name}", action, works.id)

    def _abandon(self) -> None:
        if each := self._table.current():
            self.do(f"Abandon {each.works.name}", actions.abandon_works, each.works.id)

    def _came_before(self) -> None:
        self.do("Followers came before play", edit_character, self.domain.ruler_id, drew_followers=True)
