"""Halting for what a venture meets, and going on afterwards."""

from acks_desktop.campaign.adventure.aftermath.actions import share_out
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.encounters.actions import discard_encounter
from acks_desktop.campaign.adventure.encounters.met_creatures import npcs_of, roll_call
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter, standing
from acks_desktop.campaign.adventure.encounters.rolling import meet
from acks_desktop.campaign.adventure.encounters.sources import scene_at
from acks_desktop.campaign.adventure.ventures.company_and_cargo import company_of, link_to, load_of, outfit_of
from acks_desktop.campaign.adventure.ventures.travelling import VentureMet
from acks_desktop.campaign.base.naming import unused_names
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.actions import disband_party, form_party
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.travel.pace import land_miles
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.roster import Character, Party
from acks_desktop.store.tables.ventures import Escort, Escorter, Venture


def _feet(tx: Tx, venture: Venture) -> int:
    outfit = outfit_of(tx, venture)
    if outfit.afloat:
        vessels = [tx.book.travel.vessels[key] for key in venture.rig]
        return min(max(each.sailing_feet, each.rowing_feet) for each in vessels)
    walking = tx.book.trade.walking
    return round(walking * outfit.means(load_of(tx, venture).value).miles / land_miles(walking, tx.book))


def _escort_of(tx: Tx, venture: Venture) -> Escort:
    party_id = form_party(tx, unused_names(tx, "party", venture.name[:100], 1)[0])
    hands = sum(venture.crew.values())
    escort = tx.add(Escort(venture_id=venture.id, party_id=party_id, hands=hands, feet=_feet(tx, venture)))
    for member in company_of(tx, venture).members:
        tx.add(Escorter(escort_id=escort.id, character_id=member.id, party_id=member.party_id))
        member.party_id = party_id
    return escort


def _would_attack(tx: Tx, now: OpenEncounter) -> bool:
    """The unfriendly do so if it seems wise: when they have at least the venture's Hit Dice."""
    reactions = tx.book.encounters.reactions
    hostile, unfriendly, *_ = (reactions[roll] for roll in sorted(reactions))
    theirs = sum(each.number * max(1, each.monster.hit_dice.dice) for each in now.members if each.monster)
    theirs += sum(max(1, npc.level) for npc in npcs_of(now.encounter))
    ours = now.company.followers + sum(max(1, each.character.level) for each in now.company.able)
    return now.reaction == hostile or (now.reaction == unfriendly and theirs >= ours)


def stops_the_clock(tx: Tx, venture: Venture, encounter: Encounter) -> bool:
    """Any other is told in the Journal, and passes with no loss."""
    now = standing(tx, encounter.id)
    is_danger = _would_attack(tx, now)
    if venture.stops_for == "all" or (venture.stops_for == "danger" and is_danger):
        return True
    how = "kept off" if is_danger else "passed"
    told = f"{venture.name} {how} {roll_call(encounter)} ({now.reaction.name.lower()})"
    tx.note("trade", told, link_to(venture), now.reaction_roll.account())
    return False


def halt_for(tx: Tx, met: VentureMet) -> None:
    """Nothing is met in its lair, since a venture keeps to its way."""
    venture = tx.get(Venture, met.venture_id)
    escort = _escort_of(tx, venture)
    afloat = outfit_of(tx, venture).afloat
    found = [
        meet(tx, escort.party_id, Cups(tx, NO_FACES), scene_at(tx, place, afloat=afloat), entry, in_lair=False)
        for place, entry in met.sightings
    ]
    to_play = [each for each in found if each and stops_the_clock(tx, venture, each)]
    for encounter in filter(None, found):
        encounter.outcome = "" if encounter in to_play else "Parted"
    if to_play:
        tx.halt(f"{venture.name} has met something. Play it from Today, or let it pass by moving the clock.")
    else:
        _stand_down(tx, escort)


def go_on(tx: Tx) -> None:
    for (escort_id,) in tx.rows("SELECT id FROM escort ORDER BY id"):
        _stand_down(tx, tx.get(Escort, escort_id))


def _stand_down(tx: Tx, escort: Escort) -> None:
    """What was won is shared, and everyone is with his or her own party again."""
    party_id = escort.party_id
    if tx.value("SELECT 1 FROM journey WHERE party_id = ?1 UNION SELECT 1 FROM delve WHERE party_id = ?1", party_id):
        tx.delete(escort)  # the judge has sent it off as a party of its own
        return
    if fight := tx.first(Fight, party_id=party_id):
        tx.warn(f"The fight of {tx.get(Venture, escort.venture_id).name} was ended as it stood.")
        end_fight(tx, fight.id)
    for encounter in tx.all(Encounter, party_id=party_id):
        discard_encounter(tx, encounter.id)
    _share_spoils(tx, party_id)
    own_parties = {each.character_id: each.party_id for each in tx.all(Escorter, escort_id=escort.id)}
    still_with_it = tx.all(Character, party_id=party_id)
    disband_party(tx, party_id)
    for member in still_with_it:
        member.party_id = own_parties.get(member.id)


def _share_spoils(tx: Tx, party_id: int) -> None:
    """With nobody on the roster to have them, any hoard stays under Treasure."""
    try:
        told = f"The spoils of {tx.get(Party, party_id).name} were shared among those who fought: see the Journal."
        share_out(tx, party_id)
        tx.warn(told)
    except Refusal:
        tx.delete(*tx.all(Spoil, party_id=party_id))
