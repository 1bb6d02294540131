"""Dungeons and lairs, a level at a time."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import Any

from PySide6.QtWidgets import QTabWidget

from acks_desktop.campaign.adventure.floor_plans import actions as plan_actions
from acks_desktop.campaign.adventure.floor_plans import module_actions
from acks_desktop.campaign.adventure.floor_plans.keeping import levels_of
from acks_desktop.campaign.adventure.floor_plans.queries import level_shown
from acks_desktop.campaign.adventure.world import region_actions, room_actions
from acks_desktop.campaign.adventure.world.queries import Floor, ListedLocale, floors_of, points
from acks_desktop.campaign.adventure.world.rooms import depth_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.world import Room
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import Card
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.screens.world.plan_editor import PlanEditor
from acks_desktop.ui.screens.world.printing import preview_key
from acks_desktop.ui.screens.world.room import RoomPanel
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    empty_page,
    finish_editing,
    fixed,
    holding,
    label,
    menu_button,
    prose,
    row,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open, ask_to_save
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table


def _in_brief(room: Room) -> str:
    return room.monsters or (room.feature.partition(".")[0] if room.feature else "")


class DungeonsPage(ListPage[ListedLocale]):
    def __init__(self, desk: Desk) -> None:
        listing: Layout[ListedLocale] = Layout(
            (
                Column("Name", lambda each: each.name),
                Column("Level", lambda each: each.locale.danger, width=50, right=True),
            ),
            key=lambda each: each.id,
            hint=lambda each: f"{each.name}\n{each.kind}. {each.form}",
            is_bold=lambda each: each.locale.kind == "great",
            words=lambda each: " ".join(each[2:]),
        )
        super().__init__(desk, Table("Dungeons", listing))
        kinds = desk.book.dungeons.contents
        key: Layout[Room] = Layout(
            (
                Column("No.", lambda room: room.number, width=42, right=True),
                Column("Room", lambda room: room.name, width=108),
                Column("Stock", lambda room: "Cleared" if room.cleared else kinds[room.contents].name, width=70),
                Column("What is there", _in_brief, ink=lambda room: "muted" if room.cleared else ""),
                figure_column("XP", lambda room: room.xp or None, 58),
                Column("gp", lambda room: room.value if room.riches else None, gold, 74, True),
            ),
            key=lambda room: room.id,
            hint=lambda room: "\n".join(filter(None, (room.monsters, room.feature, room.riches))),
        )
        self.rooms = Table("Rooms", key, empty="It has no rooms yet.")
        self._room = RoomPanel(desk)
        self.plan = PlanEditor(desk)
        self._views = QTabWidget(documentMode=True)
        self._title = yielding(label("", "title"))
        self._about = prose("", "muted")
        self._why = prose(role="caption")
        self._level = Choice("level", "Level", {})
        self._cards = [Card() for _ in range(3)]
        self._floor: Floor | None = None
        self._level.widget.setFixedWidth(170)
        more: dict[str, Callable[[], object]] = {
            "Add a room": self._add_room,
            "Add a level…": self._ask_for_level,
            "Add an empty level": self._add_empty_level,
            "Import a level…": lambda: self._import(self.current_id),
            "Paste its key…": self._ask_for_key,
            "Stock the empty rooms": lambda: self.plan.change("Stock a level", module_actions.stock_by_the_book),
            "Make up another plan": self._generate,
            "Clear the plan": lambda: self.plan.change("Clear a plan", plan_actions.clear_plan),
            "Lay a picture under it…": self.plan.choose_picture,
            "Place the picture…": self.plan.place_picture,
            "Remove the picture": lambda: self.plan.change("Remove a picture", plan_actions.set_backdrop, None),
            "Balance the treasure": lambda: self.do(
                "Balance the treasure", room_actions.balance_level, self.current_id, self._level.value() or 1
            ),
            "Name, type and place…": self._ask_to_edit,
            "Delete the dungeon": lambda: self.do("Delete a dungeon", region_actions.delete_locale, self.current_id),
        }
        printing: dict[str, Callable[[], object]] = {
            "Plans and key…": self._print,
            "This level as a picture…": partial(self._save_picture, False),
            "The players’ plan as a picture…": partial(self._save_picture, True),
        }
        bar = row(
            self._level.widget,
            menu_button("Change", more, "pencil-outline"),
            STRETCH,
            menu_button("Print", printing, "printer-outline"),
        )
        ways_to_begin = {
            "Stocked by the book…": self._ask_for_dungeon,
            "Empty, for a module…": self._ask_for_empty,
            "From a file…": self._import,
        }
        new = row(menu_button("Dungeon", ways_to_begin, "plus"), button("Lair…", self._ask_for_lair, "plus"))
        cards = row(*((card, 1) for card in self._cards))
        self._views.addTab(self.plan, "Plan")
        self._views.addTab(holding(column(4, cards, self._why, (self.rooms, 1))), "Key")
        self.arrange(
            fixed(column(self.table.filter_box(), self.table, new), 224),
            (
                column(
                    column(self._title, self._about, gap=0),
                    bar,
                    (self._views, 1),
                ),
                1,
            ),
            self._room,
            empty=empty_page(
                "stairs-down",
                "No dungeon yet",
                "Rooms are stocked from the book’s tables with monsters, traps, wonders and treasure, and "
                "each can be rerolled or edited.",
                button("New dungeon…", self._ask_for_dungeon, "plus", "primary"),
                button("New lair…", self._ask_for_lair, "plus"),
                button("An empty one, for a module…", self._ask_for_empty, "plus"),
                button("Import one…", self._import, "import"),
            ),
        )
        self._level.finished.connect(self.again)
        self.rooms.picked.connect(lambda _: self.again())
        self.plan.room_picked.connect(self._pick_room)
        self._shown = 0

    def load_rows(self, view: View) -> list[ListedLocale]:
        return points(view, kinds=("great", "dungeon", "lair"))

    def show_detail(self, view: View, current: ListedLocale | None) -> None:
        if current is None:
            return
        floors = {floor.level: floor for floor in floors_of(view, current.locale)}
        depths = {level: depth_of(current.locale, level) for level in levels_of(view, current.id)}
        self._level.set_options(
            {
                level: f"Level {level}, as level {depth}" if depth != level else f"Level {level}"
                for level, depth in depths.items()
            }
        )
        if self._shown != current.id:
            self._level.show_value(None)
        self._shown = current.id
        self._floor = floors.get(self._level.value())
        self._title.setText(current.name)
        where = (
            f"hex {current.number}"
            if current.number
            else "placed when it is found"
            if current.locale.kind == "lair"
            else "on no map"
        )
        what = f"{current.form}, {where}" if current.form else where.capitalize()
        self._about.setText(f"{what}. {shorten(current.locale.description, 240, placeholder='…')}")
        rooms = self._floor.rooms if self._floor else []
        self.rooms.show_rows(rooms)
        if rooms and self.rooms.current() is None:
            self.rooms.select(rooms[-1 if current.locale.kind == "lair" else 0].id, reveal=False)
        room = self.rooms.current()
        level = level_shown(view, current.id, self._level.value() or 1)
        self.plan.show_level(view, level, room.id if room else None)
        self._room.show_room(view, room, level.exits_in_words(room.id) if room else [])
        xp = tally("Monsters’ XP", (Line(f"Room {each.number}", each.xp, Unit.PLAIN) for each in rooms))
        riches = tally("Treasure", (Line(f"Room {each.number}", each.value, Unit.MONEY) for each in rooms), Unit.MONEY)
        for card, line in zip(
            self._cards,
            (xp, riches, self._floor.ratio if self._floor else Line("Gold to XP", 0, word="no XP")),
            strict=True,
        ):
            card.show_line(line)
        table = f" Its monsters come from {self._floor.table.name}." if self._floor and self._floor.table else ""
        self._why.setText(f"{count(len(rooms), 'room')}. {self._floor.ratio.why}{table}" if self._floor else "")

    def show_room(self, room: Room) -> None:
        """Of the dungeon that is showing."""
        self._level.show_value(room.level)
        self.again()
        self.rooms.select(room.id)
        self.again()

    def _pick_room(self, room_id: int) -> None:
        finish_editing()
        self.rooms.select(room_id)
        self.again()

    def _generate(self) -> None:
        self.plan.change("Make up a plan", plan_actions.generate_again)
        self.plan.view.fit()

    def _show_level(self, level: int | None) -> None:
        self._level.show_value(level)
        self.again()

    def _add_empty_level(self) -> None:
        self._show_level(self.do("Add a level", module_actions.add_empty_level, self.current_id))

    def _ask_for_key(self) -> None:
        fields = [
            Notes("text", "The key", height=260),
            Tick("stocks", "Put in the monsters and treasure that it names"),
        ]
        intro = "Each room begins with its number, such as “1. Guardroom. Six goblins…”. Then draw the rooms, in order."
        level = self._level.value() or 1
        self.ask_to(
            "Paste a key",
            "Read it",
            fields,
            module_actions.paste_key,
            self.current_id,
            level,
            values={"stocks": True},
            intro=intro,
        )

    def _ask_for_empty(self) -> None:
        fields = [
            Typed("name", "Name"),
            self._forms(False),
            *self.place_fields(),
            whole_field("danger", "Its first is dungeon level"),
        ]
        intro = "Under Change, lay the module’s map under the plan and paste its key. Then outline the rooms."
        self.ask_to_add(
            "An empty dungeon", "Begin", fields, module_actions.add_empty_dungeon, {"form": "", "danger": 1}, intro
        )

    def _import(self, under_id: int | None = None) -> None:
        from acks_desktop.exchange.dungeons.importing import import_level
        from acks_desktop.exchange.dungeons.reading import FILTER, read_dungeon

        def submit(given: dict[str, Any]) -> None:
            self.again(self.do("Import a dungeon", import_level, level, under_id=under_id, **given))
            self._show_level(self._last_level())

        if path := ask_to_open(self, "Import a dungeon", FILTER):
            level = read_dungeon(path)
            counts = f"{count(len(level.rooms), 'room')}, {count(level.doors, 'door')} and {count(level.notes, 'note')}"
            fields: list[Field] = [] if under_id else [Typed("name", "Name")]
            fields.append(Tick("stocked", "Stock its rooms by the book"))
            ask(
                self,
                f"Import {path.name}",
                "Import",
                fields,
                submit,
                {"name": level.name},
                intro=" ".join([f"It has {counts}.", *level.remarks]),
            )

    def _last_level(self) -> int:
        with self.desk.read() as view:
            return max(levels_of(view, self.current_id), default=1)

    def _save_picture(self, for_players: bool) -> None:
        from acks_desktop.ui.floor_plans.exports import export_dungeon

        name = f"{self._title.text()}.png"
        if path := ask_to_save(self, "Save the plan", name, "Pictures (*.png *.svg)"):
            with self.desk.read() as view:
                export_dungeon(view, self.current_id, path, for_players, self._level.value())

    def _add_room(self) -> None:
        self.rooms.select(self.do("Add a room", room_actions.add_room, self.current_id, self._level.value() or 1))
        self.again()

    def _ask_for_level(self) -> None:
        self.ask_to(
            "Add a level",
            "Stock it",
            [whole_field("rooms", "Rooms", placeholder="Roll")],
            region_actions.add_level,
            self.current_id,
        )

    def _forms(self, rolled: bool) -> Choice:
        return Choice(
            "form",
            "Type",
            ({"": "Roll"} if rolled else {}) | {each.name: each.name for each in self.desk.book.dungeons.forms},
            free=True,
        )

    def _ask_for_dungeon(self) -> None:
        fields = [
            Typed("name", "Name", placeholder="Make one up"),
            self._forms(True),
            whole_field("levels", "Levels"),
            whole_field("rooms", "Rooms on each", placeholder="Roll"),
            *self.place_fields(),
            whole_field("danger", "Its first is dungeon level"),
        ]
        self.ask_to_add(
            "New dungeon", "Stock it", fields, region_actions.add_dungeon, {"form": "", "levels": 1, "danger": 1}
        )

    def _ask_for_lair(self) -> None:
        book = self.desk.book
        with self.desk.read() as view:
            monsters = {"": "Roll for the terrain"} | choices.monsters(view)
        fields = [
            Choice("monster", "Monster", monsters, searchable=True),
            Choice("terrain", "Terrain", {key: book.maps.encounters[key].name for key in book.dungeons.region.dens}),
            *self.place_fields(),
            whole_field("danger", "If rolled, about dungeon level"),
        ]
        intro = "A lair with no hex is dynamic: it is placed when a party meets that monster in its lair."
        self.ask_to_add("New lair", "Stock it", fields, region_actions.add_lair, {"danger": 3}, intro)

    def _ask_to_edit(self) -> None:
        if current := self.current:
            fields = [
                Typed("name", "Name"),
                self._forms(False),
                *self.place_fields(),
                whole_field("danger", "Its first is dungeon level"),
            ]
            values = current.locale.model_dump() | {"hex": current.number}
            self.ask_to("Change the dungeon", "Apply", fields, region_actions.edit_locale, current.id, values=values)

    def _print(self) -> None:
        if self.current:
            preview_key(self.desk, self, self.current.locale)
