"""The monsters: their figures, and where each came from."""

from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.gap_actions import create_monster, delete_monster, edit_monster
from acks_desktop.campaign.qualities.gaps import MONSTER_STATISTICS, monsters, source_of
from acks_desktop.store.tables.qualities import Monster
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.editing import EditPage
from acks_desktop.ui.panels.screen import ListScreen
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, label, prose, row, yielding
from acks_desktop.ui.widgets.fields import Field, Notes, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[Monster]] = [
    Column("Monster", lambda each: each.name),
    Column("Courage", lambda each: each.courage, width=64, right=True),
    Column("Level", lambda each: each.monster_level, width=52, right=True),
]
_LOST = "Under each figure is where it came from. The orc's Vitality is doubtful, since it is less than a goblin's."


def _statistic(key: str, title: str) -> Field:
    if key.endswith("damage"):
        return Typed(key, title, str.strip, placeholder="Such as 1d6+2")
    return whole_field(key, title, placeholder="—")


class MonstersScreen(ListScreen[Monster]):
    subject = Subject.QUALITIES_MONSTER

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Table("Monsters", Layout(_COLUMNS, lambda each: each.id)))
        self._name = yielding(label("", "title"))
        statistics = [_statistic(key, title) for key, title in MONSTER_STATISTICS.items()]
        self.page = EditPage(desk, edit_monster, [*statistics, Typed("name", "Name"), Notes("traits", "Traits")], 4)
        delete = button("Delete", self._delete, "delete-outline", "quiet")
        first = button("New monster…", self._create, "plus", "primary")
        self.arrange(
            column(
                self.table.filter_box(), self.table, row(button("New monster…", self._create, "plus"), STRETCH, delete)
            ),
            column(self._name, prose(_LOST, "muted"), (self.page, 1)),
            empty_page("paw-outline", "No monsters", "The kinds of foe that the party can meet at the Table.", first),
            288,
        )

    def load_rows(self, view: View) -> list[Monster]:
        return monsters(view)

    def show_detail(self, view: View, row_id: int) -> None:
        monster = view.get(Monster, row_id)
        self._name.setText(monster.name)
        self.page.show_row(row_id, monster.name, monster.model_dump())
        for key in MONSTER_STATISTICS:
            self.page.form.set_hint(key, source_of(monster, key))

    def _create(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self.desk.go(Link(self.subject, self.desk.act("Create a monster", lambda tx: create_monster(tx, **given))))

        ask(self, "New monster", "Create", [Typed("name", "Name")], submit)

    def _delete(self) -> None:
        self.desk.act(f"Delete {self._name.text()}", lambda tx: delete_monster(tx, self.current_id))


create = MonstersScreen
