"""A sanctum's apprentices and students."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import sanctum_actions
from acks_desktop.campaign.magic.research.sanctums import apprentices_of, trial_throw
from acks_desktop.core.explain import Line
from acks_desktop.store.tables.research import Sanctum, Student
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.page import CasterPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class SanctumPage(CasterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        mages: list[Column[Character]] = [
            Column("Apprentice", lambda each: each.name),
            Column("Level", lambda each: each.level, width=64, right=True),
            Column("INT", lambda each: each.intelligence, width=56, right=True),
        ]
        self.apprentices = Table("Apprentices", Layout(mages, lambda each: each.id), empty="No apprentices.")
        self.apprentices.opened.connect(lambda each: desk.go(Link(Subject.CASTER, each.id)))
        trials: list[Column[tuple[Student, Line]]] = [
            Column("Student", lambda each: each[0].name),
            Column("INT", lambda each: each[0].intelligence, width=56, right=True),
            Column("Needs", lambda each: each[1].text, width=64, right=True),
            Column("Trial", lambda each: each[0].trial_day, self.date, 140),
        ]
        self.students = Table("Students", Layout(trials, lambda each: each[0].id), empty="No students.")
        why.watch(self.students, lambda: chosen[1] if (chosen := self.students.current()) else None)
        self._about = prose("", "muted")
        self._open = button("Open a sanctum…", self._ask_to_open, "plus", "primary")
        self._close = button(
            "Close the sanctum", lambda: self.do("Close the sanctum", sanctum_actions.close_sanctum, self.who)
        )
        self._tools = [
            holding(row(button("Take an apprentice…", self._take, "plus"), button("Release", self._release), STRETCH)),
            holding(
                row(button("Add a student…", self._add_student, "plus"), button("Dismiss", self._dismiss), STRETCH)
            ),
        ]
        top = row((self._about, 1), self._open, self._close)
        self.setLayout(column(top, (self.apprentices, 2), self._tools[0], (self.students, 3), self._tools[1]))

    def fill(self, view: View) -> None:
        caster = self.subject
        sanctum = view.first(Sanctum, character_id=caster.id)
        rules = view.book.research.sanctums
        students = sorted(view.all(Student, character_id=caster.id), key=lambda each: each.trial_day)
        self.apprentices.show_rows(apprentices_of(view, caster.id))
        self.students.show_rows([(each, trial_throw(view, each)) for each in students])
        self._open.setVisible(sanctum is None)
        for widget in (self._close, *self._tools):
            widget.setVisible(sanctum is not None)
        self._about.setText(
            f"It has room for {rules.most_apprentices} apprentices and {rules.most_students} students. Another "
            f"{rules.yearly_students} students come on {view.calendar.show(sanctum.intake_day)}."
            if sanctum
            else (
                "A sanctum draws apprentices, who can assist with items, and students, who face a trial to "
                "become mages."
            )
        )

    def _ask_to_open(self) -> None:
        rules = self.desk.book.research.sanctums
        fields = [
            Tick("attracts", "Newcomers arrive now", hint="Untick for one that is long established."),
            real_dice_field(f"{rules.apprentices} and {rules.students}"),
        ]
        intro = (
            f"It draws {rules.apprentices} apprentices, who join the roster, and {rules.students} students. The "
            "tower itself is built as a stronghold."
        )
        self.ask_to(
            "Open a sanctum",
            "Open it",
            fields,
            sanctum_actions.open_sanctum,
            self.who,
            values={"attracts": True},
            intro=intro,
        )

    def _take(self) -> None:
        with self.desk.read() as view:
            mages = view.all(Character, class_key=view.book.research.sanctums.class_key, dead=False)
        free = {each.id: each.name for each in mages if self.who not in (each.id, each.leader_id)}
        fields = [Choice("character_id", "Mage", free, searchable=True)]
        self.ask_to("Take an apprentice", "Take", fields, sanctum_actions.take_apprentice, self.who)

    def _release(self) -> None:
        if mage := self.apprentices.current():
            self.do(f"Release {mage.name}", sanctum_actions.release_apprentice, mage.id)

    def _add_student(self) -> None:
        fields = [
            Typed("name", "Name"),
            whole_field("intelligence", "Intelligence"),
            whole_field("months", "Months to the trial"),
        ]
        self.ask_to("Add a student", "Add", fields, sanctum_actions.add_student, self.who)

    def _dismiss(self) -> None:
        if chosen := self.students.current():
            self.do(f"Dismiss {chosen[0].name}", sanctum_actions.dismiss_student, chosen[0].id)
