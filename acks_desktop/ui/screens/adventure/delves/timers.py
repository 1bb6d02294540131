"""The lights and spells that are running down."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.delves import actions
from acks_desktop.campaign.adventure.delves.queries import Progress
from acks_desktop.core.numbers import figure
from acks_desktop.rules.travel.durations import is_timed
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, row
from acks_desktop.ui.widgets.fields import Choice, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_SYMBOLS = {"torch": "torch", "lantern": "coach-lamp", "candle": "candle"}


class Running(NamedTuple):
    id: int
    name: str
    left: int
    feet: int


class Timers(QWidget):
    def __init__(self, desk: Desk, tab: PartyTab) -> None:
        super().__init__()
        self._tab = tab
        self._lights = desk.book.travel.dungeon.lights
        self._caster_level = 1
        columns: list[Column[Running]] = [
            Column("Lights and spells", lambda each: each.name),
            Column("Lights up", lambda each: each.feet or None, lambda feet: f"{feet}′", 92, right=True),
            Column(
                "Turns left",
                lambda each: each.left,
                figure,
                92,
                right=True,
                ink=lambda each: "bad" if each.left == 1 else "",
            ),
        ]
        self._table = Table(
            "Lights and spells", Layout(columns, lambda each: each.id), empty="Nothing is lit or running."
        )
        self._fuel = label("", "muted")
        self._end = button("End it", self._end_it, "close", "quiet", "Put out or end the one that is selected")
        lights = [
            button(
                light.name,
                partial(self._kindle, kind),
                _SYMBOLS.get(kind, "fire"),
                hint=f"Light one, for {light.turns} turns",
            )
            for kind, light in self._lights.items()
        ]
        spell = button("Spell…", self._ask_spell, "timer-sand", hint="Time a spell, a potion or anything else")
        self.setLayout(column((self._table, 1), row(*lights, spell, self._end, STRETCH, self._fuel)))
        self._table.enables(self._end)

    def show_timers(self, delve: Delve, now: Progress) -> None:
        self._table.show_rows(
            [Running(each.id, each.name, each.ends - delve.turn, each.light_feet) for each in now.timers]
        )
        left = (
            f"{self._lights[kind].name.lower()} × {number}" for kind, number in now.fuel.items() if number is not None
        )
        self._fuel.setText(f"Fuel for: {', '.join(left)}")
        self._caster_level = max((each.character.level for each in now.company.able if each.who.kind.magic), default=1)

    def _kindle(self, kind: str) -> None:
        self._tab.do(f"Light a {self._lights[kind].name.lower()}", actions.kindle, self._tab.party_id, kind)

    def _end_it(self) -> None:
        if running := self._table.current():
            self._tab.do(f"End {running.name}", actions.end_timer, running.id)

    def _ask_spell(self) -> None:
        tab = self._tab
        spells = {each.name: each.name for each in tab.desk.book.spells.values() if is_timed(each.duration)}
        fields = [
            Choice("name", "Spell or effect", spells, free=True),
            whole_field("caster_level", "Caster's level"),
            whole_field("turns", "Turns", placeholder="As the spell says"),
            real_dice_field(),
        ]
        values = {"caster_level": self._caster_level}
        tab.ask_to("Time a spell", "Start", fields, actions.start_timer, tab.party_id, values=values)
