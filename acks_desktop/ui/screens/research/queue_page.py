"""One caster's queue, under the timeline that it shares with master or assistants."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import actions
from acks_desktop.campaign.magic.research.components import SEPARATOR, named
from acks_desktop.campaign.magic.research.kinds import KINDS, POWER_USES
from acks_desktop.campaign.magic.research.plans import appraise
from acks_desktop.campaign.magic.research.queries import QueueEntry, lanes, queue_of, state_of
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.page import CasterPage, components_choice
from acks_desktop.ui.screens.research.planner import Planner
from acks_desktop.ui.screens.research.queue_table import QueueTable
from acks_desktop.ui.screens.research.timeline import Timeline
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    menu_button,
    prose,
    retitle,
    row,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column

_SYMBOLS = {
    "working": "flask",
    "held": "alert-outline",
    "queued": "timer-sand",
    "paused": "pause",
    "succeeded": "check",
    "failed": "close",
    "cancelled": "cancel",
}


def _ink(entry: QueueEntry) -> str:
    return "notice_ink" if entry.is_stuck else {"succeeded": "good", "failed": "bad"}.get(entry.project.state, "")


class QueuePage(CasterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        columns: list[Column[QueueEntry]] = [
            Column("Project", lambda each: each.title, symbol=lambda each: _SYMBOLS[each.project.state]),
            Column("Status", lambda each: each.status, width=184, ink=_ink),
            Column("Days", lambda each: each.progress, width=80, right=True),
            gold_column("Cost", lambda each: each.project.cost + each.project.precious, 68),
            Column("Chance", lambda each: each.quote and each.quote.chance().text, width=58, right=True),
            Column("Ends", lambda each: each.ends, self.date, 116),
        ]
        empty = "Nothing is queued. Research a spell or make an item to begin."
        self.queue = QueueTable("Queue", Layout(columns, lambda each: each.id), sortable=False, empty=empty)
        self.timeline = Timeline()
        self._about = prose("", "muted")
        self._problems = prose("", "notice")
        self._pause = button("Pause", self._pause_or_resume, "pause")
        self._throw = button("Throw…", self._ask_throw, "dice-d20-outline", "primary", "Make the throw now")
        self._adjust = button("Adjust…", self._ask_terms, "tune", hint="Its components, repeats, modifier and dice")
        self._repeat = button("Repeat", partial(self._act, "Repeat", actions.repeat_project), "repeat")
        self._for_open_project = [
            button("", partial(self._move, -1), "arrow-up", hint="Earlier"),
            button("", partial(self._move, 1), "arrow-down", hint="Later"),
            self._pause,
            button("Cancel", partial(self._act, "Cancel", actions.cancel_project), "cancel"),
        ]
        self._away = button("Away…", self._leave_or_return, "exit-run", hint="Time away pauses the queue")
        spell, item, *others = (f"{kind.title}…" for kind in KINDS.values())
        plans = {f"{kind.title}…": partial(self._plan, key) for key, kind in KINDS.items()}
        starters = row(
            button(spell, plans[spell], "plus", "primary"),
            button(item, plans[item], "plus", "primary"),
            menu_button("Other work", {title: plans[title] for title in others}),
            STRETCH,
            self._away,
        )
        tools = row(*self._for_open_project, self._repeat, self._adjust, STRETCH, self._throw)
        self.setLayout(column(starters, self.timeline, (self.queue, 1), self._about, self._problems, tools))
        why.watch(self.queue, self._explain_entry)
        self.queue.picked.connect(self._follow_selection)
        self.timeline.picked.connect(self.reveal)
        for source in (self.queue, self.timeline):
            source.dropped.connect(self._drop)

    def fill(self, view: View) -> None:
        """The selection goes to what most needs the judge: work that has just been held, or else just been queued."""
        caster = self.subject
        entries = queue_of(view, caster.id)
        before = {each.id: each.project.state for each in self.queue.rows.rows}
        held = [each for each in entries if each.project.state == "held" != before.get(each.id)]
        fresh = [each for each in entries if each.id not in before and each.project.state in OPEN_STATES]
        self.queue.show_rows(entries)
        if wanted := held or fresh or (entries if self.queue.current() is None else []):
            self.queue.select(wanted[0].id)
        self.timeline.show_lanes(lanes(view, caster.id), view.calendar, view.today)
        retitle(self._away, "Back now" if caster.away_until else "Away…")
        self._describe(view)

    def _follow_selection(self) -> None:
        with self.desk.read() as view:
            self._describe(view)

    def _describe(self, view: View) -> None:
        entry = self.queue.current()
        state = entry.project.state if entry else ""
        has_throw = bool(entry and entry.project.kind in KINDS)
        for each in self._for_open_project:
            each.setEnabled(state in OPEN_STATES)
        self._repeat.setEnabled(has_throw)
        self._adjust.setEnabled(has_throw and state in OPEN_STATES)
        self._throw.setVisible(state == "held")
        retitle(self._pause, "Resume" if state == "paused" else "Pause")
        self.timeline.select(entry.id if entry else 0)
        project = view.get(Project, entry.id) if entry else None
        show_lines(self._about, [facts] if project and (facts := state_of(view, project)) else [])
        show_lines(self._problems, appraise(view, project).warnings if project and self._adjust.isEnabled() else [], 3)

    def reveal(self, caster_id: int, project_id: int) -> None:
        if caster_id != self.who:
            self.desk.go(Link(Subject.CASTER, caster_id))
        self.queue.select(project_id)
        self.queue.picked.emit(self.queue.current())

    def _explain_entry(self) -> Line | None:
        entry = self.queue.current()
        if entry is None:
            return None
        if entry.quote is None:
            project = entry.project
            why = f"{gp(project.cost)} for the work and {gp(project.precious)} of precious materials. {project.outcome}"
            return Line(f"{project.name}: cost", project.cost + project.precious, Unit.MONEY, why, "Magic Research")
        return entry.quote.chance(entry.project.name)

    def _act(self, verb: str, action: Callable[..., None], *more: int) -> None:
        if entry := self.queue.current():
            self.do(f"{verb} {entry.project.name}", action, entry.id, *more)

    def _move(self, by: int) -> None:
        self._act("Move", actions.move_project, self.queue.currentIndex().row() + by)

    def _drop(self, entry: QueueEntry, place: int) -> None:
        self.do(f"Move {entry.project.name}", actions.move_project, entry.id, place)

    def _pause_or_resume(self) -> None:
        verb = self._pause.text()
        self._act(verb, actions.pause_project if verb == "Pause" else actions.resume_project)

    def _leave_or_return(self) -> None:
        if self._away.text() == "Back now":
            self.do(f"{self.name} is back", actions.set_away, self.who, 0)
        else:
            intro = (
                "Work stops, and keeps its days. A party's travels, and bed rest, stop it without being entered here."
            )
            self.ask_to(
                f"{self.name} goes away",
                "Leave",
                [whole_field("days", "Days")],
                actions.set_away,
                self.who,
                intro=intro,
            )

    def _ask_throw(self) -> None:
        if (entry := self.queue.current()) and entry.quote:
            needs = " ".join(
                f"{odds.name} needs {odds.natural_needed} or more on the die." for odds in entry.quote.throws
            )
            dice = real_dice_field(f"{len(entry.quote.throws)}d{self.desk.book.research.die}")
            self.ask_to(f"Throw for {entry.project.name}", "Throw", [dice], actions.make_throw, entry.id, intro=needs)

    def _ask_terms(self) -> None:
        if entry := self.queue.current():
            project = entry.project
            fields: list[Field] = [whole_field("repeats", "Repeats"), whole_field("modifier", "Modifier to the throw")]
            with self.desk.read() as view:
                if project.components:
                    fields.append(components_choice(view))
                values = project.model_dump()
                values |= {"monster": named(view, project.monster)} if SEPARATOR in project.monster else {}
                magic = view.book.classes[view.get(Character, self.who).class_key].magic
            if KINDS[project.kind].takes_power and magic and magic.kind == "divine":
                fields.append(Choice("power_use", "Divine power", POWER_USES))
            fields.append(Tick("own_dice", "Wait for real dice"))
            self.ask_to(f"Adjust {project.name}", "Save", fields, actions.adjust_project, entry.id, values=values)

    def _plan(self, kind: str) -> None:
        Planner(self.desk, self, self.who, kind).open()
