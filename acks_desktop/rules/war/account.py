"""A battle told in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.war.battle import Deed, Round, Spirit
from acks_desktop.rules.war.lineup import Lineup, Way

# For each way of fighting: what is said when nobody falls, and the sayings that take turns when some do.
_DEEDS = {
    Way.MELEE: (
        "{who} cannot break through.",
        ("{who} cut down {number}.", "{who} press in, and {number} fall.", "{who} fell {number} in the crush."),
    ),
    Way.CHARGE: ("{who} charge, and are held.", ("{who} charge home, and {number} go down before them.",)),
    Way.SET: ("{who} set their spears in vain.", ("{who} take the charge on set spears, and {number} fall on them.",)),
    Way.BREATH: ("{who} do their worst, and the line holds.", ("{who} lay waste to the ranks, and {number} perish.",)),
    Way.SHORT: ("{who} shoot at close range, and miss.", ("{who} loose into their faces, and drop {number}.",)),
    Way.MEDIUM: ("A volley from {whom} goes wide.", ("{who} find the range, and bring down {number}.",)),
    Way.LONG: ("A volley from {whom} falls short.", ("{who} try a long shot, and pick off {number}.",)),
}
_SPIRITS = {
    Spirit.ROUTED: "{number} of {whom} throw down their arms and run.",
    Spirit.WITHDRAWN: "{number} of {whom} give ground, and leave the field in order.",
    Spirit.RESOLUTE: "{number} of {whom} swear to conquer or die.",
}


def _whom(lineup: Lineup, band: int) -> str:
    return f"the {lineup.bands[band].name.lower()} of {lineup.hosts[lineup.band_sides[band]].name}"


def _told(deed: Deed, lineup: Lineup, turn: int) -> str:
    in_vain, sayings = _DEEDS[deed.way]
    whom = _whom(lineup, deed.band)
    words = sayings[turn % len(sayings)] if deed.felled else in_vain
    if deed.felled == 1:
        words = words.replace("} fall", "} falls").replace("} go ", "} goes ").replace("} perish", "} perishes")
    return words.format(who=f"T{whom[1:]}", whom=whom, number=figure(deed.felled))


def _sentences(told: Round, lineup: Lineup) -> Iterator[str]:
    worth_telling = [each for each in told.deeds if each.felled or each.way != Way.MELEE]
    for place, deed in enumerate(worth_telling):
        yield _told(deed, lineup, told.number + place)
    if told.gap:
        yield f"The lines are {count(told.gap, 'yard')} apart."
    elif not worth_telling:
        yield "The lines heave, and nobody falls."
    men = Counter[tuple[int, Spirit]]()
    for roll in told.morale:
        men[roll.band, roll.spirit] += roll.men
    for (band, spirit), number in men.items():
        if spirit in _SPIRITS:
            yield _SPIRITS[spirit].format(number=figure(number), whom=_whom(lineup, band))
    if men and all(spirit == Spirit.STEADY for _, spirit in men):
        yield "The ranks waver, and hold."


def _tell_round(told: Round, lineup: Lineup) -> str:
    high, low = sorted(told.initiative, reverse=True)
    first = lineup.hosts[told.initiative.index(high)].name
    opening = f"both sides move at once, on {high}" if high == low else f"{first} moves first, {high} to {low}"
    return " ".join([f"Round {told.number}: {opening}.", *_sentences(told, lineup)])


def tell_rounds(rounds: Sequence[Round], lineup: Lineup) -> list[str]:
    """A paragraph for each in which something happened, and for the last."""
    eventful = [each for each in rounds if each.morale or any(deed.felled or each.gap for deed in each.deeds)]
    return [_tell_round(each, lineup) for each in rounds if each in eventful or each is rounds[-1]]
