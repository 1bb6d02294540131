"""Each player's reserve of XP, and the heirs who draw on it."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.aftermath.actions import set_reserve, squander
from acks_desktop.campaign.adventure.aftermath.queries import reserves
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.queries import RosterRow, roster_rows
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import percent
from acks_desktop.core.numbers import figure, parse_whole
from acks_desktop.store.tables.aftermath import Reserve
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.estates import Estate
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.basics import button, prose
from acks_desktop.ui.widgets.fields import Choice, Typed, money_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class Reserves(Counter):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        columns: list[Column[Reserve]] = [
            Column("Player", lambda each: each.player),
            Column("Reserve XP", lambda each: each.xp, figure, 96, True, edit=self._set),
            Column("Inheritance", lambda each: "Used" if each.has_inherited else "", width=96),
        ]
        self.table = Table(
            "Reserves", Layout(columns, lambda each: each.player), empty="No character has a player yet."
        )
        intro = (
            f"{percent(desk.book.combat.reserve_rate)} of the gold that a character spends to no gain becomes XP, "
            "with which the player's next character begins."
        )
        super().__init__(
            desk,
            parent,
            "Reserve XP",
            "Squander…",
            prose(intro, "muted"),
            (self.table, 1),
            width=520,
        )
        self.buttons.insertWidget(0, button("Settle an estate…", self._ask_whose))
        self.resize(520, 420)
        self._roster: list[RosterRow] = []
        self.catch_up()

    def refresh(self, view: View) -> None:
        self.table.show_rows(reserves(view))
        self._roster = roster_rows(view)

    def _set(self, reserve: Reserve, typed: str) -> None:
        self.desk.act(
            f"The reserve of {reserve.player}", lambda tx: set_reserve(tx, reserve.player, parse_whole(typed))
        )

    def _played(self) -> dict[int, str]:
        """Players' characters, the living first, and the selected player's first among them."""
        player = each.player if (each := self.table.current()) else ""
        rows = sorted(self._roster, key=lambda row: (row.dead, row.player != player))
        if not any(row.player for row in rows):
            raise Refusal("Give a character a player first, under Details in the Roster.")
        return {row.id: row.name for row in rows if row.player}

    def act(self) -> None:
        fields = [
            Choice("character_id", "Who", self._played()),
            money_field("amount", "Amount"),
            Typed("on", "On"),
        ]
        ask(
            self,
            "Squander",
            "Spend it",
            fields,
            lambda given: self.desk.act("Squander", lambda tx: squander(tx, **given)),
            across=3,
        )

    def _ask_whose(self) -> None:
        dead = {row.id: row.name for row in self._roster if row.player and row.dead}
        if not dead:
            raise Refusal("No player's character is dead.")
        intro = "The reserve raises the heir's XP and level, and is "
        intro += "then spent." if self.desk.book.rulings.heir_spends_reserve else "not used up."
        ask(
            self,
            "Settle an estate",
            "Go on",
            [Choice("character_id", "Whose", dead)],
            lambda given: Estate(self.desk, self, given["character_id"]).open(),
            intro=intro,
        )
