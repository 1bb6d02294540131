"""The one screen of a delve: the plan with the party on it, the room's key, hit points, lights and the turn."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.adventure.delves import actions, move_actions
from acks_desktop.campaign.adventure.delves.queries import entrance, level_of, progress_of, square_of
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.floor_plans.keeping import rooms_on
from acks_desktop.campaign.adventure.world.lairs import dungeon_names, locale_named
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.delves.key import RoomKey
from acks_desktop.ui.screens.adventure.delves.marchers import Marchers
from acks_desktop.ui.screens.adventure.delves.plan import PartyPlan
from acks_desktop.ui.screens.adventure.delves.tasks import Tasks
from acks_desktop.ui.screens.adventure.delves.timers import Timers
from acks_desktop.ui.screens.adventure.loot import ask_to_carry
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.sidebar import WIDTH, Sidebar
from acks_desktop.ui.widgets.basics import (
    Entries,
    button,
    column,
    empty_page,
    fixed,
    holding,
    menu_button,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form, ask

_PARTY_WIDTH = 272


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
        self._marchers = Marchers(self)
        self._tasks = Tasks(self, self._marchers)
        self._timers = Timers(desk, self, lambda: self._marchers.chosen)
        self.plan = PartyPlan(self, self._tasks)
        self._key = RoomKey(self, self._tasks)
        self._level = 1
        more: Entries = {
            "Several turns, or real dice…": self._ask_turns,
            "Camp until the next day": lambda: self.pass_time("Camp", actions.camp),
            "Roll an encounter here": lambda: self.do("Roll an encounter", roll_encounter, self.party_id),
            "Who carries what…": lambda: ask_to_carry(self, self.party_id),
            "Put the party in a room…": self._ask_for_room,
            "Edit the plan and the key": self._open_key,
            "Go down a level": lambda: self._edit(level=self._level + 1),
            "Go up a level": lambda: self._edit(level=self._level - 1),
            "Leave the dungeon": lambda: self.pass_time("Leave the dungeon", actions.leave_dungeon),
        }
        buttons = row(
            (button("Next turn", partial(self._turn, False), "play", hint="Wait or work for a turn"), 1),
            (button("Rest a turn", partial(self._turn, True), "sleep"), 1),
            menu_button("More", more),
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            empty_page(
                "stairs-down",
                "Not in a dungeon",
                "Click its plan to move the party. Turns, torches, rests, traps and wandering monsters follow.",
                button("Enter a dungeon…", self._ask_to_enter, "stairs-down", "primary"),
            )
        )
        party = fixed(column((self._marchers, 5), (self._timers, 4)), _PARTY_WIDTH)
        main = column(self._side.card_row(), (row(party, (column((self.plan, 1), self._tasks), 1), gap=12), 1))
        side = fixed(column(buttons, (self._key, 3), (self._side, 2)), WIDTH)
        self._pages.addWidget(holding(row((main, 1), side)))

    def fill(self, view: View) -> None:
        delve = view.first(Delve, party_id=self.party_id)
        self._pages.setCurrentIndex(int(delve is not None))
        if delve:
            now = progress_of(view, delve)
            level = level_of(view, delve)
            square = square_of(delve, level)
            self._level = delve.level
            self._form.show_values(delve.model_dump(), delve.id)
            self._side.show_figures(now.figures)
            self._side.show_log(view, self.party_id)
            self._marchers.show_order(now.order)
            self._timers.show_timers(now)
            self._tasks.ask_for_the_spot(square is None)
            self.plan.show_party(view, delve, level, square)
            self._key.show_place(view, delve, level, square)

    def pass_time(self, title: str, action: Callable[..., bool | None], *arguments: Any, **keywords: Any) -> None:
        """The log says what came of it."""
        self._side.setCurrentIndex(0)
        super().pass_time(title, action, *arguments, **keywords)

    def show_encounter(self, party_id: int) -> None:
        """It is beside the plan already."""

    def _apply(self, field: Field, value: Any) -> None:
        self._edit(**{field.key: value})

    def _edit(self, **changes: Any) -> None:
        self.do("Change the delve", actions.edit_delve, self.party_id, **changes)

    def _turn(self, resting: bool) -> None:
        self.pass_time("Rest for a turn" if resting else "Pass a turn", actions.pass_turns, resting=resting)

    def _open_key(self) -> None:
        level = self.plan.level
        room_id = self._key.room_id
        self.desk.go(
            Link(Subject.ROOM, room_id) if room_id else Link(Subject.DUNGEON, level.locale_id if level else None)
        )

    def _ask_for_room(self) -> None:
        level = self.plan.level
        if level is None:
            raise Refusal("This dungeon has no key. Make one under World, Dungeons.")
        with self.desk.read() as view:
            rooms = rooms_on(view, level.locale_id, level.level)
            names = {each.id: f"{each.number}. {each.name}" for each in rooms}

        def submit(given: dict[str, int]) -> None:
            self.do("Enter a room", move_actions.enter_room, given.get("room_id", 0), self.party_id)

        fields = [Choice("room_id", "Room", names, searchable=True)]
        ask(self, "Put the party in a room", "Enter", fields, submit, intro="No time passes.")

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
            values = {"name": name, "level": max(1, locale.danger) if locale else 1}
            keyed = {each: each for each in sorted(dungeon_names(view).values())}
        fields = [
            Choice("name", "Dungeon", keyed, free=True, completes=True, hint="One that is keyed, or any name."),
            whole_field("level", "Level"),
        ]
        self.ask_to("Enter a dungeon", "Enter", fields, actions.enter_dungeon, self.party_id, values=values)


create = DungeonTab
