"""Characters who have become monsters."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.transformations import actions
from acks_desktop.campaign.people.transformations.forms import MonsterForm, forms
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_PURPOSE = "A character who becomes a monster takes its figures onto the sheet, and gains Hit Dice in place of levels."


class TransformationsPage(ListPage[MonsterForm]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[MonsterForm] = Layout(
            (
                Column("Name", lambda each: each.name),
                Column("Form", lambda each: each.monster.name),
                Column("Hit Dice", lambda each: str(each.monster.hit_dice), width=90),
                Column("Spells", lambda each: "Kept" if each.keeps_spells else "", width=70),
                figure_column("XP", lambda each: each.xp, 100),
                figure_column("Next Hit Die", lambda each: each.next_xp.value, 110),
            ),
            key=lambda each: each.id,
        )
        super().__init__(desk, Table("Transformed", layout))
        self._why = WhyPanel(desk)
        self._figures = prose(role="")
        self._why.follow(self, lambda: self.current and self.current.next_xp)
        self.table.opened.connect(lambda form: desk.go(Link(Subject.CHARACTER, form.id)))
        buttons = row(
            button("Transform…", self._ask, "plus", "primary"),
            button("Gain a Hit Die…", lambda: ask_for_hit_die(self, self.current_id), "arrow-up-bold-outline"),
            STRETCH,
            button(
                "Restore the old form",
                lambda: self.do("Restore the old form", actions.restore_form, self.current_id),
                "restore",
            ),
        )
        self.arrange(
            (column(prose(_PURPOSE, "muted"), (self.table, 1), self._figures, buttons), 1),
            self._why,
            empty=empty_page(
                "paw-outline", "Nobody is transformed", _PURPOSE, button("Transform…", self._ask, "plus", "primary")
            ),
        )

    def load_rows(self, view: View) -> list[MonsterForm]:
        return forms(view)

    def show_detail(self, view: View, current: MonsterForm | None) -> None:
        if current:
            specials = (f"{each.name}: {each.text}" for each in current.monster.specials)
            self._figures.setText("\n".join((stat_line(current.monster, view.book).rpartition("; ML")[0], *specials)))
        self._why.refresh(None)

    def _ask(self) -> None:
        ask_to_transform(self, self.character_id)


def ask_to_transform(page: Acting, character_id: int | None) -> None:
    with page.desk.read() as view:
        fields = [
            choices.living_choice(view, "character_id", "Character"),
            Choice("monster", "Into", choices.monsters(view), searchable=True),
            Tick("keeps_spells", "Keeps spellcasting"),
            Tick("keeps_alignment", "Keeps alignment"),
        ]
    page.ask_to("Transform a character", "Transform", fields, actions.transform, values={"character_id": character_id})


def ask_for_hit_die(page: Acting, character_id: int) -> None:
    dice = real_dice_field(f"1d{page.desk.book.further.transformation.hit_die}")
    page.ask_to("Gain a Hit Die", "Roll", [dice], actions.gain_hit_die, character_id)
