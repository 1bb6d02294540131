"""Reading a table as books and blogs print it."""

import re
from itertools import accumulate
from typing import NamedTuple

from acks_desktop.core.dice import MOST_SIDES, Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import figure
from acks_desktop.rules.own_tables.lines import NUMBERED, TextLine, lines_of
from acks_desktop.rules.reference.page import roll_range

MOST_ROWS = 1000
MOST_CHARACTERS = 200_000
_MOST_HEADINGS = 3
_MOST_TOLD = 10

_WEIGHT_FIRST = re.compile(r"(?P<weight>\d{1,6}) ?[x×%][\s.:]+(?P<text>.+)")
_WEIGHT_LAST = re.compile(r"(?P<text>.+?)\s+\(?(?:[x×]|weight )(?P<weight>\d{1,6})\)?")
_WHOLE = re.compile(r"(\d{1,6})(?:[.,]00?)? ?[x×%]?")
_DICE = re.compile(r"(?<!\w)\d*d(?:\d+|%)(?: ?[+-] ?\d*d?\d+)*(?!\w)", re.IGNORECASE)
_COLUMN_NAMES = frozenset({"", "roll", "die", "dice", "result", "results", "entry", "outcome", "weight", "weights"})
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b")


class Entry(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def label(self) -> str:
        return roll_range(self.low, self.high)


class Listing(NamedTuple):
    """A table's dice and its rows, in order."""

    dice: Expression
    entries: tuple[Entry, ...]
    title: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """What reads as the same table."""
        ranges = (f"{low}" if low == high else f"{low}-{high}" for low, high, _ in self.entries)
        return "\n".join(
            [str(self.dice), *(f"{at}. {each.text}" for at, each in zip(ranges, self.entries, strict=True))]
        )


class _Numbered(NamedTuple):
    line: int
    entry: Entry


def _refusal(*problems: str) -> Refusal:
    more = [f"There are {len(problems) - _MOST_TOLD:,} more."] if len(problems) > _MOST_TOLD else []
    return Refusal(" ".join([*problems[:_MOST_TOLD], *more]), field="text")


def _result(text: str) -> str:
    return " ".join(text.replace("\t", "; ").split())


def _is_numbered(lines: list[TextLine]) -> bool:
    """A plain list may have some results that begin with a number, such as “3 wolves”."""
    found = [match for line in lines if (match := NUMBERED.fullmatch(line.text))]
    marked = [match for match in found if match["mark"]]
    starts = [_face(match["low"], is_first=match is found[0]) for match in found]
    if not marked and not any(match["high"] for match in found) and starts != sorted(set(starts)):
        return False
    return 2 * len(found) > len(lines) or len(marked) > 1 or bool(marked and len(lines) <= _MOST_HEADINGS)


def _weight(line: TextLine) -> re.Match[str] | None:
    return _WEIGHT_FIRST.fullmatch(line.text) or _WEIGHT_LAST.fullmatch(line.text)


def _title_in(heading: str) -> str:
    cells = (cell.strip(" ():,-") for cell in _DICE.sub("", heading).split("\t"))
    return " ".join(cell for cell in cells if fold(cell) not in _COLUMN_NAMES and fold(cell) != "roll result")


def _headings(lines: list[TextLine], is_numbered: bool) -> list[TextLine]:
    """A plain list's first line is one if it only names columns, ends in dice or a colon, or alone has no weight."""
    if is_numbered:
        first = next(place for place, line in enumerate(lines) if NUMBERED.fullmatch(line.text))
        if first > _MOST_HEADINGS:
            raise _refusal(f"Rows {lines[0].number} to {lines[first - 1].number} have no numbers, and the rest do.")
        return lines[:first]
    names_dice = re.search(rf"\({_DICE.pattern}\):?$", lines[0].text)
    is_heading = lines[0].text.endswith(":") or (names_dice and not _DICE.search(lines[-1].text))
    if not _title_in(lines[0].text) and (len(lines) > 1 or not _DICE.fullmatch(lines[0].text)):
        return lines[:1]
    lacks_weight = not _weight(lines[0]) and all(map(_weight, lines[1:]))
    return lines[:1] if (is_heading or lacks_weight) and len(lines) > 1 else []


def _headings_of_weights(lines: list[TextLine]) -> list[TextLine]:
    """Down to the one that has Weight at either end. Beside a column of rolls, a weight is only part of the result."""
    for place, line in enumerate(lines[: _MOST_HEADINGS + 1]):
        cells = list(map(fold, line.text.split("\t")))
        if _DICE.search(line.text) or "roll" in cells or NUMBERED.fullmatch(line.text):
            break
        if len(cells) > 1 and {cells[0], cells[-1]} & {"weight", "weights"}:
            return lines[: place + 1]
    return []


def read_listing(text: str) -> Listing:
    """A refusal names each row that is wrong, by its line."""
    if len(text) > MOST_CHARACTERS:
        raise _refusal(f"A table can have at most {MOST_CHARACTERS:,} characters.")
    if not (lines := lines_of(text)):
        raise _refusal("The table has no rows.")
    if dated := next((line for line in lines if _DATE.match(line.text)), None):
        raise _refusal(f"Row {dated.number} begins with a date, which a spreadsheet may have made of a range.")
    is_numbered = _is_numbered(lines)
    over_weights = _headings_of_weights(lines)
    headings = over_weights or _headings(lines, is_numbered)
    if not (rows := lines[len(headings) :]):
        raise _refusal("The table has headings, and no rows.")
    said = " ".join(line.text for line in headings)
    title = next(filter(None, (_title_in(line.text) for line in headings)), "")
    named = _DICE.search(said)
    warnings: list[str] = []
    if over_weights:
        numbered = _weighed(rows, is_first=fold(headings[-1].text).startswith("weight"))
    elif is_numbered:
        numbered = _numbered(rows, warnings, named and named[0])
    else:
        numbered = _listed(rows)
    if len(numbered) > MOST_ROWS:
        raise _refusal(f"A table can have at most {MOST_ROWS:,} rows, and this has {len(numbered):,}.")
    numbered.sort(key=lambda each: each.entry[:2])
    if _is_d66(numbered):
        warnings.append("A d66 table is rolled as 1d36, with the same chances.")
        numbered = [_Numbered(line, Entry(_of_36(low), _of_36(high), words)) for line, (low, high, words) in numbered]
        named = None
    dice = _named_dice(named[0]) if named else _dice_for(numbered)
    if problems := _problems(numbered, dice):
        raise _refusal(*problems)
    if named and (top := numbered[-1]).entry.high > dice.highest:
        warnings.append(f"Row {top.line} goes up to {top.entry.high}, which {dice} reaches only with a modifier.")
    return Listing(dice, tuple(each.entry for each in numbered), title, tuple(warnings[:_MOST_TOLD]))


def _listed(rows: list[TextLine]) -> list[_Numbered]:
    """It has weights if at least half of its rows do."""
    weights = [_weight(line) for line in rows]
    if 2 * sum(map(bool, weights)) < len(rows):
        return _by_weight([(line.number, 1, _result(line.text)) for line in rows])
    return _by_weight(
        [
            (line.number, int(found["weight"]), _result(found["text"]))
            if found
            else (line.number, 1, _result(line.text))
            for line, found in zip(rows, weights, strict=True)
        ]
    )


def _weighed(rows: list[TextLine], *, is_first: bool) -> list[_Numbered]:
    weighed = []
    for line in rows:
        cells = line.text.split("\t")
        found = _WHOLE.fullmatch(cells.pop(0 if is_first else -1))
        weighed.append((line.number, int(found[1]) if found else 0, _result("\t".join(cells))))
    if fold(weighed[-1][2]) == "total":
        raise _refusal(f"Row {rows[-1].number} is a total. Take it out, or it would be rolled.")
    return _by_weight(weighed)


def _by_weight(rows: list[tuple[int, int, str]]) -> list[_Numbered]:
    if wrong := [f"Row {line} needs a weight: a whole number, from 1." for line, weight, _ in rows if weight < 1]:
        raise _refusal(*wrong)
    ends = accumulate(weight for _, weight, _ in rows)
    return [
        _Numbered(line, Entry(end - weight + 1, end, text))
        for (line, weight, text), end in zip(rows, ends, strict=True)
    ]


def _face(digits: str, *, is_first: bool) -> int:
    """After the first number, 0 is ten, 00 a hundred and 000 a thousand, as the dice show them."""
    number = int(digits.replace("−", "-"))
    return 10 ** len(digits) if number == 0 and not is_first else number


def _numbered(rows: list[TextLine], warnings: list[str], named: str | None = None) -> list[_Numbered]:
    dice = _named_dice(named) if named else None
    read: list[_Numbered] = []
    for line in rows:
        if not (found := NUMBERED.fullmatch(line.text)):
            warnings.append(f"Row {line.number} has no number, and was joined to the one before it.")
            last = read[-1].entry
            read[-1] = read[-1]._replace(entry=last._replace(text=f"{last.text} {_result(line.text)}".strip()))
            continue
        counts_from_zero = not read or read[-1].entry.high < 0
        low = _face(found["low"], is_first=counts_from_zero)
        high = _face(found["high"], is_first=low < 0) if found["high"] else low
        if dice and found["down"] and not read:
            low = min(low, dice.lowest)
        if dice and found["up"]:
            high = max(high, dice.highest)
        read.append(_Numbered(line.number, Entry(low, high, _result(found["text"]))))
    return read


def _is_d66(rows: list[_Numbered]) -> bool:
    ends = [number for each in rows for number in each.entry[:2]]
    return (ends[0], ends[-1]) == (11, 66) and all(1 <= number % 10 <= 6 for number in ends)


def _of_36(number: int) -> int:
    tens, units = divmod(number, 10)
    return (tens - 1) * 6 + units


def _named_dice(text: str) -> Expression:
    try:
        return parse_dice(re.sub(r"(?i)^1?d00$", "1d100", re.sub(r"(?i)^d", "1d", text)))
    except Refusal as refusal:
        raise _refusal(str(refusal)) from None


def _dice_for(rows: list[_Numbered]) -> Expression:
    """Rows from 2 to 12 are for 2d6, and so on."""
    low = rows[0].entry.low
    high = max(each.entry.high for each in rows)
    if high >= MOST_SIDES + low:
        raise _refusal(f"The rows reach {high:,}, and a die has at most {MOST_SIDES:,} sides.")
    if low == 0:
        return parse_dice(f"1d{high + 1}-1")
    if low == 1 or (1 < low <= 10 and high > low and high % low == 0):
        return parse_dice(f"{low}d{max(1, high // low)}")
    raise _refusal(
        f"Row {rows[0].line} starts at {figure(low)} and the rows end at {figure(high)}, which no usual dice give. "
        "Add the missing rows, or name the dice on the first line."
    )


def _problems(rows: list[_Numbered], dice: Expression) -> list[str]:
    problems = [f"Row {line} ({entry.label}) has no result." for line, entry in rows if not entry.text]
    if backwards := [f"Row {line} runs from {low} down to {high}." for line, (low, high, _) in rows if high < low]:
        return problems + backwards
    first = rows[0]
    if first.entry.low > dice.lowest:
        missing = roll_range(dice.lowest, first.entry.low - 1)
        problems.append(f"There is a gap before row {first.line}: nothing has {missing}.")
    before = first  # the row that reaches highest, so far
    for line, entry in rows[1:]:
        if entry.low > before.entry.high + 1:
            missing = roll_range(before.entry.high + 1, entry.low - 1)
            problems.append(f"There is a gap before row {line}: nothing has {missing}.")
        elif entry.low <= before.entry.high:
            shared = roll_range(entry.low, min(entry.high, before.entry.high))
            problems.append(f"Row {line} overlaps row {before.line}: both have {shared}.")
        if entry.high > before.entry.high:
            before = _Numbered(line, entry)
    if before.entry.high < dice.highest:
        missing = roll_range(before.entry.high + 1, dice.highest)
        problems.append(f"There is a gap after row {before.line}: nothing has {missing} on {dice}.")
    return problems
