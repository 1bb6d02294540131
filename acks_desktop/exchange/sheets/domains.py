"""Reading a sheet's rows as domains."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import NewDomain, checked_orders
from acks_desktop.campaign.land.domains.town_actions import checked_town
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp
from acks_desktop.core.names import Fit, Matcher, clean_name, fold, short_names, without_title
from acks_desktop.core.numbers import count, figure
from acks_desktop.exchange.sheets import domain_phrases as phrases
from acks_desktop.exchange.sheets.cells import units_of
from acks_desktop.exchange.sheets.columns import FOR_A_FAMILY
from acks_desktop.exchange.sheets.exporting import FAR, domain_records, usual_rates
from acks_desktop.exchange.sheets.plans import Plan, taken
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.roster.phrases import split_outside_brackets
from acks_desktop.store.tables.domains import Domain, Town

OWN_FIELDS = frozenset({"name", *NewDomain.__annotations__})
_TOWN_COLUMNS = {
    "town": "name",
    "urban_families": "families",
    "urban_investment": "invested",
    "town_monthly_investment": "investment",
    "town_morale": "morale",
    "town_garrison": "garrison_rate",
    "town_hex": "hex",
}
_CLEARABLE = ("liege", "ruler", "title", "notes", "towns", "map_hexes", "troops", "debts", "other_lines")
_MOST_GUESSED = 200  # rulers who are not on the roster, for whom a near name is looked for
_VAST_TREASURY = 100_000_000 * GP


class DomainReader:
    def __init__(self, view: View, plan: Plan) -> None:
        self._view = view
        self._rules = view.book.domains
        self._plan = plan
        self._table = plan.table
        self._units = units_of(plan.table, plan.columns, view.book)
        people = naming.names_by_id(view, "character").values()
        self._people = Matcher.of(people)
        self._short_names = short_names(people, of_people=True)
        self._strangers = 0

    def read(self) -> None:
        plan = self._plan
        view = self._view
        plan.pair_up(naming.ids_by_name(view, "domain"), ["families"])
        for row, draft in plan.good.items():
            self._read_rates(row, draft)
        if plan.ids:
            plan.keep_what_differs(domain_records(view), _CLEARABLE)
        for row, draft in plan.good.items():
            with plan.checking(row):
                self._read_row(row, draft)
        lieges = dict(view.rows("SELECT id, liege_id FROM domain"))
        plan.check_masters("liege", naming.names_by_id(view, "domain"), lieges)
        self._check_creditors()

    def _old(self, row: int) -> Domain | None:
        return self._view.get(Domain, self._plan.ids[row]) if row in self._plan.ids else None

    def _read_rates(self, row: int, draft: dict[str, Any]) -> None:
        """Land, tax and garrison are for each family. One that is far too high may be the whole domain's."""
        for key, usual in usual_rates(self._rules).items():
            if not (rate := draft.get(f"{key}_rate")):
                continue
            cell = self._plan.cell(row, key)
            old = self._old(row)
            families = draft.get("families", old.families if old else 0)
            each = round(rate / families) if families > 0 else 0
            unit = self._units[key]
            if FOR_A_FAMILY.search(cell):
                continue
            if unit.is_total:
                draft[f"{key}_rate"] = each
            elif rate > usual * FAR and not unit.is_for_a_family and usual / FAR <= each <= usual * FAR:
                draft[f"{key}_rate"] = each
                became = f"{gp(each)} a family, as the total for {count(families, 'family', 'families')}"
                self._table.remark(row, key, Fit.CONVERTED, cell, became)
            elif not usual / FAR <= rate <= usual * FAR:
                self._plan.doubt(row, key, f"the book's usual figure is {gp(usual)} a family. Is {gp(rate)} right?")

    def _read_row(self, row: int, draft: dict[str, Any]) -> None:
        rules = self._rules
        for key, options in (
            ("classification", rules.classifications),
            ("race", rules.races),
            ("alignment", ALIGNMENTS),
        ):
            if key in draft:
                draft[key] = self._plan.respell(row, key, draft[key], options)
        draft |= checked_orders(self._view, taken(draft, OWN_FIELDS))
        if draft.get("ruler"):
            self._read_ruler(row, draft)
        self._read_towns(row, draft)
        if "map_hexes" in draft:
            self._read_hexes(row, draft)
        if "troops" in draft:
            old = self._old(row)
            people = draft.get("race", old.race if old else "human")
            draft["troops"] = self._each(row, "troops", draft, lambda typed: self._troops(row, typed, people))
        if "debts" in draft:
            draft["debts"] = [each for each in self._each(row, "debts", draft, phrases.read_debt) if each["owed"]]
        if "other_lines" in draft:
            draft["other_lines"] = [
                each for each in self._each(row, "other_lines", draft, phrases.read_line) if each["amount"]
            ]
        self._raise_doubts(row, draft)

    def _each(
        self, row: int, key: str, draft: dict[str, Any], read: Callable[[str], dict[str, Any]]
    ) -> list[dict[str, Any]]:
        """What cannot be read is left out, for the judge to put in other words."""
        found = []
        text = draft[key]
        for typed in split_outside_brackets(text, ";\n") if key == "other_lines" else phrases.phrases_in(text):
            try:
                if meant := self._plan.meant(typed):
                    found.append(read(meant))
            except Refusal as refusal:
                self._table.remark_on_name(row, key, Fit.LEFT_OUT, typed, str(refusal))
        return found

    def _troops(self, row: int, typed: str, people: str) -> dict[str, Any]:
        band, fit = phrases.read_troops(typed, people, self._view.book)
        if fit:
            became = f"{figure(band['quantity'])} {self._view.book.hirelings.kinds[band['kind']].name}"
            self._table.remark_on_name(row, "troops", fit, typed, became)
        return band

    def _read_ruler(self, row: int, draft: dict[str, Any]) -> None:
        typed = draft["ruler"]
        with self._plan.checking(row, "ruler"):
            name = draft["ruler"] = clean_name(self._plan.meant(typed) or typed)
            if self._people.exactly(name) is not None:
                return
            if whole := self._short_names.get(fold(name)) or self._people.exactly(without_title(name)):
                draft["ruler"] = whole
                self._table.remark_on_name(row, "ruler", Fit.LOOSE, typed, whole)
            else:
                self._strangers += 1
                if self._strangers <= _MOST_GUESSED and (hint := self._people.hint(name)):
                    self._table.remark_on_name(
                        row, "ruler", Fit.DOUBT, typed, f"nobody on the roster has that name.{hint}"
                    )
                elif self._strangers == 1:
                    told = f"A ruler who is not on the roster, such as {name}, is only a name for now."
                    self._table.account.warnings.append(told)

    def _read_towns(self, row: int, draft: dict[str, Any]) -> None:
        first = {field: draft.pop(key) for key, field in _TOWN_COLUMNS.items() if key in draft}
        stands = row in self._plan.ids and self._view.first(Town, domain_id=self._plan.ids[row])
        if first and not stands and "families" not in first and "name" in first:
            raise Refusal("a town needs its number of urban families.", field="town")
        if first and (stands or first.get("families") or "name" in first):
            try:
                if "hex" in first:
                    first["hex"] = self._one_hex(row, first["hex"])
                draft["town"] = self._checked_town(first if stands else {"name": draft["name"]} | first)
            except Refusal as refusal:
                key = next((key for key, field in _TOWN_COLUMNS.items() if field == refusal.field), "town")
                self._table.fault(row, key, refusal)
        else:
            for key in (key for key, field in _TOWN_COLUMNS.items() if first.get(field)):
                self._table.remark(row, key, Fit.LEFT_OUT, self._plan.cell(row, key), "the row has no town")
        if "towns" in draft:
            book = self._view.book
            draft["towns"] = self._each(
                row, "towns", draft, lambda typed: self._checked_town(phrases.read_town(typed, book))
            )

    def _one_hex(self, row: int, text: str) -> str:
        try:
            return phrases.hex_numbers(text).partition(";")[0]
        except Refusal as refusal:
            self._table.remark(row, "town_hex", Fit.LEFT_OUT, text, str(refusal))
            return ""

    def _checked_town(self, town: dict[str, Any]) -> dict[str, Any]:
        return town | checked_town(self._view, taken(town, town.keys() - {"hex"}))

    def _read_hexes(self, row: int, draft: dict[str, Any]) -> None:
        if len(typed := draft["map_hexes"]) <= 2 and typed.isdecimal() and "hexes" not in self._table.places:
            draft["unplaced_hexes"] = int(draft.pop("map_hexes"))
            self._table.remark(row, "map_hexes", Fit.CONVERTED, typed, "how many hexes it has")
            return
        try:
            numbers = draft["map_hexes"] = phrases.hex_numbers(draft["map_hexes"])
        except Refusal as refusal:
            self._table.remark(row, "map_hexes", Fit.LEFT_OUT, draft.pop("map_hexes"), str(refusal))
            return
        if numbers and row not in self._plan.ids:
            draft.setdefault("unplaced_hexes", numbers.count(";") + 1)

    def _check_creditors(self) -> None:
        indebted = {row: draft["debts"] for row, draft in self._plan.good.items() if draft.get("debts")}
        if not indebted:
            return
        known = {*naming.bearers(self._view, "domain"), *naming.bearers(self._view, "character")}
        names = [draft["name"] for draft in self._plan.good.values()]
        known |= {*map(fold, names), *short_names(names, of_people=False)}
        for row, debts in indebted.items():
            for creditor in (debt["creditor"] for debt in debts):
                if creditor and fold(creditor) not in known:
                    self._table.remark(
                        row,
                        "debts",
                        Fit.CONVERTED,
                        self._plan.cell(row, "debts"),
                        f"{creditor} has no purse here, so the debt is owed outside the campaign",
                    )

    def _raise_doubts(self, row: int, draft: dict[str, Any]) -> None:
        rules = self._rules
        families = draft.get("families", 0)
        if draft.get("unplaced_hexes", 0) > rules.most_hexes and self._plan.cell(row, "hexes"):
            self._plan.doubt(
                row,
                "hexes",
                f"a domain has at most {figure(rules.most_hexes)} hexes. Is it square miles, or a hex's number?",
            )
        if families > rules.most_families * 2:
            self._plan.doubt(
                row,
                "families",
                f"a domain has at most {figure(rules.most_families)} families. Is it people, or a whole realm?",
            )
        if 0 < draft.get("stronghold", 0) < 1000 * GP:
            self._plan.doubt(
                row, "stronghold", f"no stronghold costs as little as {gp(draft['stronghold'])}. Is it in thousands?"
            )
        if abs(draft.get("treasury", 0)) > _VAST_TREASURY:
            self._plan.doubt(row, "treasury", "that is more than an empire holds. Is it gold?")
