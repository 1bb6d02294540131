"""A party's turns in a dungeon: its lights, its rests and its throws."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.adventure.delves import actions
from acks_desktop.campaign.adventure.delves.queries import entrance, progress_of
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.world.lairs import dungeon_names, locale_named
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.delves.tasks import Tasks
from acks_desktop.ui.screens.adventure.delves.timers import Timers
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.sidebar import WIDTH, Sidebar
from acks_desktop.ui.widgets.basics import (
    GAP,
    button,
    column,
    empty_page,
    holding,
    menu_button,
    prose,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form, ask


class DungeonTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        fields = [
            Typed("name", "Dungeon"),
            whole_field("level", "Level"),
            whole_field(
                "modifier", "Modifier to wandering monster throws", hint="+1 for a noisy party, −1 for a stealthy one."
            ),
            Tick("throws", "Throw for wandering monsters"),
        ]
        self._form = Form(fields, 1, self._apply)
        self._side = Sidebar(desk, Subject.DELVE, 5, {"Place": scrolled(column(self._form, None))})
        self._title = prose("", "heading")
        self._tasks = Tasks(desk, self)
        self._timers = Timers(desk, self)
        self._level = 1
        more = {
            "Several turns, or real dice…": self._ask_turns,
            "Roll an encounter here": self._meet,
            "Open the room key": self._open_key,
            "Go down a level": lambda: self._edit(level=self._level + 1),
            "Go up a level": lambda: self._edit(level=self._level - 1),
            "Leave the dungeon": lambda: self.do("Leave the dungeon", actions.leave_dungeon, self.party_id),
        }
        buttons = row(
            (
                button("Next turn", partial(self._turn, False), "play", "primary", "Explore, fight or work for a turn"),
                1,
            ),
            (button("Rest a turn", partial(self._turn, True), "sleep"), 1),
            menu_button("More", more),
        )
        side = holding(column(self._title, buttons, (self._side, 1)))
        side.setFixedWidth(WIDTH)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            empty_page(
                "stairs-down",
                "Not in a dungeon",
                "Count turns, torches, spells and rests, and throw for wandering monsters, doors, noises and traps.",
                button("Enter a dungeon…", self._ask_to_enter, "stairs-down", "primary"),
            )
        )
        main = column(self._side.card_row(), (self._tasks, 3), (self._timers, 2), gap=12)
        self._pages.addWidget(holding(row((main, 1), side, gap=2 * GAP)))

    def fill(self, view: View) -> None:
        delve = view.first(Delve, party_id=self.party_id)
        self._pages.setCurrentIndex(int(delve is not None))
        if delve:
            now = progress_of(view, delve)
            self._level = delve.level
            self._title.setText(f"{delve.name}, level {delve.level}")
            self._form.show_values(delve.model_dump(), delve.id)
            self._side.show_figures(now.figures)
            self._side.show_log(view, self.party_id)
            self._tasks.show_company(now.company)
            self._timers.show_timers(now)

    def _apply(self, field: Field, value: Any) -> None:
        self._edit(**{field.key: value})

    def _edit(self, **changes: Any) -> None:
        self.do("Change the delve", actions.edit_delve, self.party_id, **changes)

    def _turn(self, resting: bool) -> None:
        self._side.setCurrentIndex(0)
        self.pass_time("Rest for a turn" if resting else "Pass a turn", actions.pass_turns, resting=resting)

    def _meet(self) -> None:
        self.do("Roll an encounter", roll_encounter, self.party_id)
        self.desk.go(Link(Subject.ENCOUNTER, self.party_id))

    def _open_key(self) -> None:
        with self.desk.read() as view:
            locale = locale_named(view, view.all(Delve, party_id=self.party_id)[0].name)
        self.desk.go(Link(Subject.DUNGEON, locale.id if locale else None))

    def _ask_turns(self) -> None:
        fields = [whole_field("turns", "Turns"), Tick("resting", "Resting"), real_dice_field("a d6 every other turn")]
        intro = "They stop early if something is met, or a light or a spell runs out."
        ask(
            self,
            "Pass turns",
            "Pass",
            fields,
            lambda given: self.pass_time("Pass turns", actions.pass_turns, **given),
            {"turns": 1},
            intro=intro,
            across=3,
        )

    def _ask_to_enter(self) -> None:
        with self.desk.read() as view:
            locale = locale_named(view, name := entrance(view, self.party_id))
            values = {"name": name, "level": locale.danger if locale else 1}
            keyed = {each: each for each in sorted(dungeon_names(view).values())}
        fields = [
            Choice("name", "Dungeon", keyed, free=True, hint="One that is keyed, or any name."),
            whole_field("level", "Level"),
        ]
        self.ask_to("Enter a dungeon", "Enter", fields, actions.enter_dungeon, self.party_id, values=values)


create = DungeonTab
