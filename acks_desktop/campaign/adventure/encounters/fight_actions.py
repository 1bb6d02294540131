"""Handing an encounter over to the combat tracker, or winning it without a fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from acks_desktop.campaign.adventure.aftermath.actions import add_defeated
from acks_desktop.campaign.adventure.aftermath.stashes import leave_lying
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import join_fight, start_fight
from acks_desktop.campaign.adventure.encounters.met_creatures import npc_build, npcs_of, stored_members, tab_of
from acks_desktop.campaign.adventure.encounters.queries import hoard_of, standing
from acks_desktop.campaign.adventure.world.memory import lose
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.people.parties.adventuring import record
from acks_desktop.campaign.people.parties.pacing import hull_of, vessel_of
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.groups import Member
from acks_desktop.rules.combat.people import person_profile
from acks_desktop.rules.encounters.npc_parties import roll_npc
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.world import Room


def _still_open(encounter: Encounter) -> None:
    if encounter.outcome:
        raise Refusal("This encounter is over. Meet it again first.")


def _sent(members: list[Member], numbers: Sequence[int]) -> list[Member]:
    for place, (each, number) in enumerate(zip(members, numbers, strict=False)):
        checked({str(place): number}, {str(place): whole("The number", 0, each.number)})
    return [replace(each, number=number) for each, number in zip(members, numbers, strict=False)] + members[
        len(numbers) :
    ]


def bring_npc(
    tx: Tx, fight_id: int, class_key: str, level: int, alignment: str = "neutral", name: str = "", side: str = "foes"
) -> None:
    """One who is rolled up for this fight alone, and so has no magic items to leave behind."""
    checks = {"class_key": one_of("a class", tx.book.classes), "alignment": one_of("an alignment", ALIGNMENTS)}
    checked({"class_key": class_key, "alignment": alignment}, checks)
    checked({"level": level}, {"level": whole("The level", 1, tx.book.classes[class_key].top_level)})
    npc = roll_npc(class_key, level, alignment, False, tx.free_cup(), tx.book)
    build = npc_build(replace(npc, finds=()), tx.book)
    join_fight(tx, fight_id, Foe(name=name.strip() or npc.name, build=build, alignment=alignment), side)


def fight(tx: Tx, encounter_id: int, numbers: Sequence[int] = ()) -> int:
    """With its distance, surprise and treasure. At sea, each side's vessels come too.

    `numbers` sends only so many of each kind. The rest stay in the encounter, and keep the treasure.
    """
    now = standing(tx, encounter_id)
    vessels = {each.name.lower(): key for key, each in tx.book.travel.vessels.items()}
    encounter = now.encounter
    hoard = hoard_of(tx, now.encounter)
    _still_open(encounter)
    sent = _sent(now.members, numbers)
    left = [replace(each, number=each.number - gone.number) for each, gone in zip(now.members, sent, strict=True)]
    led = max((each.monster.rallies for each in left if each.monster and each.number), default=0)
    are_some_left = any(each.monster and each.number for each in left)
    home_id = None if are_some_left else encounter.id  # those who are sent ahead leave it
    foes = [
        Foe(
            each.monster.but(led=led) if led else each.monster,
            each.number,
            encounter.title
            if each.name == each.monster.name.lower() and not (place or each.monster.dragon)
            else each.name,
            hp=each.hp,
            room_id=encounter.room_id,
            encounter_id=home_id,
            known_there_as=each.name,
        )
        for place, each in enumerate(sent)
        if each.monster and each.number
    ]
    foes += [
        Foe(
            name=each.name,
            build=npc_build(each, tx.book),
            alignment=each.alignment,
            room_id=encounter.room_id,
            encounter_id=home_id,
            known_there_as=each.name,
        )
        for each in npcs_of(encounter)
    ]
    if not foes:
        raise Refusal("Nobody among them fights.")
    foes += [
        Foe(number=each.number, vessel=vessels[each.name]) for each in sent if each.name in vessels and each.number
    ]
    is_asleep = all(each.note.startswith("asleep") for each in sent if each.monster) and not encounter.npcs
    is_opening = not encounter.chased
    encounter.chased = True
    if are_some_left:
        encounter.members = stored_members(each for each in left if each.number)
        hoard = None
    else:
        encounter.outcome = "Fought"
        encounter.owns_hoard = False
    is_joining = tx.first(Fight, party_id=encounter.party_id) is not None
    fight_id = start_fight(
        tx,
        encounter.party_id,
        foes,
        title=encounter.title,
        distance=now.distance.value,
        outdoors=encounter.setting != "dungeon",
        surprised=[each.id for each in now.surprised if is_opening],
        followers_surprised=now.followers_surprised and is_opening,
        foes_surprised=(now.foes_surprised or is_asleep) and is_opening,
        hoard_id=hoard.id if hoard else None,
    )
    journey = tx.first(Journey, party_id=encounter.party_id)
    if encounter.setting == "sea" and not is_joining and journey and (vessel := vessel_of(tx, journey)):
        hull = max(1, hull_of(journey, vessel) - journey.hull_damage)
        join_fight(tx, fight_id, Foe(name=f"Our {vessel.name.lower()}", vessel=journey.means, hp=(hull,)), "party")
    return fight_id


def outwit(tx: Tx, encounter_id: int) -> None:
    """Their XP goes to the party's spoils."""
    now = standing(tx, encounter_id)
    encounter = now.encounter
    _still_open(encounter)
    for each in now.members:
        if each.monster:
            add_defeated(tx, encounter.party_id, each.name.capitalize(), each.monster.xp, each.number)
    for npc in npcs_of(encounter):
        add_defeated(
            tx, encounter.party_id, npc.name, person_profile(npc_build(npc, tx.book), npc.alignment, tx.book).xp
        )
    gone = Counter(each.name for each in npcs_of(encounter))
    gone.update(each.name for each in now.members for _ in range(each.number))
    if encounter.room_id:
        lose(tx, tx.get(Room, encounter.room_id), gone, "Outwitted")
    else:
        encounter.lost = dict(gone)
    if hoard := hoard_of(tx, encounter):
        leave_lying(tx, encounter.party_id, hoard.id)
    encounter.outcome = "Outwitted"
    encounter.owns_hoard = False
    record(tx, encounter.party_id, f"{encounter.title}. The party outwitted them", tab=tab_of(encounter))
