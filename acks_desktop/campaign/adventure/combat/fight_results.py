"""What a fight leaves behind it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.world.memory import lose, remember
from acks_desktop.campaign.base.view import Tx
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.world import Room


class FightBegan(NamedTuple):
    fight_id: int
    followers_surprised: bool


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


def keep_the_summoned_out(edit: FightEdit, dropped: Sequence[Fighter]) -> None:
    """Their summoner bears their number, so that they are neither brought in again nor counted as lost."""
    gone = Counter(mark.depends_on for who in dropped if not who.out and (mark := who.mark("summoned")))
    for who in edit.fighters:
        for summons in [mark for mark in who.marks if mark.id in gone and mark.ability and mark.ability.summons]:
            if earlier := next((mark for mark in who.marks if mark.depends_on == summons.id), None):
                edit.renumber(who, earlier, earlier.number + gone[summons.id])
            else:
                edit.lay(who, Mark("", f"Kept out: {summons.name}", depends_on=summons.id, number=gone[summons.id]))


def count_the_summoned(edit: FightEdit) -> None:
    """Those that are left will follow their summoner into the next fight."""
    left: Counter[int | None] = Counter()
    for who in edit.fighters:
        for mark in who.marks:
            if not (who.out and mark.key == "summoned"):
                left[mark.depends_on] += mark.number
    for who in edit.fighters:
        for mark in who.marks:
            if mark.is_on_sheet and mark.ability and mark.ability.summons:
                edit.renumber(who, mark, left[mark.id])


def tell_their_rooms(tx: Tx, field: Field, beaten: Sequence[Fighter]) -> None:
    """Whoever fell, or has earned the party XP, is not found there again."""
    query = "SELECT id, room_id, known_there_as FROM squad WHERE fight_id = ? AND room_id"
    homes = {squad_id: (room_id, name) for squad_id, room_id, name in tx.rows(query, field.fight.id)}
    losses: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for who in field.fighters:
        has_fallen = who.hp <= 0 or who.is_dead
        if who.row.squad_id in homes and (who in beaten or (has_fallen and not who.will_rise)):
            room_id, name = homes[who.row.squad_id]
            losses[room_id, "Slain" if has_fallen else "Routed or taken"][name] += 1
    for (room_id, how), gone in losses.items():
        lose(tx, tx.get(Room, room_id), gone, how)
    for room_id in {room_id for room_id, _ in homes.values()}:
        if (room := tx.get(Room, room_id)).monsters:
            remember(tx, room, f"Left after a fight: {room.monsters}")
