"""Undoing the layout of a pasted table, so that each of its rows is one line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.core.errors import Refusal

LONGEST_RESULT = 2000

NUMBERED = re.compile(
    r"[(\[#]?(?P<low>[-−]?\d{1,6})"
    r"(?: *(?:[-–—−‐‑]|to|\.\.) *(?P<high>[-−]?\d{1,6})(?![\dd%])"
    r"|(?P<up>\+| or (?:more|higher))|(?P<down>[-–](?=\s)| or (?:less|lower)))?"
    r"(?:(?P<mark> *(?:[.,](?!\d)|[)\]:;=\t]|[-–—] ))| |$)\s*(?P<text>.*)",
    re.IGNORECASE | re.ASCII,
)
_UNSEEN = re.compile(r"[\0\u200b\ufeff]|\*\*")
_ODD_SPACE = re.compile(r"[^\S\t]")
_RULED = re.compile(r"[\s|:=_-]*|```\w*")
_BULLET = re.compile(r"^[-*•–#]+ +")
_FACES = re.compile(r"\d{1,2}(?:, ?\d{1,2})+(?=[.):]?\s)")
_RUN_ON = re.compile(r"[,;]? (?=\d{1,3}(?:[-–]\d{1,3})?[.):] )")


class TextLine(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[TextLine]:
    """Without bullets and rules, and with tabs between a row's cells."""
    lines = [TextLine(number, _bare(number, line)) for number, line in enumerate(text.splitlines(), 1)]
    written = [each for each in lines if not _RULED.fullmatch(each.text)]
    return _in_one_column(list(_with_their_results(_one_to_a_line(written))))


def _bare(number: int, line: str) -> str:
    if len(line) > LONGEST_RESULT:
        limit = f"{LONGEST_RESULT:,} characters, the most that one can have"
        raise Refusal(f"Row {number} has more than {limit}.", field="text")
    cells = re.split(r"[|\t]", _ODD_SPACE.sub(" ", _UNSEEN.sub("", line)))
    return _with_a_range(_BULLET.sub("", "\t".join(filter(None, map(str.strip, cells)))))


def _with_a_range(text: str) -> str:
    """“3, 4, 5” is 3-5."""
    if not (found := _FACES.match(text)):
        return text
    faces = list(map(int, found[0].split(",")))
    is_run = faces == list(range(faces[0], faces[-1] + 1))
    return f"{faces[0]}-{faces[-1]}{text[found.end() :]}" if is_run else text


def _one_to_a_line(lines: list[TextLine]) -> list[TextLine]:
    """A book may run a short table on, as in “1. Rain, 2. Sun”."""
    numbered = [each for each in lines if NUMBERED.fullmatch(each.text)]
    if numbered != lines[-1:] or not lines:
        return lines
    return [*lines[:-1], *(lines[-1]._replace(text=part) for part in _RUN_ON.split(lines[-1].text))]


def _is_only_a_roll(text: str) -> bool:
    found = NUMBERED.fullmatch(text)
    return bool(found and not found["text"])


def _with_their_results(lines: list[TextLine]) -> Iterator[TextLine]:
    """Copied from a page, each cell may have come on a line of its own."""
    roll = None
    for line in lines:
        if _is_only_a_roll(line.text):
            yield from filter(None, [roll])
            roll = line
        elif roll and not ((found := NUMBERED.fullmatch(line.text)) and found["mark"]):
            yield roll._replace(text=f"{roll.text}\t{line.text}")
            roll = None
        else:
            yield from filter(None, [roll, line])
            roll = None
    yield from filter(None, [roll])


def _in_one_column(lines: list[TextLine]) -> list[TextLine]:
    """A long table is printed in halves, side by side. The right half carries on from the left's last roll."""
    rows = [each for each in lines if NUMBERED.fullmatch(each.text)]
    cells = [each.text.split("\t") for each in rows]
    if len(rows) < 2 or len(cells[0]) < 4 or len(cells[0]) % 2:
        return lines
    last = NUMBERED.fullmatch(rows[-1].text)
    assert last
    following = int((last["high"] or last["low"]).replace("−", "-")) + 1
    starts = [found["low"] if (found := NUMBERED.fullmatch(cell)) and not found["text"] else "" for cell in cells[0]]
    width = next((at for at in range(2, len(starts)) if starts[at].lstrip("0") == str(following)), 0)
    if not width or len(starts) % width:
        return lines
    headings = [each._replace(text="\t".join(each.text.split("\t")[:width])) for each in lines[: lines.index(rows[0])]]
    return headings + [
        line._replace(text=part)
        for start in range(0, len(starts), width)
        for line in lines[len(headings) :]
        if (part := "\t".join(line.text.split("\t")[start : start + width]))
    ]
