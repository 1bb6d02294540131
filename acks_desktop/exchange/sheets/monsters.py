"""Reading rows as the judge's own monsters, with their figures as books and other programs write them."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import one_of, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.actions import MOST_MET, add_own_monster, edit_own_monster
from acks_desktop.campaign.people.bestiary.queries import bestiary, own_id
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Fit, clean_name, fold
from acks_desktop.core.numbers import parse_whole, plain_signs
from acks_desktop.exchange.sheets.plans import Plan
from acks_desktop.rules.bestiary.printed import attacks_in, hit_dice_in, save_in, strikes_alike
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.monster_notation import parse_numbers
from acks_desktop.rules.treasure.hoards import type_letters

Fields = dict[str, Any]

_MODES = ("fly", "swim", "burrow", "web")


def _first_number(cell: str) -> int:
    found = re.match(r"[+-]?\d[\d,]*", plain_signs(cell))
    return parse_whole(found[0].rstrip(",") if found else cell)


def _movement(cell: str) -> Fields:
    speeds = dict[str, int]()
    for word, feet, after in re.findall(
        r"([a-z]*):? ?(\d+)['’]?(?: ?(fly|swim|burrow))?", re.sub(r"\([\d'’ ]*\)", "", cell.lower())
    ):
        mode = next((mode for mode in _MODES if word.startswith(mode)), after or "land")
        speeds.setdefault(mode, whole("A speed", 0, 10_000)(parse_whole(feet)))
    if not speeds:
        raise Refusal("it gives no speed in feet")
    return dict.fromkeys(("land", *_MODES)) | speeds


class MonsterReader:
    def __init__(self, view: View, plan: Plan) -> None:
        self._book = view.book
        self._plan = plan
        self._monsters = bestiary(view)
        self._taken = {fold(each.name): key for key, each in self._monsters.items()}

    def read(self) -> None:
        for row, draft in self._plan.good.items():
            with self._plan.checking(row):
                self._plan.drafts[row] = self._read_row(row, draft)

    def _read_row(self, row: int, draft: Fields) -> Fields:
        name = clean_name(draft["name"])
        fields: Fields = {"hit_dice": hit_dice_in(draft["hit_dice"]), "summary": text(draft.get("summary", ""))}
        readers: dict[str, Callable[[str], Fields]] = {
            "ac": lambda cell: {"ac": whole("Armor Class", -20, 99)(_first_number(cell))},
            "movement": _movement,
            "save": self._save,
            "morale": lambda cell: {"morale": whole("Morale", -6, 4)(_first_number(cell))},
            "alignment": lambda cell: {"alignment": one_of("an alignment", ALIGNMENTS)(cell)},
            "xp": lambda cell: {"xp": whole("XP", 0, 10**7)(_first_number(cell))},
            "in_lair": lambda cell: {"in_lair": whole("The chance of a lair", 0, 100)(_first_number(cell))},
            "treasure": self._treasure,
            "dungeon": lambda cell: {"dungeon": _numbers(cell)},
            "wilderness": lambda cell: {"wilderness": _numbers(cell)},
            "attacks": lambda cell: {"attacks": self._read_attacks(row, cell, draft.get("damage", ""))},
        }
        if "damage" in draft:
            draft.setdefault("attacks", "1")
        if self._plan.cell(row, "morale") and "morale" not in draft:
            fields["morale"] = None
        for key, read in readers.items():
            try:
                fields |= read(draft[key]) if key in draft else {}
            except Refusal as refusal:
                self._plan.table.remark(row, key, Fit.LEFT_OUT, draft[key], str(refusal))
        return self._named(row, name, fields)

    def _read_attacks(self, row: int, attacks: str, damage: str) -> str:
        words = attacks_in(attacks, damage)
        if damage:
            self._plan.table.remark(row, "damage", Fit.CONVERTED, damage, words)
        return words

    def _save(self, cell: str) -> Fields:
        save_class, level = save_in(cell, self._book)
        return {"save_class": save_class, "save_level": level}

    def _treasure(self, cell: str) -> Fields:
        letters = re.sub(r"\(.*", "", cell).strip()
        type_letters(letters, self._book.treasure)
        return {"treasure": letters}

    def _named(self, row: int, name: str, fields: Fields) -> Fields:
        """One that the book has starts as that one, so that it keeps the abilities which no stat line can say."""
        key = self._taken.get(fold(name)) or self._book.monsters.find(name)
        if key and own_id(key) and self._plan.options.update:
            self._plan.ids[row] = own_id(key) or 0
            return fields | {"name": name, "key": key}
        free = name
        if key is not None:
            spare = (f"{name} (imported{f' {number}' if number > 1 else ''})" for number in count(1))
            free = clean_name(next(each for each in spare if fold(each) not in self._taken))
            like = ", with the abilities of the one that is there" if key else ""
            self._plan.table.remark(row, "name", Fit.CONVERTED, name, f"{free}{like}")
        if key:
            fields["like"] = key
            model = self._monsters[key]
            if any(band.of for numbers in (model.dungeon, model.wilderness) if numbers for band in numbers.bands):
                for setting in fields.keys() & {"dungeon", "wilderness"}:
                    self._plan.table.remark(row, setting, Fit.LEFT_OUT, fields.pop(setting), "its bands are the book's")
            if "attacks" in fields and strikes_alike(model, fields["attacks"]):
                del fields["attacks"]
        self._taken[fold(free)] = ""
        return {field: value for field, value in fields.items() if value != ""} | {"name": free}


def _numbers(cell: str) -> str:
    """A band that is made of smaller bands cannot be known from one line."""
    numbers = parse_numbers(cell.lower())
    if any(band.of or band.number.highest > MOST_MET for band in numbers.bands):
        raise Refusal("give the number of creatures as dice, such as gang (2d4) / lair (4d6)")
    return cell.lower()


def write_monsters(tx: Tx, plan: Plan) -> None:
    for done, (row, fields) in enumerate(plan.good.items()):
        tx.progress(done / len(plan.drafts))
        with plan.writing([row]):
            if "key" in fields:
                edit_own_monster(tx, **fields)
            else:
                add_own_monster(tx, **fields)
