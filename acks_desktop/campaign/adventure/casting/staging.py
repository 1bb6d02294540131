"""The scene in which something is used, or in which it befalls some characters."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from acks_desktop.campaign.adventure.casting.offer import Situation, User, situation_of
from acks_desktop.campaign.adventure.combat import rounds
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import PartyScene, Scene
from acks_desktop.rules.tables.abilities import Ability


@contextmanager
def scene_of(tx: Tx, situation: Situation, real: Sequence[int]) -> Iterator[Scene[Any]]:
    if situation.field:
        with FightEdit(tx, situation.field.fight.id, real) as edit:
            yield edit
        return
    people = [who.character for who in sorted(situation.present, key=lambda who: who is not situation.user)]
    with PartyScene(tx, list(filter(None, people)), real) as scene:
        yield scene
    tx.warn(scene.told)


def befall(
    tx: Tx, told: str, ability: Ability, character_ids: Sequence[int], how: Use[Any], real: Sequence[int] = ()
) -> None:
    """What nobody uses, such as a trap, meets some who are together, in a fight or out of one."""
    with scene_of(tx, situation_of(tx, User(character_ids[0])), real) as scene:
        targets = [who for who in scene.creatures if who.character and who.character.id in character_ids]
        scene.say(told, "note")
        resolve(scene, ability, targets, how)
        if isinstance(scene, FightEdit):
            rounds.carry_on(scene)
