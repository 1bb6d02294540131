"""Reading rows as entries of the price list. What the book has keeps the book's figures, and the rest is added."""

import re
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import line, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.campaign.reference.house_rules.applying import lay
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import Fit, clean_name, slug
from acks_desktop.core.numbers import figure
from acks_desktop.exchange.sheets.plans import Plan
from acks_desktop.rules.house_rules.classes import KINDS
from acks_desktop.rules.roster.phrases import in_quotes, read_phrase

Fields = dict[str, Any]

GRIP = re.compile(r",? \(?([12])H\)?$")
_MOST_ADDED = 1000
_LONGEST_SUMMARY = 200


class EquipmentReader:
    def __init__(self, view: View, plan: Plan) -> None:
        self._book = view.book
        self._plan = plan
        self._items = ItemReader(view.book)
        self._new: dict[str, Fields] = {}

    def read(self) -> None:
        plan = self._plan
        for row, draft in plan.good.items():
            with plan.checking(row):
                self._read_row(row, draft)
            if len(self._new) > _MOST_ADDED:
                raise Refusal(f"{plan.table.account.source} has more than {_MOST_ADDED:,} new items, the most at once.")
        if listed := sum("entry" not in draft for draft in plan.good.values()):
            told = f"The book already has {figure(listed)} of these, and its own figures stand."
            plan.table.account.warnings.append(told)

    def _read_row(self, row: int, draft: Fields) -> None:
        table = self._plan.table
        typed = clean_name(draft["name"])
        meant = GRIP.sub("", self._plan.meant(typed) or typed)
        read = self._items.read(meant)
        if read.fit is not Fit.CUSTOM:
            listed = self._book.equipment.get(read.columns.get("key", ""))
            if read.fit or meant != typed:
                name = listed.name if listed else read.columns["name"]
                table.remark_on_name(row, "name", Fit.LOOSE, typed, name, [in_quotes(meant)])
            return
        name = clean_name(read_phrase(meant).name)
        if not slug(name) or slug(name) in self._book.equipment:
            raise Refusal(f"“{name}” cannot name a new item. Give it another name.", field="name")
        entry = self._new.get(slug(name)) or self._entry(name, draft)
        if "damage" in draft:
            grip = GRIP.search(typed)
            blow = "damage_two_handed" if grip and grip[1] == "2" else "damage"
            entry["weapon"] = entry.get("weapon", {}) | {blow: str(parse_dice(draft["damage"]))} | _reach(draft)
        draft["entry"] = self._new[slug(name)] = entry
        table.account.unmatched[name] = None
        became = f"{name} joins the price list, at {entry['price']}"
        table.remark_on_name(row, "name", Fit.CUSTOM, typed, became, read.suggestions)

    def _entry(self, name: str, draft: Fields) -> Fields:
        kind = draft.get("kind", "item")
        stone = draft.get("stone", 0)
        entry = {
            "name": name,
            "category": {"weapon": "Weapons", "armor": "Armor", "shield": "Armor"}.get(kind, "Adventuring gear"),
            "summary": line(draft.get("summary", name).partition("\n")[0][:_LONGEST_SUMMARY]),
            "price": gp(money("The price", 0, 10**10)(draft.get("price", 0))),
            "bulk": "heavy" if stone > 0.5 else "item",
        }
        if kind in ("armor", "shield") and draft.get("ac"):
            return entry | {kind: whole("Armor Class", 1, 20)(draft["ac"]), "bulk": "armor"}
        return entry | ({"stone": whole("The weight", 1, 100_000)(round(stone))} if stone >= 1.5 else {})


def _reach(draft: Fields) -> Fields:
    ranges = [int(feet) for feet in re.findall(r"\d{1,4}", draft.get("ranges", ""))]
    is_missile = len(ranges) == 3 and 0 < ranges[0] < ranges[1] < ranges[2]
    return {"ranges": ranges, "melee": draft.get("melee", True)} if is_missile else {}


def write_equipment(tx: Tx, plan: Plan) -> None:
    (listing,) = KINDS["equipment"]
    entries = {slug(each["name"]): each for draft in plan.good.values() if (each := draft.get("entry"))}
    with plan.writing([row for row, draft in plan.good.items() if "entry" in draft]):
        lay(tx, [((*listing, word), entry) for word, entry in entries.items()])
