"""A venture's hands in a fight, and what the fight costs the venture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.fight_results import FightBegan
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import join_fight
from acks_desktop.campaign.adventure.encounters.met_creatures import npc_build
from acks_desktop.campaign.adventure.ventures.actions import refit
from acks_desktop.campaign.adventure.ventures.company_and_cargo import link_to, outfit_of
from acks_desktop.campaign.adventure.ventures.journey_actions import lose_cargo
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.numbers import count
from acks_desktop.rules.encounters.npc_parties import roll_npc
from acks_desktop.rules.war.troops import troop_band
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.ventures import Cargo, Escort, Venture

_MOST_OF_A_KIND = 200  # the tracker is for a skirmish


def _hands(tx: Tx, venture: Venture) -> Iterator[Foe]:
    book = tx.book
    for key, number in venture.crew.items():
        hand = book.trade.hands[key]
        name = hand.name.removesuffix("s")
        number = min(number, _MOST_OF_A_KIND)
        if hand.fights_as in book.classes:
            level = book.hirelings.kinds[hand.hireling].level
            officer = roll_npc(hand.fights_as, level, "neutral", False, tx.cup("officers", f"{venture.id} {key}"), book)
            yield Foe(name=name, number=number, build=npc_build(replace(officer, finds=()), book))
        else:
            yield Foe(troop_band(hand.fights_as, "human", number, book).block, number, name)
    if outfit_of(tx, venture).afloat:
        for key, number in venture.rig.items():
            yield Foe(name=f"Our {book.travel.vessels[key].name.lower()}", number=number, vessel=key)


def _venture_in(tx: Tx, fight: Fight) -> Venture | None:
    escort = tx.first(Escort, party_id=fight.party_id) if fight.party_id else None
    return tx.get(Venture, escort.venture_id) if escort else None


def stand_to(tx: Tx, began: FightBegan) -> None:
    if venture := _venture_in(tx, tx.get(Fight, began.fight_id)):
        for hands in _hands(tx, venture):
            join_fight(tx, began.fight_id, hands, "party", surprised=began.followers_surprised)


def count_the_cost(tx: Tx, fight: Fight) -> None:
    """The fallen leave the crew. If nobody is left to guard the cargo, whoever still stands takes it."""
    if (venture := _venture_in(tx, fight)) is None:
        return
    field = Field(tx, fight.id)
    creatures = [who for who in field.fighters if who.profile.is_creature]
    kinds = {hand.name.removesuffix("s"): key for key, hand in tx.book.trade.hands.items()}
    fallen = Counter(
        kinds.get(field.squad_names.get(who.row.squad_id, ""), "")
        for who in creatures
        if not who.row.is_foe and (who.hp <= 0 or who.is_dead)
    )
    if lost := {key: min(number, fallen[key]) for key, number in venture.crew.items() if fallen[key]}:
        refit(tx, venture.id, {key: venture.crew[key] - number for key, number in lost.items()})
        tx.get(Escort, tx.value("SELECT id FROM escort WHERE venture_id = ?", venture.id)).hands -= sum(lost.values())
        tx.tell("trade", f"{venture.name} lost {count(sum(lost.values()), 'hand')} in a fight", link_to(venture))
    standing = {who.side for who in creatures if not who.out and who.hp > 0}
    if standing == {"foes"} and (cargo := tx.all(Cargo, venture_id=venture.id)):
        for lot in cargo:
            lose_cargo(tx, lot.id, lot.loads)
        tx.warn(f"Nobody was left to guard {venture.name}, and its cargo is lost.")
