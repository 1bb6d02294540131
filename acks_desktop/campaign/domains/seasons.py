"""What a season's statements add up to, and who rules."""

from acks_desktop.campaign.roster.builds import load_builds
from acks_desktop.campaign.view import View
from acks_desktop.rules.characters.influences import Influences
from acks_desktop.rules.characters.statistics import rule_over_domains
from acks_desktop.rules.domains.accounts import Accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.morale import Season, base_morale
from acks_desktop.rules.domains.tables import DomainRules
from acks_desktop.store.tables.roster import Character

NO_MONTHS = Season(0, 0, 0, 0, 0, 0, 0)


def with_month(season: Season, holding: Holding, accounts: Accounts, closing: int, rules: DomainRules) -> Season:
    """The season with one more month, as `seasons_over` would sum it once its statement is written."""
    if not holding.secured:
        return season
    months, opening, change, garrison_gap, tax_gap, festivals, missed_tithes = season
    families = holding.families
    paid = accounts.garrison // families if families else holding.garrison_rate
    return Season(
        months + 1,
        opening if months else families,
        change + closing - families,
        garrison_gap + paid - rules.classifications[holding.classification].garrison,
        tax_gap + holding.tax_rate - rules.usual_tax,
        festivals + holding.festivals_held,
        missed_tithes + (not holding.pays_tithe),
    )


def seasons_over(view: View, months: range, rules: DomainRules, only: int | None = None) -> dict[int, Season]:
    """By domain. Summing monthly changes leaves out families that were typed in or came with land (ruling R30)."""
    normal = " ".join("WHEN ? THEN ?" for _ in rules.classifications)
    garrisons = [value for key, kind in rules.classifications.items() for value in (key, kind.garrison)]
    # Beside min(), SQLite takes a bare column from the row that has the minimum.
    rows = view.rows(
        "SELECT domain_id, min(month), count(*), families, sum(families_after - families),"
        f" sum(coalesce(garrison / families, garrison_rate) - CASE classification {normal} END),"
        " sum(tax_rate - ?), sum(festivals_held), sum(NOT pays_tithe) FROM statement"
        f" WHERE month IN ({', '.join(map(str, months))}) AND secured"
        f"{'' if only is None else f' AND domain_id = {only:d}'} GROUP BY domain_id",
        *garrisons,
        rules.usual_tax,
    )
    return {row[0]: Season._make(row[2:]) for row in rows}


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
