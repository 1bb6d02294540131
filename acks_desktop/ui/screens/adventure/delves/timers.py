"""The lights and spells that are running down."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.delves.actions import kindle
from acks_desktop.campaign.adventure.delves.queries import Progress
from acks_desktop.campaign.people.effects.actions import end_conditions, start_timer
from acks_desktop.campaign.people.effects.queries import Running
from acks_desktop.core.names import first_name
from acks_desktop.rules.combat.lasting import rounds_in, spoken
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.casting import ask_party_to_cast
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import button, column, label, row, yielding
from acks_desktop.ui.widgets.fields import Typed
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


def _title(each: Running) -> str:
    return f"{each.name}: {', '.join(map(first_name, each.bearers))}" if each.bearers else each.name


def _about(each: Running) -> str:
    words = (
        f"On {', '.join(each.bearers)}." if each.bearers else "",
        f"It lights {each.light_feet}′." if each.light_feet else "",
    )
    return " ".join(words).strip()


class Timers(QWidget):
    def __init__(self, desk: Desk, tab: PartyTab, selected: Callable[[], list[int]]) -> None:
        super().__init__()
        self._tab = tab
        self._lights = desk.book.travel.dungeon.lights

        def urgency(each: Running) -> str:
            return "bad" if each.rounds and each.rounds <= rounds_in("turn", desk.book) else ""

        columns: list[Column[Running]] = [
            Column("Lights and spells", _title),
            Column("Time left", lambda each: each.rounds, lambda left: spoken(left, desk.book), 84, True, urgency),
        ]
        self._table = Table(
            "Lights and spells",
            Layout(columns, lambda each: each.ids[0], hint=_about),
            empty="Nothing is lit or running.",
        )
        self._fuel = yielding(label("", "muted"))
        self._end = button("End it", self._end_it, role="quiet", hint="Put out or end the one that is selected")
        lights = [
            button(
                light.name,
                partial(self._kindle, kind),
                hint=f"Light one, for {light.turns} turns",
            )
            for kind, light in self._lights.items()
        ]
        cast = button(
            "Cast…", lambda: ask_party_to_cast(self, desk, tab.party_id, selected()), hint="A spell or an item"
        )
        timer = button("Timer…", self._ask_timer, hint="Time anything else")
        self.setLayout(
            column((self._table, 1), row(*lights, gap=4), row(cast, timer, self._end, gap=4), self._fuel, gap=4)
        )
        self._table.enables(self._end)

    def show_timers(self, now: Progress) -> None:
        self._table.show_rows(now.running)
        left = (
            f"{self._lights[kind].name.lower()} × {number}" for kind, number in now.fuel.items() if number is not None
        )
        self._fuel.setText(f"Fuel for: {', '.join(left)}")

    def _kindle(self, kind: str) -> None:
        self._tab.do(f"Light a {self._lights[kind].name.lower()}", kindle, self._tab.party_id, kind)

    def _end_it(self) -> None:
        if running := self._table.current():
            self._tab.do(f"End {running.name}", end_conditions, running.ids)

    def _ask_timer(self) -> None:
        fields = [Typed("name", "What"), Typed("lasts", "Lasts", placeholder="3 turns, or 2d4 rounds")]
        self._tab.ask_to("Time something", "Start", fields, start_timer, self._tab.party_id)
