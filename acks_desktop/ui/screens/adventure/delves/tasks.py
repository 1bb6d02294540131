"""Each member's throws for doors, noises and traps, and the buttons that make them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.delves import throw_actions
from acks_desktop.campaign.adventure.delves.queries import TASKS
from acks_desktop.campaign.adventure.delves.turns import delve_of
from acks_desktop.campaign.people.parties.company import Company
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.traps import ask_to_spring
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import STRETCH, button, column, menu_button, row
from acks_desktop.ui.widgets.fields import Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_THROWS = {
    "hear_noise": "Listen",
    "secret_doors": "Secret doors",
    "notice_secret_doors": "In passing",
    "find_traps": "Traps",
    "open_locks": "Locks",
    "open_doors": "Force",
}


class Thrower(NamedTuple):
    id: int
    name: str
    throws: dict[str, Line]

    def text(self, key: str) -> str | None:
        return self.throws[key].text if key in self.throws else None

    def account(self, desk: Desk) -> str:
        return "\n".join(
            f"{each.label} {each.text}: {'; '.join(each.account().splitlines())}" for each in self.throws.values()
        )


class Tasks(QWidget):
    def __init__(self, desk: Desk, tab: PartyTab) -> None:
        super().__init__()
        self._tab = tab
        columns: list[Column[Thrower]] = [Column("Who tries: those selected, or everyone", lambda each: each.name)]
        columns += [
            Column(title, partial(Thrower.text, key=key), width=92, right=True) for key, title in _THROWS.items()
        ]
        self._table = Table(
            "Throws", Layout(columns, lambda each: each.id, hint=partial(Thrower.account, desk=desk)), sortable=False
        )
        fields = [
            Typed("spot", "At", placeholder="Such as: north door"),
            whole_field("modifier", "Modifier", placeholder="None"),
            real_dice_field("in the table's order"),
        ]
        self._form = Form(fields, 3)
        doors = {f"Batter a {kind} door": partial(self._batter, kind) for kind in desk.book.travel.dungeon.battering}
        more: dict[str, Callable[[], object]] = {
            TASKS["notice_secret_doors"].name: partial(self._attempt, "notice_secret_doors"),
            **doors,
            "See whether a trap springs": self._risk_trap,
            "Spring a trap…": self._spring_trap,
            "Select nobody": self._table.clearSelection,
        }
        buttons = row(
            button("Listen", partial(self._attempt, "hear_noise"), "ear-hearing"),
            button(
                "Secret doors",
                partial(self._attempt, "secret_doors"),
                "magnify",
                hint="Search a 10′ square, for a turn",
            ),
            button(
                "Traps", partial(self._attempt, "find_traps"), "alert-outline", hint="Search a 10′ square, for a turn"
            ),
            button(
                "Pick a lock", partial(self._attempt, "open_locks"), "lock-open-variant-outline", hint="It takes a turn"
            ),
            button("Force a door", self._force, "door-open", hint="The best two try together"),
            menu_button("Other throws", more),
            STRETCH,
        )
        self.setLayout(column((self._table, 1), self._form, buttons))

    def show_company(self, company: Company) -> None:
        rows = [
            Thrower(each.id, each.name, {key: each.throws[key] for key in _THROWS if key in each.throws})
            for each in company.able
        ]
        self._table.show_rows(rows)

    def _throw(self, title: str, action: Callable[..., Any], *keys: str, **fixed: Any) -> None:
        """The modifier and the dice serve once. The spot stays, for the next throw at it."""
        try:
            given = self._form.values() | {"character_ids": [each.id for each in self._table.selected()]}
            self._tab.pass_time(title, action, **{key: given[key] for key in keys if given[key] is not None}, **fixed)
        except Refusal as refusal:
            if not self._form.show_refusal(refusal):
                raise
        else:
            self._form.reset({"modifier": None, "real": None})

    def _attempt(self, task: str) -> None:
        self._throw(TASKS[task].name, throw_actions.attempt, "character_ids", "spot", "modifier", "real", task=task)

    def _force(self) -> None:
        self._throw("Force a door", throw_actions.force_door, "character_ids", "modifier", "real")

    def _batter(self, door: str) -> None:
        self._throw("Batter a door", throw_actions.batter_door, door=door)

    def _risk_trap(self) -> None:
        self._throw("Roll for a trap", throw_actions.risk_trap, "real")

    def _spring_trap(self) -> None:
        party_id = self._tab.party_id
        with self._tab.desk.read() as view:
            level = delve_of(view, party_id).level
        ask_to_spring(self._tab, party_id, level, caught=[each.id for each in self._table.selected()])
