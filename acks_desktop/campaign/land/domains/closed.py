"""A closed month with the rules of its day, and what it would have come to without some of its house rules."""

import json
from copy import copy
from typing import Any

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.land.domains.holdings import fixed_lines
from acks_desktop.core.overlay import undotted, value_at, with_value
from acks_desktop.core.schema import as_kept, read_table
from acks_desktop.rules.domains.accounts import income_for_xp
from acks_desktop.rules.domains.holding import Borough, Holding
from acks_desktop.rules.domains.month import Lands, following
from acks_desktop.rules.domains.towns import with_towns
from acks_desktop.rules.house_rules.moves import moved
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import ClosedMonth


class Closed:
    """A rule that was added since has its default, which must therefore be how things were without it."""

    def __init__(self, view: View, month: int) -> None:
        row = view.all(ClosedMonth, number=month)[0]
        changes = {
            key: value for old, kept in row.house_rules.items() for key, value in moved(undotted(old), kept).items()
        }
        self._view = view
        self._table: dict[str, Any] = moved(("domains",), row.rules)[("domains",)]
        self.book = Rulebook({key: value for key, value in changes.items() if key[0] == "domains"})
        self.rules = as_kept(DomainRules, self._table)
        self.domains = Figures(view, month)
        self.towns = Figures(view, month, of_towns=True)
        self.other_incomes: set[int] = set()  # in a trial, the domains whose income for XP is not what it was

    def under(self, trial: Rulebook) -> "Closed":
        """Each amount moves by as much as the dropped rules move it when the month is worked out again."""
        dropped = [key for key in self.book.changes if key not in trial.changes]
        if not dropped:
            return self
        table = self._table
        for key in dropped:
            table = with_value(table, key, value_at(read_table("domains"), key[1:]), 1)
        rules = as_kept(DomainRules, table)
        was = self.lands()
        now = following(was, self.domains["liege_id"], self.rules, rules)
        now = now._replace(holding=with_towns(now.holding, now.towns, now.seats, rules))
        before = was.accounts(self.rules)
        after = now.accounts(rules)
        amounts = {name: self.domains[name] + getattr(after, name) - old for name, old in before._asdict().items()}
        other = copy(self)
        other.rules = rules
        other.domains = self.domains.but(now.holding._asdict() | amounts)
        differs = income_for_xp(before, self.rules) != income_for_xp(after, rules)
        other.other_incomes = set(self.domains.ids[differs].tolist())
        return other

    def lands(self) -> Lands:
        ids = self.domains.ids
        query = "SELECT domain_id, overrides FROM statement WHERE month = ? AND json_type(overrides) = 'object'"
        overrides = {domain_id: json.loads(kept) for domain_id, kept in self._view.rows(query, self.domains.month)}
        return Lands(
            holding=Holding._make(self.domains[name] for name in Holding._fields),
            lieges=rows_of(ids, self.domains["liege_id"]),
            towns=Borough._make(self.towns[name] for name in Borough._fields),
            seats=rows_of(ids, self.towns["domain_id"]),
            fixed=fixed_lines(ids, overrides),
        )
