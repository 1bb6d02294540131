"""What a fight leaves behind it."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.base.view import Tx
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.roster import Character, Condition


def add_to_spoils(tx: Tx, fight: Fight, name: str, members: Sequence[Fighter]) -> None:
    profile = members[0].profile
    tx.add(
        Spoil(
            party_id=fight.party_id,
            kind="monsters",
            name=name,
            number=len(members),
            xp=profile.xp,
            monster_key=profile.key,
            abilities=profile.abilities,
            carcasses=sum(who.out == "dead" for who in members) if profile.kind == "monster" else 0,
        )
    )


def carry_over(tx: Tx, who: Fighter, character: Character) -> None:
    for mark in who.marks:
        listed = combat_conditions(tx.book).get(mark.key)
        if listed and listed.lasts and mark.until is None and listed.name not in who.profile.conditions:
            tx.add(Condition(character_id=character.id, name=listed.name, key=mark.key))
    if who.mark("drowning") and not character.dead:
        tx.warn(f"{who.name} was drowning, and is taken to have been rescued.")
