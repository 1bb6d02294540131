"""A sanctum's apprentices and students."""

from acks_desktop.campaign.research import sanctum_actions
from acks_desktop.campaign.research.sanctums import apprentices_of, trial_throw
from acks_desktop.campaign.view import Link, View
from acks_desktop.core.explain import Line
from acks_desktop.store.tables.research import Sanctum, Student
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.research.page import CasterPage
from acks_desktop.ui.widgets.basics import button, column, label, row, yielding
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.fields import Tick, real_dice_field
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
        self.apprentices.opened.connect(lambda each: desk.go(Link("caster", each.id)))
        trials: list[Column[tuple[Student, Line]]] = [
            Column("Student", lambda each: each[0].name),
            Column("INT", lambda each: each[0].intelligence, width=56, right=True),
            Column("Needs", lambda each: each[1].text, width=64, right=True),
            Column("Trial", lambda each: each[0].trial_day, self.date, 140),
        ]
        self.students = Table("Students", Layout(trials, lambda each: each[0].id), empty="No students.")
        why.watch(self.students, lambda: chosen[1] if (chosen := self.students.current()) else None)
        self._about = yielding(label("", "muted", wrap=True))
        self._open = button("Open a sanctum…", self._ask_to_open, "plus", "primary")
        self._close = button(
            "Close the sanctum", lambda: self.do("Close the sanctum", sanctum_actions.close_sanctum, self.who)
        )
        self.setLayout(
            column(row((self._about, 1), self._open, self._close), (self.apprentices, 2), (self.students, 3))
        )

    def fill(self, view: View, caster: Character) -> None:
        sanctum, rules = view.first(Sanctum, character_id=caster.id), view.book.research.sanctums
        students = sorted(view.all(Student, character_id=caster.id), key=lambda each: each.trial_day)
        self.apprentices.show_rows(apprentices_of(view, caster.id))
        self.students.show_rows([(each, trial_throw(view, each)) for each in students])
        self._open.setVisible(sanctum is None)
        self._close.setVisible(sanctum is not None)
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
