"""The buttons that throw for doors, noises and traps."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.delves import throw_actions
from acks_desktop.campaign.adventure.delves.queries import TASKS
from acks_desktop.campaign.adventure.delves.turns import delve_of
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import Door, Edge
from acks_desktop.ui.panels.traps import ask_to_spring
from acks_desktop.ui.screens.adventure.delves.marchers import Marchers
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import Entries, button, column, menu_button, row
from acks_desktop.ui.widgets.fields import Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.folding import Folding
from acks_desktop.ui.widgets.forms import Form

_SEARCH = "Everyone searches this square, for a turn"


class Tasks(QWidget):
    def __init__(self, tab: PartyTab, marchers: Marchers) -> None:
        super().__init__()
        self._tab = tab
        self._marchers = marchers
        self._spot = Form([Typed("spot", "At", placeholder="Such as: north door")], 1)
        self._dice = Form([whole_field("modifier", "Modifier", placeholder="None"), real_dice_field("from the front")])
        more: Entries = {
            "Search every wall of the room": self.search_walls,
            TASKS["remove_traps"].name: partial(self.attempt, "remove_traps"),
            TASKS["notice_secret_doors"].name: partial(self.attempt, "notice_secret_doors"),
            **self._batterings(None),
            "See whether a trap springs": self.risk_trap,
            "Spring a trap…": self._spring_trap,
        }
        searches = row(
            button("Listen", partial(self.attempt, "hear_noise"), hint="The first two ranks listen"),
            button("Secret doors", partial(self.attempt, "secret_doors"), hint=_SEARCH),
            button("Traps", partial(self.attempt, "find_traps"), hint=f"{_SEARCH}, and the next"),
            gap=4,
        )
        others = row(
            button("Pick a lock", partial(self.attempt, "open_locks"), hint="It takes a turn"),
            button("Force a door", self._force, hint="The front rank tries"),
            menu_button("Other throws", more),
            gap=4,
        )
        self.setLayout(column(Folding(searches, others), row((self._spot, 1), (self._dice, 2)), gap=4))

    def ask_for_the_spot(self, is_asked: bool) -> None:
        """A plan knows where the party is."""
        self._spot.setVisible(is_asked)
        if not is_asked:
            self._spot.reset({"spot": ""})

    def for_a_door(self, edge: Edge, door: Door) -> Entries:
        """The party walks up to it for a throw."""
        entries: Entries = {}
        if door.is_hidden:
            entries["They find it"] = partial(self._work, "Reveal a secret door", door.state, edge)
            return entries
        if door.state != "open":
            entries["Listen at it"] = partial(self.attempt, "hear_noise", edge)
            entries["Search it for traps"] = partial(self.attempt, "find_traps", edge)
        if door.state == "stuck":
            entries["Force it"] = partial(self._force, edge)
        if door.state == "locked":
            entries["Pick its lock"] = partial(self.attempt, "open_locks", edge)
        if door.bars_the_way:
            entries |= self._batterings(edge)
        ways = {"open": "Open it, with no throw", "closed": "Shut it", "stuck": "Spike it shut", "locked": "Lock it"}
        return entries | {
            words: partial(self._work, words, state, edge) for state, words in ways.items() if state != door.state
        }

    def _batterings(self, door: Edge | None) -> Entries:
        return {
            f"Batter a {kind} door": partial(
                self._throw, "Batter a door", throw_actions.batter_door, kind=kind, door=door
            )
            for kind in self._tab.desk.book.travel.dungeon.battering
        }

    def _throw(self, title: str, action: Callable[..., Any], *keys: str, **fixed: Any) -> None:
        """The modifier and the dice serve once. The spot stays, for the next throw at it."""
        try:
            given = self._spot.values() | self._dice.values() | {"character_ids": self._marchers.chosen}
            self._tab.pass_time(title, action, **{key: given[key] for key in keys if given[key] is not None}, **fixed)
        except Refusal as refusal:
            if not self._dice.show_refusal(refusal):
                raise
        else:
            self._dice.reset({"modifier": None, "real": None})

    def attempt(self, task: str, door: Edge | None = None) -> None:
        keys = ("character_ids", "spot", "modifier", "real")
        self._throw(TASKS[task].name, throw_actions.attempt, *keys, task=task, door=door)

    def search_walls(self) -> None:
        self._throw("Search the walls", throw_actions.search_walls, "character_ids", "modifier", "real")

    def risk_trap(self) -> None:
        self._throw("Roll for a trap", throw_actions.risk_trap, "character_ids", "real")

    def _force(self, door: Edge | None = None) -> None:
        self._throw("Force a door", throw_actions.force_door, "character_ids", "modifier", "real", door=door)

    def _work(self, title: str, state: str, door: Edge) -> None:
        self._tab.do(title, throw_actions.work_door, self._tab.party_id, state, door)

    def _spring_trap(self) -> None:
        party_id = self._tab.party_id
        with self._tab.desk.read() as view:
            level = delve_of(view, party_id).level
        ask_to_spring(self._tab, party_id, level, caught=self._marchers.chosen)
