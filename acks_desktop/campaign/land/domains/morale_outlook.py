"""The morale roll that is coming, before the season closes."""

from typing import NamedTuple

import numpy as np

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import Seats, months_of_season
from acks_desktop.campaign.land.domains.seasons import season_of, standing_of
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.columns import one, pick
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.rules.domains import morale
from acks_desktop.rules.domains.accounts import festivals_due
from acks_desktop.rules.domains.holding import People
from acks_desktop.rules.domains.month import conduct_of
from acks_desktop.rules.roster.statistics import rule_over_domains
from acks_desktop.store.tables.domains import Domain, DomainEffect
from acks_desktop.store.tables.roster import Character


class Outlook(NamedTuple):
    base: Line
    modifier: Line
    odds: list[Line]


@marks_house_rules
def morale_outlook(view: View, seats: Seats, domain_id: int, town_id: int | None = None) -> Outlook:
    """Of a domain or one of its towns, if this month's orders hold and the population stays as it is."""
    rules = view.book.domains
    length = view.calendar.months_in_season
    lands = seats.lands
    seat = int(seats.rows_of(domain_id))
    earlier = months_of_season(view, view.settings.open_month)
    rows = [int(rows_of(seats.town_ids, town_id))] if town_id else [seat]
    people: People = pick(lands.towns, rows) if town_id else pick(lands.holding, rows)
    conduct = pick(conduct_of(lands, lands.accounts(rules), rules)[bool(town_id)], rows)
    season = season_of(view, np.array([town_id or domain_id]), earlier, towns=bool(town_id))
    held = seats.festivals_so_far[seat] + lands.holding.festivals_held[seat]
    for place in range(len(earlier), length):
        season = morale.with_month(season, morale.month_of(people, people.families, conduct))
        due = festivals_due(seats.festivals[seat], held, place + 1, length)
        conduct = conduct._replace(festivals=due)
        held = held + due
    standing = standing_of(view, np.array([domain_id]))
    base = _base(view, view.get(Domain, domain_id), int(standing.base_morale[0]))
    if not season.months[0]:
        why = "There is no roll while no land is secured."
        return Outlook(base, Line("Next morale roll", 0, why=why, rule=morale.RULE), [])
    modifiers = morale.season_modifiers(season, people.race, standing.at_odds, standing.new_religion, rules)
    parts = [line for line in morale.explain_modifiers(one(season), one(modifiers)) if line.value]
    why = (
        f"Added to {rules.morale.dice}d{rules.morale.die} when the season ends, if orders and population stay "
        "as they are."
    )
    modifier = tally("Next morale roll", parts, Unit.SIGNED, why=why, rule=morale.RULE)
    return Outlook(base, modifier, morale.odds(int(people.morale[0]), base.value, modifier.value, rules.morale))


def _base(view: View, domain: Domain, value: int) -> Line:
    ruler = view.get(Character, domain.ruler_id) if domain.ruler_id else None
    ruling = ruler is not None and not ruler.dead
    parts = list(rule_over_domains(influences_on(view, ruler)).parts) if ruler and ruling else []
    parts += [Line(each.label, each.morale) for each in view.all(DomainEffect, domain_id=domain.id) if each.morale]
    if beyond := value - sum(part.value for part in parts):
        parts.append(Line("The scale ends here", beyond))
    why = "Morale drifts toward this." if ruling else "No living ruler is named."
    return tally("Base morale", parts, Unit.SIGNED, why=why, rule=morale.RULE)
