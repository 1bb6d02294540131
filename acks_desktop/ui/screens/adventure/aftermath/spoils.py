"""What the party has won, and each one's share of it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from acks_desktop.campaign.adventure.aftermath import actions
from acks_desktop.campaign.adventure.aftermath.hauling import loot_of
from acks_desktop.campaign.adventure.aftermath.queries import Portion, Prize, division, unclaimed_hoards
from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.queries import casters
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.advance_actions import level_up
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.adventure.aftermath.reserves import Reserves
from acks_desktop.ui.screens.adventure.homecoming import Homecoming
from acks_desktop.ui.screens.adventure.loot import ask_to_carry
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.shares import HOW_TO_SHARE, shares_table
from acks_desktop.ui.widgets.basics import GAP, STRETCH, Part, button, column, label, menu_button, refill, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_XP_COLUMNS = 3  # and after


class Spoils(PartyTab):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(2, notes=False)
        won: list[Column[Prize]] = [
            Column("Won", lambda each: each.name),
            Column("Worth", lambda each: each.value or None, gp, width=88, right=True),
            Column("XP", lambda each: each.xp, figure, width=60, right=True),
        ]
        empty = "Defeated monsters and treasure gather here until the party is home."
        self.prizes = Table(
            "Spoils", Layout(won, lambda each: each.id, hint=lambda each: each.note), sortable=False, empty=empty
        )
        self.portions = shares_table(self)
        self._parts = button("Take parts…", self._ask_parts, hint="Into a caster's stock")
        self._drop = button("", self._drop_current, "delete-outline", "quiet", "Remove from the spoils")
        self._level = button("Gain a level…", self._ask_level, "trending-up")
        self._share = button(
            "Share it out",
            lambda: self.do("Share out the spoils", actions.share_out, self.party_id),
            "scale-balance",
            "primary",
        )
        self._loot = row()
        self._home = button(
            "Back in town…", lambda: Homecoming(desk, self, self.party_id).open(), hint="Selling, shares, XP and levels"
        )
        self._where = yielding(label("", "caption"))
        add = menu_button(
            "Add",
            {
                "A hoard…": self.ask_hoard,
                "Other treasure…": self._ask_treasure,
                "Defeated monsters…": self._ask_defeated,
            },
            "plus",
        )
        left = column(
            row(label("Spoils", "heading"), STRETCH, self._drop, self._parts, add),
            (self.prizes, 1),
            self._loot,
            row(*((card, 1) for card in self._cards)),
        )
        reserve = button("Reserve XP…", lambda: Reserves(desk, self).open())
        right = column(
            row(label("Shares", "heading"), STRETCH, reserve, self._home, self._level, self._share),
            (self.portions, 1),
            self._where,
        )
        self.setLayout(row((left, 9), (right, 16), gap=2 * GAP))
        for table in (self.prizes, self.portions):
            table.picked.connect(self._enable)
        self.prizes.opened.connect(
            lambda each: desk.go(Link(Subject.HOARD, each.spoil.hoard_id)) if each.spoil.hoard_id else None
        )
        why.watch(self.portions, self._explained, lambda: False)

    def fill(self, view: View) -> None:
        plan = division(view, self.party_id)
        self.prizes.show_rows(plan.prizes)
        self.portions.show_rows(plan.portions)
        for card, line in zip(self._cards, (plan.treasure, plan.xp), strict=True):
            card.show_line(line)
        self._share.setEnabled(bool(plan.prizes))
        away = "XP is due only back in town. " if plan.is_away and bool(plan.prizes) else ""
        self._where.setText(f"{away}{HOW_TO_SHARE}")
        loot: list[Part] = [
            button(
                f"Take what lies here: {gp(each.value)}…", partial(self.ask_hoard, each.id), "sack", "link", each.name
            )
            for each in sorted(lying_here(view, self.party_id), key=lambda hoard: -hoard.value)[:1]
        ]
        if loot_of(view, self.party_id):
            loot.append(button("Who carries what…", partial(ask_to_carry, self, self.party_id), role="link"))
        refill(self._loot, *loot, STRETCH)
        self._home.setVisible(bool(plan.prizes) and not plan.is_away)
        self._enable()

    def _explained(self) -> Line | None:
        portion = self.portions.current()
        return portion and (portion.xp if self.portions.currentIndex().column() >= _XP_COLUMNS else portion.treasure)

    def _ready(self) -> Portion | None:
        """The selected one, if ready for a level, or else the first who is."""
        rows = (*filter(None, [self.portions.current()]), *self.portions.rows.rows)
        return next((each for each in rows if each.needs is not None and each.needs <= 0), None)

    def _slain(self) -> Prize | None:
        rows = (*filter(None, [self.prizes.current()]), *self.prizes.rows.rows)
        return next((each for each in rows if each.spoil.carcasses), None)

    def _enable(self) -> None:
        self._parts.setEnabled(self._slain() is not None)
        self._drop.setEnabled(self.prizes.current() is not None)
        self._level.setEnabled(self._ready() is not None)

    def _drop_current(self) -> None:
        if prize := self.prizes.current():
            self.do(f"Remove {prize.name}", actions.drop_spoil, prize.id)

    def ask_hoard(self, hoard_id: int | None = None) -> None:
        with self.desk.read() as view:
            offered = unclaimed_hoards(view, self.party_id)
            is_carried = hoard_id == loot_of(view, self.party_id)
        if hoard_id:
            if hoard_id in offered or is_carried:
                ask_to_carry(self, self.party_id, None if is_carried else hoard_id)
            return
        if not offered:
            raise Refusal("There is no other hoard. Roll one under Treasure.")

        def submit(given: dict[str, int]) -> None:
            QTimer.singleShot(0, self, lambda: self.ask_hoard(given["hoard_id"]))

        intro = "Its coins, gems and goods are shared with the rest, once they are home."
        ask(self, "Take a hoard", "Take it", [Choice("hoard_id", "Hoard", offered)], submit, intro=intro)

    def _ask_treasure(self) -> None:
        fields = [Typed("name", "What"), money_field("value", "Worth"), Tick("is_paid", "Already paid: XP only")]
        intro = (
            "Coin, gems and goods count at their worth. Equipment and unused magic items count at what they sell for."
        )
        self.ask_to("Add treasure", "Add", fields, actions.add_treasure, self.party_id, intro=intro)

    def _ask_defeated(self) -> None:
        with self.desk.read() as view:
            worth = {each.name: each.xp for each in bestiary(view).values()}
        name = Choice("name", "Monster", {each: each for each in sorted(worth)}, free=True, completes=True)
        xp = whole_field("xp", "XP for each")
        fields = [name, whole_field("number", "Number"), xp]
        values = {"name": "", "number": 1}
        intro = "Those that were outwitted, or beaten away from the tracker."
        self.ask_to(
            "Add defeated monsters", "Add", fields, actions.add_defeated, self.party_id, values=values, intro=intro
        )
        name.typing.connect(lambda: xp.show_value(worth[name.value()]) if name.value() in worth else None)

    def _ask_parts(self) -> None:
        prize = self._slain()
        members = {each.id for each in self.portions.rows.rows}
        with self.desk.read() as view:
            names = {each.id: each.name for each in sorted(casters(view), key=lambda each: each.id not in members)}
        if not (prize and names):
            raise Refusal("Nobody on the roster is a caster who could use them.")
        fields = [Choice("character_id", "For", names, searchable=True), whole_field("number", "Carcasses")]
        values = {"number": prize.spoil.carcasses}
        self.ask_to(f"Take parts: {prize.spoil.name}", "Take", fields, actions.take_parts, prize.id, values=values)

    def _ask_level(self) -> None:
        """The sheet is opened, since a new level may bring choices."""

        def submit(given: dict[str, Any]) -> None:
            self.do(title, level_up, who.id, **given)
            self.desk.go(Link(Subject.CHARACTER, who.id))

        if ready := self._ready():
            who = ready
            title = f"{ready.name} gains a level"
            ask(self, title, "Gain the level", [real_dice_field("the new Hit Die")], submit)
