"""The would-be henchmen that a search has found, who can be looked over before an offer is made."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.hirelings.queries import waiting_in
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.rules.roster import creation, levels
from acks_desktop.store.tables.hirelings import Search


class Candidate(NamedTuple):
    number: int  # in the search's pool
    name: str
    class_key: str
    sex: str
    scores: dict[str, int]  # by the character's field


def candidates(view: View, search: Search, class_key: str = "") -> list[Candidate]:
    """Each is the same whenever it is looked at. A `class_key` is the judge's word that all are of that class."""
    kind = view.book.hirelings.kinds[search.kind]
    if kind.role != "henchman":
        return []
    classes = [key for key, each in view.book.classes.items() if each.first_level == min(kind.level, 1)]
    numbers = [number for number in range(search.pool) if number not in search.gone_candidates]
    chosen = [class_key] if class_key in classes else classes
    return [_candidate(view, search, number, chosen) for number in numbers[: waiting_in(view, search)]]


def _candidate(view: View, search: Search, number: int, classes: list[str]) -> Candidate:
    book = view.book
    cup = Cup(dice_key(view.settings.seed, 0, "candidate", f"{search.id}/{number}"))
    key = creation.pick(classes, cup)
    kind = book.classes[key]
    sex = book.powers.classes[key].usual_sex or creation.pick(("Male", "Female"), cup)
    minimums = levels.minimum_scores(kind, book.characters)
    scores: dict[str, int] = {}
    for ability, field in SCORE_FIELDS.items():
        while scores.get(field, -1) < minimums.get(ability, 0):
            scores[field] = book.characters.ability_roll.roll(cup)
    return Candidate(number, creation.random_name(book.names.races[kind.race], sex, cup), key, sex, scores)
