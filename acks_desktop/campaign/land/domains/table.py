"""Every domain's figures by column, for the grid."""

import json
from collections.abc import Sequence
from typing import Any

from acks_desktop.campaign.base.columns import read_columns, rows_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats


class DomainTable:
    """Building a record for each of 56,000 would take twice as long."""

    def __init__(self, view: View) -> None:
        seats = load_seats(view)
        self.ids: list[int] = seats.ids.tolist() if seats else []
        self._places = dict(zip(self.ids, range(len(self.ids)), strict=True))
        self._columns: dict[str, Any] = self._read(view, seats) if seats else {}

    def _read(self, view: View, seats: Seats) -> dict[str, Any]:
        holding = seats.holding
        accounts = seats.lands.accounts(view.book.domains)
        ordered = ("id", "investment", "pays_tithe", "adventuring", "followed", "liege_rate", "purse_id")
        own = dict(zip(ordered, read_columns(view, ordered, "domain"), strict=True))
        purse_ids, balances = read_columns(view, ("id", "balance"), "purse")
        (named,) = view.rows("SELECT json_group_array(id), json_group_array(name) FROM domain")
        self._names: dict[int, str] = dict(zip(*map(json.loads, named), strict=True))
        self._rulers: dict[int, str] = dict(view.rows("SELECT domain_id, name FROM notable WHERE domain_id > 0"))
        ruled = "FROM character CROSS JOIN domain ON ruler_id = character.id"
        self._rulers.update(view.rows(f"SELECT domain.id, character.name {ruled}"))
        self._players: dict[int, str] = dict(view.rows(f"SELECT domain.id, player {ruled}"))
        return (
            holding._asdict()
            | own
            | {
                "liege_id": seats.liege_ids,
                "hexes": seats.hexes,
                "festivals": seats.festivals,
                "treasury": balances[rows_of(purse_ids, own["purse_id"])],
                "gross": accounts.gross,
                "liege_tax": accounts.liege_tax,
                "net": accounts.cash,
            }
        )

    def value(self, domain_id: int, column: str) -> Any:
        match column:
            case "name":
                return self._names[domain_id]
            case "ruler":
                return self._rulers.get(domain_id)
            case "player":
                return self._players.get(domain_id) or None
            case "liege":
                return self._names.get(self.value(domain_id, "liege_id"))
        return self._columns[column].item(self._places[domain_id])

    def words(self, domain_id: int) -> str:
        """What a filter searches."""
        return f"{self._names[domain_id]} {self._rulers.get(domain_id, '')} {self._players.get(domain_id, '')}"

    def total(self, column: str, domain_ids: Sequence[int] | None = None) -> Any:
        values = self._columns[column]
        return sum((values if domain_ids is None else values[[self._places[each] for each in domain_ids]]).tolist())
