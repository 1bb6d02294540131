"""A battle told in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.war.battle import Round, Spirit
from acks_desktop.rules.war.lineup import Lineup, Way

ROUND = "Round "  # how the paragraph of each begins
_TOLD_AT_EACH_END = 3
# For each way of fighting but melee: what is said when nobody falls, and when some do.
_DEEDS = {
    Way.CHARGE: (
        "The {troops} of {host} charge, and are held.",
        "The {troops} of {host} charge home, felling {number}.",
    ),
    Way.SET: (
        "The {troops} of {host} set their spears in vain.",
        "The {troops} of {host} take the charge on set spears, and spit {number}.",
    ),
    Way.BREATH: (
        "The line holds against the {troops} of {host}.",
        "The {troops} of {host} lay {number} waste at a stroke.",
    ),
    Way.SHORT: (
        "The {troops} of {host} shoot at close range, and miss.",
        "The {troops} of {host} loose point-blank, and drop {number}.",
    ),
    Way.MEDIUM: (
        "A volley from the {troops} of {host} goes wide.",
        "The {troops} of {host} find the range, and bring down {number}.",
    ),
    Way.LONG: (
        "A volley from the {troops} of {host} falls short.",
        "The {troops} of {host} try a long shot, and pick off {number}.",
    ),
}
# These take turns.
_MELEE = (
    "In the crush {host} fells {number}, with its {troops} to the fore.",
    "The {troops} lead {host} in, and it cuts down {number}.",
    "Shield to shield, {host} brings down {number}; the {troops} do the most.",
    "With the {troops} in the thick of it, {host} strikes down {number}.",
)
_SPIRITS = {
    Spirit.ROUTED: "Panic takes {troops} of {host}, who throw down their arms and run.",
    Spirit.WITHDRAWN: "Step by step, {troops} of {host} give ground, and leave the field.",
    Spirit.RESOLUTE: "In {host}, {troops} swear to conquer or die.",
}


def in_a_sentence(name: str) -> str:
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _deeds(told: Round, lineup: Lineup) -> Iterator[str]:
    """In the order of initiative, with all of a side that did the same thing in one sentence."""
    felled: dict[tuple[int, Way], Counter[str]] = {}
    for deed in told.deeds:
        by_troops = felled.setdefault((lineup.band_sides[deed.band], deed.way), Counter())
        by_troops[lineup.bands[deed.band].name.lower()] += deed.felled
    for (side, way), by_troops in felled.items():
        host = in_a_sentence(lineup.hosts[side].name)
        number = by_troops.total()
        if way != Way.MELEE:
            yield _DEEDS[way][number > 0].format(troops=_listed(list(by_troops)), host=host, number=figure(number))
        elif number:
            saying = _MELEE[(told.number + 2 * side) % len(_MELEE)]
            yield saying.format(troops=by_troops.most_common(1)[0][0], host=host, number=figure(number))


def _spirits(told: Round, lineup: Lineup) -> Iterator[str]:
    men: dict[tuple[int, Spirit], Counter[str]] = {}
    for roll in (each for each in told.morale if each.spirit in _SPIRITS):
        by_troops = men.setdefault((lineup.band_sides[roll.band], roll.spirit), Counter())
        by_troops[lineup.bands[roll.band].name.lower()] += roll.men
    for (side, spirit), by_troops in sorted(men.items()):
        troops = _listed([f"{figure(number)} {name}" for name, number in by_troops.items()])
        yield _SPIRITS[spirit].format(troops=troops, host=in_a_sentence(lineup.hosts[side].name))
    if told.morale and not men:
        yield "The ranks waver, and hold."


def _tell_round(told: Round, lineup: Lineup) -> str:
    high, low = sorted(told.initiative, reverse=True)
    first = in_a_sentence(lineup.hosts[told.initiative.index(high)].name)
    opening = f"both sides move at once, on {high}" if high == low else f"{first} moves first, {high} to {low}"
    deeds = list(_deeds(told, lineup))
    if told.gap:
        deeds.append(f"The lines are {count(told.gap, 'yard')} apart.")
    deeds = deeds or ["The lines heave, and nobody falls."]
    return " ".join([f"{ROUND}{told.number}: {opening}.", *deeds, *_spirits(told, lineup)])


def tell_rounds(rounds: Sequence[Round], lineup: Lineup) -> list[str]:
    """A paragraph for each in which something happened, and for the last."""
    eventful = [each for each in rounds if each.morale or any(deed.felled or each.gap for deed in each.deeds)]
    return [_tell_round(each, lineup) for each in rounds if each in eventful or each is rounds[-1]]


def abridged(paragraphs: Sequence[str]) -> str:
    """For a letter."""
    if len(paragraphs) > 2 * _TOLD_AT_EACH_END + 1:
        paragraphs = [*paragraphs[:_TOLD_AT_EACH_END], "So it went on.", *paragraphs[-_TOLD_AT_EACH_END:]]
    return "\n".join(paragraphs)
