"""Laying siege, assaulting, surrendering, pillaging and conquering."""

from acks_desktop.campaign.adventure.war import marching, mustering, plunder, sieges
from acks_desktop.campaign.adventure.war.army_actions import open_hostilities
from acks_desktop.campaign.adventure.war.battles import at_leisure, call_off, join_battle
from acks_desktop.campaign.adventure.war.sides import Sides, land_under
from acks_desktop.campaign.adventure.war.troops import fit_to_fight
from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.topic import Choice, on
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import Ruler, edit_domain
from acks_desktop.campaign.land.domains.realm_actions import Conquered, conquer
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.war import Army, Siege, Unit, War


def _striking_at(view: View, army_id: int, domain_id: int) -> tuple[Army, Domain]:
    army = at_leisure(view, army_id)
    domain = view.get(Domain, domain_id)
    if army.kind == "garrison":
        raise Refusal(f"{army.name} is shut up behind its walls.")
    if army.kind == "host" and army.domain_id == domain_id:
        raise Refusal(f"{domain.name} is its own land.", field="domain_id")
    if not fit_to_fight(view, army_id):
        raise Refusal(f"{army.name} has nobody who is fit to fight.")
    return army, domain


def _refuse_while_opposed(view: View, army: Army) -> None:
    if other := marching.opponent_of(view, army):
        raise Refusal(f"{other.name} stands in the way, and must be beaten first.")


def lay_siege(tx: Tx, army_id: int, domain_id: int) -> int:
    army, domain = _striking_at(tx, army_id, domain_id)
    if (seat := seat_of(tx, domain_id)) and army.map_id and seat != place_of(army):
        number = tx.get(HexMap, seat.map_id).number(seat.cell)
        raise Refusal(f"The stronghold of {domain.name} is at {number}. March there first.", field="domain_id")
    if sieges.is_besieged(tx, domain_id):
        raise Refusal(f"{domain.name} is already besieged or occupied.", field="domain_id")
    if sieges.is_sallying(tx, domain_id):
        raise Refusal(f"The garrison of {domain.name} is in battle. Settle that first.", field="domain_id")
    open_hostilities(tx, army_id, domain_id)
    _refuse_while_opposed(tx, army)
    sieges.lift(tx, army)
    return sieges.begin(tx, army, domain).id


def _under_way(tx: Tx, siege_id: int) -> tuple[Siege, Army, Army]:
    """With its besiegers and its garrison."""
    siege = tx.get(Siege, siege_id)
    domain = tx.get(Domain, siege.domain_id)
    if siege.next_day is None:
        raise Refusal(f"{domain.name} has already fallen.")
    army = at_leisure(tx, siege.army_id)
    return siege, army, at_leisure(tx, mustering.stand_to(tx, domain).id)


def assault(tx: Tx, siege_id: int) -> int | None:
    """Gives the battle, unless there is nobody left on the walls."""
    siege, army, garrison = _under_way(tx, siege_id)
    if fit_to_fight(tx, garrison.id):
        return join_battle(tx, army, garrison, siege).id
    sieges.fall(tx, siege, "with nobody to hold it")
    return None


def sally(tx: Tx, siege_id: int) -> int:
    _, army, garrison = _under_way(tx, siege_id)
    return join_battle(tx, garrison, army).id


def surrender(tx: Tx, siege_id: int) -> None:
    sieges.fall(tx, _under_way(tx, siege_id)[0], "on terms")


def set_stores(tx: Tx, siege_id: int, days: int) -> None:
    siege = _under_way(tx, siege_id)[0]
    siege.stores = checked({"days": days}, {"days": whole("The days of stores", 0, 3600)})["days"]


def lift_siege(tx: Tx, siege_id: int) -> None:
    sieges.lift(tx, at_leisure(tx, tx.get(Siege, siege_id).army_id))


def pillage(tx: Tx, army_id: int, domain_id: int) -> None:
    army, domain = _striking_at(tx, army_id, domain_id)
    is_there = land_under(tx, army) == domain_id or sieges.is_at_the_gates(tx, army, domain_id)
    if not is_there:
        raise Refusal(f"{army.name} is not in {domain.name}. March there first.", field="domain_id")
    if plunder.is_stripped(tx, domain):
        raise Refusal(f"{domain.name} has already been pillaged this month.", field="domain_id")
    open_hostilities(tx, army_id, domain_id)
    _refuse_while_opposed(tx, army)
    plunder.pillage(tx, army, domain)
    if siege := tx.first(Siege, army_id=army_id, domain_id=domain_id):
        decisions.withdraw(tx, sieges.TAKEN, siege.id)


def annex(tx: Tx, siege_id: int, ruler_id: Ruler = None) -> None:
    """It becomes a vassal of the victor, who first takes its place if it was the victor's lord."""
    siege = tx.get(Siege, siege_id)
    domain = tx.get(Domain, siege.domain_id)
    army = at_leisure(tx, siege.army_id)
    if siege.next_day:
        raise Refusal(f"The stronghold of {domain.name} has not fallen yet.")
    liege_id = army.domain_id if army.kind == "host" else None
    if liege_id and domain.id in Sides(tx).line_of(liege_id):
        edit_domain(tx, liege_id, liege_id=domain.liege_id)
    conquer(tx, domain.id, ruler_id, liege_id)
    if ruler_id is None:
        tx.warn(f"{domain.name} now has no named ruler. Choose one under Domains.")


def _lay_down_arms(tx: Tx, conquest: Conquered) -> None:
    """Its armies are disbanded and its wars are over, however it was conquered."""
    domain_id = conquest.domain_id
    for army in tx.all(Army, domain_id=domain_id):
        call_off(tx, army)
        sieges.lift(tx, army)
    for (army_id,) in tx.rows("SELECT id FROM army WHERE domain_id = ? AND kind = 'host'", domain_id):
        army = tx.get(Army, army_id)
        mustering.disband(tx, army, f"{army.name} laid down its arms")
    tx.delete(*tx.all(Siege, domain_id=domain_id))
    mustering.stand_down(tx)
    tx.delete_where(Unit, "domain_id = ? AND origin = 'hired'", domain_id)
    tx.delete_where(War, "? IN (attacker_id, defender_id)", domain_id)
    sides = Sides(tx)
    for siege in tx.all(Siege):
        army = tx.get(Army, siege.army_id)
        if army.kind == "host" and army.domain_id and not sides.invades(army, siege.domain_id):
            call_off(tx, army)
            sieges.lift(tx, army)


CONQUEST = on(Conquered, _lay_down_arms)


def _dispose_of(tx: Tx, siege_id: int, option: str) -> None:
    siege = tx.get(Siege, siege_id)
    if option == "annex":
        annex(tx, siege_id)
    elif option == "sack":
        pillage(tx, siege.army_id, siege.domain_id)


FALLEN = Choice(
    sieges.TAKEN, Siege, {"occupy": "Occupy it", "annex": "Make it a vassal", "sack": "Sack it"}, _dispose_of
)
