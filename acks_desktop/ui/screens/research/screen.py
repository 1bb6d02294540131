"""The casters, beside one caster's queue."""

from collections.abc import Callable
from functools import partial
from typing import Any

from acks_desktop.campaign.ledger.queries import explain_balance
from acks_desktop.campaign.research import actions
from acks_desktop.campaign.research.queries import Caster, QueueEntry, casters, queue_of
from acks_desktop.campaign.roster.actions import edit_character
from acks_desktop.campaign.view import Link, View
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gold
from acks_desktop.store.tables.research import OPEN_STATES
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.research.planner import Planner
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, label, retitle, row, yielding
from acks_desktop.ui.widgets.fields import Field, money_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.screen import ListScreen
from acks_desktop.ui.widgets.tables import Table

_SYMBOLS = {
    "working": "flask",
    "queued": "timer-sand",
    "paused": "pause",
    "succeeded": "check",
    "failed": "close",
    "cancelled": "cancel",
}


class ResearchScreen(ListScreen[Caster]):
    subject = "caster"

    def __init__(self, desk: Desk) -> None:
        listed: list[Column[Caster]] = [
            Column("Caster", lambda each: each.name),
            Column("Queue", lambda each: each.queued or None, width=52, right=True),
        ]
        super().__init__(desk, Table("Casters", Layout(listed, lambda each: each.id)))
        self._show_day: Callable[[int], str] = str
        self._name = yielding(label("", "title"))
        self._about = button(
            "", lambda: desk.go(Link("character", self.current_id)), "account-outline", "link", "On the roster"
        )
        (self._purse,) = self.why.cards(1, notes=False)
        self.library = Form(
            [money_field("library", "Own library"), money_field("borrowed_library", "Borrowed library")],
            2,
            self._edit_library,
        )
        columns: list[Column[QueueEntry]] = [
            Column("Spell", lambda each: each.project.name, symbol=lambda each: _SYMBOLS[each.project.state]),
            Column(
                "Status",
                lambda each: each.status,
                width=152,
                ink=lambda each: {"succeeded": "good", "failed": "bad"}.get(each.project.state, ""),
            ),
            Column("Days", lambda each: f"{each.days_done} of {each.project.days}", width=76, right=True),
            Column("Cost, gp", lambda each: each.project.cost, gold, 68, True),
            Column("Chance", lambda each: each.quote and each.quote.chance.text, width=58, right=True),
            Column("Ends", lambda each: each.ends, lambda day: self._show_day(day).replace(", year", ","), 128),
        ]
        self.queue = Table(
            "Queue",
            Layout(columns, lambda each: each.id),
            sortable=False,
            empty="Nothing is queued. Research a spell to begin.",
        )
        self.why.watch(self.queue, self._explain_entry)
        self.queue.picked.connect(self._enable_buttons)
        self._pause = button("Pause", self._pause_or_resume, "pause")
        self._for_open_project = [
            button("Earlier", partial(self._move, -1), "arrow-up"),
            button("Later", partial(self._move, 1), "arrow-down"),
            self._pause,
            button("Cancel", partial(self._act, "Cancel", actions.cancel_project), "cancel"),
        ]
        self.arrange(
            column(self.table.filter_box(), self.table),
            column(
                column(self._name, row(self._about, STRETCH), gap=0),
                row((self._purse, 1), (self.library, 2), gap=12),
                row(button("Research a spell…", self._plan, "plus", "primary"), STRETCH, *self._for_open_project),
                (self.queue, 1),
            ),
            empty_page(
                "flask-outline",
                "No spellcasters yet",
                "Each caster on the roster has a queue here. Research costs gold, takes days on the "
                "clock, and ends in a throw.",
                button("Go to the roster", partial(desk.go, Link("character")), "account-group-outline", "primary"),
            ),
            208,
        )

    def load_rows(self, view: View) -> list[Caster]:
        rows = casters(view)
        self.current_id = self.current_id or next((each.id for each in rows if each.queued), 0)
        return rows

    def show_detail(self, view: View, row_id: int) -> None:
        caster, self._show_day = view.get(Character, row_id), view.calendar.show
        self._name.setText(caster.name)
        self._about.setText(f"{view.book.classes[caster.class_key].name} {caster.level}")
        self._purse.show_line(explain_balance(view, caster.purse_id, "Purse"))
        self.library.show_values(caster.model_dump(), row_id)
        self.queue.show_rows(queue_of(view, row_id))
        self._enable_buttons()
        self.why.refresh(None)

    def _explain_entry(self) -> Line | None:
        entry = self.queue.current()
        if entry is None:
            return None
        if entry.quote is None:
            return Line(
                f"{entry.project.name}: cost",
                entry.project.cost,
                Unit.MONEY,
                entry.project.outcome,
                "Researching Spells",
            )
        return entry.quote.summary(entry.project.name)

    def _enable_buttons(self) -> None:
        entry = self.queue.current()
        for each in self._for_open_project:
            each.setEnabled(bool(entry and entry.project.state in OPEN_STATES))
        retitle(self._pause, "Resume" if entry and entry.project.state == "paused" else "Pause")

    def _edit_library(self, field: Field, value: Any) -> None:
        self.desk.act(
            f"{self._name.text()}: library", lambda tx: edit_character(tx, self.current_id, **{field.key: value})
        )

    def _act(self, verb: str, action: Callable[..., None], *more: int) -> None:
        if entry := self.queue.current():
            self.desk.act(f"{verb} {entry.project.name}", lambda tx: action(tx, entry.id, *more))

    def _move(self, by: int) -> None:
        self._act("Move", actions.move_project, self.queue.currentIndex().row() + by)

    def _pause_or_resume(self) -> None:
        verb = self._pause.text()
        self._act(verb, actions.pause_project if verb == "Pause" else actions.resume_project)

    def _plan(self) -> None:
        Planner(self.desk, self, self.current_id).open()


create = ResearchScreen
