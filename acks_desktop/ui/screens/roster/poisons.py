"""The book's poisons, who has some, and using them."""

from typing import Any, NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.poisons import actions
from acks_desktop.campaign.people.poisons.doses import HeldPoison, holdings
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import signed
from acks_desktop.rules.poisons import WAYS, effect_of, onset_of, tasks_for
from acks_desktop.rules.tables.poisons import Poison
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class ListedPoison(NamedTuple):
    id: int
    key: str
    poison: Poison


class PoisonsPage(ListPage[ListedPoison]):
    def __init__(self, desk: Desk) -> None:
        layout: Layout[ListedPoison] = Layout(
            (
                Column("Poison", lambda each: each.poison.name, width=210),
                Column("A dose", lambda each: each.poison.cost, gp, 76, True),
                Column("By a wound", lambda each: each.poison.injury and each.poison.injury.text, width=92),
                Column("Swallowed", lambda each: each.poison.ingestion and each.poison.ingestion.text, width=88),
                Column("Save", lambda each: each.poison.save or None, signed, 52, True),
                Column("If it fails", lambda each: effect_of(each.poison)),
            ),
            key=lambda each: each.id,
        )
        super().__init__(desk, Table("Poisons", layout))
        held: Layout[HeldPoison] = Layout(
            (
                Column("Who", lambda each: each.holder, width=210),
                Column("What", lambda each: each.what),
                Column("State", lambda each: each.state, width=240),
            ),
            key=lambda each: (each.kind, each.id),
            hint=lambda each: f"{each.holder}: {each.what}. {each.state}",
        )
        self._held = Table("In hand", held, empty="Nobody has any poison, or is making any.")
        self._result = prose(role="notice")
        self._result.hide()
        self._make = button("Make…", self._ask_to_make, "flask-outline")
        self._coat = button("Coat a weapon…", self._ask_to_coat, "knife-military")
        self._strike = button("It hits…", self._ask_to_strike, "sword")
        self._stop = button("Stop the work", self._stop_work, "close")
        buttons = row(
            button("Poison someone…", self._ask_to_poison, "skull-outline", "primary"),
            button("Buy…", self._ask_to_buy, "cart-outline"),
            self._make,
            self._coat,
            STRETCH,
        )
        about = prose(
            "On a weapon, poison is at full strength for a day or one melee hit, and then weakens. An "
            "attack throw of 1 pricks the wielder. The combat tracker sees to both.",
            "caption",
        )
        in_hand = row(label("In hand", "heading"), (about, 1), self._strike, self._stop, gap=12)
        self.arrange(column((self.table, 2), buttons, self._result, in_hand, (self._held, 1)))
        self._held.enables(self._strike, when=lambda held: held.kind == "coating")
        self._held.enables(self._stop, when=lambda held: held.kind == "work")

    def load_rows(self, view: View) -> list[ListedPoison]:
        self._held.show_rows(holdings(view))
        return [ListedPoison(place, *each) for place, each in enumerate(view.book.further.poison.kinds.items(), 1)]

    def show_detail(self, view: View, current: ListedPoison | None) -> None:
        assert current
        self._key = current.key
        self._poison = current.poison
        self._make.setEnabled(bool(tasks_for(current.poison, view.book.further.poison)))
        self._coat.setEnabled(bool(current.poison.injury))

    def _ask_about(self, title: str, verb: str, fields: list[Field], action: Any, **values: Any) -> None:
        self.ask_to(
            title,
            verb,
            [self.people(), *fields],
            action,
            self._key,
            values={"character_id": self.character_id} | values,
            intro=self._poison.name,
        )

    def _ask_to_buy(self) -> None:
        self._ask_about(
            "Buy poison",
            "Buy",
            [whole_field("doses", "Doses"), Tick("free", "Found, not bought")],
            actions.buy_poison,
            doses=1,
        )

    def _ask_to_make(self) -> None:
        tasks = tasks_for(self._poison, self.desk.book.further.poison)
        self._ask_about("Make poison", "Begin", [Choice("task", "Work", tasks)], actions.make_poison)

    def _ask_to_coat(self) -> None:
        weapons = {each.name: each.name for each in self.desk.book.equipment.values() if each.weapon}
        fields = [
            Choice("weapon", "Weapon", weapons, free=True),
            Tick("missiles", f"{self.desk.book.further.poison.missiles} missiles"),
        ]
        self._ask_about("Coat a weapon", "Apply", fields, actions.coat_weapon, weapon="Dagger")

    def _ask_for_victim(self, title: str, action: Any, subject: Any, *more: Field) -> None:
        fields = [
            self.people("victim_id", "Victim", "Someone not on the roster"),
            real_dice_field("d20"),
            Typed("name", "If not on the roster, who"),
            whole_field("save", "Their save against Poison", placeholder="Such as 14"),
            *more,
        ]
        ask(
            self,
            title,
            "Roll the save",
            fields,
            lambda given: show_lines(self._result, [self.do(title, action, subject, **given)]),
            {"victim_id": self.character_id},
        )

    def _ask_to_poison(self) -> None:
        ways = _ways_of(self._poison)
        self._ask_for_victim(self._poison.name, actions.poison_victim, self._key, Choice("way", "How", ways))

    def _ask_to_strike(self) -> None:
        if held := self._held.current():
            self._ask_for_victim(held.what, actions.strike_with, held.id)

    def _stop_work(self) -> None:
        if held := self._held.current():
            self.do("Stop making poison", actions.stop_making, held.id)


def ask_to_poison(page: Acting, victim_id: int) -> None:
    """For a character who is chosen already, where the page starts from the poison."""
    kinds = page.desk.book.further.poison.kinds
    poison = Choice("poison", "Poison", {key: each.name for key, each in kinds.items()})
    way = Choice("way", "How", {})

    def offer_ways() -> None:
        way.set_options(_ways_of(kinds[poison.value()]))

    def strike(tx: Tx, **given: Any) -> None:
        tx.warn(actions.poison_victim(tx, victim_id=victim_id, **given))

    offer_ways()
    poison.typing.connect(offer_ways)
    page.ask_to("Poison", "Roll the save", [poison, way, real_dice_field("d20")], strike, wide=["poison"])


def _ways_of(poison: Poison) -> dict[str, str]:
    return {way: name for way, name in WAYS.items() if onset_of(poison, way)}
