"""A character's work, animals and familiar, as the sheet lists them."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.proficiencies import familiars
from acks_desktop.campaign.people.proficiencies.work import DRILL, TRADE
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.roster import occupations
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.roster.influences import Influences, rank_name
from acks_desktop.store.tables.proficiencies import Familiar, Occupation, TrainedAnimal
from acks_desktop.store.tables.roster import Character

_TRAINERS = "Animal Trainer"


class Pursuit(NamedTuple):
    row: Occupation | TrainedAnimal | Familiar
    name: str
    state: str
    until_day: int | None = None


class Openings(NamedTuple):
    """What a character has the skill to begin. Each choice is given with its title."""

    trades: dict[Rank, str]
    drills: dict[str, str]
    engines: dict[str, str]
    trains_animals: bool
    may_have_a_familiar: bool


def has_a_trainer(view: View, character_id: int) -> bool:
    hired = view.rows("SELECT kind FROM hireling WHERE employer_id = ? AND NOT dismissed", character_id)
    return any(view.book.hirelings.kinds[kind].family == _TRAINERS for (kind,) in hired)


def openings_of(view: View, character: Character) -> Openings:
    book = view.book
    who = influences_on(view, character)
    drills = {}
    if occupations.ranks_in(who, occupations.DRILLING):
        for key, drill in book.proficiencies[occupations.DRILLING].drills.items():
            needs = "".join(f", needs {each}" for each in occupations.lacking_for(who, drill))
            drills[key] = f"{book.hirelings.kinds[key].name}: {count(drill.months, 'month')}{needs}"
    builds = book.proficiencies[occupations.ENGINES].builds if occupations.ranks_in(who, occupations.ENGINES) else ()
    trades = occupations.trades_of(who)
    return Openings(
        trades={rank: f"{rank_name(rank, book)}: {dice} gp a month" for rank, dice in trades.items()},
        drills=drills,
        engines={key: f"{book.equipment[key].name}: {gp(book.equipment[key].price)}" for key in builds},
        trains_animals=bool(occupations.ranks_in(who, occupations.TAMING)) or has_a_trainer(view, character.id),
        may_have_a_familiar=bool(occupations.ranks_in(who, familiars.PROFICIENCY)),
    )


def pursuits_of(view: View, character: Character) -> list[Pursuit]:
    found = [
        _work(view, each, influences_on(view, character)) for each in view.all(Occupation, character_id=character.id)
    ]
    found += [_animal(each) for each in view.all(TrainedAnimal, character_id=character.id)]
    return found + [_familiar(view, each) for each in view.all(Familiar, character_id=character.id)]


def _work(view: View, work: Occupation, who: Influences) -> Pursuit:
    book = view.book
    if work.kind == TRADE:
        rank = Rank(work.key, work.choice)
        dice = occupations.trades_of(who).get(rank)
        state = f"Earns {dice} gp a month, paid as it closes." if dice else "Earns nothing, for want of the skill."
        return Pursuit(work, rank_name(rank, book), state)
    name = book.hirelings.kinds[work.key].name if work.kind == DRILL else book.equipment[work.key].name
    state = "Being drilled." if work.kind == DRILL else "Being built."
    return Pursuit(work, f"{name} × {figure(work.number)}", state, work.until_day)


def _animal(animal: TrainedAnimal) -> Pursuit:
    words = ["Tame." if animal.is_tame else "Being tamed." if animal.until_day else "Wild."]
    if animal.tricks:
        words.append(f"Knows: {', '.join(animal.tricks)}.")
    if animal.lesson:
        words.append(f"Learning: {animal.lesson}.")
    if 0 < animal.most_tricks <= len(animal.tricks):
        words.append("It can learn no more.")
    return Pursuit(animal, animal.name, " ".join(words), animal.until_day)


def _familiar(view: View, familiar: Familiar) -> Pursuit:
    name = f"{familiar.name}, a familiar"
    if familiar.slain_at_level is not None:
        return Pursuit(familiar, name, f"Slain. Another can come at level {familiar.slain_at_level + 1}.")
    where = "Near" if familiars.is_near(view, familiar.character_id) else "Away"
    return Pursuit(familiar, name, f"{where}. {stat_line(familiars.stat_block(view, familiar), view.book)}")
