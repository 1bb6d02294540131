"""What a season's statements add up to, and who rules."""

import numpy as np

from acks_desktop.campaign.columns import read_columns, rows_of, spread
from acks_desktop.campaign.roster.builds import load_builds
from acks_desktop.campaign.view import View
from acks_desktop.core.columns import Ints
from acks_desktop.rules.characters.influences import Influences
from acks_desktop.rules.characters.statistics import rule_over_domains
from acks_desktop.rules.domains.morale import Conduct, Season, Standing, base_morale, no_season, with_month
from acks_desktop.store.tables.roster import Character

_MONTH = ("families", "(families_after - families) * (anchor = 0)", *Conduct._fields)  # as `month_of` gives them


def season_of(view: View, ids: Ints, months: range, *, towns: bool = False) -> Season:
    """What the statements of these domains, or towns, for these months add up to. The ids are in order."""
    season, (table, key) = no_season(len(ids)), ("townstatement", "town_id") if towns else ("statement", "domain_id")
    only = f"AND {key} = {ids[0]:d}" if len(ids) == 1 else ""
    for month in months if len(ids) else ():
        found, *columns = read_columns(view, (key, *_MONTH), f"{table} WHERE month = ? AND secured {only}", month)
        rows, part = rows_of(ids, found), no_season(len(ids))
        for whole, column in zip(part, (np.ones_like(found), *columns), strict=True):
            whole[rows[rows >= 0]] = column[rows >= 0]
        season = with_month(season, part)
    return season


def rule_of_rulers(view: View, only: int | None = None) -> dict[int, tuple[int, bool]]:
    """For each domain that has a living ruler: the ruler's bonus, and whether ruler and people differ in alignment."""
    ruled = view.rows(
        "SELECT domain.id, ruler_id, domain.alignment FROM character CROSS JOIN domain ON ruler_id = character.id"
        " WHERE NOT dead AND domain.id = coalesce(?, domain.id)",
        only,
    )
    rulers = {ruler_id: view.get(Character, ruler_id) for _, ruler_id, _ in ruled}
    bonuses = {
        ruler_id: rule_over_domains(Influences(build, view.book)).value
        for ruler_id, build in load_builds(view, list(rulers.values())).items()
    }
    return {row: (bonuses[ruler], alignment not in ("", rulers[ruler].alignment)) for row, ruler, alignment in ruled}


def standing_of(view: View, ids: Ints) -> Standing:
    """Lasting effects shift the base, as they do the score (ruling R28)."""
    only = int(ids[0]) if len(ids) == 1 else None
    rulers = rule_of_rulers(view, only)
    bonus, at_odds = (spread(ids, {row: rule[part] for row, rule in rulers.items()}) for part in (0, 1))
    shift = spread(ids, dict(view.rows("SELECT domain_id, sum(morale) FROM domaineffect GROUP BY 1")))
    converted = view.rows(f"SELECT id, 1 FROM domain WHERE new_religion {f'AND id = {only:d}' if only else ''}")
    return Standing(base_morale(bonus + shift, view.book.domains.morale), at_odds, spread(ids, dict(converted)))
