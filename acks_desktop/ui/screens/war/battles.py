"""Each battle: its odds, its units, its account, and the ways to settle it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit

from acks_desktop.campaign.adventure.war import battle_actions, engagements
from acks_desktop.campaign.adventure.war.engagements import Fighting, ListedBattle
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.war import Battle
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.war.page import ListedPage
from acks_desktop.ui.screens.war.result import ResultDialog
from acks_desktop.ui.widgets.basics import (
    Entries,
    button,
    column,
    empty_page,
    holding,
    label,
    menu_button,
    prose,
    row,
    set_entries,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_DURING = ("Down", "Fled")
_AFTER = ("Dead", "Wounded", "Taken")


class BattlesPage(ListedPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._battle = Battle(name="", day=0, sighting="", frontage=1)
        self._odds: tuple[object, list[Line]] = (None, [])  # with what they were worked out from
        listed: list[Column[ListedBattle]] = [
            Column("Battle", lambda each: each.name, symbol=lambda each: "" if each.is_over else "sword-cross")
        ]
        self.listing = Table("Battles", Layout(listed, lambda each: each.id), sortable=False)
        columns: list[Column[Fighting]] = [
            Column("Side", lambda each: self._battle.sides[each.row.side]),
            Column("Troops", lambda each: each.title),
            figure_column("Standing", lambda each: each.standing, 72),
            figure_column("Down", lambda each: each.down),
            figure_column("Fled", lambda each: each.fled),
            figure_column("Dead", lambda each: each.row.dead),
            figure_column("Wounded", lambda each: each.row.wounded, 76),
            figure_column("Taken", lambda each: each.row.taken),
        ]
        self._units = Table("Order of battle", Layout(columns, lambda each: each.row.id), sortable=False)
        self.explains(self._units, lambda each: each.figures)
        self._name = yielding(label("", "title"))
        self._about = prose("", "muted")
        self._cards = why.cards(4)
        self._card_row = holding(row(*((card, 1) for card in self._cards)))
        self._account = QPlainTextEdit(readOnly=True, placeholderText="No blow has been struck yet.")
        self._account.setAccessibleName("Account")
        self._more = menu_button("More", {})
        self._real = real_dice_field("d6, d6, then morale")
        self._real.edit.setPlaceholderText("Real dice: d6 d6")
        self._buttons = holding(
            row(
                button("Fight it out", partial(self._fight, to_the_end=True), "sword-cross", "primary"),
                button("One round", partial(self._fight, to_the_end=False)),
                (self._real.widget, 1),
                button("Heroes…", self._ask_for_heroes, "shield-sword-outline"),
                button("Enter a result…", self._ask_for_result, "pencil-outline"),
            )
        )
        self.arrange(
            column(self.listing),
            column(
                column(row((self._name, 1), self._more), self._about, gap=0),
                self._card_row,
                self._units,
                (self._account, 1),
                self._buttons,
            ),
            empty_page(
                "sword-cross",
                "No battles yet",
                "A battle begins when enemies meet on the march, or when an army is told to strike. See its odds, and "
                "then fight it here or enter the result from the table.",
                button("Go to the armies", partial(desk.go, Link(Subject.ARMY))),
            ),
        )

    def load_rows(self, view: View) -> list[ListedBattle]:
        return engagements.battles(view)

    def show_detail(self, view: View) -> None:
        self._battle = battle = view.get(Battle, self.current_id)
        self._name.setText(battle.name)
        cover = f"cover +{battle.cover} for the defenders" if battle.cover else ""
        rounds = f"after {count(battle.state['round'], 'round')}" if battle.state.get("round") else ""
        waiting = "waiting for the heroes" if battle.fight_id else ""
        about = (self.date(battle.day), f"{battle.frontage:,} abreast", cover, rounds, waiting)
        self._about.setText(" · ".join(filter(None, about)))
        self._units.show_rows(engagements.units_fighting(view, battle))
        self._units.fit_height(2, 7 if battle.account else 12)
        for place, each in enumerate(self._units.rows.layout.columns):
            self._units.setColumnHidden(place, each.title in (_DURING if battle.is_over else _AFTER))
        account = battle.account.replace("\n", "\n\n")
        if self._account.toPlainText() != account:
            self._account.setPlainText(account)
            self._account.moveCursor(self._account.textCursor().MoveOperation.End)
        for widget in (self._card_row, self._buttons):
            widget.setVisible(not battle.is_over)
        if not battle.is_over:
            self._show_odds(view)
        set_entries(self._more, self._entries())

    def _show_odds(self, view: View) -> None:
        battle = self._battle
        basis = (battle.model_dump(), engagements.leadership(view, battle))
        if self._odds[0] != basis:
            self._odds = (basis, engagements.odds_of(view, battle))
        captions = ("Attackers win", "Defenders win", "Attackers lose", "Defenders lose")
        for card, line, caption, side in zip(self._cards, self._odds[1], captions, battle.sides * 2, strict=True):
            card.show_line(line, side, caption=caption)

    def _entries(self) -> Entries:
        battle = self._battle
        if battle.is_over:
            return {
                "Take it off the list": partial(
                    self.do, f"Forget {battle.name}", battle_actions.forget_battle, battle.id
                )
            }
        leaving = {
            f"{name} withdraws": partial(self.do, f"{name} withdraws", battle_actions.withdraw, battle.id, side)
            for side, name in enumerate(battle.sides)
        }
        return {"Name and ground…": self._ask_for_ground, **leaving}

    def _fight(self, *, to_the_end: bool) -> None:
        battle = self._battle
        real = self._real.value() or ()
        title = f"Fight {'out' if to_the_end else 'a round of'} {battle.name}"
        self.do(title, battle_actions.fight_battle, battle.id, to_the_end=to_the_end, real=real)
        self._real.show_value(None)

    def _ask_for_ground(self) -> None:
        fields = [
            Typed("name", "Name"),
            whole_field("frontage", "Men abreast"),
            whole_field("cover", "The defenders' cover", hint="Added to their AC."),
        ]
        battle = self._battle
        self.ask_to(
            "Name and ground", "Apply", fields, battle_actions.edit_battle, battle.id, values=battle.model_dump()
        )

    def _ask_for_result(self) -> None:
        with self.desk.read() as view:
            ResultDialog(self, view, self._battle).open()

    def _ask_for_heroes(self) -> None:
        battle = self._battle
        with self.desk.read() as view:
            parties = dict(view.rows("SELECT id, name FROM party ORDER BY id"))
            fight = view.get(Fight, battle.fight_id) if battle.fight_id else None
        if fight:
            self.desk.go(Link(Subject.COMBAT, fight.party_id))
            return
        if not parties:
            raise Refusal("There is no party yet. Form one on the Adventure screen.")
        standing = [each for each in self._units.rows.rows if each.standing]
        units = {each.row.id: f"{each.row.name} of {battle.sides[each.row.side]}" for each in standing}
        fields = [
            Choice("party_id", "Party", parties),
            whole_field("number", "How many"),
            Choice("unit_id", "Of", units),
        ]
        current = self._units.current()

        def submit(given: dict[str, Any]) -> None:
            self.do("Send in the heroes", battle_actions.send_heroes, battle.id, **given)
            self.desk.go(Link(Subject.COMBAT, given["party_id"]))

        intro = "They fight in the combat tracker. Those whom they fell are lost to the battle, and a win lifts morale."
        values = {"number": min(12, current.standing if current else 12), "unit_id": current and current.row.id}
        ask(self, "Heroes take a part", "Fight", fields, submit, values, intro=intro, wide=["unit_id"])
