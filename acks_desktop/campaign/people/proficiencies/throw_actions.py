"""Rolling a throw or a save from the sheet."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked
from acks_desktop.campaign.people.health.actions import MODIFIER
from acks_desktop.campaign.people.proficiencies.queries import attempts
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster.throws import succeeds


class Thrown(NamedTuple):
    face: int
    is_made: bool


def make_throws(
    tx: Tx,
    character_ids: Sequence[int],
    throw: str,
    situations: Collection[str] = (),
    modifier: int = 0,
    real: Sequence[int] = (),
) -> dict[int, Thrown]:
    """A d20 for each who has the throw, in order. Gives the results by character."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    tried = attempts(tx, character_ids, throw, situations, modifier)
    if not tried:
        raise Refusal("Nobody who is chosen has that throw.", field="throw")
    hand = tx.hand(real)
    results = {}
    for each in tried:
        if each.objection:
            tx.warn(f"{each.name} {each.objection}.")
        cup = tx.free_cup(hand)
        face = cup.roll(20)
        is_made = succeeds(each.needs, face, 0, tx.book.rulings)
        what = f"save against {each.needs.label}" if throw.startswith("save.") else f"throw: {each.needs.label}"
        told = f"{each.name} {'made' if is_made else 'failed'} a {what} ({face} against {each.needs.text})"
        tx.note("dice", told, Link(Subject.CHARACTER, each.character_id), f"{cup.account}\n{each.needs.account()}")
        results[each.character_id] = Thrown(face, is_made)
    return results
