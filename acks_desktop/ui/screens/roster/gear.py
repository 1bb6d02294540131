"""Possessions and load."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from acks_desktop.campaign.base.naming import living_names
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import sell_gear
from acks_desktop.campaign.land.markets.queries import resale_price
from acks_desktop.campaign.magic.treasure.queries import item_label, magic_items
from acks_desktop.campaign.people.roster import item_actions as actions
from acks_desktop.campaign.people.roster.ammunition import bundle_of, shots_in
from acks_desktop.campaign.people.roster.builds import coins_on
from acks_desktop.campaign.people.roster.creation_actions import trade_for_magic
from acks_desktop.campaign.reference.sheets import Possession
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Unit
from acks_desktop.core.money import COIN_NAMES, COINS, gp, percent
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.build import PLACES
from acks_desktop.rules.roster.load import coins_carried
from acks_desktop.rules.tables.effects import TARGET_NAMES
from acks_desktop.store.tables.roster import Item
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.magic_items import ask_to_give, ask_to_roll, item_deeds
from acks_desktop.ui.panels.magic_market import MagicMarket
from acks_desktop.ui.screens.roster.page import EFFECTS, CharacterPage, effect_fields, take_effects
from acks_desktop.ui.screens.roster.shop import Shop
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Entries,
    button,
    column,
    command,
    menu_button,
    prose,
    row,
    set_entries,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, money_field, stone_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[Possession]] = [
    Column(
        "Item",
        lambda each: item_label(each.item) + (f" (seems: {each.item.known_as})" if each.item.known_as else ""),
        symbol=lambda each: "eye-off-outline" if each.item.known_as else ("creation" if each.item.magic else ""),
    ),
    figure_column("Number", lambda each: each.item.quantity, 64),
    Column("Weight", lambda each: each.weight or None, Unit.STONE.show, 80, True),
    Column("Where", lambda each: PLACES[each.item.place], width=104),
]


def _is_plain(effect: dict[str, Any]) -> bool:
    return effect.keys() == {"target", "amount"} and effect["target"] in TARGET_NAMES


def _to_each(tx: Tx, action: Callable[..., object], item_ids: Sequence[int], **given: Any) -> None:
    for item_id in item_ids:
        action(tx, item_id, **given)


class GearPage(CharacterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(4)
        self.table = Table(
            "Possessions",
            Layout(_COLUMNS, lambda each: each.id, hint=lambda each: each.item.notes),
            empty="Nothing yet. Go shopping, or add an item.",
        )
        self._about = prose("", "muted")
        self._add = menu_button("Add", {}, "plus")
        self._move = menu_button("Move", {})
        self._item = menu_button("Item", {})
        shop = button("Shop…", lambda: Shop(desk, self, self.who).open(), "storefront-outline")
        buttons = row(shop, self._add, button("Coins…", self._carry_coins, "sack"), STRETCH, self._move, self._item)
        self._counting = Tick("counting", "Count plain ammunition, for everyone")
        self._counting.finished.connect(command(self._set_counting))
        cards = row(*((card, 1) for card in self._cards))
        self.setLayout(column(cards, buttons, (self.table, 1), self._about, self._counting.widget))
        self.table.picked.connect(self._offer)
        self.table.opened.connect(lambda each: self._edit(each.item))

    def fill(self, view: View) -> None:
        move = self.sheet.stats.movement
        coins = coins_on(view, self.sheet.character)
        load, speed, mounts, purse = self._cards
        load.show_line(move.load, f"of at most {move.most_load.text}")
        speed.show_line(move.exploration, f"{move.combat.text} in combat")
        mounts.show_line(move.on_mounts, f"of at most {Unit.STONE.show(move.mounts_carry)}")
        purse.show_line(self.sheet.purse, f"{gp(sum(COINS[coin] * number for coin, number in coins.items()))} carried")
        self.table.show_rows(self.sheet.possessions)
        items = (each.item for each in self.sheet.possessions)
        self._shots = {item.id: shots_in(view, item) for item in items if bundle_of(view, item)}
        self._counting.show_value(view.value("SELECT counts_ammunition FROM settings"))
        trade = {"A roll for magic items…": self._trade} if self.sheet.character.tier else {}
        self._magic = magic_items(view)
        additions: Entries = {
            "An item, free…": partial(self._edit, None),
            "A chosen magic item…": partial(ask_to_give, self, character_id=self.who),
            "A rolled magic item…": partial(ask_to_roll, self, self.who),
            "Magic, bought or commissioned…": lambda: MagicMarket(self.desk, self, self.who).open(),
        }
        set_entries(self._add, additions | trade)
        self._offer()

    def _offer(self) -> None:
        item = current.item if (current := self.table.current()) else None
        self._about.setText(" ".join(filter(None, (current.about, current.item.notes))) if current else "")
        self._about.setVisible(bool(self._about.text()))
        if item is None:
            set_entries(self._move, {})
            set_entries(self._item, {})
            return
        set_entries(
            self._move,
            {name: partial(self._do_to_all, "Move", actions.edit_item, place=key) for key, name in PLACES.items()},
        )
        entries: Entries = {"Edit…": partial(self._edit, item), "Give…": self._give, "Sell…": self._sell}
        entries |= item_deeds(self, item, self._magic.get(item.magic_key))
        if item.id in self._shots:
            entries["Count the shots…"] = partial(self._count_shots, item)
        if item.quantity > 1 and "Use…" not in entries:
            entries["Use one"] = partial(self.do, f"Use {item.name}", actions.remove_item, item.id, 1)
        set_entries(self._item, entries | {"Remove": partial(self._do_to_all, "Remove", actions.remove_item)})

    def _set_counting(self) -> None:
        is_counted = self._counting.value()
        self.do(
            "Count ammunition" if is_counted else "Stop counting ammunition", actions.set_ammunition_counted, is_counted
        )

    def _count_shots(self, item: Item) -> None:
        fields = [whole_field("shots", "Shots left in all")]
        self.ask_to(item.name, "Apply", fields, actions.count_shots, item.id, values={"shots": self._shots[item.id]})

    def _edit(self, item: Item | None) -> None:
        listed = {key: each.name for key, each in self.desk.book.equipment.items()}

        def submit(given: dict[str, Any]) -> None:
            effects = {"effects": take_effects(given)} if changes else {}
            given = effects | {"weight": None, "plus": 0, "charges": None, "value": 0} | given
            given["name"] = given["name"].strip() or listed.get(given["key"], "")
            if item:
                self.do(f"Change {item.name}", actions.edit_item, item.id, **given)
            else:
                self.do(f"Add {given['name']}", actions.add_item, self.who, **given)

        simple = not item or (len(item.effects) <= EFFECTS and all(map(_is_plain, item.effects)))
        changes = effect_fields() if simple else []
        fields = [
            Typed("name", "Name", placeholder="As listed"),
            Choice("key", "Counts as", {"": "Nothing listed", **listed}, searchable=True),
            whole_field("quantity", "Number"),
            Choice("place", "Where", PLACES),
            stone_field("weight"),
            whole_field("plus", "Magic bonus", placeholder="None"),
            *changes[:2],
            Tick("magic", "A magic item"),
            *changes[2:],
            Typed("known_as", "Players know it as", placeholder="What it is"),
            whole_field("charges", "Charges", placeholder="None"),
            money_field("value", "Worth each", placeholder="The usual"),
            Tick("cursed", "Cursed"),
            Notes("notes", "Notes", height=56),
        ]
        values = item.model_dump() | {"value": item.value or None} if item else {"quantity": 1, "place": "carried"}
        for place, effect in enumerate(item.effects if item and simple else ()):
            values |= {f"target{place}": effect["target"], f"amount{place}": effect["amount"]}
        intro = (
            "Changes apply while it is worn. While players know it by another name, their "
            "sheet hides its magic and notes."
        )
        ask(
            self,
            item.name if item else "Add an item",
            "Apply" if item else "Add",
            fields,
            submit,
            values,
            intro=intro,
            across=3,
        )

    def _items(self) -> list[Item]:
        return [each.item for each in self.table.selected() or [self.table.chosen()]]

    def _title(self, verb: str) -> str:
        items = self._items()
        return f"{verb} {items[0].name if len(items) == 1 else count(len(items), 'item')}"

    def _do_to_all(self, verb: str, action: Callable[..., object], **given: Any) -> None:
        self.do(self._title(verb), _to_each, action, [each.id for each in self._items()], **given)

    def _give(self) -> None:
        items = self._items()
        with self.desk.read() as view:
            others = living_names(view, self.sheet.character.party_id or 0)
        others.pop(self.who, None)
        fields: list[Field] = [Choice("to_id", "To", others or {self.who: self.sheet.character.name}, searchable=True)]
        if len(items) == 1:
            fields.append(whole_field("quantity", "Number"))
        ids = [each.id for each in items]
        values = {"quantity": items[0].quantity}
        self.ask_to(self._title("Give"), "Give", fields, _to_each, actions.give_item, ids, values=values)

    def _sell(self) -> None:
        """Ordinary gear. Magic and valuables have a market of their own."""
        items = self._items()
        if special := [each.name for each in items if each.magic or each.value]:
            raise Refusal(f"{special[0]} is not ordinary gear. Sell it by itself.")
        with self.desk.read() as view:
            total = sum(resale_price(view, each) * each.quantity for each in items)
        fields: list[Field] = [money_field("price", "Price each", placeholder="The usual")]
        if len(items) == 1:
            fields.insert(0, whole_field("quantity", "Number"))
        intro = f"Used gear fetches {percent(self.desk.book.markets.resale)} of its price: {gp(total)} for all of this."
        ids = [each.id for each in items]
        values = {"quantity": items[0].quantity}
        self.ask_to(self._title("Sell"), "Sell", fields, _to_each, sell_gear, ids, values=values, intro=intro)

    def _carry_coins(self) -> None:
        fields = [whole_field(coin, name) for coin, name in COIN_NAMES.items()]
        intro = (
            f"How many coins of the purse's {self.sheet.purse.text} are carried. Only these weigh; the rest are stored."
        )
        self.ask_to(
            "Carried coins",
            "Apply",
            fields,
            actions.carry_coins,
            self.who,
            values=dict.fromkeys(COINS, 0) | coins_carried(self.sheet.character.coins, self.sheet.purse.value),
            intro=intro,
        )

    def _trade(self) -> None:
        trades = dict(enumerate(gp(each.cost) for each in self.desk.book.characters.trades))
        intro = "Starting wealth buys a roll for magic items. A cursed one is rolled again."
        self.ask_to(
            "Roll for magic items", "Roll", [Choice("trade", "Give up", trades)], trade_for_magic, self.who, intro=intro
        )
