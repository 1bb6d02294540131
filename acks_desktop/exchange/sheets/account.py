"""The account of an import: each value that was not taken just as it stood, and each row that cannot be taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Fit

_MOST_ROWS_NAMED = 6


@dataclass
class Remark:
    """The judge corrects one of a `name` wherever that name is typed, and any other by changing its cells."""

    fit: Fit
    typed: str
    became: str
    heading: str = ""
    place: int | None = None  # of its column in the sheet
    name: bool = False
    options: Sequence[str] = ()
    rows: list[int] = field(default_factory=list)

    @property
    def where(self) -> str:
        more = f" and {len(self.rows) - _MOST_ROWS_NAMED:,} more" if self.rows[_MOST_ROWS_NAMED:] else ""
        return ", ".join(map(str, self.rows[:_MOST_ROWS_NAMED])) + more

    def __str__(self) -> str:
        column = f", column “{self.heading}”" if self.heading and self.heading != self.typed else ""
        rows = f"Row{'s' if len(self.rows) > 1 else ''} {self.where}{column}"
        return f"{rows}: “{self.typed[:200]}” is {self.fit}: {self.became.removesuffix('.')}" + (
            "" if self.became.endswith("?") else "."
        )


class BadRows(Refusal):
    """A refusal that skipping those rows would lift."""


@dataclass
class Account:
    source: str
    warnings: list[str] = field(default_factory=list)  # about the whole sheet
    bad: dict[int, tuple[str, str]] = field(default_factory=dict)  # by row: the heading, and why
    unmatched: dict[str, None] = field(default_factory=dict)  # the names that became custom entries
    _remarks: dict[tuple[Fit, str, str, str], Remark] = field(default_factory=dict)

    def add(self, row: int, remark: Remark) -> None:
        kept = self._remarks.setdefault((remark.fit, remark.typed, remark.became, remark.heading), remark)
        if kept.rows[-1:] != [row]:
            kept.rows.append(row)

    @property
    def remarks(self) -> list[Remark]:
        """Those that most need the judge come first."""
        order = list(Fit)
        return sorted(self._remarks.values(), key=lambda remark: order.index(remark.fit))

    def why(self, row: int) -> str:
        heading, cause = self.bad[row]
        return f"row {row}, column “{heading}”: {cause}" if heading else f"row {row}: {cause}"

    @property
    def skipped(self) -> list[dict[str, object]]:
        return [
            {"row": row, "why": self.why(row).partition(" ")[2].lstrip("0123456789,: ")} for row in sorted(self.bad)
        ]

    def refuse_bad_rows(self) -> None:
        if self.bad:
            raise BadRows("\n".join(f"{self.source}, {self.why(row)}" for row in sorted(self.bad)))

    def report(self) -> list[str]:
        """Of the rows that are imported, and then of those that are skipped."""
        kept = (remark for remark in self.remarks if not set(remark.rows) <= self.bad.keys())
        return [*self.warnings, *map(str, kept), *(f"Skipped {self.why(row)}" for row in sorted(self.bad))]
