"""Growing old on the clock."""

from collections.abc import Mapping
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.aging.coming import DUE_DAYS
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS, proficiencies_learned, scores_of, statistics_of
from acks_desktop.campaign.records.calendar.happenings import YearResized
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules import aging
from acks_desktop.rules.roster import levels
from acks_desktop.rules.tables.aging import Aging
from acks_desktop.rules.tables.effects import Score
from acks_desktop.store.tables.aging import Lifespan
from acks_desktop.store.tables.roster import Character


class Life(NamedTuple):
    id: int
    name: str
    race: str
    age: int
    stage: str
    adjusted: bool
    outlook: Line  # the next age at which something happens


def age_of(view: View, character: Character) -> int:
    return (view.today - (character.born_day or 0)) // view.calendar.days_in_year


def _race(view: View, character: Character) -> str:
    return view.book.classes[character.class_key].race


def rules_for(view: View, character: Character) -> Aging:
    times = max((each.lifespan for each in proficiencies_learned(view, character.id)), default=1)
    return aging.prolonged(view.book.further.aging, _race(view, character), times)


def _in_words(changes: Mapping[Score, int]) -> str:
    return ", ".join(f"{signed(by)} {key.upper()}" for key, by in changes.items() if by) or "no change"


def lifespan_of(tx: Tx, character: Character) -> Lifespan:
    """An age that is typed in is taken as it stands: the scores are not changed, and no past save is owed."""
    life = tx.first(Lifespan, character_id=character.id)
    rules = rules_for(tx, character)
    race = _race(tx, character)
    if life and (life.born_day, life.class_key) == (character.born_day, character.class_key):
        return life
    if life:
        tx.delete(life)
    age = age_of(tx, character)
    life = Lifespan(
        character_id=character.id,
        born_day=character.born_day or 0,
        class_key=character.class_key,
        stage=aging.stage_at(age, race, rules),
        saves=aging.saves_reached(age, race, character.constitution, rules),
    )
    _look_ahead(tx, character, life)
    return tx.add(life)


def _look_ahead(tx: Tx, character: Character, life: Lifespan) -> None:
    age = aging.next_birthday_of_note(age_of(tx, character), _race(tx, character), rules_for(tx, character))
    life.due_day = age and life.born_day + age * tx.calendar.days_in_year


def change_scores(tx: Tx, character: Character, changes: Mapping[Score, int]) -> str:
    """Gives what came of it, in words."""
    rules = tx.book.characters
    before = scores_of(character)
    minimums = levels.minimum_scores(tx.book.classes[character.class_key], rules)
    after = aging.changed(before, changes, minimums, rules.lowest_score, rules.highest_score)
    character.sqlmodel_update({SCORE_FIELDS[key]: score for key, score in after.items()})
    return _in_words({key: after[key] - before[key] for key in after})


def catch_up(tx: Tx, character: Character, life: Lifespan) -> None:
    """Whatever the years since the last reckoning bring. A youth regains only what the app took away."""
    rules = rules_for(tx, character)
    race = _race(tx, character)
    age = age_of(tx, character)
    link = Link(Subject.CHARACTER, character.id)
    while life.stage < aging.stage_at(age, race, rules):
        life.stage += 1
        stage = aging.stage_of(life.stage, rules)
        applies = life.adjusted or life.stage > aging.ADULT
        changes = change_scores(tx, character, stage.changes if applies else {})
        life.adjusted = True
        tx.note("roster", f"{character.name}, at {age}, is now {stage.name.lower()}: {changes}", link)
    if life.save_day is None and life.saves < aging.saves_reached(age, race, character.constitution, rules):
        cup = tx.cup("old age", character.id)
        months = rules.save_within.roll(cup)
        life.saves = life.saves + 1
        life.save_day = tx.calendar.months_later(tx.today, months)
        tx.offer_roll("old age", character.id, cup, f"{character.name}: months to a save against old age", f"{months}")
        tx.log_roll(cup, f"{character.name}, at {age}, must save against old age in {count(months, 'month')}", link)
    life.ended = False
    _look_ahead(tx, character, life)


def _face_death(tx: Tx, character: Character, life: Lifespan) -> None:
    life.save_day = None
    link = Link(Subject.CHARACTER, character.id)
    cup = tx.cup("death of old age", character.id)
    target = statistics_of(tx, character).saves["poison_death"].value
    lives = tx.book.rulings.makes(cup.roll(20), target)
    life.ended = not lives
    result = "lives on" if lives else "dies of old age"
    tx.offer_roll("death of old age", character.id, cup, f"{character.name}: save against old age, {target}+", result)
    told = f"{character.name} {result}" + ("" if lives else ", and restore life and limb cannot help")
    tx.note("roster", told, link, f"{cup.faces[0]} against {target}+")
    if not lives:
        set_dead(tx, character.id, True)
        tx.warn(f"{character.name} has died of old age.")


def _grow_older(tx: Tx) -> None:
    for (character_id,) in tx.rows(f"SELECT id FROM ({DUE_DAYS}) WHERE day <= ? ORDER BY id", tx.today):
        character = tx.get(Character, character_id)
        life = lifespan_of(tx, character)
        if life.save_day is not None and life.save_day <= tx.today:
            _face_death(tx, character, life)
        if not character.dead:
            catch_up(tx, character, life)


GROW_OLDER = Phase(lambda view: view.value(f"SELECT min(day) FROM ({DUE_DAYS})"), _grow_older)


def _outlook(view: View, character: Character, life: Lifespan | None) -> Line:
    rules = rules_for(view, character)
    race = _race(view, character)
    age = age_of(view, character)
    lifetime = rules.races[race]
    rule = "Aging and Death"
    if life and life.save_day is not None:
        why = f"A saving throw versus Death, {rules.save_within} months after the birthday that called for it."
        return Line("A save against old age", age, Unit.PLAIN, why, rule, word=view.calendar.show(life.save_day))
    ahead = [
        Line(f"Becomes {stage.name.lower()}", start, Unit.PLAIN, _in_words(stage.changes), rule)
        for start, stage in list(zip(lifetime.starts, rules.stages.values(), strict=False))[1:]
    ]
    for at in aging.save_ages(race, character.constitution, rules):
        why = f"{at - character.constitution} years, plus Constitution {character.constitution}"
        ahead.append(Line("A save against old age", at, Unit.PLAIN, why, rule))
    if lifetime.most:
        ahead.append(
            Line(
                "A save against old age",
                max(lifetime.most, age + 1),
                Unit.PLAIN,
                f"Every year from {lifetime.most}",
                rule,
            )
        )
    ageless = Line("Ageless", 0, Unit.PLAIN, "Elves never pass adulthood.", rule, word="never")
    return min((each for each in ahead if each.value > age), key=lambda each: each.value, default=ageless)


@marks_house_rules
def lives(view: View) -> list[Life]:
    """The living whose age is known, the oldest first."""
    spans = {each.character_id: each for each in view.all(Lifespan)}
    found = []
    for each in view.all(Character, dead=False):
        if each.born_day is not None:
            life = spans.get(each.id)
            race = _race(view, each)
            rules = rules_for(view, each)
            age = age_of(view, each)
            life = life if life and life.born_day == each.born_day else None
            stage = aging.stage_at(age, race, rules)
            adjusted = stage == aging.ADULT or bool(life and life.adjusted)
            found.append(
                Life(
                    id=each.id,
                    name=each.name,
                    race=race,
                    age=age,
                    stage=aging.stage_of(stage, rules).name,
                    adjusted=adjusted,
                    outlook=_outlook(view, each, life),
                )
            )
    return sorted(found, key=lambda life: -life.age)


def keep_ages(tx: Tx, year: YearResized) -> None:
    born = "?1 - (?1 - born_day) * ?3 / ?2"
    due = f"{born} + (due_day - born_day) / ?2 * ?3"
    tx.execute(f"UPDATE lifespan SET born_day = {born}, due_day = {due}", tx.today, *year)
    tx.execute(f"UPDATE character SET born_day = {born} WHERE born_day IS NOT NULL", tx.today, *year)
