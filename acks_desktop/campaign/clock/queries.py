"""What is coming, and what needs the judge."""

from dataclasses import dataclass

from acks_desktop.campaign.aftermath import queries as aftermath
from acks_desktop.campaign.calendar import reminders
from acks_desktop.campaign.clock.order import CHOICES, PHASES
from acks_desktop.campaign.combat import queries as combat
from acks_desktop.campaign.domains import queries as domains
from acks_desktop.campaign.domains import works
from acks_desktop.campaign.further import aging, poisons, sinkholes, transformations
from acks_desktop.campaign.guilds import queries as guilds
from acks_desktop.campaign.health import queries as health
from acks_desktop.campaign.hirelings import queries as hirelings
from acks_desktop.campaign.house import queries as house
from acks_desktop.campaign.markets import queries as markets
from acks_desktop.campaign.research import notices as research
from acks_desktop.campaign.roster import queries as roster
from acks_desktop.campaign.travel import queries as travel
from acks_desktop.campaign.treasure import queries as treasure
from acks_desktop.campaign.ventures import queries as ventures
from acks_desktop.campaign.view import Link, Notice, View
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
        *(notice for topic in (aging, poisons, sinkholes) for notice in topic.coming(view)),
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
        *transformations.notices(view),
        *travel.notices(view),
        *hirelings.notices(view),
        *house.notices(view),
    ]
