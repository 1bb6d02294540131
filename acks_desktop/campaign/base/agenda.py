"""What is coming, and what needs the judge."""

from dataclasses import dataclass

from acks_desktop.campaign.adventure.aftermath import queries as aftermath
from acks_desktop.campaign.adventure.combat import queries as combat
from acks_desktop.campaign.adventure.travel import queries as travel
from acks_desktop.campaign.adventure.ventures import queries as ventures
from acks_desktop.campaign.base.links import Link, Notice
from acks_desktop.campaign.base.topics import CHOICES, PHASES
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import queries as domains
from acks_desktop.campaign.land.domains import works
from acks_desktop.campaign.land.guilds import queries as guilds
from acks_desktop.campaign.land.markets import queries as markets
from acks_desktop.campaign.land.sinkholes import festering
from acks_desktop.campaign.magic.research import notices as research
from acks_desktop.campaign.magic.treasure import queries as treasure
from acks_desktop.campaign.people.aging import lifespans
from acks_desktop.campaign.people.health import queries as health
from acks_desktop.campaign.people.hirelings import queries as hirelings
from acks_desktop.campaign.people.poisons import doses
from acks_desktop.campaign.people.roster import queries as roster
from acks_desktop.campaign.people.transformations import forms
from acks_desktop.campaign.records.calendar import reminders
from acks_desktop.campaign.reference.house_rules import queries as house
from acks_desktop.store.tables.campaign import Decision


@dataclass(frozen=True, slots=True)
class Question:
    decision: Decision
    options: dict[str, str]


def next_due(view: View) -> int | None:
    days = [phase.next_due(view) for phase in PHASES] + [view.value("SELECT min(due_day) FROM decision")]
    return min((day for day in days if day is not None), default=None)


def days_to_next_event(view: View) -> int:
    return max(1, min(notice.day for notice in coming(view) if notice.day is not None) - view.today)


def coming(view: View) -> list[Notice]:
    calendar = view.calendar
    month = calendar.month_number(view.today)
    season_end = (month // calendar.months_in_season + 1) * calendar.months_in_season
    notices = [
        Notice(
            f"{calendar.show_month(month)} closes: revenue, expenses and population",
            Link("domain"),
            calendar.first_day(month + 1),
        ),
        Notice("The season ends: every domain rolls for morale", Link("domain"), calendar.first_day(season_end)),
        *reminders.coming(view),
        *works.coming(view),
        *research.coming(view),
        *health.coming(view),
        *markets.coming(view),
        *treasure.coming(view),
        *guilds.coming(view),
        *(notice for topic in (lifespans, doses, festering) for notice in topic.coming(view)),
        *ventures.coming(view),
        *hirelings.coming(view),
    ]
    return sorted(notices, key=lambda notice: notice.day or 0)


def questions(view: View) -> list[Question]:
    return [Question(decision, CHOICES[decision.kind].options) for decision in view.all(Decision)]


def warnings(view: View) -> list[Notice]:
    return [
        *combat.notices(view),
        *health.notices(view),
        *aftermath.notices(view),
        *research.notices(view),
        *domains.notices(view),
        *guilds.notices(view),
        *ventures.notices(view),
        *roster.notices(view),
        *forms.notices(view),
        *travel.notices(view),
        *hirelings.notices(view),
        *house.notices(view),
    ]
