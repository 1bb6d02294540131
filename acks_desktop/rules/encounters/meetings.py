"""From a table's entry to those who are met."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.groups import Group, Member, roll_group
from acks_desktop.rules.encounters.npc_parties import Npc, roll_npc_party
from acks_desktop.rules.encounters.wandering import TableResult, number_at_depth
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster, Setting
from acks_desktop.rules.tables.monster_notation import Band, Numbers


@dataclass(frozen=True, slots=True)
class Meeting:
    """A group of monsters, or else an NPC party."""

    title: str
    group: Group | None
    npcs: tuple[Npc, ...] = ()
    account: tuple[str, ...] = ()


def roll_meeting(
    entry: TableResult,
    setting: Setting,
    monsters: Mapping[str, Monster],
    cup: Cup,
    book: Rulebook,
    *,
    in_lair: bool | None = None,
    npc_level: int = 1,
) -> Meeting:
    """An entry with a number of its own is wandering, unless `in_lair` says otherwise. Others throw % In Lair."""
    if not entry.monster:
        number, counted = _number(entry, cup, book)
        level = entry.npc_level or npc_level
        outdoors = setting == "wilderness"
        npcs = roll_npc_party(
            number, level, cup, book, class_key=entry.npc_class, led_only=entry.led_only, outdoors=outdoors
        )
        party = f"A {npcs[0].alignment} party, of base level {level}"
        return Meeting(entry.name, None, npcs, (*entry.account, counted, party))
    monster = monsters[entry.monster]
    if entry.number is None or in_lair:
        group = roll_group(monster, setting, cup, book, in_lair=in_lair)
    else:
        number, counted = _number(entry, cup, book)
        usual = getattr(monster, setting) or monster.dungeon or monster.wilderness
        noun = usual.wandering.noun if usual and not usual.wandering.of else "group"
        counted_out = monster.but(**{setting: Numbers(Band(noun, parse_dice(str(number))))})
        group = replace(roll_group(counted_out, setting, cup, book, in_lair=False), account=(counted,))
    return Meeting(entry.name, group, (), (*entry.account, *group.account))


def so_many(monster: Monster, number: int) -> Meeting:
    members = (Member(monster.name, number, monster),)
    return Meeting(monster.name, Group(monster, "group", False, members, (), ()))


def recounted(meeting: Meeting, numbers: Sequence[int]) -> Meeting | None:
    """With so many of each kind. There is none once nobody is left who fights."""
    group = meeting.group
    if group is None:
        return meeting
    kinds = zip(group.members, numbers, strict=False)
    members = tuple(replace(each, number=number) for each, number in kinds if number)
    first = next((each for each in members if each.monster), None)
    if first is None or first.monster is None:
        return None
    title = meeting.title if members[0].name == group.members[0].name else first.name.capitalize()
    return replace(meeting, title=title, group=replace(group, monster=first.monster, members=members))


def without(meeting: Meeting, gone: Mapping[str, int]) -> Meeting | None:
    """`gone` is by the name of a kind, or of an NPC."""
    if meeting.group is None:
        npcs = tuple(each for each in meeting.npcs if not gone.get(each.name))
        return replace(meeting, npcs=npcs) if npcs else None
    owed = Counter(gone)
    numbers = []
    for each in meeting.group.members:
        taken = min(each.number, owed[each.name])
        owed[each.name] -= taken
        numbers.append(each.number - taken)
    return recounted(meeting, numbers)


def together(one: Meeting | None, other: Meeting) -> Meeting:
    """Two groups of monsters as one, in which those of the same kind are counted together."""
    if not (one and one.group and other.group):
        return other
    members = list(one.group.members)
    for each in other.group.members:
        alike = [
            place for place, known in enumerate(members) if (known.name, known.monster) == (each.name, each.monster)
        ]
        if alike:
            members[alike[0]] = replace(each, number=members[alike[0]].number + each.number)
        else:
            members.append(each)
    in_lair = one.group.in_lair or other.group.in_lair
    return replace(one, group=replace(one.group, members=tuple(members), in_lair=in_lair))


def with_hit_points(meeting: Meeting, hp: Sequence[int]) -> Meeting:
    if meeting.group is None or not hp:
        return meeting
    members = []
    for each in meeting.group.members:
        members.append(replace(each, hp=tuple(hp[: each.number])))
        hp = hp[each.number :] or hp[-1:]
    return replace(meeting, group=replace(meeting.group, members=tuple(members)))


def without_company(meeting: Meeting) -> Meeting:
    """Only the rank and file, with no leader, young or pet."""
    if meeting.group is None or meeting.group.monster.dragon:
        return meeting
    return replace(meeting, group=replace(meeting.group, members=meeting.group.members[:1]), account=())


def _number(entry: TableResult, cup: Cup, book: Rulebook) -> tuple[int, str]:
    dice = entry.number or book.encounters.npcs.number
    rolled = dice.roll(cup)
    number = number_at_depth(rolled, entry.steps, book.encounters)
    counted = f"{dice} came to {rolled}"
    if entry.steps:
        counted += f"; {count(abs(entry.steps), 'level')} {'below' if entry.steps > 0 else 'above'} their own: {number}"
    return number, counted
