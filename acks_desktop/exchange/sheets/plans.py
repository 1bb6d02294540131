"""What the rows of a table will do to a campaign, worked out before anything is written."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from acks_desktop.campaign.base import hierarchy
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.names import Fit, Matcher, fold, short_names
from acks_desktop.exchange.sheets.cells import Drafts, is_blank
from acks_desktop.exchange.sheets.table import Column, Table
from acks_desktop.exchange.sheets.writing import Value, as_typed

_MOST_GUESSED = 200  # names that are not known, for which a near one is looked for
_MOST_LOOPS = 100
_NO_MASTER = ("independent", "sovereign", "nobody", "no one", "none", "self", "itself")


@dataclass(frozen=True)
class Options:
    update: bool = False
    skip_bad: bool = False
    matches: Mapping[str, str] = field(default_factory=dict)  # what the judge says that a typed name means


@dataclass
class Plan:
    table: Table
    columns: Sequence[Column]
    options: Options
    drafts: Drafts
    ids: dict[int, int] = field(default_factory=dict)  # by row, what it changes
    copies: dict[str, str] = field(default_factory=dict)  # by the name of each class to add, the key of its model

    def __post_init__(self) -> None:
        self._matches = {fold(typed): meant for typed, meant in self.options.matches.items()}
        self._rows = dict(self.table.rows)

    def meant(self, typed: str) -> str:
        return self._matches.get(fold(typed), typed) if self._matches else typed

    def cell(self, row: int, key: str) -> str:
        return self._rows[row][self.table.places[key]] if key in self.table.places else ""

    @property
    def good(self) -> Drafts:
        return {row: draft for row, draft in self.drafts.items() if row not in self.table.account.bad}

    @property
    def added(self) -> Drafts:
        return {row: draft for row, draft in self.good.items() if row not in self.ids}

    @property
    def changed(self) -> Drafts:
        """Each has only what differs."""
        return {row: draft for row, draft in self.good.items() if row in self.ids and draft.keys() - {"name"}}

    def key_of(self, field_name: str | None) -> str | None:
        return next((column.key for column in self.columns if column.field == field_name), None)

    @contextmanager
    def checking(self, row: int, key: str | None = None) -> Iterator[None]:
        """A refusal makes the row a bad one."""
        try:
            yield
        except Refusal as refusal:
            self.table.fault(row, key or self.key_of(refusal.field), refusal)

    @contextmanager
    def writing(self, rows: Sequence[int]) -> Iterator[None]:
        """A refusal that could not be foreseen still names its row."""
        try:
            yield
        except Refusal as refusal:
            row = rows[refusal.index if isinstance(refusal, ItemRefusal) else 0]
            raise self.table.refusal(row, self.key_of(refusal.field), refusal) from None

    def doubt(self, row: int, key: str, question: str) -> None:
        """Not of a bad row, whose figures are only partly known."""
        if row not in self.table.account.bad:
            self.table.remark(row, key, Fit.DOUBT, self.cell(row, key), question)

    def pair_up(self, existing: Mapping[str, int], required: Collection[str]) -> None:
        """Find the rows that are in the campaign already, by their folded names."""
        seen = set()
        for row, draft in self.drafts.items():
            name = draft.get("name", "")
            if name and fold(name) in seen:
                self.table.fault(row, "name", f"{name} appears twice. Each needs a name of its own.")
            elif fold(name) not in existing:
                for key in required:
                    if not self.cell(row, key) or (self.options.update and is_blank(self.cell(row, key))):
                        self.table.fault(row, key, f"{name} is not in the campaign, so its {key} must be given.")
            elif self.options.update:
                self.ids[row] = existing[fold(name)]
            else:
                cause = (
                    f"{name} is already in the campaign. Each needs a name of its own, unless the sheet is an update."
                )
                self.table.fault(row, "name", cause)
            seen.add(fold(name))

    def keep_what_differs(self, records: Mapping[int, Mapping[str, Value]], clearable: Collection[str]) -> None:
        """`records` are by id, as they would be exported. An empty cell changes nothing; a dash clears a text."""
        for row, row_id in self.ids.items():
            draft = self.drafts[row]
            for column in (each for each in self.columns if each.key in self.table.places and each.key != "name"):
                was = as_typed(records[row_id].get(column.field, ""))
                cell = self.cell(row, column.key)
                if column.field in draft:
                    if was and column.read(was, ".") == draft[column.field]:
                        del draft[column.field]
                elif was and not cell:
                    self.table.remark(row, column.key, Fit.LEFT_OUT, "", "an empty cell changes nothing; a dash clears")
                elif was and column.key in clearable:
                    draft[column.field] = ""

    def check_masters(self, role: str, existing: Mapping[int, str], masters: Mapping[int, int | None]) -> None:
        """Lieges or employers. One that is nearly a known name is refused; any other unknown one is awaited.

        A short form of a known name means that one, and a liege can be named by its ruler.
        """
        names = {fold(name): name for name in (*existing.values(), *(each["name"] for each in self.good.values()))}
        near = Matcher.of(names.values())
        ruled = Counter(fold(each.get("ruler", "")) for each in self.good.values())
        seats = {fold(each["ruler"]): each["name"] for each in self.good.values() if each.get("ruler")}
        others = {ruler: name for ruler, name in seats.items() if ruled[ruler] == 1}
        others |= short_names(names.values(), of_people=role == "employer")
        guessed = set()
        for row, draft in self.good.items():
            if not (typed := draft.get(role)):
                continue
            master = draft[role] = self.meant(typed)
            if fold(master) in names or not master:
                continue
            if fold(master).strip("()[]-—– ") in _NO_MASTER:
                draft[role] = ""
                self.table.remark_on_name(row, role, Fit.CONVERTED, typed, f"no {role}")
                continue
            if (whole := others.get(fold(master))) and whole != draft["name"]:
                draft[role] = whole
                self.table.remark_on_name(row, role, Fit.LOOSE, typed, whole)
                continue
            guessed.add(master)
            if len(guessed) <= _MOST_GUESSED and (meant := _slip_for(master, near)):
                self.table.fault(row, role, f"The {role} “{master}” is not known. Did you mean {meant}?")
                self.table.remark_on_name(row, role, Fit.DOUBT, typed, f"Did you mean {meant}?", [meant])
            else:
                became = f"the {role} is not in the campaign yet, and will be linked on arrival"
                self.table.remark_on_name(row, role, Fit.DOUBT, typed, became)
        self._check_loops(role, existing, masters)

    def _check_loops(self, role: str, existing: Mapping[int, str], masters: Mapping[int, int | None]) -> None:
        for _ in range(_MOST_LOOPS):
            chain = {
                fold(name): (name, existing.get(masters[each] or 0, "")) for each, name in existing.items() if self.ids
            }
            rows = {fold(draft["name"]): row for row, draft in self.good.items() if role in draft}
            chain |= {key: (self.drafts[row]["name"], self.drafts[row][role]) for key, row in rows.items()}
            names = [name for name, _ in chain.values()]
            try:
                hierarchy.from_the_top(
                    names, [each if fold(each) in chain else "" for _, each in chain.values()], {}, role
                )
            except ItemRefusal as refusal:
                key = fold(names[refusal.index])
                while key not in rows:
                    key = fold(chain[key][1])
                self.table.fault(rows[key], role, refusal)
            else:
                return

    def respell(self, row: int, key: str, value: str, options: Collection[str]) -> str:
        """One of a few words, if it is surely meant."""
        if value in options or not (meant := Matcher.of(options).match(value).key):
            return value
        self.table.remark(row, key, Fit.LOOSE, self.cell(row, key), meant)
        return meant


def _slip_for(typed: str, names: Matcher[str]) -> str | None:
    """A name that differs by a letter within it, and not by its number."""
    match = names.match(typed)

    def is_slip(name: str) -> bool:
        differing = [(one, other) for one, other in zip(fold(name), fold(typed), strict=False) if one != other]
        is_alike = len(name) == len(typed) > 4 and fold(name)[0] == fold(typed)[0] and name.split()[-1][1:]
        return bool(is_alike) and len(differing) == 1 and "".join(differing[0]).isalpha()

    return match.key or next(filter(is_slip, match.suggestions), None)


def taken(draft: dict[str, Any], fields: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in draft.items() if name in fields}
