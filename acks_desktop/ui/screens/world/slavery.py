"""Slavery, which is off until the judge turns it on."""

from contextlib import suppress
from functools import partial

from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.slavery import actions
from acks_desktop.campaign.land.slavery.upkeep import Held, held
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import signed
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, empty_page, row
from acks_desktop.ui.widgets.fields import Choice, Tick, money_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table


class SlavesPage(ListPage[Held]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[Held] = Layout(
            (
                Column("Kind", lambda each: each.what),
                figure_column("Number", lambda each: each.slaves.number, 80),
                Column("Kept by", lambda each: each.owner),
                Column("On the domain", lambda each: each.domain),
                Column("Morale", lambda each: each.slaves.morale, signed, 70, True),
                Column("Upkeep", lambda each: each.upkeep.value, gp, 100, True),
            ),
            key=lambda each: each.id,
        )
        super().__init__(desk, Table("Slaves", layout, empty="Nobody keeps slaves."))
        self._why = WhyPanel(desk)
        self._why.follow(self, lambda: self.current and self.current.upkeep)
        buttons = row(
            button("Acquire…", self._ask_to_buy, "plus"),
            self.row_button("Domain and morale…", self._ask_to_place, "pencil-outline"),
            self.row_button("Free or sell…", self._ask_to_release, "link-variant-off"),
            STRETCH,
            button(
                "Turn these rules off", partial(self.do, "Turn slavery off", set_options, slavery=False), role="quiet"
            ),
        )
        self.arrange(
            (column((self.table, 1), buttons), 1),
            self._why,
            empty=empty_page(
                "link-variant",
                "The slavery rules are off",
                "The book leaves it to the judge whether a setting has slaves. Until you turn these rules "
                "on, nobody can own any.",
                button("Turn them on", partial(self.do, "Turn slavery on", set_options, slavery=True)),
            ),
        )

    def is_empty(self, view: View) -> bool:
        return not options_of(view).slavery

    def load_rows(self, view: View) -> list[Held]:
        return held(view)

    def show_detail(self, view: View, current: Held | None) -> None:
        self._why.refresh(None)

    def _ask_to_buy(self) -> None:
        rules = self.desk.book.further.slavery
        trade = Choice("trade", "Troop or trade", {})
        kind = Choice("kind", "Kind", {key: each.name for key, each in rules.kinds.items()})
        race = Choice(
            "race",
            "Race, of soldiers",
            {each: each.capitalize() for prices in rules.troops.values() for each in prices},
        )
        wage = money_field("wage", "A free professional’s wage", placeholder="The trade’s")
        price = money_field("price", "Price of each", placeholder="The book’s")
        fields = [
            kind,
            whole_field("number", "Number"),
            trade,
            race,
            self.people("owner_id", "Owner", "The domain"),
            self.domains("None"),
            wage,
            price,
            Tick("as_adults", "Soldiers enslaved as adults"),
        ]
        form = self.ask_to_add("Acquire slaves", "Acquire", fields, actions.buy_slaves, {"number": 1})

        def follow() -> None:
            form.set_hint("price", "")
            for key, applies in (
                ("race", ["soldier"]),
                ("as_adults", ["soldier"]),
                ("wage", ["professional"]),
                ("trade", ["soldier", "professional"]),
            ):
                form.fields[key].widget.setEnabled(kind.value() in applies)
            with self.desk.read() as view, suppress(Refusal):  # it is shown when the dialog is submitted
                trade.set_options(actions.trades_for(view, kind.value()))
                usual = actions.usual_price(view, kind.value(), trade.value() or "", race.value(), wage.value())
                form.set_hint("price", f"{usual.text}: {usual.why}")

        form.typing.connect(follow)
        follow()

    def _ask_to_place(self) -> None:
        if current := self.current:
            fields = [self.domains("None"), whole_field("morale", "Morale")]
            intro = "On a domain, laborers work the land and weigh on its morale, and soldiers join its garrison."
            self.ask_to(
                "Place slaves",
                "Apply",
                fields,
                actions.edit_slaves,
                current.id,
                values=current.slaves.model_dump(),
                intro=intro,
            )

    def _ask_to_release(self) -> None:
        if current := self.current:
            fields = [
                whole_field("number", "Number"),
                money_field("price", "Sold for, each", placeholder="They are freed"),
            ]
            self.ask_to(
                "Free or sell slaves",
                "Apply",
                fields,
                actions.release_slaves,
                current.id,
                values={"number": current.slaves.number},
            )
