"""What a season's statements add up to, and who rules."""

import numpy as np

from acks_desktop.campaign.base.columns import rows_of, spread
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.people.roster.builds import load_builds
from acks_desktop.core.columns import Ints
from acks_desktop.rules.domains.morale import Conduct, MoraleFactors, Season, base_morale, no_season, with_month
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.statistics import rule_over_domains
from acks_desktop.store.tables.roster import Character

_MONTH = ("families", "families_after", "anchor", *Conduct._fields)


def season_of(view: View, ids: Ints, months: range, *, towns: bool = False) -> Season:
    """What the statements of these domains, or towns, for these months add up to. The ids are in order."""
    season = no_season(len(ids))
    for month in months if len(ids) else ():
        past = Figures(view, month, of_towns=towns)
        rows = rows_of(past.ids, ids)
        part = no_season(len(ids))
        counted = np.flatnonzero(rows >= 0)
        counted = counted[past.at("secured", rows[counted]) != 0]
        families, after, anchor, *conduct = (past.at(name, rows[counted]) for name in _MONTH)
        for whole, column in zip(part, (1, families, (after - families) * (anchor == 0), *conduct), strict=True):
            whole[counted] = column
        season = with_month(season, part)
    return season


def rule_of_rulers(view: View, only: int | None = None) -> dict[int, tuple[int, bool]]:
    """For each domain that has a living ruler: the ruler's bonus, and whether ruler and people differ in alignment."""
    ruled = view.rows(
        "SELECT domain.id, ruler_id, domain.alignment FROM character CROSS JOIN domain ON ruler_id = character.id"
        " WHERE NOT dead AND domain.id = coalesce(?, domain.id)",
        only,
    )
    rulers = view.many(Character, (ruler_id for _, ruler_id, _ in ruled))
    bonuses = {
        ruler_id: rule_over_domains(Influences(build, view.book)).value
        for ruler_id, build in load_builds(view, list(rulers.values())).items()
    }
    return {row: (bonuses[ruler], alignment not in ("", rulers[ruler].alignment)) for row, ruler, alignment in ruled}


def standing_of(view: View, ids: Ints) -> MoraleFactors:
    """Lasting effects shift the base, as they do the score (ruling R28)."""
    only = int(ids[0]) if len(ids) == 1 else None
    rulers = rule_of_rulers(view, only)
    bonus, at_odds = (spread(ids, {row: rule[part] for row, rule in rulers.items()}) for part in (0, 1))
    shift = spread(ids, dict(view.rows("SELECT domain_id, sum(morale) FROM domaineffect GROUP BY 1")))
    converted = view.rows(f"SELECT id, 1 FROM domain WHERE new_religion {f'AND id = {only:d}' if only else ''}")
    return MoraleFactors(base_morale(bonus + shift, view.book.domains.morale), at_odds, spread(ids, dict(converted)))
