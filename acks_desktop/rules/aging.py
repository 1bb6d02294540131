"""Aging and Death (ruling R80). A stage is a number: 0 for youth, 1 for adulthood."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping

from acks_desktop.rules.tables.aging import Aging, Lifetime, Stage
from acks_desktop.rules.tables.effects import Score

ADULT = 1


def prolonged(rules: Aging, race: str, times: int) -> Aging:
    """For one who grows up as others do, and reaches each later stage at so many times the age."""
    if times == 1:
        return rules
    life = rules.races[race]
    starts = tuple(start * times if stage > ADULT else start for stage, start in enumerate(life.starts))
    longer = Lifetime(starts=starts, most=life.most and life.most * times)
    return rules.model_copy(update={"races": {**rules.races, race: longer}})


def stage_at(age: int, race: str, rules: Aging) -> int:
    return max(0, bisect_right(rules.races[race].starts, age) - 1)


def stage_of(number: int, rules: Aging) -> Stage:
    return list(rules.stages.values())[number]


def changes_from_adulthood(stage: int, rules: Aging) -> dict[Score, int]:
    """The cumulative adjustments."""
    total: Counter[Score] = Counter()
    for passed in range(ADULT + 1, stage + 1) if stage else [0]:
        total.update(stage_of(passed, rules).changes)
    return dict(total)


def changed(
    scores: Mapping[Score, int],
    changes: Mapping[Score, int],
    minimums: Mapping[Score, int],
    lowest: int,
    highest: int,
) -> dict[Score, int]:
    """No score falls below the class's minimum. One that is below it already stays as it is."""
    return {
        key: min(highest, max(score + changes.get(key, 0), min(score, minimums.get(key, lowest))))
        for key, score in scores.items()
    }


def save_ages(race: str, constitution: int, rules: Aging) -> list[int]:
    """The ages at which this Constitution calls for a save, before the yearly ones."""
    life = rules.races[race]
    stages = list(rules.stages)
    return [life.starts[stages.index(key)] + constitution for key in rules.saves_from] if life.most else []


def saves_reached(age: int, race: str, constitution: int, rules: Aging) -> int:
    """How many saves against old age have fallen due by this age."""
    most = rules.races[race].most
    yearly = max(0, age - most + 1) if most else 0
    return sum(age >= each for each in save_ages(race, constitution, rules)) + yearly


def next_birthday_of_note(age: int, race: str, rules: Aging) -> int | None:
    """Once old, every birthday counts, since Constitution may have changed."""
    life = rules.races[race]
    if life.most and age >= min(save_ages(race, 0, rules)):
        return age + 1
    return next((start for start in life.starts[1:] if start > age), None)
