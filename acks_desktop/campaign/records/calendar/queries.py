"""A month of the calendar, with all that falls in it."""

from typing import NamedTuple

from acks_desktop.campaign.base.agenda import coming
from acks_desktop.campaign.base.links import Link, Subject, stored_link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.calendar import reminders
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.store.tables.calendar import Reminder

_MOST_PAST = 400  # lines of the Journal in a month


class Listing(NamedTuple):
    text: str
    link: Link | None = None
    reminder: Reminder | None = None
    is_past: bool = False


def month_page(view: View, month_number: int) -> dict[int, list[Listing]]:
    """By day: the judge's own events, then what is due, then what the Journal has."""
    calendar = view.calendar
    start, end = calendar.first_day(month_number), calendar.first_day(month_number + 1)
    found = [(day, Listing(each.text, reminder=each)) for day, each in reminders.between(view, start, end)]
    if view.settings.system == "acks":
        due = (each for each in coming(view) if not each.link or each.link.subject != Subject.CALENDAR)
        found += [(each.day or 0, Listing(each.text, each.link)) for each in due]
        if month_number > view.settings.open_month + 1:  # `coming` has the first of these
            found.append((start, Listing(f"{calendar.show_month(month_number - 1)} closes", Link(Subject.DOMAIN))))
    for question, day in view.rows("SELECT question, due_day FROM decision"):
        found.append((day, Listing(f"Last day to decide: {question}", Link(Subject.TODAY))))
    query = "SELECT day, text, subject, subject_id FROM event WHERE day >= ? AND day < ?"
    for day, text, *link in view.rows(f"{query} AND topic NOT IN ('dice', 'reminder') LIMIT ?", start, end, _MOST_PAST):
        found.append((day, Listing(without_brackets(text), stored_link(*link), is_past=True)))
    page: dict[int, list[Listing]] = {day: [] for day in range(start, end)}
    for day, listing in found:
        page.get(day, []).append(listing)
    return page
