"""The demo's own events, from data/demo_calendar.toml."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.calendar.actions import add_reminder
from acks_desktop.core.schema import read_table


def add_demo_events(tx: Tx) -> None:
    for event in map(dict, read_table("demo_calendar")["events"]):
        add_reminder(tx, first_day=tx.today + event.pop("day"), **event)
