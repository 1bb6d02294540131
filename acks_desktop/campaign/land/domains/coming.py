"""The end of the month and the season, of building, and of followers' journeys."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View

WAVE_DAYS = (
    "SELECT wave.id, coalesce(due_day, since_day + work_day - days_done) AS day FROM wave"
    " LEFT JOIN works ON works.id = works_id"
)
END_DAYS = "SELECT id, since_day + days - days_done AS day FROM works WHERE state = 'building'"


def coming(view: View) -> list[Notice]:
    return _closings(view) + _works(view)


def _closings(view: View) -> list[Notice]:
    calendar = view.calendar
    month = view.settings.open_month
    next_season = month - calendar.place_in_season(month) + calendar.months_in_season
    closing = f"{calendar.show_month(month)} closes: revenue, expenses and population"
    return [
        Notice(closing, Link(Subject.DOMAIN), calendar.first_day(month + 1)),
        Notice("The season ends: every domain rolls for morale", Link(Subject.DOMAIN), calendar.first_day(next_season)),
    ]


def _works(view: View) -> list[Notice]:
    ends = f"SELECT domain_id, 'Building ends: ' || name, day FROM works JOIN ({END_DAYS}) USING (id)"
    waves = (
        "SELECT domain_id, 'Newcomers reach ' || name, min(day) FROM wave"
        f" JOIN ({WAVE_DAYS}) USING (id) JOIN domain ON domain.id = domain_id WHERE day GROUP BY 1"
    )
    return [Notice(text, Link(Subject.DOMAIN, row), day) for row, text, day in view.rows(f"{ends} UNION ALL {waves}")]
