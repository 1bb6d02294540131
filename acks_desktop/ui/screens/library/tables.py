"""Writing the judge's own tables, and saying where they are used."""

from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.own_tables import actions
from acks_desktop.campaign.adventure.own_tables.queries import corners_of, listing_of
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.tables import table_text
from acks_desktop.rules.own_tables.reading import read_listing
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.own_tables import OwnTable
from acks_desktop.ui.screens.library.designer import Designer, Offers
from acks_desktop.ui.widgets.basics import Entries, button, prose
from acks_desktop.ui.widgets.fields import Choice, Notes, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.messages import ask_to_open

_HOW = (
    "Paste rows such as “1-4. Rain”, a plain list, or weights such as “3x Rain”. Dice in a result are rolled. "
    "In brackets it can call [[Another table]], 2d4 [[Orc]], [[Treasure B]], [[NPC fighter 3]] or [[NPC party]]."
)
_IN_PLACE = "Encounters there come from this table, in place of the book’s. A result with no creature is only told."


class TableDesigner(Designer):
    noun = "table"

    def begin(self) -> None:
        self._ask_for_rows("A table of your own", "Add", None, {})

    def offers(self, key: str) -> Offers:
        table_id = int(key)
        places: Entries = {
            "In a terrain…": partial(self._ask_for_terrain, table_id),
            "In an area of the map…": partial(self._ask_for_area, table_id),
            "In a dungeon, or on a level…": partial(self._ask_for_dungeon, table_id),
            "Nowhere": partial(self.do, "Untie a table", actions.untie_table, table_id),
        }
        return {
            "Edit…": partial(self._edit, table_id),
            "Use for encounters": places,
            "Delete": partial(self.do, "Delete a table", actions.delete_table, table_id),
        }

    def _edit(self, table_id: int) -> None:
        with self.desk.read() as view:
            table = view.get(OwnTable, table_id)
            values = {"name": table.name, "text": listing_of(table).text}
        self._ask_for_rows("Edit the table", "Save", table_id, values)

    def _ask_for_rows(self, title: str, verb: str, table_id: int | None, values: dict[str, Any]) -> None:
        name = Typed("name", "Name", placeholder="The title above its rows")
        rows = Notes("text", "Rows", height=240)
        form = Form([name, rows], 1)
        form.show_values(values)
        reading = prose("", "muted")

        def show_reading(*warnings: str) -> None:
            try:
                listing = read_listing(rows.value())
                told = [f"{count(len(listing.entries), 'row')}, on {listing.dice}.", *warnings, *listing.warnings[:2]]
                reading.setText(" ".join(told))
            except Refusal as refusal:
                reading.setText(str(refusal) if rows.value().strip() else "")
            form.show_refusal(None)

        def read_file() -> None:
            if path := ask_to_open(dialog, "Import a table", "Tables (*.txt *.md *.csv *.tsv *.xlsx)"):
                text, warnings = table_text(path)
                rows.show_value(text)
                name.edit.setPlaceholderText(path.stem)
                self._file_name = path.stem
                show_reading(*warnings)

        def save() -> None:
            if table_id:
                self.do(title, actions.rewrite_table, table_id, **form.values())
            else:
                self.made.emit(
                    str(self.do("Add a table", actions.add_table, **form.values(), usual_name=self._file_name))
                )

        self._file_name = ""
        rows.typing.connect(show_reading)
        dialog: Dialog = Dialog(self, title, verb, save, prose(_HOW, "muted"), form, reading, width=620)
        dialog.buttons.insertWidget(0, button("Import a file…", read_file, "file-import-outline"))
        show_reading()
        rows.widget.setFocus()
        dialog.open()

    def _ask_for_terrain(self, table_id: int) -> None:
        with self.desk.read() as view:
            terrains = {key: each.name for key, each in map_rules(view).terrains.items()}
            values = {"terrain": view.get(OwnTable, table_id).terrain}
        fields = [Choice("terrain", "Terrain", terrains)]
        self.ask_to("Use in a terrain", "Use", fields, actions.tie_to_terrain, table_id, values=values, intro=_IN_PLACE)

    def _ask_for_area(self, table_id: int) -> None:
        with self.desk.read() as view:
            maps = {each.id: each.name for each in view.all(HexMap)}
            table = view.get(OwnTable, table_id)
            first, last = corners_of(view, table)
            values = {"map_id": table.map_id, "first": first, "last": last}
        if not maps:
            raise Refusal("The campaign has no map yet.")
        fields = [Choice("map_id", "Map", maps), Typed("first", "From the hex"), Typed("last", "To the hex")]
        intro = f"Give two opposite corners. {_IN_PLACE}"
        self.ask_to("Use in an area", "Use", fields, actions.tie_to_area, table_id, values=values, intro=intro)

    def _ask_for_dungeon(self, table_id: int) -> None:
        from acks_desktop.campaign.adventure.world.queries import points

        with self.desk.read() as view:
            dungeons = {each.id: each.name for each in points(view, kinds=("great", "dungeon"))}
            values = view.get(OwnTable, table_id).model_dump()
        fields = [
            Choice("locale_id", "Dungeon", {None: "Every dungeon"} | dungeons, searchable=True),
            whole_field("level", "On dungeon level", placeholder="Every level"),
        ]
        self.ask_to("Use in a dungeon", "Use", fields, actions.tie_to_dungeon, table_id, values=values, intro=_IN_PLACE)
