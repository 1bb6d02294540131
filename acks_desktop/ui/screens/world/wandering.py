"""The judge's own wandering monster tables."""

from acks_desktop.campaign.adventure.world import table_actions as actions
from acks_desktop.campaign.adventure.world.queries import TableRow, points, table_rows
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.world import WanderingTable
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.world.page import WorldPage
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, fixed, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_PURPOSE = (
    "Your own table takes the place of the book’s when rooms are stocked, and when a party delves. "
    "One for a dungeon comes before one for a level, and that before one for everywhere."
)


def _fields() -> list[Field]:
    return [
        Typed("name", "Name"),
        Choice("locale_id", "For", {}, searchable=True),
        whole_field("level", "On dungeon level", placeholder="Every level"),
    ]


class WanderingPage(WorldPage[WanderingTable]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            Table("Wandering tables", Layout((Column("Table", lambda each: each.name),), key=lambda each: each.id)),
        )
        layout: Layout[TableRow] = Layout(
            (
                Column("Roll", lambda each: each.face, width=56, right=True),
                Column("Monster", lambda each: each.name),
                Column("Number", lambda each: each.dice, width=100),
                figure_column("XP each", lambda each: each.xp, 90),
                Column("Suits level", lambda each: each.level, width=100, right=True),
            ),
            key=lambda each: each.face,
        )
        self._rows = Table("Rows", layout, sortable=False, empty="Add a monster. The table is used once it has a row.")
        self._form = self.editing(_fields(), 3, actions.edit_table)
        self._places: dict[int | None, str] = {}
        buttons = row(
            button("Add a monster…", self._ask_for_row, "plus", "primary"),
            button("Remove the row", self._remove_row, "minus"),
            STRETCH,
            button(
                "Delete the table",
                lambda: self.do("Delete a table", actions.delete_table, self.current_id),
                "trash-can-outline",
                "quiet",
            ),
        )
        self.arrange(
            fixed(column(self.table, button("New table…", self._ask_for_table, "plus")), 250),
            (column(prose(_PURPOSE, "muted"), self._form, (self._rows, 1), buttons), 1),
            empty=empty_page(
                "table-edit",
                "No table of your own",
                _PURPOSE,
                button("New table…", self._ask_for_table, "plus", "primary"),
            ),
        )

    def load_rows(self, view: View) -> list[WanderingTable]:
        self._places = {None: "Every dungeon"} | {
            each.id: each.name for each in points(view, kinds=("great", "dungeon"))
        }
        return view.all(WanderingTable)

    def show_detail(self, view: View, current: WanderingTable | None) -> None:
        if current:
            self._offer_places(self._form.fields["locale_id"])
            self._form.show_values(current.model_dump(), current.id)
            self._rows.show_rows(table_rows(view, current))

    def _offer_places(self, field: Field) -> None:
        assert isinstance(field, Choice)
        field.set_options(self._places)

    def _ask_for_table(self) -> None:
        self._offer_places((fields := _fields())[1])
        self.ask_to_add("New wandering table", "Add", fields, actions.add_table)

    def _ask_for_row(self) -> None:
        with self.desk.read() as view:
            monsters = choices.monsters(view) | {"": "NPC party"}
        fields = [
            Choice("monster", "Monster", monsters, searchable=True),
            Typed("dice", "Number", placeholder="The usual"),
        ]
        self.ask_to("Add a monster", "Add", fields, actions.add_entry, self.current_id)

    def _remove_row(self) -> None:
        if chosen := self._rows.current():
            self.do("Remove a row", actions.remove_entry, self.current_id, chosen.face - 1)
