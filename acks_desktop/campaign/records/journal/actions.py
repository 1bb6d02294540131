"""Free rolls, the judge's own notes, and dismissing warnings."""

from collections.abc import Sequence
from typing import Any

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.journal.mentions import link_note
from acks_desktop.campaign.records.journal.players import readers_of
from acks_desktop.campaign.records.journal.queries import KNOWN, NOTE
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure
from acks_desktop.store.tables.journal import DismissedWarning, Event

_CHECKS = {"known": validation.one_of("Who knows it", KNOWN)}


def roll(tx: Tx, expression: str, real: Sequence[int] = (), purpose: str = "") -> tuple[int, str]:
    """Roll and log some dice, or log real ones. Gives the total, and the faces in words."""
    dice = parse_dice(expression)
    cup = tx.free_cup(real)
    total = dice.roll(cup)
    tx.log_roll(cup, f"{purpose + ': ' if purpose else ''}{dice} came to {figure(total)}")
    return total, cup.shown(most=20)


def _fields(text: str, known: str) -> dict[str, Any]:
    first, _, rest = validation.text(text).strip().partition("\n")
    if not first:
        raise Refusal("A note cannot be empty.", field="text")
    return {"text": first.strip(), "detail": rest.strip()} | validation.checked({"known": known}, _CHECKS)


def _own_note(tx: Tx, event_id: int) -> Event:
    event = tx.get(Event, event_id)
    if event.topic != NOTE:
        raise Refusal("Only your own notes can be changed. What happened in play is taken back with Undo.")
    return event


def _warn_if_unread(tx: Tx, event: Event) -> None:
    if event.known == "own" and not readers_of(tx, event.id):
        tx.warn("No player holds what it is about, or what it first links to, so it will be in no packet.")


def _not_to_come(tx: Tx, day: int) -> int:
    if day > tx.today:
        raise Refusal("That day is still to come. Put an event on the calendar instead.", field="day")
    return day


def write_note(tx: Tx, text: str, known: str = "", about: Link | None = None, day: int | None = None) -> int:
    """The first line is its heading. It joins the history of what it is about, and of all that it links to."""
    subject, subject_id = about or ("", None)
    event = tx.add(
        Event(
            day=_not_to_come(tx, tx.today if day is None else day),
            topic=NOTE,
            subject=subject,
            subject_id=subject_id,
            **_fields(text, known),
        )
    )
    link_note(tx, event)
    _warn_if_unread(tx, event)
    return event.id


def edit_note(tx: Tx, event_id: int, text: str, known: str = "", day: int | None = None) -> None:
    event = _own_note(tx, event_id)
    if day is not None:
        event.day = _not_to_come(tx, day)
    event.sqlmodel_update(_fields(text, known))
    link_note(tx, event)
    _warn_if_unread(tx, event)


def delete_note(tx: Tx, event_id: int) -> None:
    tx.delete(_own_note(tx, event_id))


def make_known(tx: Tx, event_ids: Sequence[int], known: str) -> None:
    """Say whose packets have these lines among their news."""
    known = validation.checked({"known": known}, _CHECKS)["known"]
    for event in (tx.get(Event, each) for each in event_ids):
        event.known = known
        _warn_if_unread(tx, event)


def dismiss_warnings(tx: Tx, texts: Sequence[str]) -> None:
    """From Today, until their words change."""
    for text in texts:
        tx.add(DismissedWarning(text=text))


def restore_warnings(tx: Tx) -> None:
    tx.delete(*tx.all(DismissedWarning))
