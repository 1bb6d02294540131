"""One blow: the attack, the parry, and the damage that Protection lets through."""

from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.statistics import Damage


class Exchange(NamedTuple):
    attack: int
    damage: Damage
    defence: int | None  # None where there can be no parry
    protection: int


class Landed(NamedTuple):
    told: str
    is_parry_spent: bool
    points: int | None = None  # None for a miss or a parry


def exchange_blow(blow: Exchange, cup: Cup, game: Game) -> Landed:
    die = game.figure("blow_die")
    face = cup.roll(die)
    told = f"{face} against Attack {blow.attack}"
    if face > blow.attack:
        return Landed(f"misses ({told})", False)
    if blow.defence is not None:
        parry = cup.roll(die)
        told += f", {parry} against Defence {blow.defence}"
        if parry <= blow.defence:
            return Landed(f"is parried ({told})", True)
    rolled = blow.damage.roll(cup)
    told += f", {rolled} damage less Protection {blow.protection}"
    return Landed(f"hits ({told})", blow.defence is not None, max(0, rolled - blow.protection))


def chance_to_land(blow: Exchange, game: Game) -> Line:
    die = game.number("blow_die")
    sides = die.value or 1
    chance = min(1, blow.attack / sides) * (1 - min(1, (blow.defence or 0) / sides))
    parry = "It cannot be parried." if blow.defence is None else f"It is parried on {blow.defence} or less."
    parries = count(game.figure("parries"), "parry", "parries") + game.number("parries").mark
    why = (
        f"It hits on {blow.attack} or less with a d{sides}{die.mark}. {parry} It then does {blow.damage.text}, less "
        f"{blow.protection} for Protection. Each fighter has {parries} in a round."
    )
    return Line("Chance to land", round(100 * chance), Unit.PLAIN, why, word=f"{figure(100 * chance, 0)}%")
