"""Hoards and magic items, to show."""

from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import OWN
from acks_desktop.campaign.people.roster.magic_items import hidden_traits
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.effects import describe
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import Find
from acks_desktop.rules.treasure.hoards import LOT_KINDS, Lot, Treasure
from acks_desktop.rules.treasure.prices import asking_price, base_cost
from acks_desktop.store.tables.bestiary import Invention
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.store.tables.treasure import Hoard, HoardLot


def magic_items(view: View) -> Catalogue[MagicItem]:
    """The book's, then those that the judge or a character has invented."""
    if not view.rows_again("SELECT 1 FROM invention WHERE kind = 'item' LIMIT 1"):
        return view.book.magic_items
    rows = view.all(Invention, kind="item")
    own = {f"{OWN}{row.id}": MagicItem.model_validate(row.fields) for row in rows}
    return view.book.magic_items.adding(own, [f"{OWN}{row.id}" for row in rows if row.retired])


class HoardRow(NamedTuple):
    id: int
    name: str
    day: int
    value: int
    magic: int  # how many items
    lots: int


def hoards(view: View, opened: int | None = None) -> list[HoardRow]:
    """Newest first, each with what is left in it. With `opened`, any other that monsters went off with is left out."""
    rows = view.rows(
        "SELECT hoard.id, hoard.name, day, total(value * quantity), total(kind = 'magic'), count(hoardlot.id)"
        " FROM hoard LEFT JOIN hoardlot ON hoard.id = hoard_id WHERE hoard.id = coalesce(?, hoard.id) OR "
        "hoard.id NOT IN"
        " (SELECT hoard_id FROM encounter WHERE hoard_id AND owns_hoard AND outcome != '' AND NOT pinned)"
        " GROUP BY hoard.id ORDER BY hoard.id DESC",
        opened,
    )
    return [
        HoardRow(id=key, name=name, day=day, value=int(value), magic=int(magic), lots=lots)
        for key, name, day, value, magic, lots in rows
    ]


def lot_of(row: HoardLot) -> Lot:
    return Lot.model_validate(row.model_dump(include=set(Lot.model_fields)) | {"find": row.find or None})


def treasure_in(view: View, hoard_id: int) -> Treasure:
    return Treasure(lots=tuple(map(lot_of, view.all(HoardLot, hoard_id=hoard_id))))


class HeldLot(NamedTuple):
    id: int
    lot: Lot
    identified: bool
    about: str
    bearer: str = ""  # who is carrying it home
    asking: int = 0  # what a buyer would be asked for a magic item, once it is identified

    @property
    def price(self) -> int:
        return self.lot.value or self.asking

    @property
    def worth(self) -> int:
        return self.price * self.lot.quantity

    @property
    def label(self) -> str:
        find = self.lot.find
        if not find or self.lot.kind != "magic":
            return self.lot.name
        return find.model_copy(update={"quantity": 1}).text


@marks_house_rules
def price_of(view: View, find: Find, items: Catalogue[MagicItem], *, made: bool = False) -> Line:
    """One that is in no list is priced by its bonus alone."""
    listed = view.book.equipment.get(find.equipment)
    plain = MagicItem(name=find.name, category="armor" if listed and not listed.weapon else "weapon")
    base = base_cost(find, items.get(find.key, plain), view.book)
    return asking_price(base, view.book.treasure.trade, doubled=made)


def _holding(view: View, row: HoardLot, lot: Lot, items: Catalogue[MagicItem]) -> HeldLot:
    hidden = lot.kind == "magic" and not row.identified
    seems = f"Players see: {lot.find.looks}. " if lot.find and hidden else ""
    bearer = "the animals" if row.is_packed else view.get(Character, row.bearer_id).name if row.bearer_id else ""
    about = seems + find_text(lot.find, items) if lot.find else ""
    asking = price_of(view, lot.find, items).value if lot.find and lot.kind == "magic" and not hidden else 0
    return HeldLot(row.id, lot, not hidden, about, bearer, asking)


class HoardReport(NamedTuple):
    hoard: Hoard
    lots: list[HeldLot]
    average: int  # of the treasure types that were rolled
    value: Line
    weight: Line
    magic: Line


@marks_house_rules
def hoard_report(view: View, hoard_id: int) -> HoardReport:
    hoard = view.get(Hoard, hoard_id)
    order = list(LOT_KINDS)
    items = magic_items(view)
    pairs = [(row, lot_of(row)) for row in view.all(HoardLot, hoard_id=hoard_id)]
    pairs.sort(key=lambda pair: (order.index(pair[1].kind), -pair[1].value))
    kinds = {name: Treasure(lots=tuple(lot for _, lot in pairs if lot.kind == key)) for key, name in LOT_KINDS.items()}
    worths = [Line(name, each.value, Unit.MONEY) for name, each in kinds.items() if each.value]
    weights = [Line(name, each.weight, Unit.STONE) for name, each in kinds.items() if each.weight]
    magic = [Line(lot.name, 1, Unit.PLAIN) for lot in kinds["Magic"].lots]
    why = "Each gold piece brought home is 1 XP. Magic items count only if they are sold unused."
    return HoardReport(
        hoard,
        lots=[_holding(view, row, lot, items) for row, lot in pairs],
        average=sum(
            row.average for letter in hoard.source.split(", ") if (row := view.book.treasure.types.get(letter))
        ),
        value=tally("Worth", worths, Unit.MONEY, why=why, rule="Experience from Treasure"),
        weight=tally("Weight", weights, Unit.STONE, rule="Encumbrance"),
        magic=tally("Magic items", magic, rule="Magic Item Tables"),
    )


def find_text(find: Find, items: Catalogue[MagicItem]) -> str:
    """All that there is to know about it."""
    listed = items.get(find.key)
    words = (listed.summary, *listed.powers) if listed else tuple(map(describe, find.effects))
    words += (find.lore.describe(find.plus),)
    return " ".join(each.rstrip(".") + "." for each in words if each)


def item_text(item: Item, items: Catalogue[MagicItem]) -> str:
    return find_text(Find(name=item.name, key=item.magic_key, plus=item.plus, lore=hidden_traits(item)), items)


def item_label(item: Item) -> str:
    """Its name, with what is left of it."""
    noun = "dose" if item.category == "potion" else "charge"
    details = [count(item.charges, noun)] if item.charges is not None else []
    details += [
        each["name"]
        for each in item.lore.get("spells", ())
        if not (each.get("spent") or item.name.endswith(each["name"]))
    ]
    if item.shots is not None:
        details.append(f"{count(item.shots, 'shot')} left{' in one' if item.quantity > 1 else ''}")
    if "mind" in item.lore:
        details.append("sentient")
    if item.value:
        details.append(gp(item.value))
    if item.cursed and "cursed" not in item.name.lower():
        details.append("cursed")
    return item.name + (f" ({', '.join(details)})" if details else "")
