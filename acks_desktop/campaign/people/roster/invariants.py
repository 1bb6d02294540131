"""What must be true of characters."""

from collections.abc import Iterator

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.roster.levels import hit_dice_at
from acks_desktop.store.tables.roster import Character


def _characters_fit_their_classes(view: View) -> Iterator[str]:
    for character in view.all(Character):
        kind = view.book.classes.get(character.class_key)
        if kind is None or not kind.first_level <= character.level <= kind.top_level:
            yield f"{character.name} has an unknown class or level."
        elif len(character.hit_dice) != hit_dice_at(character.level, view.book.characters):
            yield f"{character.name} has the wrong number of Hit Dice."


INVARIANTS: tuple[Invariant, ...] = (
    _characters_fit_their_classes,
    none_of(
        "{} serves, or is served, in death.",
        "SELECT c.name FROM character c JOIN character employer ON employer.id = c.employer_id "
        "WHERE c.dead AND c.estate_settled OR employer.dead AND employer.estate_settled",
    ),
    none_of(
        "Hirelings {} are dismissed but in a garrison, or serve the dead.",
        "SELECT hireling.id FROM hireling LEFT JOIN character ON character.id = hireling.employer_id"
        " WHERE CASE WHEN dismissed THEN domain_id IS NOT NULL ELSE dead AND estate_settled END",
    ),
)
