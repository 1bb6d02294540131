"""Entries from something that is no sheet, set out as sheets so that they are imported as any other."""

from collections.abc import Sequence
from itertools import count

from acks_desktop.core.names import fold
from acks_desktop.exchange.sheets.columns import EQUIPMENT_COLUMNS, MONSTER_COLUMNS, ROSTER_COLUMNS
from acks_desktop.exchange.sheets.table import RawSheet

Entry = dict[str, str]  # by column key


def _tell_apart(people: list[Entry]) -> list[str]:
    """A generator gives the same name twice."""
    taken = {fold(each["name"]) for each in people}
    numbers: dict[str, count[int]] = {}
    told = []
    for entry in people:
        name = entry["name"]
        if name and fold(name) in numbers:
            entry["name"] = next(new for number in numbers[fold(name)] if fold(new := f"{name} {number}") not in taken)
            told.append(f"Another is also named {name}, and became {entry['name']}.")
        numbers.setdefault(fold(name), count(2))
    return told


def sheet_from(
    name: str, people: list[Entry], monsters: list[Entry], warnings: list[str], goods: Sequence[Entry] = ()
) -> dict[str, RawSheet]:
    """The rows are numbered from 1, in the order of the entries."""
    warnings = [*warnings, *_tell_apart(people)]
    sheets: dict[str, RawSheet] = {}
    for what, entries, columns in (
        ("equipment", goods, EQUIPMENT_COLUMNS),
        ("roster", people, ROSTER_COLUMNS),
        ("monsters", monsters, MONSTER_COLUMNS),
    ):
        if entries:
            keys = [each.key for each in columns if each.required or any(entry.get(each.key) for entry in entries)]
            grid = [keys, *([entry.get(key, "").strip() for key in keys] for entry in entries)]
            sheets[what] = RawSheet(name, ",", grid, [] if sheets else warnings, first_row=0)
    return sheets
