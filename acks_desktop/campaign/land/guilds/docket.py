"""A syndicate's trials: the odds of those to come, and the verdicts of the others."""

import json
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.crews import ON_TRIAL, crews_of
from acks_desktop.campaign.land.guilds.members import Membership
from acks_desktop.campaign.records.overrides.queries import as_overridden
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.guilds.trials import VERDICTS, Defence, expected_cost, legal_costs, modifiers, verdict_odds
from acks_desktop.store.tables.guilds import Arrest, Syndicate


class Case(NamedTuple):
    id: int
    who: str
    charge: str
    day: int
    verdict: str  # empty while the trial is to come
    sentence: str
    paid: int
    roll: str


def cases(view: View, syndicate_id: int, most: int = 2000) -> list[Case]:
    """Those to come, then the latest."""
    names = VERDICTS | {"freed": "Freed", "": ""}
    rows = view.rows(
        "SELECT id, who, charge, day, verdict, sentence, costs + fine - damages, roll FROM arrest"
        " WHERE syndicate_id = ? ORDER BY crew_id IS NULL, day DESC, id"
        " LIMIT ? + (SELECT count(*) FROM arrest WHERE crew_id > 0)",
        syndicate_id,
        most,
    )
    return [case._replace(verdict=names[case.verdict]) for case in map(Case._make, rows)]


def explain_verdict(case: Case) -> Line:
    parts = [
        Line(label, value, Unit.SIGNED if place else Unit.PLAIN)
        for place, (label, value) in enumerate(json.loads(case.roll))
    ]
    why = f"{case.verdict}{f': {case.sentence}' if case.sentence else ''}."
    return tally(f"The trial of {case.who}", parts, why=why, rule="Crime and Punishment")


@marks_house_rules
def outlook(view: View, arrest_id: int, defence: Defence | None = None) -> Line:
    """The modifier of a trial that is to come, with its odds. With no defence given, the usual one is meant."""
    arrest = view.get(Arrest, arrest_id)
    court = view.book.guilds.court
    members = Membership(view, view.get(Syndicate, arrest.syndicate_id))
    who = members.accused(
        next(each for each in crews_of(view, arrest.syndicate_id, ON_TRIAL) if each.id == arrest.crew_id)
    )
    defence = defence or members.defence
    parts = modifiers(who, arrest.charge, defence, court)
    line = as_overridden(
        tally(f"The trial of {arrest.who}", parts, Unit.SIGNED), f"trial.{arrest_id}", members.overrides
    )
    defence = defence._replace(other=defence.other + line.value - sum(part.value for part in parts))
    chances = verdict_odds(line.value, court)
    whole = round(expected_cost(who, arrest.charge, defence, court))
    told = ", ".join(f"{name.lower()} {figure(chances[key] * 100, 0)}%" for key, name in VERDICTS.items())
    why = (
        f"Added to {court.roll} + {court.for_accused} − {court.against_accused}: {told}. The defence costs "
        f"{gp(legal_costs(who, defence, court))}, and the whole case {gp(whole)} on average."
    )
    return replace(line, why=why, rule="Crime and Punishment")
