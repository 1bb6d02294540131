"""Rolling a hoard: coins, gems, jewelry, special treasures and magic."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Literal

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import COIN_NAMES, COINS, GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.core.schema import Data
from acks_desktop.rules.bestiary.groups import Group
from acks_desktop.rules.roster.load import weight_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.supply import Amount
from acks_desktop.rules.tables.treasure import Goods, TreasureRules, row_at
from acks_desktop.rules.treasure.finds import Find, roll_magic
from acks_desktop.rules.treasure.personal import personal_magic

MOST_ROLLS = 200
Kind = Literal["coins", "gem", "jewelry", "goods", "gear", "magic"]
LOT_KINDS: dict[Kind, str] = {
    "coins": "Coins",
    "gem": "Gems",
    "jewelry": "Jewelry",
    "goods": "Goods",
    "gear": "Gear",
    "magic": "Magic",
}


class Lot(Data):
    kind: Kind
    name: str
    quantity: int = 1
    value: int = 0  # of each; a magic item has none
    weight: int = 0  # of each
    find: Find | None = None

    @property
    def text(self) -> str:
        if self.kind == "coins":
            return f"{figure(self.quantity)} {coin_of(self.value)}"
        if self.find and self.kind == "magic":
            return self.find.model_copy(update={"quantity": self.quantity}).text
        many = self.quantity > 1
        if many:
            return f"{self.name} × {figure(self.quantity)} ({gp(self.value)} each)"
        return f"{self.name} ({gp(self.value)})"


class Treasure(Data):
    lots: tuple[Lot, ...] = ()

    @property
    def value(self) -> int:
        return sum(lot.value * lot.quantity for lot in self.lots)

    @property
    def weight(self) -> int:
        return sum(lot.weight * lot.quantity for lot in self.lots)

    @property
    def text(self) -> str:
        return "; ".join(lot.text for lot in self.lots) or "Nothing"


def coin_of(value: int) -> str:
    return next(coin for coin, worth in COINS.items() if worth == value)


def usual_weight(kind: str, book: Rulebook) -> int:
    """A gem weighs as a coin, and anything else as an item."""
    load = book.characters.load
    return STONE // (load.coins_a_stone if kind in ("coins", "gem") else load.items_a_stone)


def coins(coin: str, number: int, book: Rulebook) -> Lot:
    name = f"{COIN_NAMES[coin]} pieces"
    weight = usual_weight("coins", book)
    return Lot(kind="coins", name=name, quantity=number, value=COINS[coin], weight=weight)


def gathered(lots: Iterable[Lot]) -> Treasure:
    """Like things are put together, and the dearest of each kind comes first."""
    alike: Counter[tuple[Kind, str, int, int]] = Counter()
    singles = []
    for lot in lots:
        if lot.find:
            singles.append(lot)
        else:
            alike[lot.kind, lot.name, lot.value, lot.weight] += lot.quantity
    piles = [Lot(kind=k, name=name, value=v, weight=w, quantity=n) for (k, name, v, w), n in alike.items() if n]
    order = list(LOT_KINDS)
    return Treasure(lots=tuple(sorted((*piles, *singles), key=lambda lot: (order.index(lot.kind), -lot.value))))


def valuable(grade_key: str, cup: Cup, book: Rulebook) -> Lot:
    rules = book.treasure
    grade = rules.grades[grade_key]
    row = row_at(rules.values[grade.table], grade.roll.roll(cup))
    value = row.value.roll(cup) * GP
    name = cup.choose(row.names)
    name = name if grade.table == "gem" else f"{cup.choose(rules.forms)} of {name}"
    return Lot(kind=grade.table, name=name, value=value, weight=usual_weight(grade.table, book))


def _goods(row: Goods, cup: Cup) -> Lot:
    number = row.number.roll(cup)
    rolls = [dice.roll(cup) for dice in row.times]
    size = rolls[0] if row.by_size else row.heavy.roll(cup) if row.heavy else 1
    weight = int(row.stone * size * STONE)
    return Lot(kind="goods", name=row.name, quantity=number, value=row.value * prod(rolls), weight=weight)


def lots_of(key: str, number: int, cup: Cup, book: Rulebook, *, special: bool = False) -> list[Lot]:
    """So many lots of a coin, pieces of a grade, or rolls for a kind of magic."""
    rules = book.treasure
    if key not in rules.special:
        return [magic_lot(find, book) for _ in range(number) for find in roll_magic(key, cup, book)]
    table = rules.special[key]
    faces = [face for _ in range(number if special else 0) if (face := cup.roll(table.die)) <= len(table.rows)]
    lots = [_goods(table.rows[face - 1], cup) for face in faces]
    left = number - len(faces)
    if key in COINS:
        return [*lots, coins(key, left * rules.coins_a_lot, book)]
    return lots + [valuable(key, cup, book) for _ in range(left)]


def magic_lot(find: Find, book: Rulebook) -> Lot:
    weight = weight_of(find.gear(book, 1), book.characters.load)
    return Lot(kind="magic", name=find.name, quantity=find.quantity, weight=weight, find=find)


def roll_holdings(
    holds: Mapping[str, Amount], cup: Cup, book: Rulebook, *, special: bool = False, smaller: bool = False
) -> list[Lot]:
    lots = []
    for key, supply in holds.items():
        number = supply.roll(cup)
        grade = book.treasure.grades.get(key)
        lesser, times = grade.smaller if smaller and grade and grade.smaller else (key, 1)
        lots += lots_of(lesser, number * times, cup, book, special=special)
    return lots


def type_letters(typed: str | Sequence[str], rules: TreasureRules) -> tuple[str, ...]:
    """From text such as “Q, N”."""
    letters = tuple(letter for letter in "".join(typed).upper() if letter not in " ,;+")
    if unknown := [letter for letter in letters if letter not in rules.types]:
        first, *_, last = rules.types
        raise Refusal(f"“{unknown[0]}” is not a treasure type. They run from {first} to {last}.", field="letters")
    if len(letters) > MOST_ROLLS:
        raise Refusal(f"One hoard can take at most {MOST_ROLLS} rolls.", field="letters")
    return letters


def roll_treasure(
    letters: Sequence[str],
    cup: Cup,
    book: Rulebook,
    *,
    special: bool = False,
    smaller: bool = False,
    magic: bool = True,
) -> Treasure:
    """A roll for each letter (ruling M8). With `smaller`, gems and jewelry come in more pieces of the grade below."""
    lots = []
    for letter in type_letters(letters, book.treasure):
        row = book.treasure.types[letter]
        lots += roll_holdings(row.holds, cup, book, special=special, smaller=smaller)
        for each in row.magic if magic else ():
            if each.chance == 100 or cup.roll(100) <= each.chance:
                lots += [lot for kind, dice in each.items.items() for lot in lots_of(kind, dice.roll(cup), cup, book)]
    return gathered(lots)


def treasure_of(group: Group, cup: Cup, book: Rulebook, *, special: bool = False) -> Treasure:
    """Its treasure types, its ivory or the like, and the magic items of its leaders."""
    lots = list(roll_treasure(group.treasure, cup, book, special=special).lots)
    kin = group.fighters
    for spoil in group.monster.spoils:
        times = {"each": kin, "wanderer": kin if not group.in_lair else 0, "lair": int(group.in_lair)}[spoil.per]
        for _ in range(sum(spoil.number.roll(cup) for _ in range(times))):
            value = spoil.value.roll(cup) * GP
            weight = max(usual_weight("goods", book), value // GP * usual_weight("coins", book))
            lots.append(Lot(kind="goods", name=spoil.name, value=value, weight=weight))
    for leader in (member for member in group.members if member.class_key for _ in range(member.number)):
        for find in personal_magic(leader.class_key, leader.level, group.monster.alignment, cup, book):
            lots.append(magic_lot(find, book))
    return gathered(lots)
