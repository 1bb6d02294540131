"""What a fight leaves behind it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.base.view import Tx
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.combat import Fight


class FightEnded(NamedTuple):
    party_id: int
    turns: int  # that it took, which its conditions have already counted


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


def count_the_summoned(edit: FightEdit) -> None:
    """Those that are left will follow their summoner into the next fight."""
    left = Counter(mark.depends_on for who in edit.fighters if not who.out for mark in who.marks)
    for who in edit.fighters:
        for mark in who.marks:
            if mark.is_on_sheet and mark.ability and mark.ability.summons:
                edit.renumber(who, mark, left[mark.id])
