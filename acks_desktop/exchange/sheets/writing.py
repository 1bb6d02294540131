"""Tables for a spreadsheet, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from acks_desktop.core.files import draft_of
from acks_desktop.core.numbers import MINUS

_NUMBER = re.compile(rf"([+{MINUS}-]?[\d,]+(?:\.\d+)?)(?: gp)?")


def _cell(text: str) -> str:
    """A figure becomes a plain number. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if number := _NUMBER.fullmatch(text):
        return number[1].replace(",", "").replace(MINUS, "-").removeprefix("+")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_delimited(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with draft_of(path, overwrite=True) as draft:
        draft.write_text(as_delimited(rows, ","), encoding="utf-8-sig")
