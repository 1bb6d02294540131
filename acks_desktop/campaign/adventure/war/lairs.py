"""Raiders who come from a lair are its own dwellers, and those whom it loses do not come back."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from acks_desktop.campaign.adventure.world import memory
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.bestiary.groups import Group, Member
from acks_desktop.store.tables.world import Room


def _fighters(view: View, lair_id: int) -> Iterator[tuple[Room, Member]]:
    for room in view.all(Room, locale_id=lair_id, cleared=False):
        meeting = stock_of(room).meeting
        if meeting and meeting.group:
            yield from ((room, each) for each in meeting.group.members if each.monster)


def raiding_party(view: View, lair_id: int, rolled: Group) -> Group | None:
    """As many of those rolled as live there. If none of them does, its foremost dwellers go."""
    dwellers = [member for _, member in _fighters(view, lair_id)]
    wanted: Counter[str] = Counter()
    for each in rolled.members:
        wanted[each.name] += each.number
    members = []
    for each in dwellers:
        if number := min(each.number, wanted[each.name]):
            wanted[each.name] -= number
            members.append(replace(each, number=number))
    return replace(rolled, members=tuple(members or dwellers[:1])) if dwellers else None


def deplete(tx: Tx, lair_id: int, block_name: str, number: int, how: str) -> None:
    for room, member in list(_fighters(tx, lair_id)):
        if member.monster and member.monster.name == block_name:
            gone = min(number, member.number)
            memory.lose(tx, room, {member.name: gone}, how)
            number -= gone
