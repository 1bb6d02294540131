"""Poisoning someone who is neither on the roster nor in a fight. What befalls that one is only told."""

from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.effects.creatures import Creature
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import Scene
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.profile import Mark, Profile
from acks_desktop.rules.tables.abilities import Ability


class _Hearsay(Scene[Creature]):
    took_hold = False

    def hurt(self, who: Creature, points: int, *_: Any, **__: Any) -> None:
        self.say(f"{who.name} takes {count(points, 'point')} of damage.")

    def remove(self, who: Creature, way: str) -> None:
        self.say(f"{who.name} dies.")

    def lay(self, who: Creature, mark: Mark, **columns: Any) -> Mark:
        self.took_hold = True
        return mark


def poison_a_stranger(tx: Tx, name: str, save: int, poison: Ability, cup: Cup) -> str:
    saves = Line("Poison & Death", save, Unit.THROW)
    who = Creature(tx, Profile("person", name, Line("Armor Class", 0), (), {"poison_death": saves}), None, [])
    who.name = name
    scene = _Hearsay(tx, [who])
    scene.use_dice(cup)
    resolve(scene, poison, [who], Use())
    if poison.then and scene.took_hold:
        resolve(scene, poison.then, [who], Use())
    told = " ".join(text for text, _, _ in scene.log)
    tx.note("roster", told.removesuffix("."), None, f"Dice: {cup.shown()}")
    return told
