"""Henchmen whose employer is named, and is not on the roster yet."""

from collections.abc import Mapping
from contextlib import suppress

from acks_desktop.campaign.base import hierarchy, naming
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.happenings import Arrived
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.store.tables.awaited import Awaited
from acks_desktop.store.tables.roster import Character

_WAITING = (
    "SELECT awaited.id, character_id, character.name, awaited.name FROM awaited"
    " JOIN character ON character.id = character_id WHERE employer_id IS NULL AND NOT dead ORDER BY awaited.id"
)
_MOST_TOLD = 20


def await_employers(tx: Tx, names: Mapping[int, str]) -> None:
    """By the henchman's id."""
    tx.execute_many("DELETE FROM awaited WHERE character_id = ?", [(row,) for row in names])
    tx.insert_rows(Awaited, [{"role": "employer", "character_id": row, "name": name} for row, name in names.items()])


def awaited_employers(view: View) -> dict[int, str]:
    return {henchman_id: name for _, henchman_id, _, name in view.rows(_WAITING)}


def welcome(tx: Tx) -> None:
    """Link up whatever was waiting for someone who has just joined the roster, or taken a new name."""
    waiting = tx.rows(_WAITING)
    people = naming.bearers(tx, "character") if waiting else {}
    for row, henchman_id, _, name in waiting:
        employer_id, whole = people.get(fold(name), (0, ""))
        if employer_id and not tx.get(Character, employer_id).dead:
            with suppress(Refusal):
                hierarchy.refuse_loop(tx, "character", "employer", henchman_id, employer_id)
                tx.get(Character, henchman_id).employer_id = employer_id
                tx.execute("DELETE FROM awaited WHERE id = ?", row)
                naming.tell_if_short(tx, "employer", name, whole)
    tx.announce(Arrived())


def notices(view: View) -> list[Notice]:
    return [
        Notice(f"{henchman} serves {name}, who is not on the roster yet.", Link(Subject.CHARACTER, henchman_id))
        for _, henchman_id, henchman, name in view.rows(f"{_WAITING} LIMIT {_MOST_TOLD}")
    ]
