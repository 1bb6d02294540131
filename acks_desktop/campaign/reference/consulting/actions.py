"""Pinning pages, and rolling on a table of the book's or the judge's."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.own_tables.queries import known_to, table_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.reference.consulting.queries import Bookmark, page_at, pins
from acks_desktop.campaign.reference.library import TABLES
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.library.shelves import RULES
from acks_desktop.rules.own_tables.rolling import Roller
from acks_desktop.rules.reference.page import TableRoll
from acks_desktop.rules.reference.setting import tables_with_dice
from acks_desktop.store.tables.own_tables import Pin

MOST_ROLLS = 1000
MOST_PINS = 40
_MOST_CALLS = 50_000  # in all of the rolls that are asked for at once
_CHECKS = {"modifier": whole("The modifier", -1000, 1000), "times": whole("The number of rolls", 1, MOST_ROLLS)}


def pin_page(tx: Tx, name: str, shelf: str = "", part: str = "") -> None:
    if not (found := page_at(tx, Bookmark(name, shelf, part))):
        raise Refusal(f"The Library has nothing called {name}.")
    mark = found[0]
    pinned = pins(tx)
    if mark in pinned:
        return
    if len(pinned) >= MOST_PINS:
        raise Refusal(f"At most {MOST_PINS} pages can be pinned. Unpin one first.")
    table = table_named(tx, mark.name) if mark.shelf == TABLES else None
    tx.add(Pin(shelf=mark.shelf, table_id=table.id) if table else Pin(shelf=mark.shelf, name=mark.name, part=mark.part))


def unpin_page(tx: Tx, pin_id: int) -> None:
    tx.delete(tx.get(Pin, pin_id))


def roll_table(
    tx: Tx, name: str, *, shelf: str = "", modifier: int = 0, real: Sequence[int] = (), times: int = 1
) -> list[TableRoll]:
    """With no shelf, one of the judge's comes before the book's of the same name. Each roll is logged."""
    checked({"modifier": modifier, "times": times}, _CHECKS)
    known = known_to(tx)
    own = known.names.find(name) if shelf != RULES else None
    printed = {} if own else tables_with_dice(tx.book)
    key = Matcher.of(printed).find(name)
    if not (own or key):
        hint = Matcher.of([*known.tables, *printed]).hint(name)
        raise Refusal(f"There is no table called “{name[:60]}”.{hint}", field="name")
    hand = tx.hand(real)
    rolls = []
    calls = 0
    for _ in range(times):
        cup = tx.free_cup(hand)
        roller = Roller(known, cup)
        rolled = printed[key].roll(cup, modifier) if key else roller.roll(own or "", modifier)
        if (calls := calls + roller.calls) > _MOST_CALLS:
            raise Refusal(f"Together these rolls make more than {_MOST_CALLS:,} calls. Ask for fewer at a time.")
        for warning in roller.unknown:
            tx.warn(warning)
        at = f" at {signed(modifier)}" if modifier else ""
        tx.log_roll(cup, f"{rolled.table}{at} came to {figure(rolled.total)}: {rolled.text}")
        rolls.append(rolled)
    return rolls
