"""Sorting a map's domains into the bands of a layer: classification, population, morale or income."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.history import past_domains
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


def load_shading(view: View, chart: Chart, theme: str, month: int | None = None) -> Shading | None:
    """Now, or as a month closed. Realms need none: they are coloured so that neighbours differ."""
    rules = view.book.domains
    bands = view.book.maps.bands

    def values(now: str, then: str) -> list[tuple[int, Any]]:
        if month is not None:
            kept = dict(view.rows(f"SELECT domain_id, {then} FROM statement WHERE month = ?", month))
            return [(each, kept.get(each, 0)) for each in chart.domains]
        return view.rows(
            f"SELECT domain.id, {now} FROM domain LEFT JOIN statement ON month = ? AND domain_id = domain.id"
            " WHERE domain.id IN (SELECT value FROM json_each(?))",
            view.settings.open_month - 1,
            json.dumps(list(chart.domains)),
        )

    if theme == "classification":
        kinds = {key: (band, kind.name) for band, (key, kind) in enumerate(rules.classifications.items())}
        if month is None:
            found = {row: kinds[key] for row, key in values("domain.classification", "")}
        else:
            found = {row: kinds[each.classification] for row, each in past_domains(view, month).items()}
        query = "SELECT col, row, classification FROM hexdetail WHERE map_id = ? AND classification != ''"
        own = {(col, row): kinds[key][0] for col, row, key in view.rows(query, chart.hexmap.id)}
        return Shading(theme, "Classification", [name for _, name in kinds.values()], found, own)
    if theme == "morale":
        moods = sorted(rules.morale.levels.items())
        levels = {score: (band, mood.name) for band, (score, mood) in enumerate(moods)}
        found = {row: levels[score] for row, score in values("domain.morale", "morale_after")}
        return Shading(theme, "Morale", [f"{mood.name} ({signed(score)})" for score, mood in moods], found)
    if theme == "population":
        found = {
            row: (bisect_right(bands.population, families), count(families, "family", "families"))
            for row, families in values("domain.families", "families_after")
        }
        return Shading(theme, "Families", _ranges(bands.population, figure), found)
    if theme == "income":
        names = [*_ranges(bands.income, gp), "No month closed yet"]
        found = {
            row: (len(names) - 1, "no month yet") if cash is None else (bisect_right(bands.income, cash), gp(cash))
            for row, cash in values("cash", "cash")
        }
        return Shading(theme, "Net income last month" if month is None else "Net income", names, found)
    return None


def past_figures(view: View, domain_id: int, month: int) -> str:
    query = "SELECT families_after, morale_after FROM statement WHERE month = ? AND domain_id = ?"
    return "".join(
        f"{count(families, 'family', 'families')}, {view.book.domains.morale.levels[morale].name.lower()}"
        for families, morale in view.rows(query, month, domain_id)
    )
