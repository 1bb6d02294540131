"""Making a character. All of it is second-hand."""

from collections.abc import Mapping

from acks_desktop.core.dice import Cup
from acks_desktop.qualities.game import Game

_PROTECTION = "protection_"


def roll_qualities(cup: Cup, game: Game) -> dict[str, int]:
    scores = game.rules.scores
    die, add = game.figure("quality_die"), game.figure("quality_add")
    return {key: min(scores.highest, cup.roll(die) + add) for key in scores.names}


def open_classes(qualities: Mapping[str, int], game: Game) -> list[str]:
    least = game.figure("class_needs")
    classes = game.rules.classes
    return [key for key, kind in classes.items() if all(qualities[each] >= least for each in kind.found_needs)]


def protection_of(armour: str, game: Game) -> int:
    known = (key for key in game.rules.gaps if key.startswith(_PROTECTION))
    return max((game.figure(key) for key in known if key.removeprefix(_PROTECTION) in armour.lower()), default=0)
