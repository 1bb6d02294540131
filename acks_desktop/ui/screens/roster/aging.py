"""How old everyone is, and what the years will bring."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.aging import actions
from acks_desktop.campaign.people.aging.lifespans import Life, lives
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.choices import living_choice
from acks_desktop.ui.widgets.fields import Tick, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class AgesPage(ListPage[Life]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[Life] = Layout(
            (
                Column("Name", lambda each: each.name),
                Column("Race", lambda each: each.race.capitalize(), width=80),
                Column("Age", lambda each: each.age, width=56, right=True),
                Column("Stage", lambda each: each.stage, width=110),
                Column("Scores", lambda each: "Fit the age" if each.adjusted else "As entered", width=100),
                Column("Next", lambda each: each.outlook.label, width=180),
                Column("At", lambda each: each.outlook.text, width=140),
            ),
            key=lambda each: each.id,
        )
        super().__init__(desk, Table("Ages", layout, empty="Characters appear here once their sheets give an age."))
        self._why = WhyPanel(desk)
        self._why.watch(self.table, lambda: self.current and self.current.outlook)
        self.table.opened.connect(lambda life: desk.go(Link(Subject.CHARACTER, life.id)))
        self._form = Form(
            [Tick("aging", "Characters grow old, and die of it, as the clock runs")],
            1,
            lambda _, on: self.do("Turn aging on" if on else "Turn aging off", set_options, aging=on),
        )
        hint = "Apply the book’s cumulative adjustments, for scores that were rolled as an adult’s."
        self._adjust = self.row_button(
            "Adjust the scores for age",
            lambda: self.do("Adjust for age", actions.adjust_for_age, self.current_id),
            "tune",
            hint=hint,
        )
        buttons = row(button("Add years…", self._ask_for_years, "timer-sand"), self._adjust, STRETCH)
        about = prose(
            "Scores change on the birthday that begins a new stage. Saves against old age appear on Today.", "muted"
        )
        self.arrange((column(self._form, about, (self.table, 1), buttons), 1), self._why)

    def load_rows(self, view: View) -> list[Life]:
        self._form.show_values({"aging": options_of(view).aging})
        return lives(view)

    def show_detail(self, view: View, current: Life | None) -> None:
        self._adjust.setEnabled(bool(current and not current.adjusted))
        self._why.refresh(None)

    def _ask_for_years(self) -> None:
        is_listed = any(each.id == self.character_id for each in self.table.rows.rows)
        ask_for_years(self, self.current_id if is_listed else self.character_id)


def ask_for_years(page: Acting, character_id: int | None) -> None:
    intro = "For a curse or a spell: the character ages at a stroke, with all that the years bring."
    with page.desk.read() as view:
        fields = [whole_field("years", "Years"), living_choice(view, "character_id", "Character")]
        if all(each.id != character_id for each in lives(view)):
            fields.append(whole_field("age", "Age until now", placeholder="Not on the sheet"))
    page.ask_to("Add years", "Apply", fields, actions.grow_older, values={"character_id": character_id}, intro=intro)
