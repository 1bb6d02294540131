"""Back in town, in one dialog: selling what was found, sharing out the gold and XP, and gaining levels."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QTabWidget, QWidget

from acks_desktop.campaign.adventure.aftermath.actions import share_out
from acks_desktop.campaign.adventure.aftermath.queries import Portion, division
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import party_market
from acks_desktop.campaign.magic.treasure.actions import edit_lot
from acks_desktop.campaign.magic.treasure.market import lot_sale
from acks_desktop.campaign.magic.treasure.market_actions import sell_lot
from acks_desktop.campaign.magic.treasure.queries import HeldLot, hoard_report
from acks_desktop.campaign.people.roster.advance_actions import level_up
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.core.money import gp
from acks_desktop.rules.treasure.hoards import Lot, gathered
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import Card
from acks_desktop.ui.panels.magic_items import ask_to_sell
from acks_desktop.ui.panels.subjects import SubjectPage
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.screens.adventure.giving import ask_to_give
from acks_desktop.ui.screens.adventure.shares import HOW_TO_SHARE, shares_table
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, prose, retitle, row
from acks_desktop.ui.widgets.fields import real_dice_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_SELLING, _SHARING, _LEVELS = range(3)
_HOW_TO_SELL = (
    "Coins, gems and goods are sold for their worth when they are shared out, unless given from a hoard. "
    "A magic item earns XP only if it is sold now, unused."
)


class _Standing(NamedTuple):
    name: str
    level: int
    hp: int


def _is_ready(portion: Portion) -> bool:
    return portion.needs is not None and portion.needs <= 0


def _for_sale(held: list[HeldLot]) -> list[HeldLot]:
    """The magic, then other things, and then the coins, with what several have carried put together."""
    things = [each for each in held if each.id and each.lot.kind != "coins"]
    things.sort(key=lambda each: each.lot.kind != "magic")
    rest = gathered(each.lot for each in held if not each.id or each.lot.kind == "coins").lots
    return things + [HeldLot(-place, lot, True, "") for place, lot in enumerate(rest)]


class Homecoming(Counter):
    def __init__(self, desk: Desk, parent: QWidget, party_id: int) -> None:
        self._page = page = SubjectPage[int](desk)
        page.subject = party_id
        self._has_spoils = False
        self._cards = [Card(), Card()]
        found: list[Column[HeldLot]] = [
            Column("What", lambda each: each.label),
            figure_column("Number", lambda each: each.lot.quantity, 80),
            Column("Worth", lambda each: each.worth or None, gp, 110, True),
            Column("", lambda each: "" if each.identified else "Not identified", width=120, ink=lambda _: "muted"),
        ]
        layout = Layout(found, lambda each: each.id, hint=lambda each: each.about)
        self._lots = Table("Brought home", layout, sortable=False, empty="There is nothing to sell.")
        sell = button("Sell…", self._sell, "storefront-outline")
        identify = button("Identify", self._identify)
        give = button("Give to…", lambda: ask_to_give(page, self._lots.chosen(), party_id, pays=True))
        self._lots.enables(sell, when=lambda each: each.lot.kind == "magic")
        self._lots.enables(give, when=lambda each: each.id > 0)
        self._lots.enables(identify, when=lambda each: not each.identified)
        self._shares = shares_table(page)
        rising: list[Column[Portion]] = [Column("Name", lambda each: each.name), Column("", lambda each: each.note)]
        self._levels = Table("Levels", Layout(rising, lambda each: each.id), sortable=False)
        self._die = Form([real_dice_field("the new Hit Die")], 1)
        self._gained = prose("")
        self._steps = QTabWidget(documentMode=True)
        steps = {
            "1. Selling": (prose(_HOW_TO_SELL, "muted"), (self._lots, 1), row(identify, sell, give, STRETCH)),
            "2. Shares and XP": (prose(HOW_TO_SHARE, "muted"), (self._shares, 1)),
            "3. Levels": ((self._levels, 1), self._gained, self._die),
        }
        for title, parts in steps.items():
            self._steps.addTab(holding(column(GAP, *parts)), title)
        page.setLayout(column(row(*((card, 1) for card in self._cards)), (self._steps, 1)))
        super().__init__(desk, parent, "Back in town", "Go on", (page, 1), width=760)
        self._steps.currentChanged.connect(lambda: self._offer())
        self._levels.picked.connect(lambda: self._offer())
        self.catch_up()
        self._steps.setCurrentIndex(_SELLING if self._lots.rows.rows else _SHARING)

    def refresh(self, view: View) -> None:
        plan = division(view, self._page.subject)
        self._has_spoils = bool(plan.prizes)
        if plan.prizes:
            self._cards[0].show_line(plan.treasure)
            self._cards[1].show_line(plan.xp)
        hoard_ids = filter(None, (each.spoil.hoard_id for each in plan.prizes))
        held = [lot for each in hoard_ids for lot in hoard_report(view, each).lots]
        other = (each for each in plan.prizes if each.value and not each.spoil.hoard_id)
        held += [HeldLot(0, Lot(kind="goods", name=each.name, value=each.value), True, "") for each in other]
        self._lots.show_rows(_for_sale(held))
        self._shares.show_rows(plan.portions)
        self._levels.show_rows([each for each in plan.portions if each.xp_shares is not None])
        self._offer()

    def _rising(self) -> Portion | None:
        """The selected one, if ready, or else the first who is."""
        return next(filter(_is_ready, (*filter(None, [self._levels.current()]), *self._levels.rows.rows)), None)

    def _offer(self) -> None:
        step = self._steps.currentIndex()
        rising = self._rising()
        self._die.setVisible(rising is not None)
        if step == _LEVELS:
            retitle(self.main_button, f"{rising.name} gains a level" if rising else "Done")
        else:
            retitle(self.main_button, "Share it out" if step == _SHARING and self._has_spoils else "Go on")

    def act(self) -> None:
        step = self._steps.currentIndex()
        if step == _SHARING and self._has_spoils:
            self._raising("Share out the spoils", share_out, self._page.subject)
        if step != _LEVELS:
            self._steps.setCurrentIndex(step + 1)
        elif rising := self._rising():
            self._gain_level(rising)
            self._die.reset({"real": None})
        else:
            self.accept()

    def _gain_level(self, who: Portion) -> None:
        self._raising(f"{who.name} gains a level", level_up, who.id, real=self._die.values()["real"] or ())

    def _raising(self, step: str, action: Callable[..., object], *arguments: object, **given: object) -> None:
        """Whoever has no player gains a level as soon as the XP is shared."""
        before = self._standings()
        self._page.do(step, action, *arguments, **given)
        told = [
            f"{now.name} goes from {before[each].hp} to {now.hp} hit points, at level {now.level}."
            for each, now in self._standings().items()
            if each in before and now.level != before[each].level
        ]
        if told:
            earlier = self._gained.text().splitlines()[:-1]
            self._gained.setText("\n".join([*earlier, *told, "Any new choices are on the sheets."]))

    def _standings(self) -> dict[int, _Standing]:
        with self.desk.read() as view:
            members = view.all(Character, party_id=self._page.subject)
            return {who.id: _Standing(who.name, who.level, statistics_of(view, who).hp.value) for who in members}

    def _identify(self) -> None:
        held = self._lots.chosen()
        self._page.do(f"Identify {held.lot.name}", edit_lot, held.id, identified=True)

    def _sell(self) -> None:
        held = self._lots.chosen()
        with self.desk.read() as view:
            sale = lot_sale(view, held.id)
            market_id = party_market(view, self._page.subject)
        ask_to_sell(self._page, held.lot.name, sale, sell_lot, held.id, market_id)
