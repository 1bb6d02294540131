"""Sorting a map's domains into the bands of a layer: classification, population, morale or income."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure, signed

THEMES = {
    "realms": "Realms",
    "classification": "Classification",
    "population": "Population",
    "morale": "Morale",
    "income": "Income",
}


class Shading(NamedTuple):
    theme: str
    title: str
    bands: list[str]
    domains: dict[int, tuple[int, str]]  # each one's band, and its own figure in words
    hexes: dict[Cell, int] | None = None  # those with a band of their own


def _ranges(starts: Sequence[int], show: Callable[[int], str]) -> list[str]:
    between = (f"{show(low)} to under {show(high)}" for low, high in pairwise(starts))
    return [f"Under {show(starts[0])}" if starts[0] else "A loss", *between, f"{show(starts[-1])} or more"]


def load_shading(view: View, map_id: int, theme: str) -> Shading | None:
    """Realms need none: they are coloured so that neighbours differ."""
    rules = view.book.domains
    bands = view.book.maps.bands

    def values(column: str) -> list[tuple[int, Any]]:
        return view.rows(
            f"SELECT domain.id, {column} FROM domain LEFT JOIN statement ON month = ? AND domain_id = domain.id"
            " WHERE domain.id IN (SELECT domain_id FROM claim WHERE map_id = ?)",
            view.settings.open_month - 1,
            map_id,
        )

    if theme == "classification":
        kinds = {key: (band, kind.name) for band, (key, kind) in enumerate(rules.classifications.items())}
        found = {row: kinds[key] for row, key in values("domain.classification")}
        return Shading(theme, "Classification", [name for _, name in kinds.values()], found)
    if theme == "morale":
        moods = sorted(rules.morale.levels.items())
        levels = {score: (band, mood.name) for band, (score, mood) in enumerate(moods)}
        found = {row: levels[score] for row, score in values("domain.morale")}
        return Shading(theme, "Morale", [f"{mood.name} ({signed(score)})" for score, mood in moods], found)
    if theme == "population":
        found = {
            row: (bisect_right(bands.population, families), count(families, "family", "families"))
            for row, families in values("domain.families")
        }
        return Shading(theme, "Families", _ranges(bands.population, figure), found)
    if theme == "income":
        names = [*_ranges(bands.income, gp), "No month closed yet"]
        found = {
            row: (len(names) - 1, "no month yet") if cash is None else (bisect_right(bands.income, cash), gp(cash))
            for row, cash in values("cash")
        }
        return Shading(theme, "Net income last month", names, found)
    return None
