"""Handing an encounter over to the combat tracker, or winning it without a fight."""

from acks_desktop.campaign.aftermath.actions import add_defeated
from acks_desktop.campaign.combat.foes import Foe
from acks_desktop.campaign.combat.setup_actions import join_fight, start_fight
from acks_desktop.campaign.encounters.queries import hoard_of, standing
from acks_desktop.campaign.encounters.records import npc_build, npcs_of
from acks_desktop.campaign.travel.pacing import hull_of, vessel_of
from acks_desktop.campaign.travel.state import record
from acks_desktop.campaign.view import Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.people import person_profile
from acks_desktop.store.tables.travel import Encounter, Journey


def _still_open(encounter: Encounter) -> None:
    if encounter.outcome:
        raise Refusal("This encounter is over. Meet it again first.")


def fight(tx: Tx, encounter_id: int) -> int:
    """With its distance, surprise and treasure. At sea, each side's vessels come too."""
    now, vessels = standing(tx, encounter_id), {each.name.lower(): key for key, each in tx.book.travel.vessels.items()}
    encounter, hoard = now.encounter, hoard_of(tx, now.encounter)
    _still_open(encounter)
    foes = [
        Foe(each.monster, each.number, each.name if place or each.monster.dragon else encounter.title)
        for place, each in enumerate(now.members)
        if each.monster
    ]
    foes += [
        Foe(name=each.name, build=npc_build(each, tx.book), alignment=each.alignment) for each in npcs_of(encounter)
    ]
    foes += [Foe(number=each.number, vessel=vessels[each.name]) for each in now.members if each.name in vessels]
    encounter.outcome, encounter.owns_hoard = "Fought", False
    fight_id = start_fight(
        tx,
        encounter.party_id,
        foes,
        title=encounter.title,
        distance=now.feet,
        surprised=[each.id for each in now.surprised if not encounter.chased],
        foes_surprised=now.foes_surprised and not encounter.chased,
        hoard_id=hoard.id if hoard else None,
    )
    journey = tx.first(Journey, party_id=encounter.party_id)
    if encounter.setting == "sea" and journey and (vessel := vessel_of(tx, journey)):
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
    encounter.outcome, encounter.owns_hoard = "Outwitted", False
    record(tx, encounter.party_id, f"{encounter.title}. The party outwitted them", tab=encounter.tab)
