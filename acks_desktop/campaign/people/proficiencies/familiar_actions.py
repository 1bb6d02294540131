"""Gaining a familiar, sending it away, and losing it."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.scene import PartyScene
from acks_desktop.campaign.people.health.queries import living
from acks_desktop.campaign.people.proficiencies import familiars
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.rules.roster.occupations import ranks_in
from acks_desktop.store.tables.proficiencies import Familiar


def gain_familiar(tx: Tx, character_id: int, name: str, monster: str) -> int:
    """In place of any other."""
    master = living(tx, character_id).character
    name = checked({"name": name}, {"name": clean_name})["name"]
    key = bestiary(tx).key_of(monster, field="monster")
    if not ranks_in(influences_on(tx, master), familiars.PROFICIENCY):
        tx.warn(f"{master.name} lacks the proficiency (Familiar).")
    if old := tx.first(Familiar, character_id=master.id):
        if old.slain_at_level is not None and master.level <= old.slain_at_level:
            tx.warn(f"{master.name} gains no new familiar until the next level (Familiar).")
        tx.delete(old)
    familiar = tx.add(Familiar(character_id=master.id, name=name, monster=key))
    familiars.keep_near(tx, familiar, True)
    tx.tell("roster", f"{master.name} gained a familiar, {name}", Link(Subject.CHARACTER, master.id))
    return familiar.id


def place_familiar(tx: Tx, familiar_id: int, is_near: bool) -> None:
    """One that is near helps its master's saves, and joins a fight as it begins."""
    familiars.keep_near(tx, _alive(tx, familiar_id), is_near)


def slay_familiar(tx: Tx, familiar_id: int, real: Sequence[int] = ()) -> None:
    """The die is its master's save."""
    master = living(tx, _alive(tx, familiar_id).character_id).character
    with PartyScene(tx, [master], real) as scene:
        familiars.lose(scene, scene[master.id])
    tx.warn(scene.told)


def _alive(tx: Tx, familiar_id: int) -> Familiar:
    familiar = tx.get(Familiar, familiar_id)
    if familiar.slain_at_level is not None:
        raise Refusal(f"{familiar.name} is dead.")
    return familiar
