"""Talking to those who are met."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.encounters.met_creatures import fighters, members_of, npc_build, npcs_of, tab_of
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.adventuring import record
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.people import person_profile
from acks_desktop.rules.combat.profile import Profile
from acks_desktop.rules.roster import parleying
from acks_desktop.store.tables.encounters import Encounter


def parley(
    tx: Tx,
    encounter_id: int,
    speaker: int,
    approaches: Sequence[str] = (),
    bribe: str = "",
    paid: int = 0,
    real: Sequence[int] = (),
) -> str:
    """The reaction roll stands, unless a bribe buys another. Gives what came of it.

    The dice are those of that roll, and then those of the spell Fellowship.
    """
    encounter = tx.get(Encounter, encounter_id)
    company = company_of(tx, encounter.party_id)
    fellow = next((each for each in company.able if each.id == speaker), None)
    if fellow is None:
        raise Refusal("That one is not with the party, or is in no state to speak.", field="speaker")
    who = fellow.who
    bribes = parleying.bribes_of(who)
    checked({"bribe": bribe, "paid": paid}, {"bribe": one_of("a bribe", ("", *bribes)), "paid": money("A bribe")})
    cup = tx.free_cup(real)
    if encounter.speaker != speaker:
        encounter.sway = None
    encounter.speaker = speaker
    encounter.approaches = [key for key in parleying.approaches_of(who) if key in approaches]
    purses.spend(tx, fellow.character.purse_id, fellow.name, paid, "A bribe")
    if bribe:
        if encounter.bribe:
            tx.warn("Only one bribe can be tried on them (Bribery).")
        encounter.bribe = bribes[bribe].bonus
        encounter.reaction_roll = tx.book.encounters.reaction_roll.roll(cup)
    details = []
    if leader := _leader(tx, encounter):
        are_outnumbered = len(company.able) + company.followers > fighters(encounter)
        for objection in parleying.objections(who, encounter.approaches, leader.hit_dice, are_outnumbered):
            tx.warn(objection)
        save = leader.saves["spells"].value
        if encounter.sway is None and (sway := parleying.fellowship(who, leader.types, save, cup)):
            encounter.sway = sway.value
            details.append(f"{sway.label}: {sway.why}.")
    now = standing(tx, encounter_id)
    told = f"{fellow.name} spoke with them: {now.reaction.name.lower()} ({now.reaction_roll.text})"
    details += filter(None, [parleying.awe(who, encounter.approaches, now.reaction_roll.value)])
    encounter.latest = ". ".join([told, *(each.removesuffix(".") for each in details)])
    dice = [cup.account] if cup.faces else []
    record(tx, encounter.party_id, told, [now.reaction_roll.account(), *details, *dice], tab_of(encounter))
    return told


def _leader(view: View, encounter: Encounter) -> Profile | None:
    """The one with the most Hit Dice answers for all."""
    book = view.book
    met = [monster_profile(each.monster, book) for each in members_of(encounter) if each.monster]
    met += [person_profile(npc_build(each, book), each.alignment, book) for each in npcs_of(encounter)]
    return max(met, key=lambda each: each.hit_dice, default=None)
