"""What a season's statements add up to, and who rules."""

import numpy as np

from acks_desktop.campaign.roster.builds import load_builds
from acks_desktop.campaign.view import View
from acks_desktop.core.columns import Ints
from acks_desktop.rules.characters.influences import Influences
from acks_desktop.rules.characters.statistics import rule_over_domains
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.morale import Season, base_morale, with_month
from acks_desktop.rules.domains.tables import DomainRules
from acks_desktop.store.tables.roster import Character

_SEASON = dict.fromkeys(
    [
        "domain_id",
        "garrison",
        "families_after",
        "families",
        "garrison_rate",
        "tax_rate",
        "festivals_held",
        "pays_tithe",
        "secured",
    ],
    "i8",
)
_SEASON |= {"classification": "U16"}


def season_of(view: View, ids: Ints, months: range, rules: DomainRules) -> Season:
    """What these domains' statements for these months add up to. The ids are in order."""
    season = Season(*np.zeros((len(Season._fields), len(ids)), np.int64))
    only = f"AND domain_id = {ids[0]:d}" if len(ids) == 1 else ""
    for month in months:
        found = np.array(
            view.rows(f"SELECT {', '.join(_SEASON)} FROM statement WHERE month = ? {only}", month),
            list(_SEASON.items()),
        )
        table = np.zeros(len(ids), found.dtype)  # a domain with no statement counts as not secured
        _, rows, kept = np.intersect1d(ids, found["domain_id"], assume_unique=True, return_indices=True)
        table[rows] = found[kept]
        holding = Holding(*(table[name] if name in _SEASON else None for name in Holding._fields))
        season = with_month(season, holding, table["garrison"], table["families_after"], rules)
    return season


def rule_of_rulers(view: View, only: int | None = None) -> dict[int, tuple[int, bool]]:
    """For each domain that has a ruler: its base morale, and whether ruler and people differ in alignment."""
    ruled = view.rows(
        "SELECT id, ruler_id, alignment FROM domain WHERE ruler_id IS NOT NULL AND id = coalesce(?, id)", only
    )
    rulers = {ruler_id: view.get(Character, ruler_id) for _, ruler_id, _ in ruled}
    bases = {
        ruler_id: base_morale(rule_over_domains(Influences(build, view.book)).value, view.book.domains.morale)
        for ruler_id, build in load_builds(view, list(rulers.values())).items()
    }
    return {row: (bases[ruler], alignment not in ("", rulers[ruler].alignment)) for row, ruler, alignment in ruled}
