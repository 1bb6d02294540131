"""What a fight leaves behind it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.survivors import home_of, send_home
from acks_desktop.campaign.adventure.world.memory import lose, remember
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.combat import Fight, Squad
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


def tell_their_homes(tx: Tx, field: Field, beaten: Sequence[Fighter]) -> None:
    """Whoever fell, or has earned the party XP, is not found there again."""
    squads = {each.id: each for each in tx.all(Squad, fight_id=field.fight.id)}
    losses: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    wounded: Counter[int | None] = Counter()
    for who in field.fighters:
        squad = squads.get(who.row.squad_id or 0)
        home = home_of(tx, squad) if squad else None
        if squad is None or home is None:
            continue
        kind = squad.known_there_as
        has_fallen = who.hp <= 0 or who.is_dead
        if who not in beaten and (who.will_rise or not has_fallen):
            send_home(tx, home, kind, who)
            wounded[squad.room_id] += who.hp < who.most
        elif isinstance(home, Room):
            losses[home.id, "Slain" if has_fallen else "Routed or taken"][kind] += 1
        else:
            home.lost = home.lost | {kind: home.lost.get(kind, 0) + 1}
    for (room_id, how), gone in losses.items():
        lose(tx, tx.get(Room, room_id), gone, how)
    for room_id in {each.room_id for each in squads.values() if each.room_id}:
        if (room := tx.get(Room, room_id)).monsters:
            hurt = f" ({wounded[room_id]} wounded)" if wounded[room_id] else ""
            remember(tx, room, f"Left after a fight: {room.monsters}{hurt}")
