"""The constructs, crossbreeds and undead that a character has made."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import stock_actions
from acks_desktop.campaign.magic.research.holdings import Servant, creatures_of
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.choices import character_choice
from acks_desktop.ui.widgets.fields import Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class CreaturesPage(Acting):
    def __init__(self, desk: Desk, id_of: Callable[[Any], int]) -> None:
        super().__init__(desk)
        self._id_of = id_of
        columns: list[Column[Servant]] = [
            Column("Creature", lambda each: each.creature.name),
            Column("Kind", lambda each: each.creature.kind.title(), width=92),
            Column("Hit Dice", lambda each: str(each.monster.hit_dice), width=72, right=True),
            Column("hp", lambda each: each.creature.hp, width=48, right=True),
            Column("AC", lambda each: each.monster.ac, width=44, right=True),
            Column("Toward its maker", lambda each: each.creature.attitude, width=132),
        ]
        self.table = Table("Creatures", Layout(columns, lambda each: each.id))
        self._about = prose()
        self.table.picked.connect(self._describe)
        buttons = row(
            button("Edit…", self._edit, "pencil-outline"), button("Remove", self._remove, "delete-outline"), STRETCH
        )
        self.setLayout(column(buttons, (self.table, 1), self._about))

    def show_subject(self, view: View, subject: object) -> None:
        creatures = creatures_of(view, self._id_of(subject))
        self.table.show_rows(creatures)
        if creatures and self.table.current() is None:
            self.table.select(creatures[0].id)
        self._describe(self.table.current())

    def _describe(self, servant: Servant | None) -> None:
        specials = (f"{each.name}. {each.text}" for each in servant.monster.specials) if servant else ()
        self._about.setText(
            "\n".join(filter(None, (servant.statistics, servant.monster.summary, *specials))) if servant else ""
        )

    def _edit(self) -> None:
        if servant := self.table.current():
            with self.desk.read() as view:
                masters = character_choice(view, "character_id", "Kept by")
            fields = [
                Typed("name", "Name"),
                whole_field("hp", "Hit points"),
                Typed("attitude", "Toward its maker"),
                masters,
            ]
            title = f"Edit {servant.creature.name}"
            values = servant.creature.model_dump()
            self.ask_to(title, "Save", fields, stock_actions.edit_creature, servant.id, values=values)

    def _remove(self) -> None:
        if servant := self.table.current():
            self.do(f"Remove {servant.creature.name}", stock_actions.remove_creature, servant.id)
